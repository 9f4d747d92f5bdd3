"""Verbs that pass the turn and change the order."""

from typing import Annotated

from tracker.core import turns
from tracker.core.commands.arguments import Many, Who, one_of
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import TurnResult
from tracker.core.commands.step import Step
from tracker.core.event import names_of
from tracker.core.fight import Combatant, Fight


@command("Start round 1", "start")
def start(step: Step) -> None:
    turns.start(step)
    step.report(TurnResult.of(step.fight))


@command("Next turn", "next", key="n", instant=True, rights="turn", ends_turn=True)
def next_(step: Step) -> None:
    """Goes to the first in the order who has not had this round's turn, passing over the defeated. Before
    the fight has started, it starts it."""
    if step.fight.turns.ended:
        raise Impossible("The fight has ended. Use start for another, or undo")
    turns.advance(step)
    step.report(TurnResult.of(step.fight))


@command("Pass the turn on, and keep it for later", "delay", key="D", instant=True, rights="turn", ends_turn=True)
def delay(step: Step) -> None:
    """`act` resumes it. A delay that is not used lapses with the round."""
    turns.delay(step)
    step.report(TurnResult.of(step.fight))


def _delayer(fight: Fight, selected: Combatant | None) -> list[Combatant]:
    delayed = [fight.combatants[each] for each in fight.turns.delayed]
    return [selected] if selected and selected in delayed else delayed[:1]


@command("Resume a delayed turn", "act Mira", key="A", subject=_delayer, rights="turn")
def act(step: Step, who: Who) -> None:
    """Ends the present turn. The resumed turn does not start a second time, so nothing refreshes."""
    turns.resume(step, who)
    step.report(TurnResult.of(step.fight))


@command("Move someone in the order", "order Mira before Brigand")
def order(step: Step, who: Many, where: Annotated[str, one_of("before", "after")], other: Who) -> None:
    """Nobody gains or loses a turn by it."""
    for each in (*who.members, other):
        if each.id not in step.fight.order:
            raise Impossible(f"{each.name} is an object and has no turn")
    moved = [each.id for each in who.members]
    if other.id in moved:
        raise Invalid(f"{other.name} cannot go {where} {other.name}. Name someone else")
    rest = [each for each in step.fight.order if each not in moved]
    at = rest.index(other.id) + (where == "after")
    step.update(order=(*rest[:at], *moved, *rest[at:]))
    step.log("roster", "Order: " + names_of(who.members) + f" {where} {other.name}", other)
    step.report(TurnResult.of(step.fight))


@command("End the fight", "end")
def end(step: Step) -> None:
    turns.end(step)
    step.report(TurnResult.of(step.fight))
