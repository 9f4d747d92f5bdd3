"""Finding the copies whose number is to be varied."""

from collections import defaultdict
from collections.abc import Container, Sequence
from math import ceil

from msgspec import Struct

from tracker.core import limits
from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Invalid
from tracker.core.copies import stem
from tracker.core.fight import Fight, Squad
from tracker.core.game import Games
from tracker.core.names import find, matches, squad_called
from tracker.core.spelling import fold
from tracker.core.state import Id
from tracker.core.words import listing, quote
from tracker.forecast.standing import still_standing

STEPS = 4


class Copies(Struct, frozen=True):
    """The copies of one creature on one side, in the order that they were added. There may be only one."""

    name: str
    members: tuple[Combatant, ...]
    standing: tuple[Combatant, ...]
    """The members who can still fight."""

    @property
    def is_in_party(self) -> bool:
        return self.members[0].is_in_party


def all_copies(fight: Fight, games: Games) -> list[Copies]:
    """The foes come first, so a name that both sides have means theirs."""
    groups: dict[tuple[str, bool], list[Combatant]] = defaultdict(list)
    for who in sorted(fight.combatants.values(), key=lambda who: who.is_in_party):
        if who.kind is None:
            groups[fold(stem(who.name)), who.is_in_party].append(who)
    standing = {who.id for who in still_standing(fight, games)}
    return [_as_copies(members, standing) for members in groups.values()]


def _as_copies(members: Sequence[Combatant], standing: Container[Id]) -> Copies:
    return Copies(stem(members[0].name), tuple(members), tuple(who for who in members if who.id in standing))


def find_copies(word: str, fight: Fight, games: Games) -> Copies:
    """Takes the creature's name, its start or its plural, the name of one copy, or that of a squad of copies."""
    everyone = all_copies(fight, games)
    if squad := squad_called(word, fight):
        return _copies_in(squad, fight, games)
    if not matches(word, everyone):
        if matches(word, fight.squads.values()):
            return _copies_in(find(word, fight.squads.values(), "squad"), fight, games)
        meant = [each for each in everyone if _is_plural(word, each.name) or matches(word, each.members)]
        if len(meant) == 1:
            return meant[0]
    return find(word, everyone, "creature")


def _is_plural(word: str, name: str) -> bool:
    return fold(word) in (f"{fold(name)}s", f"{fold(name)}es")


def _copies_in(squad: Squad, fight: Fight, games: Games) -> Copies:
    members = [who for who in fight.members_of(squad) if who.kind is None]
    names = list({fold(stem(who.name)): stem(who.name) for who in members}.values())
    if not names:
        raise Invalid(f"{squad.name} has no creature in it")
    if len(names) > 1:
        raise Invalid(f"{squad.name} is a mixed squad. Vary one kind: {listing(map(quote, names), 'or')}")
    return _as_copies(members, {who.id for who in still_standing(fight, games)})


def numbers_around(copies: Copies, fight: Fight) -> list[int]:
    """Chooses numbers to compare, on both sides of the present one."""
    return widened([len(copies.standing)], copies, fight)


def widened(numbers: Sequence[int], copies: Copies, fight: Fight) -> list[int]:
    """Adds a few steps at each end, as far as there is room. A horde takes longer steps."""
    present = len(copies.standing)
    step = max(ceil(present / (STEPS + 1)), 1)
    most = present + limits.COMBATANTS - len(fight.combatants)
    below = range(numbers[0] - STEPS * step, numbers[0], step)
    above = range(numbers[-1] + step, min(numbers[-1] + STEPS * step, most) + 1, step)
    return [*(number for number in below if number > 0), *numbers, *above]
