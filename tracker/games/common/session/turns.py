"""Verbs that pass the turn and change the order."""

from collections.abc import Sequence
from typing import Annotated

from tracker.core import turns
from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Many, Who, one_of
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import TurnResult
from tracker.core.commands.step import Step
from tracker.core.event import names_of
from tracker.core.fight import Fight
from tracker.core.structs import replace
from tracker.core.words import listing
from tracker.games.common.session.initiative import ask_for_initiative


@command("Start round 1", "start", "start ask")
def start(step: Step, *, ask: bool = False) -> None:
    """With `ask`, all but the pcs first roll their initiative dice if they have no score. If a pc has none, their
    player is asked and the fight waits for another `start`. The screen does this by itself."""
    if not (ask and ask_for_initiative(step)):
        turns.start(step)
    step.report(TurnResult.of(step.fight))


@command("Next turn", "next", key="n", instant=True, rights="turn", ends_turn=True)
def next_(step: Step) -> None:
    """Goes to the first in the order who has not had this round's turn, passing over the defeated. Before
    the fight has started, it starts it."""
    if step.fight.turns.ended:
        raise Impossible("The fight has ended. Use fight for the next one, or undo")
    turns.advance(step)
    step.report(TurnResult.of(step.fight))


@command("Pass the turn on, and keep it for later", "delay", key="D", instant=True, rights="turn", ends_turn=True)
def delay(step: Step) -> None:
    """`act` resumes it. A delay that is not used lapses with the round."""
    turns.delay(step)
    step.report(TurnResult.of(step.fight))


def _share_a_place(fight: Fight, people: Sequence[Combatant]) -> bool:
    """Whether they are one combatant, or all of one squad."""
    mates = {who.id for who in fight.with_squad(people[0])}
    return all(who.id in mates for who in people)


def _delayer(fight: Fight, selected: Combatant | None) -> list[Combatant]:
    delayed = [fight.combatants[each] for each in fight.turns.delayed]
    standing = [who for who in delayed if not who.defeated]
    return [selected] if selected and selected in delayed else (standing or delayed)[:1]


@command("Resume a delayed turn", "act Mira", key="A", subject=_delayer, rights="turn")
def act(step: Step, who: Many) -> None:
    """Ends the present turn. The resumed turn does not start a second time, so nothing refreshes. A squad resumes
    together, whichever member is named."""
    fight = step.fight
    if not _share_a_place(fight, who.members):
        raise Invalid(f"Name one combatant here, not {listing(each.name for each in who.members)}")
    able = (each for each in who.members if each.id in fight.turns.delayed and not each.defeated)
    turns.resume(step, next(able, who.members[0]))
    step.report(TurnResult.of(step.fight))


@command("Move someone in the order", "order Mira before Brigand")
def order(step: Step, who: Many, where: Annotated[str, one_of("before", "after")], other: Who) -> None:
    """Nobody gains or loses a turn by it. A squad moves as one, unless all who are named are in it."""
    for each in (*who.members, other):
        if each.id not in step.fight.order:
            raise Impossible(f"{each.name} is an object and has no turn")
    if other in who.members:
        raise Invalid(f"{other.name} cannot go {where} {other.name}. Name someone else")
    fight, people, beside = step.fight, list(who.members), [other]
    is_within_squad = _share_a_place(fight, [other, *people])
    if not is_within_squad:
        firsts = {(fight.squad_of(each) or each).id: each for each in people}
        people, beside = [mate for each in firsts.values() for mate in fight.with_squad(each)], fight.with_squad(other)
        if other in people:
            raise Invalid(f"{other.name} would move too, with their squad. Name someone else")
    moved = dict.fromkeys(each.id for each in people)
    rest = [each for each in fight.order if each not in moved]
    at = rest.index(beside[0].id) if where == "before" else rest.index(beside[-1].id) + 1
    step.update(order=(*rest[:at], *moved, *rest[at:]))
    if is_within_squad and (squad := fight.squad_of(other)):
        step.put(replace(squad, members=tuple(sorted(squad.members, key=step.fight.order.index))))
    step.log("roster", "Order: " + names_of(people) + f" {where} {other.name}", other)
    step.report(TurnResult.of(step.fight))


@command("End the fight", "end")
def end(step: Step) -> None:
    turns.end(step)
    step.report(TurnResult.of(step.fight))
