"""A seat's log: what it has heard of the save, numbered on its own so that nothing hidden leaves a gap."""

from collections.abc import Iterator
from itertools import islice
from typing import Protocol

from tracker.core.event import Event
from tracker.store.format import NOTHING, Entry
from tracker.visibility.events import for_player


class Log(Protocol):
    """What the screen needs of a journal, a feed, or the part of one that was sent to a seat."""

    def __len__(self) -> int: ...

    def backwards(self, n: int | None = None) -> Iterator[Entry]: ...


def main_event(entry: Entry) -> Event:
    return min(entry.events, key=lambda event: {"turn": 0, "roll": 0, "ruling": 2}.get(event.topic, 1))


class SeatLog:
    def __init__(self, journal: Log, seat: str) -> None:
        self._journal, self._seat = journal, seat
        self._read = 0
        self._undo_next = 0
        self._round = 0
        self._entries: list[Entry] = []
        self.sources: list[int] = []
        """The save's number for each entry."""
        self._numbers: dict[int, int] = {}
        self._standing: list[int] = []
        self._held: dict[int, list[Event]] = {}
        """By their entry: events that led up to a hidden combatant's turn. They are told with the next turn."""

    def __len__(self) -> int:
        unread = len(self._journal) - self._read
        for entry in reversed(list(islice(self._journal.backwards(), unread))):
            self._hear(entry)
            self._read, self._undo_next = entry.n, entry.undo
        return len(self._entries)

    def backwards(self, n: int | None = None) -> Iterator[Entry]:
        return (self._entries[at] for at in range(min(len(self), n or len(self)) - 1, -1, -1))

    def latest_change(self) -> Entry | None:
        """The save's own entry for the latest change that this seat can see and that has not been undone."""
        return (
            next(self._journal.backwards(self.sources[self._standing[-1] - 1]))
            if len(self) and self._standing
            else None
        )

    def _hear(self, entry: Entry) -> None:
        if entry.undo != entry.n or entry.reverts:
            self._reverse(entry)
            return
        known, is_own = entry.insiders.get(self._seat, ()), entry.seat == self._seat and entry.screened
        heard = [(event, for_player(event, known=known, is_own=is_own)) for event in entry.events]
        events = [told for _, told in heard if told]
        turns = [told for event, told in heard if event.topic == "turn" and event.figures.turns]
        if turns and not turns[-1]:
            self._held[entry.n] = events
            return
        if turns or any(event.topic == "round" for event in events):
            events, self._held = [event for held in self._held.values() for event in held] + events, {}
            self._round = entry.round
        if events:
            self._numbers[entry.n] = len(self._entries) + 1
            self._standing.append(len(self._entries) + 1)
            self._tell(entry, events)

    def _reverse(self, entry: Entry) -> None:
        is_undo = entry.redo == entry.n or bool(entry.reverts)
        source = entry.reverts or (self._undo_next if is_undo else entry.undo)
        self._held.pop(source, None)
        number = self._numbers.get(source)
        if number is None or (number in self._standing[-1:]) != is_undo:
            return
        if is_undo:
            self._standing.pop()
        else:
            self._standing.append(number)
        self._round = self._entries[self._standing[-1] - 1].round if self._standing else 0
        text = f"{'Undid' if is_undo else 'Redid'} {number}: {main_event(self._entries[number - 1]).text}"
        self._tell(entry, [Event("undo", text)])

    def _tell(self, entry: Entry, events: list[Event]) -> None:
        is_own = entry.seat == self._seat
        self.sources.append(entry.n)
        self._entries.append(
            Entry(
                len(self._entries) + 1,
                entry.time,
                entry.line if is_own else "",
                tuple(events),
                NOTHING,
                round=self._round,
                seat=entry.seat,
                undo=self._standing[-1] if self._standing else 0,
                actor=entry.actor if is_own else None,
            )
        )
