"""Who is still in a fight, as the tactics that play it see it."""

from tracker.core.combatant import Combatant
from tracker.core.commands.silent import SilentStep
from tracker.core.dice.rolls import Dice
from tracker.core.fight import Fight
from tracker.core.game import Games


def still_standing(fight: Fight, games: Games) -> list[Combatant]:
    """Leaves out those who can fight no more, such as the dying, even if nobody has marked them as defeated."""
    step = SilentStep(fight, games, Dice(None))
    tactician = step.hooks.tactician(step, "forecast")
    return [who for who in fight.combatants.values() if who.is_standing and not tactician.is_out(fight, who)]


def is_over(fight: Fight, games: Games) -> bool:
    return len({who.is_in_party for who in still_standing(fight, games)}) < 2
