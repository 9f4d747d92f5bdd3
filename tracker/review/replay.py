"""A saved fight that can be seen as it was at any entry, by the GM or from a seat."""

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from tracker.core.event import Event
from tracker.core.fight import Fight, Id, Seat
from tracker.core.game import Game, Games
from tracker.core.words import did_you_mean, excerpt
from tracker.store.format import Entry, FileError
from tracker.store.salvage import Salvage
from tracker.table.seat_log import SeatLog
from tracker.transcript import told
from tracker.visibility.view import seen_by

KINDS: dict[str, Callable[[Event], bool]] = {
    "rolls": lambda event: event.topic == "roll" or bool(event.faces),
    "Wounds": lambda event: event.topic == "wound",
    "movement": lambda event: event.topic == "move",
    "rulings": lambda event: event.topic == "ruling",
    "notes": lambda event: event.topic in ("note", "say"),
}


class Filter(Struct, frozen=True):
    words: str = ""
    who: Id | None = None
    kind: str | None = None
    hides_undone: bool = False


class Replay:
    def __init__(self, save: Salvage, seat: str | None = None) -> None:
        self.save, self.games, self.fault = save, save.games, save.fault
        self.entries, self._sources = save.entries, list(range(1, len(save) + 1))
        self.seats = save.fight_at(len(save)).seats
        self.seat = self._seat_named(seat) if seat else None
        if self.seat and not self.seat.gm:
            feed = SeatLog(save, self.seat.name)
            self.entries, self._sources = list(feed.backwards())[::-1], feed.sources

    @classmethod
    def open(cls, path: Path, games: Games, seat: str | None = None) -> "Replay":
        save = Salvage.read(path, games)
        try:
            return cls(save, seat)
        except FileError:
            save.close()
            raise

    def _seat_named(self, name: str) -> Seat:
        if seat := next((each for each in self.seats.values() if each.name == name.lower()), None):
            return seat
        known = (each.name for each in self.seats.values())
        raise FileError(f"{self.save.name} has no seat {excerpt(name)}{did_you_mean(name, known)}")

    def __len__(self) -> int:
        return len(self.entries)

    def source(self, n: int) -> int:
        """The save's own number for entry `n`."""
        if not 0 <= n <= len(self):
            whose = f"{self.seat.name}'s log" if self.seat else self.save.name
            raise FileError(f"{whose} has no entry {n}: its entries run from 1 to {len(self)}")
        return self._sources[n - 1] if n else 0

    def number_for(self, source: int) -> int:
        return sum(each <= source for each in self._sources)

    def fight_at(self, n: int) -> Fight:
        fight = self.save.fight_at(self.source(n))
        if self.seat is None or self.seat.gm:
            return fight
        return seen_by(fight, self.games[fight.setup.game], fight.seat(self.seat.name) or Seat(0, self.seat.name))

    @cached_property
    def last(self) -> Fight:
        return self.fight_at(len(self))

    @property
    def game(self) -> Game:
        return self.games[self.last.setup.game]

    @property
    def title(self) -> str:
        return self.last.setup.title or f"A fight in {self.game.title}"

    @cached_property
    def undone(self) -> set[int]:
        """The changes that were taken back."""
        standing, reverted = set(), set()
        n = self.entries[-1].undo if self.entries else 0
        while 0 < n <= len(self) and n not in standing:
            standing.add(n)
            reverted |= set() if n in reverted else {self.entries[n - 1].reverts}
            n = self.entries[n - 2].undo if n > 1 else 0
        return {
            entry.n
            for entry in self.entries
            if entry.undo == entry.n and (entry.n not in standing or entry.n in reverted)
        }

    def counts(self, entry: Entry) -> bool:
        """It is part of what really happened: neither undone, nor an undo or a redo."""
        return entry.n not in self.undone and entry.events[0].topic != "undo"

    def standing(self) -> Iterator[Entry]:
        return filter(self.counts, self.entries)

    def starts(self, topic: str) -> list[int]:
        """The entries in which a `turn` or a `round` began."""
        return [entry.n for entry in self.standing() if any(event.topic == topic for event in entry.events)]

    @cached_property
    def _texts(self) -> list[str]:
        return [" ".join([entry.line, *map(told, entry.events)]).casefold() for entry in self.entries]

    def filtered(self, filters: Filter) -> list[Entry]:
        """Every word must be in the entry, and one event must be of the kind and about the combatant."""
        found = list(self.standing()) if filters.hides_undone else self.entries
        for word in filters.words.casefold().split():
            found = [entry for entry in found if word in self._texts[entry.n - 1]]
        if filters.who or filters.kind:
            is_kind = KINDS.get(filters.kind or "", lambda event: True)
            found = [
                entry
                for entry in found
                if any(is_kind(each) and filters.who in (None, *each.about) for each in entry.events)
            ]
        return found
