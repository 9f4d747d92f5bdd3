"""A saved fight that can be seen as it was at any entry, by the GM or from a seat."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from tracker.core.event import Event, Topic
from tracker.core.fight import Fight, Seat
from tracker.core.game import Game, Games
from tracker.core.state import Id
from tracker.core.words import did_you_mean, excerpt
from tracker.review.wording import fight_title
from tracker.store.checked_journal import CheckedJournal, Progress
from tracker.store.errors import FileError
from tracker.store.format import Entry
from tracker.store.undone import undone_in
from tracker.table.past_views import shown_at, view_at
from tracker.table.seat_log import SeatLog
from tracker.transcript import told


class EventKind(StrEnum):
    """The kinds of event that a log can be filtered by. Each value is the word that the screen shows."""

    ROLLS = "rolls"
    WOUNDS = "Wounds"
    MOVEMENT = "movement"
    RULINGS = "rulings"
    NOTES = "notes"


KINDS: dict[EventKind, Callable[[Event], bool]] = {
    EventKind.ROLLS: lambda event: event.topic == "roll" or bool(event.faces),
    EventKind.WOUNDS: lambda event: event.topic == "wound",
    EventKind.MOVEMENT: lambda event: event.topic == "move",
    EventKind.RULINGS: lambda event: event.topic == "ruling",
    EventKind.NOTES: lambda event: event.topic in ("note", "say"),
}
"""The test for whether an event is of each kind."""


class Filter(Struct, frozen=True):
    """Which entries of a log to show. By default it lets all of them through."""

    words: str = ""
    who: Id | None = None
    kind: EventKind | None = None
    hides_undone: bool = False

    def matches(self, event: Event) -> bool:
        """Whether an event is of the chosen kind and about the chosen combatant."""
        is_of_kind = self.kind is None or KINDS[self.kind](event)
        return is_of_kind and (self.who is None or self.who in event.about)


class BaseReplay(ABC):
    """A log as the GM or one seat saw it. Entries are numbered from 1, and a player's log has its own numbers."""

    def __init__(self, name: str, games: Games, entries: list[Entry], seat: Seat | None, fault: str = "") -> None:
        """`name` is what an error calls the log."""
        self.name, self.games, self.entries, self.seat, self.fault = name, games, entries, seat, fault
        self.only_fight: int | None = None
        """The number of the one fight to look at, if it is not the whole evening. See `chapters.covered`."""
        self._starts: dict[Topic, list[int]] = {}

    @property
    def player(self) -> Seat | None:
        """The seat whose view this is, unless it is a GM's."""
        return self.seat if self.seat and not self.seat.gm else None

    def __len__(self) -> int:
        return len(self.entries)

    def entry(self, n: int) -> Entry:
        return self.entries[n - 1]

    def require_entry(self, n: int) -> None:
        """Raises FileError if there is no such entry."""
        if not 0 <= n <= len(self):
            whose = f"{self.seat.name}'s log" if self.seat else self.name
            raise FileError(f"{whose} has no entry {n}: its entries run from 1 to {len(self)}")

    @abstractmethod
    def fight_at(self, n: int) -> Fight:
        """Returns the fight just after entry `n`, as the seat saw it. A player is shown no half-made set-up."""

    @abstractmethod
    def fight_before(self, n: int) -> Fight:
        """Returns the fight just before entry `n`, which may have changed since the previous entry of a seat's log."""

    @property
    def fight_starts(self) -> list[int]:
        """The entries that begin a further fight of the evening."""
        return self.starts("fight") if self.last.setup.earlier_fights else []

    @property
    @abstractmethod
    def last(self) -> Fight:
        """The fight as it stands, which may have changed since the last entry of a seat's log."""

    @property
    def game(self) -> Game:
        return self.games[self.last.setup.game]

    @property
    def title(self) -> str:
        return fight_title(self.last.setup, self.game)

    @cached_property
    def undone(self) -> set[int]:
        """The numbers of the changes that were taken back and not redone."""
        return undone_in(self.entries)

    def counts(self, entry: Entry) -> bool:
        """Whether an entry is part of what really happened: it was not undone, and is not an undo or a redo."""
        return entry.n not in self.undone and entry.events[0].topic != "undo"

    def not_undone(self) -> Iterator[Entry]:
        """Yields the entries that count, in order."""
        return filter(self.counts, self.entries)

    def starts(self, topic: Topic) -> list[int]:
        """Lists the entries that count and have an event of this topic, such as those in which a turn began."""
        if topic not in self._starts:
            found = (entry for entry in self.entries if any(event.topic == topic for event in entry.events))
            self._starts[topic] = [entry.n for entry in found if self.counts(entry)]
        return self._starts[topic]

    def prepare(self) -> None:
        """Works out ahead of time what stepping and searching need, which is slow in a long log."""
        for topic in ("turn", "round", "fight"):
            self.starts(topic)
        _ = self._texts

    @cached_property
    def _texts(self) -> list[str]:
        """The text of each entry, as a search reads it."""
        return [" ".join([entry.line, *map(told, entry.events)]).casefold() for entry in self.entries]

    def filtered(self, filters: Filter) -> list[Entry]:
        """Lists the entries that contain every word of the filter, and have an event that matches it."""
        found = list(self.not_undone()) if filters.hides_undone else self.entries
        for word in filters.words.casefold().split():
            found = [entry for entry in found if word in self._texts[entry.n - 1]]
        if filters.who or filters.kind:
            found = [entry for entry in found if any(map(filters.matches, entry.events))]
        return found


def seat_named(fight: Fight, name: str, save_name: str) -> Seat:
    """Raises FileError if the fight has no such seat."""
    if seat := next((each for each in fight.seats.values() if each.name == name.lower()), None):
        return seat
    known = (each.name for each in fight.seats.values())
    raise FileError(f"{save_name} has no seat {excerpt(name)}{did_you_mean(name, known)}")


class _ListedLog:
    """A log that is in memory, from its first entry."""

    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries

    def __len__(self) -> int:
        return len(self._entries)

    def backwards(self, n: int | None = None) -> Iterator[Entry]:
        return reversed(self._entries[:n])


def told_to(player: Seat, entries: list[Entry]) -> tuple[list[Entry], list[int]]:
    """Makes a player's log from the first entries of a save, or all of them. Also gives the save's number for each."""
    log = SeatLog(_ListedLog(entries), player.name)
    return list(log.backwards())[::-1], log.sources


@contextmanager
def closed_on_error(save: CheckedJournal) -> Iterator[None]:
    """Closes the save if the block raises FileError. The error then also names any damage, since that may be why."""
    try:
        yield
    except FileError as error:
        save.close()
        if save.damage:
            raise FileError(f"{error}. {save.damage}") from None
        raise


class Replay(BaseReplay):
    """A replay that reads a save, as statistics, exports and branching need."""

    def __init__(self, save: CheckedJournal, seat: str | None = None) -> None:
        self.save = save
        last = save.fight_at(len(save))
        viewer = seat_named(last, seat, save.name) if seat else None
        super().__init__(save.name, save.games, save.entries, viewer, save.fault)
        self._sources = list(range(1, len(save) + 1))
        if self.player:
            self.entries, self._sources = told_to(self.player, save.entries)

    @classmethod
    def open(cls, path: Path, games: Games, seat: str | None = None, progress: Progress | None = None) -> "Replay":
        save = CheckedJournal.read(path, games, progress)
        with closed_on_error(save):
            return cls(save, seat)

    def close(self) -> None:
        self.save.close()

    def source(self, n: int) -> int:
        """Returns the save's own number for entry `n`. Raises FileError if there is no such entry."""
        self.require_entry(n)
        return self._sources[n - 1] if n else 0

    def number_for(self, source: int) -> int:
        """Returns the number of the last entry here that is no later than the save's entry `source`."""
        return sum(each <= source for each in self._sources)

    def fight_at(self, n: int) -> Fight:
        return shown_at(self.save, self.source(n), self.seat)

    def fight_before(self, n: int) -> Fight:
        return view_at(self.save, self.source(n) - 1, self.seat)

    @cached_property
    def last(self) -> Fight:
        return view_at(self.save, len(self.save), self.seat)
