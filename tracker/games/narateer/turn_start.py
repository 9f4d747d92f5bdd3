"""What happens in Narateer as a turn starts."""

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.games.narateer.refresh import refresh_used_dice
from tracker.games.narateer.waiting import lapse_at_turn, remind_of_attacks


def start_turn(step: Step, who: Combatant) -> None:
    lapse_at_turn(step, who)
    refresh_used_dice(step, who)
    # In a squad's turn, the reminder waits until the attacks of every member have lapsed.
    if who.id == step.fight.turns.takers[-1]:
        remind_of_attacks(step)
