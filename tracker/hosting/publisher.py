"""Tells the server's process what it needs from the table: who may log in, each seat's view, and its answers."""

import asyncio
import time
from collections.abc import Callable
from itertools import islice

from msgspec import Struct, field

from tracker.core.commands.highlight import Highlight
from tracker.core.commands.pointing import name_in, pointed
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.side_effects import PointAt
from tracker.core.fight import Fight, Seat
from tracker.core.structs import replace
from tracker.hosting import protocol
from tracker.hosting.remote_review import recalled
from tracker.store import snapshots
from tracker.store.errors import FileError
from tracker.store.format import NO_PARTS, Entry
from tracker.table.reply import Reply
from tracker.table.seat_log import Log
from tracker.table.table import Table
from tracker.visibility.aiming import aim_seen_in
from tracker.visibility.view import Views

BACKLOG = 500
"""The most log entries that a seat is sent in one update, as when it joins."""
PUBLISH_DELAY = 0.02
"""Views are built once the GM's screen has been painted, or this many seconds after a change if it has not been."""
WRITE_SECONDS = 0.0002
"""Textual writes a frame in a thread. This pause lets it take the interpreter's lock before views are built."""
ENTERED = "entered"
"""The source of the live mark for the latest area that a player entered."""


class _Sent(Struct):
    """What a seat has been sent so far."""

    is_gm: bool
    view: Fight | None = None
    entries: int = 0
    status: protocol.Status | None = None
    aims: dict[str, Highlight] = field(default_factory=dict)

    def part_seen(self, aimer: Seat, area: Highlight) -> Highlight:
        if self.view is None:
            return Highlight()
        return area if self.is_gm else aim_seen_in(self.view, aimer, area)


class Publisher:
    """One publisher serves one run of the server's process, since it remembers what that process has been sent."""

    def __init__(
        self, table: Table, send: Callable[[protocol.ToServer], None], report: Callable[[list[str]], None]
    ) -> None:
        self._table, self._send, self._report = table, send, report
        self.online: tuple[str, ...] = ()
        self._logins: protocol.Logins | None = None
        self._seat_names: set[str] = set()
        """The seats that the fight had when the logins were last read."""
        self._sent: dict[str, _Sent] = {}
        self._scheduled: asyncio.Handle | None = None
        self._entries_marked = len(table.journal)

    def can_log_in(self, seat: str) -> bool:
        return self._logins is not None and seat in self._logins.credentials

    def send_logins(self) -> None:
        """Sends the credentials of this fight's seats, if they have changed."""
        self._seat_names = set(self._seats())
        try:
            stored = self._table.access.credentials()
        except FileError as error:
            stored = {}
            self._report([str(error)])
        logins = protocol.Logins({name: stored[name] for name in self._seats() if name in stored})
        if logins != self._logins:
            self._logins = logins
            self._send(logins)

    def set_online(self, seats: tuple[str, ...]) -> None:
        self.online = seats
        self._publish()

    def table_changed(self) -> None:
        last = self._table.journal.last
        if last and last.n > self._entries_marked:
            self._entries_marked = last.n
            if area := self._players_area(last):
                self._table.live_highlights.show(ENTERED, area)
        if self._seats().keys() != self._seat_names:
            self.send_logins()
        if not self._scheduled:
            self._scheduled = asyncio.get_running_loop().call_later(PUBLISH_DELAY, self._publish)

    def screen_painted(self) -> None:
        if self._scheduled:
            self._scheduled.cancel()
            # A timer would round this up to a millisecond or more.
            time.sleep(WRITE_SECONDS)
            self._scheduled = asyncio.get_running_loop().call_soon(self._publish)

    def notify(self, seat: str, text: str) -> None:
        """Tells a seat what has become of its request."""
        self._send(protocol.Notice(seat, text))
        self._send(protocol.Alert(seat, "answer", text))

    def recall(self, recall: protocol.Recall) -> None:
        self._send(recalled(self._table, recall))

    def point(self, by: Seat | None, pointing: PointAt) -> None:
        """Marks the map of everyone who can see the thing, and tells those who did not point."""
        table, target = self._table, pointing.target
        source = f"pointed by {by.name if by else ''}"
        words = f"{by.name if by and not by.gm else 'The GM'} points at"
        table.live_highlights.show(source, pointed(table.fight, target))
        if by:
            self._report([f"{words} {name_in(table.fight, target)}"])
        self._publish()
        for seat, sent in self._sent.items():
            if sent.view and (name := name_in(sent.view, target)):
                self._send(protocol.ShowHighlight(seat, source, pointed(sent.view, target)))
                if not (by and by.name == seat):
                    self._send(protocol.Notice(seat, f"{words} {name}"))

    def _players_area(self, entry: Entry) -> Highlight | None:
        """Gives the area that a player entered. In a seat's log, the entry has only the part which that seat saw."""
        by = self._table.fight.seat(entry.seat) if entry.marks.area or entry.marks.zones else None
        return Highlight(zones=entry.marks.zones, cells=entry.marks.cells) if by and not by.gm else None

    def show_aim(self, aiming: protocol.Aiming) -> None:
        """Passes a player's area on. It runs no rule, and a seat that would see no change is sent nothing."""
        aimer, source = self._seats().get(aiming.seat), f"aimed by {aiming.seat}"
        if aimer is None or aimer.gm:
            return
        self._table.live_highlights.show(source, aiming.area)
        for seat, sent in self._sent.items():
            if seat == aimer.name:
                continue
            seen = sent.part_seen(aimer, aiming.area)
            if seen != sent.aims.get(source, Highlight()):
                sent.aims[source] = seen
                self._send(protocol.ShowHighlight(seat, source, seen))

    def answer(self, submitted: protocol.Submit) -> None:
        """Runs a seat's line. The seat is sent its new view first, so that the answer is shown over that view."""
        started = time.monotonic()
        try:
            reply = self._table.run(submitted.line, submitted.seat, seen_turn=submitted.turn)
        except Exception:  # Whatever a seat sends, the GM's fight goes on.
            reply = Reply(refusal=Impossible("That could not be done, and nothing has changed"))
        seconds = time.monotonic() - started
        self._publish()
        self._send(protocol.Answer.of(submitted.seat, reply, seconds))

    def _seats(self) -> dict[str, Seat]:
        return {seat.name: seat for seat in self._table.fight.seats.values()}

    def _publish(self) -> None:
        if self._scheduled:
            self._scheduled.cancel()
            self._scheduled = None
        seats = self._seats()
        self._sent = {name: sent for name, sent in self._sent.items() if name in self.online and name in seats}
        views = Views(self._table.fight, self._table.game)
        for name in self.online:
            if name in seats:
                self._update(seats[name], views.of(seats[name]))

    def _update(self, seat: Seat, view: Fight) -> None:
        """Sends a seat whatever has changed for it. If nothing has, it is sent nothing, so secret changes stay so."""
        table, sent = self._table, self._sent.get(seat.name)
        if sent is None or sent.is_gm != seat.gm:
            sent = self._sent[seat.name] = _Sent(seat.gm)
        log: Log = table.journal if seat.gm else table.seat_log(seat.name)
        status = protocol.Status(
            self.online,
            table.requests.waiting if seat.gm else (),
            "The GM's save cannot be written" if table.warning else "",
        )
        if (view, len(log), status) == (sent.view, sent.entries, sent.status):
            return
        newest_first = islice(log.backwards(), min(len(log) - sent.entries, BACKLOG))
        entries = [replace(entry, parts=NO_PARTS) for entry in newest_first][::-1]
        parts = snapshots.encode_unchecked(sent.view, view).decode()
        self._send(protocol.Update(seat.name, parts, sent.view is None, entries, status))
        for entry in entries if sent.view else ():
            if text := self._whisper_to(seat, entry):
                self._send(protocol.Alert(seat.name, "whisper", text))
        for area in filter(None, map(self._players_area, entries if sent.view else ())):
            self._send(protocol.ShowHighlight(seat.name, ENTERED, area))
        sent.view, sent.entries, sent.status = view, len(log), status

    def _whisper_to(self, seat: Seat, entry: Entry) -> str:
        """Returns what an entry of the seat's log whispers to it. Only the save says whom an event was for."""
        if entry.seat == seat.name or all(event.topic != "say" for event in entry.events):
            return ""
        if not seat.gm:
            entry = self._table.journal.entry(self._table.seat_log(seat.name).sources[entry.n - 1])
        for event in entry.events:
            is_for_gm = event.only_for == (entry.seat,)
            if event.topic == "say" and (seat.name in event.only_for or (seat.gm and is_for_gm)):
                return event.text
        return ""
