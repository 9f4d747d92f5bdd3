"""The parts of a fight. It has one, unless `start` followed `end`. What follows an `end` is in no part."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from tracker.core.fight import Fight
from tracker.review.chapters import Chapter
from tracker.review.replay import BaseReplay


class Part(Struct, frozen=True):
    first: int
    last: int
    """Its first and last entries. The first part includes the set-up."""
    final: Fight
    """The fight at the part's `end`, or as it stands if it has had none."""

    def holds(self, n: int) -> bool:
        return self.first <= n <= self.last


def parts_of(replay: BaseReplay, chapter: Chapter) -> list[Part]:
    """Lists them in order. There is always at least one."""
    rounds = [entry for entry in chapter.not_undone(replay) if any(event.topic == "round" for event in entry.events)]
    parts, first = [], chapter.first
    for entry, following in pairwise(rounds):
        if following.round == 1 and (fight := replay.fight_at(entry.n)).turns.ended:
            parts.append(Part(first, entry.n, fight))
            first = following.n
    if rounds and chapter.final.turns.ended:
        return [*parts, Part(first, rounds[-1].n, replay.fight_at(rounds[-1].n))]
    return [*parts, Part(first, chapter.last, chapter.final)]


def restarts_in(parts: Sequence[Part]) -> list[int]:
    """Lists the entries in which the fight started again."""
    return [part.first for part in parts[1:]]


def part_at(restarts: Sequence[int], entry: int) -> int:
    """Returns the number, from 1, of the latest part to have begun by that entry."""
    return bisect_right(restarts, entry) + 1


def with_part(name: str, restarts: Sequence[int], entry: int) -> str:
    """Adds to a round's name which part the entry is in, if it is not the first. Each part has a round 1."""
    number = part_at(restarts, entry)
    return f"{name} (part {number})" if number > 1 else name
