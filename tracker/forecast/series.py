"""Finding the copies whose number is to be varied."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil

from msgspec import Struct

from tracker.core import limits
from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Invalid
from tracker.core.copies import stem
from tracker.core.fight import Fight, Squad
from tracker.core.names import find, matches, squad_called
from tracker.core.spelling import fold
from tracker.core.words import listing, quote

STEPS = 4


class Series(Struct, frozen=True):
    """The copies of one creature on one side, in the order that they were added. There may be only one."""

    name: str
    members: tuple[Combatant, ...]

    @property
    def standing(self) -> list[Combatant]:
        return [who for who in self.members if who.is_standing]

    @property
    def is_foe(self) -> bool:
        return not self.members[0].is_in_party


def all_series(fight: Fight) -> list[Series]:
    """The foes come first, so a name that both sides have means theirs."""
    groups: dict[tuple[str, bool], list[Combatant]] = defaultdict(list)
    for who in sorted(fight.combatants.values(), key=lambda who: who.is_in_party):
        if who.kind is None:
            groups[fold(stem(who.name)), who.is_in_party].append(who)
    return [Series(stem(members[0].name), tuple(members)) for members in groups.values()]


def find_series(word: str, fight: Fight) -> Series:
    """Takes a series' name, its start or its plural, the name of one copy, or that of a squad of copies."""
    everyone = all_series(fight)
    if squad := squad_called(word, fight):
        return _series_in(squad, fight)
    if not matches(word, everyone):
        if matches(word, fight.squads.values()):
            return _series_in(find(word, fight.squads.values(), "squad"), fight)
        meant = [each for each in everyone if _is_plural(word, each.name) or matches(word, each.members)]
        if len(meant) == 1:
            return meant[0]
    return find(word, everyone, "creature")


def _is_plural(word: str, name: str) -> bool:
    return fold(word) in (f"{fold(name)}s", f"{fold(name)}es")


def _series_in(squad: Squad, fight: Fight) -> Series:
    members = [who for who in fight.members_of(squad) if who.kind is None]
    names = list({fold(stem(who.name)): stem(who.name) for who in members}.values())
    if not names:
        raise Invalid(f"{squad.name} has no creature in it")
    if len(names) > 1:
        raise Invalid(f"{squad.name} is a mixed squad. Vary one kind: {listing(map(quote, names), 'or')}")
    return Series(names[0], tuple(members))


def numbers_around(series: Series, fight: Fight) -> list[int]:
    """Chooses numbers to compare, on both sides of the present one."""
    return widened([len(series.standing)], series, fight)


def widened(numbers: Sequence[int], series: Series, fight: Fight) -> list[int]:
    """Adds a few steps at each end, as far as there is room. A horde takes longer steps."""
    present = len(series.standing)
    step = max(ceil(present / (STEPS + 1)), 1)
    most = present + limits.COMBATANTS - len(fight.combatants)
    below = range(numbers[0] - STEPS * step, numbers[0], step)
    above = range(numbers[-1] + step, min(numbers[-1] + STEPS * step, most) + 1, step)
    return [*(number for number in below if number > 0), *numbers, *above]
