"""Verbs that make combatants share a turn, and part them again."""

from collections.abc import Sequence
from typing import Annotated

from tracker.core import squads, turns
from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Many, new_name
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.copies import stem
from tracker.core.event import names_of
from tracker.core.fight import Fight, Squad
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.names import claim_for_squad, squad_called
from tracker.core.spelling import fold
from tracker.core.structs import replace
from tracker.core.words import listing

SquadName = Annotated[str, new_name("NAME", lambda at: (each.name for each in at.fight.squads.values()))]


class Formed(Result, frozen=True):
    squad: str
    members: list[str]


def _require_turns(people: Sequence[Combatant]) -> None:
    for who in people:
        if who.kind == "object":
            raise Impossible(f"{who.name} is an object and has no turn to share")


def _join(step: Step, joined: Squad, people: Sequence[Combatant]) -> None:
    joined = squads.add_members(step, joined, people)
    members = step.fight.members_of(joined)
    step.log("roster", f"{joined.name}: " + names_of(members) + " share a turn", secret=not step.fight.is_known(joined))
    step.report(Formed(joined.name, [who.name for who in members]))


def _growing_squad(fight: Fight, people: Sequence[Combatant]) -> Squad | None:
    """Finds the squad that is named whole among the people, if there is just one. The others then join it."""
    named = {who.id for who in people}
    whole = [each for each in fight.squads.values() if named.issuperset(each.members)]
    if len(whole) != 1:
        return None
    # The name of a squad of the hidden would tell the players what they are.
    is_hidden = all(map(fight.is_hidden, fight.members_of(whole[0])))
    return None if is_hidden and not all(map(fight.is_hidden, people)) else whole[0]


@command("Make several share one turn", "squad Brigand*", "squad Mira,Odo Scouts")
def squad(step: Step, who: Many, name: SquadName | None = None) -> None:
    """The squad takes the place of whoever is first in the order, and its name then stands for them all. Give the
    name of a squad that exists to join it. Nobody gains or loses a turn by it."""
    _require_turns(who.members)
    fight, named = step.fight, {each.id for each in who.members}
    people = fight.in_turn_order(who.members)
    joined = squad_called(name, fight) if name else _growing_squad(fight, people)
    if joined and named.issubset(joined.members):
        raise Impossible(f"Already in {joined.name}: {listing(each.name for each in people)}")
    if not joined:
        if name:
            claim_for_squad(name, fight)
        elif len(people) < 2:
            raise Invalid(f"A squad needs more than {people[0].name}. Name several, or give the name of a squad")
        # A squad that is emptied into the new one gives up its name.
        step.drop_all([each for each in fight.squads.values() if named.issuperset(each.members)])
        joined = Squad(step.new_id(), name or squads.default_name(step, people), ())
    _join(step, joined, people)


def _is_in_sight(step: Step, newcomer: Combatant) -> bool:
    """The fog is brought up to date only as a change is saved, so a newcomer is not yet marked as unseen."""
    fight = step.fight
    if fight.is_hidden(newcomer):
        return False
    if FOG_OF_WAR.of(fight) == "off" or newcomer.side != "foe":
        return True
    party = (who for who in fight.combatants.values() if who.is_standing and who.side != "foe")
    return any(newcomer.id in step.game.map_rules.vision(fight, step.game, who).combatants for who in party)


def put_newcomers_in_squad(step: Step, newcomers: Sequence[Combatant]) -> None:
    """Puts new copies in the squad of the earlier ones, or else in a squad of their own."""
    _require_turns(newcomers)
    fight, first = step.fight, newcomers[0]
    kin = (who for who in reversed(fight.combatants.values()) if fold(stem(who.name)) == fold(stem(first.name)))
    joined = next(filter(None, (fight.squad_of(who) for who in kin if who.side == first.side)), None)
    if joined and all(map(fight.is_hidden, fight.members_of(joined))) and _is_in_sight(step, first):
        # Their place in the order would tell the players of a squad that they cannot see.
        joined = None
    if joined:
        has_had_turn = all(who.had_turn == fight.turns.round for who in fight.members_of(joined))
        step.put_all([replace(who, had_turn=fight.turns.round if has_had_turn else 0) for who in newcomers])
    _join(step, joined or Squad(step.new_id(), squads.default_name(step, newcomers), ()), newcomers)


@command("Give members of a squad their own turns again", "unsquad Brigands", "unsquad Brigand")
def unsquad(step: Step, who: Many) -> None:
    """One whose initiative differs from the squad's goes back to their own place in the order. Nobody gains or loses
    a turn by it, so those who are sharing the present turn finish it together."""
    fight, named = step.fight, {each.id for each in who.members}
    left = [each for each in fight.squads.values() if not named.isdisjoint(each.members)]
    if not left:
        raise Impossible(f"Not in a squad: {listing(each.name for each in who.members)}")
    for each in left:
        leaving = [member for member in fight.members_of(each) if member.id in named]
        turns.part_from_squad(step, each, leaving)
        step.log("roster", f"No longer in {each.name}: " + names_of(leaving), secret=not fight.is_known(each))


def rename_squad(step: Step, renamed: Squad, name: str) -> None:
    claim_for_squad(name, step.fight, owner=renamed)
    step.put(replace(renamed, name=name))
    step.log("roster", f"{renamed.name} is now {name}", secret=not step.fight.is_known(renamed))
