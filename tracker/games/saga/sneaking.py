"""Sneaking in combat: whether it can be tried, and who is on guard."""

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actor
from tracker.core.commands.command import command
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.effects import bears
from tracker.core.event import names_of
from tracker.core.fight import Fight
from tracker.core.grid.board import board_of
from tracker.core.grid.spaces import space_of
from tracker.core.measuring.modes import mode_of
from tracker.core.spelling import fold
from tracker.core.words import listing
from tracker.games.common.movement.moves import require_mover
from tracker.games.saga.conditions import require_able
from tracker.games.saga.engagement import standing_foes
from tracker.games.saga.house_rules import CONCEALMENT, GUARDS

CONCEALING_EFFECTS = ("Cover", "Concealed", "Concealment", "Hidden")
SURPRISED = "Surprised"


class Guards(Result, frozen=True):
    guards: list[str]


def has_cover_or_concealment(fight: Fight, who: Combatant) -> bool:
    if mode_of(fight).cell(who) and any(board_of(fight).at(cell) == "cover" for cell in space_of(who).block.cells()):
        return True
    return any(bears(fight, who, name) for name in CONCEALING_EFFECTS)


def active_guards(fight: Fight, who: Combatant) -> list[Combatant]:
    surprises = (effect for effect in fight.effects.values() if fold(effect.name) == fold(SURPRISED))
    surprised = {key for effect in surprises for key in effect.bearers}
    return [foe for foe in standing_foes(fight, who) if foe.id not in surprised]


@command("Try to sneak, and see who is on guard", "sneak Mira", rights="own")
def sneak(step: Step, who: Actor) -> None:
    """It needs a cover cell, or a Cover, Concealed, Concealment or Hidden effect. Every standing foe who is
    not Surprised is an active guard. Make the test with `check`."""
    require_mover(step, who)
    require_able(step, who)
    if not has_cover_or_concealment(step.fight, who):
        sources = CONCEALMENT.marked(f"a cover cell, or a {listing(CONCEALING_EFFECTS, 'or')} effect")
        step.ruling(f"{who.name} is in the open: sneaking needs {sources}", who)
    guards = active_guards(step.fight, who)
    step.report(Guards([guard.name for guard in guards]))
    step.log(
        "move",
        f"{who.name} sneaks. Active guards: " + names_of(guards, if_nobody="none"),
        who,
        working=GUARDS.marked("every standing foe who is not Surprised"),
    )
