"""A seat's log: the part of the save that it may know, renumbered so that nothing hidden leaves a gap."""

from collections.abc import Iterator
from itertools import islice
from typing import Protocol

from tracker.core.event import Event, Topic
from tracker.core.marks import NO_MARKS, Marks
from tracker.store.format import NO_PARTS, Entry
from tracker.table.preparation import without_set_up
from tracker.visibility.events import for_player
from tracker.visibility.onlookers import ANY_OTHER_SEAT, as_seen_by

RANKS: dict[Topic, int] = {"turn": -1, "attack": 0, "roll": 0, "ruling": 2}
"""How well an event of each topic sums up its entry. Lower is better, and other topics rank 1."""


class Log(Protocol):
    """What the screen needs of a log, whether that is the save, a seat's log, or the part that was sent to a seat."""

    def __len__(self) -> int: ...

    def backwards(self, n: int | None = None) -> Iterator[Entry]: ...


def main_event(entry: Entry) -> Event:
    """Returns the event that best sums up an entry."""
    return min(entry.events, key=lambda event: RANKS.get(event.topic, 1))


class SeatLog:
    """One seat's log. It catches up with the save whenever it is read."""

    def __init__(self, journal: Log, seat: str) -> None:
        self._journal, self._seat = journal, seat
        self._last_read = 0
        self._next_to_undo = 0
        """The save's `undo` pointer as of the last entry that was read."""
        self._real_round = 0
        """The round as of that entry. The seat may not know of it yet."""
        self._round = 0
        self._entries: list[Entry] = []
        self.sources: list[int] = []
        """The save's number for each of this log's entries."""
        self._numbers: dict[int, int] = {}
        """This log's number for each of the save's changes that the seat was told of."""
        self._not_undone: list[int] = []
        """This log's numbers for the changes that have not been undone, oldest first."""
        self._reverted: dict[int, int] = {}
        """For each of the save's entries that took one change back on its own, the number of that change."""
        self._held: dict[int, list[Event]] = {}
        """Events that led up to a hidden combatant's turn, by the save's number. They wait for a visible turn."""

    def __len__(self) -> int:
        self._catch_up()
        return len(self._entries)

    def backwards(self, n: int | None = None) -> Iterator[Entry]:
        """Yields the entries from number `n`, or from the latest, back to the first."""
        length = len(self)
        return (self._entries[at] for at in reversed(range(min(length, n or length))))

    def latest_change(self) -> Entry | None:
        """Returns the save's own entry for the latest change that this seat can see and that has not been undone."""
        self._catch_up()
        if not self._not_undone:
            return None
        return next(self._journal.backwards(self.sources[self._not_undone[-1] - 1]))

    def _catch_up(self) -> None:
        unread = len(self._journal) - self._last_read
        if not unread:
            return
        for entry in reversed(list(islice(self._journal.backwards(), unread))):
            if entry.undo == entry.n and not entry.reverts:
                self._read_change(entry)
            else:
                self._read_undo_or_redo(entry)
            self._last_read, self._next_to_undo, self._real_round = entry.n, entry.undo, entry.round

    def _read_change(self, entry: Entry) -> None:
        """Adds what the seat may know of a change. One that starts a hidden turn is held, so as not to betray it."""
        events, is_turn_visible = self._visible_events(entry)
        opening = [event for event in events if event.topic == "fight"]
        if opening:
            self._held, self._round = {}, 0
        if is_turn_visible is False:
            self._held[entry.n] = [event for event in events if event not in opening]
            events = opening
        elif is_turn_visible or any(event.topic == "round" for event in events):
            events = self._release_held() + events
            self._round = entry.round
        if entry.round == 0:
            self._round = 0
        if events:
            number = len(self._entries) + 1
            self._numbers[entry.n] = number
            self._not_undone.append(number)
            self._append(entry, events)

    def _visible_events(self, entry: Entry) -> tuple[list[Event], bool | None]:
        """Words an entry's events for the seat, and says if it sees the last turn begun there (None if none began)."""
        known = entry.insiders.get(self._seat, ())
        is_own = entry.seat == self._seat and entry.is_from_seat_view
        events, is_turn_visible = [], None
        for event in filter(None, (as_seen_by(each, self._seat) for each in without_set_up(entry, self._real_round))):
            visible = for_player(event, known=event.insiders.get(self._seat, known), is_own=is_own)
            if visible:
                events.append(visible)
            if event.shows_turn or (event.topic == "turn" and event.figures.turns):
                is_turn_visible = bool(visible)
        return events, is_turn_visible

    def _release_held(self) -> list[Event]:
        events = [event for held in self._held.values() for event in held]
        self._held = {}
        return events

    def _read_undo_or_redo(self, entry: Entry) -> None:
        """Tells the seat of an undo or a redo, but only if it was told of the change itself."""
        is_undo = entry.redo == entry.n or bool(entry.reverts)
        source = entry.reverts or (self._next_to_undo if is_undo else entry.undo)
        if entry.reverts:
            self._reverted[entry.n] = entry.reverts
        elif source in self._reverted:
            # Undoing a player's undo puts their change back.
            source, is_undo = self._reverted[source], not is_undo
        self._held.pop(source, None)
        number = self._numbers.get(source)
        if number is None:
            return
        is_latest = self._not_undone[-1:] == [number]
        if is_undo and is_latest:
            self._not_undone.pop()
        elif not is_undo and not is_latest:
            self._not_undone.append(number)
        else:
            return
        self._round = self._entries[self._not_undone[-1] - 1].round if self._not_undone else 0
        text = f"{'Undid' if is_undo else 'Redid'} {number}: {main_event(self._entries[number - 1]).text}"
        self._append(entry, [Event("undo", text)])

    def _marks(self, entry: Entry, events: list[Event]) -> Marks:
        if not any(event.claims or event.topic in ("attack", "move") for event in events):
            return NO_MARKS
        return entry.seat_marks.get(self._seat, entry.seat_marks.get(ANY_OTHER_SEAT, entry.marks))

    def _append(self, entry: Entry, events: list[Event]) -> None:
        """Adds the seat's version of one of the save's entries. A seat sees only the lines that it typed itself."""
        is_own = entry.seat == self._seat
        self.sources.append(entry.n)
        self._entries.append(
            Entry(
                len(self._entries) + 1,
                entry.time,
                entry.line if is_own else "",
                tuple(events),
                NO_PARTS,
                round=self._round,
                seat=entry.seat,
                undo=self._not_undone[-1] if self._not_undone else 0,
                actor=entry.actor if is_own else None,
                marks=self._marks(entry, events),
            )
        )
