"""What a table needs from whatever serves it to remote seats."""

from collections.abc import Sequence
from typing import Protocol

from tracker.core.commands.refusal import Impossible
from tracker.core.commands.side_effects import PointAt, SetHosting
from tracker.core.fight import Seat


class Hosting(Protocol):
    @property
    def has_event_loop(self) -> bool:
        """Whether lines are run on an event loop, so that a slow one would hold up the screen and every seat."""

    @property
    def is_running(self) -> bool:
        """Whether seats can connect. While this is false, the table calls nothing but `apply`."""

    @property
    def online(self) -> Sequence[str]:
        """The names of the seats that are connected."""

    def apply(self, request: SetHosting) -> list[str]:
        """Starts, moves or stops the server. Returns what to tell the GM."""

    def is_late(self, sender: str | None, seen_turn: int | None) -> bool:
        """Whether someone else has just passed the turn that this sender means to pass."""

    def command_ran(self, sender: str | None, *, passed_turn: bool) -> None:
        """Called after every line, since the fight, its log or the waiting requests may have changed."""

    def logins_changed(self) -> None:
        """Called when a seat's keys or code have changed."""

    def notify(self, seat: str, text: str) -> None:
        """Shows a line to one seat, if it is online."""

    def point(self, by: Seat | None, pointing: PointAt) -> None:
        """Marks something for a while on the map of everyone who can see it."""


class NoHosting:
    """Stands in where a table has no event loop to host on, as in `tracker run` and the Python API."""

    has_event_loop = False
    is_running = False
    online = ()

    def apply(self, request: SetHosting) -> list[str]:
        raise Impossible("Hosting needs the screen, or tracker serve")

    def is_late(self, sender: str | None, seen_turn: int | None) -> bool:
        return False

    def command_ran(self, sender: str | None, *, passed_turn: bool) -> None:
        pass

    def logins_changed(self) -> None:
        pass

    def notify(self, seat: str, text: str) -> None:
        pass

    def point(self, by: Seat | None, pointing: PointAt) -> None:
        pass
