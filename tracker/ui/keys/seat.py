"""The keys that only a seat over SSH has. Like the app's, they work on every screen."""

from typing import Protocol

from tracker.ui.keys.binding import Binding, KeyTable


class SeatControls(Protocol):
    def switch_bell(self) -> None: ...


BELL = Binding[SeatControls](
    "seat.bell", ("ctrl+g",), "Turn the bell and the window's title off or on", lambda seat: seat.switch_bell()
)
SEAT = KeyTable[SeatControls]("Over SSH", (BELL,), is_for_typing=True)
