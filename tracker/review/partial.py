"""What a review shows of a long log while the rest of it is being read."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from tracker.core.event import Topic
from tracker.core.fight import Fight, Seat
from tracker.core.game import Games
from tracker.review.replay import BaseReplay
from tracker.store.format import Entry
from tracker.store.undone import undone_in


class NeedsWholeLog(Exception):
    """What was asked for cannot be known until the whole log has been read."""


def entries_with(topic: Topic, entries: list[Entry]) -> Iterator[Entry]:
    """Yields those of some consecutive entries that have an event of the topic, unless one of the others undid them."""
    undone = undone_in(entries)
    return (each for each in entries if each.n not in undone and any(event.topic == topic for event in each.events))


class PartialReplay(ABC):
    """Some consecutive entries of a log, with the numbers that they have in the whole of it."""

    def __init__(self, games: Games, seat: Seat | None, last: Fight, entries: list[Entry], length: int | None) -> None:
        self.games, self.seat, self.entries = games, seat, entries
        self.last = last
        """The fight as it stands."""
        self.length = length
        """How many entries the whole log has, if that is known."""
        self.share_read = 0.0
        """How far `read_whole` has got, from 0 to 1."""
        self.fault = ""
        """The damage that `read_whole` found, if any."""

    def entry(self, n: int) -> Entry:
        if n < self.entries[0].n:
            raise IndexError(n)
        return self.entries[n - self.entries[0].n]

    def reach(self, n: int) -> None:
        """Makes sure that entry `n` is among the entries, or raises NeedsWholeLog."""
        if not self.entries[0].n <= n <= self.entries[-1].n:
            raise NeedsWholeLog

    @property
    def undone(self) -> set[int] | None:
        """It is known only if the entries run to the end of the log, since an undo may come at any later point."""
        return undone_in(self.entries) if self.entries[-1].n == self.length else None

    @property
    def likely_opening(self) -> int:
        """The entry that starts the first round, as far as these entries show, or else the last of them."""
        return next(entries_with("round", self.entries), self.entries[-1]).n

    @abstractmethod
    def fight_at(self, n: int) -> Fight:
        """Like `BaseReplay.fight_at`, for one of the entries or the one before them."""

    @abstractmethod
    async def read_whole(self) -> BaseReplay:
        """Reads the whole log without holding up the event loop. Raises FileError if it cannot."""

    def retire(self) -> None:  # noqa: B027
        """Frees what only this needed, once the whole log has taken its place."""
