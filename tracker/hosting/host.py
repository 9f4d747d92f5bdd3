"""Hosting as the table and the GM see it: starting, stopping, and the lines to read out to the players."""

from __future__ import annotations

import platform
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.core.commands.refusal import Impossible
from tracker.core.commands.side_effects import PointAt, SetHosting
from tracker.core.fight import Seat
from tracker.table.table import Table

# Solo play never loads these. They are imported when hosting first starts.
if TYPE_CHECKING:
    from tracker.hosting.publisher import Publisher
    from tracker.hosting.supervisor import Supervisor

LOOPBACK, DEFAULT_PORT = "127.0.0.1", 2222
SAME_TURN_SECONDS = 0.7
"""Two people who pass the turn within this time meant the same turn."""
STARTING = "Starting the server…"


class Host:
    """Implements `tracker.table.hosting.Hosting` with an SSH server."""

    def __init__(self, table: Table, host_key: Path, *, how_to_open: str) -> None:
        """`how_to_open` begins the sentence that ends "to open it to the network"."""
        self.table, self.how_to_open = table, how_to_open
        self.changed: Callable[[list[str]], None] = lambda news: None
        """Called when something has happened that the GM did not do, with any lines to tell them."""
        self._host_key = host_key
        self._supervisor: Supervisor | None = None
        self._last_pass: tuple[str | None, float] | None = None
        """Who last passed the turn, and when."""

    @property
    def _publisher(self) -> Publisher | None:
        return self._supervisor.publisher if self._supervisor else None

    @property
    def has_event_loop(self) -> bool:
        return True

    @property
    def is_running(self) -> bool:
        return self._supervisor is not None and bool(self._supervisor.fingerprint)

    @property
    def online(self) -> tuple[str, ...]:
        return self._publisher.online if self._publisher else ()

    @property
    def address(self) -> tuple[str, int]:
        """The address and port that were last asked for. Port 0 becomes the real port once the server listens."""
        return self._supervisor.address if self._supervisor else (LOOPBACK, DEFAULT_PORT)

    def apply(self, request: SetHosting) -> list[str]:
        supervisor = self._supervisor or self._create_supervisor()
        if request.stop:
            if not supervisor.is_active:
                raise Impossible("Nothing is being hosted")
            supervisor.stop()
            return ["Hosting has stopped"]
        listen, port = self.address
        if not supervisor.is_active:
            # Hosting is never opened to the network just because it was the last time.
            listen = LOOPBACK
        wanted = (request.listen or listen, port if request.port is None else request.port)
        if supervisor.is_active and wanted == self.address:
            return self.panel() if self.is_running else [STARTING]
        supervisor.start(wanted)
        return [STARTING]

    def _create_supervisor(self) -> Supervisor:
        from tracker.hosting.supervisor import Supervisor

        self._supervisor = Supervisor(
            self.table,
            self._host_key,
            self.address,
            report=lambda news: self.changed(news),
            on_listening=lambda: self.changed(self.panel()),
        )
        return self._supervisor

    async def wait_stopped(self) -> None:
        """Returns when the server has been stopped, or could not be kept running."""
        if self._supervisor:
            await self._supervisor.wait_stopped()

    async def close(self) -> None:
        """Stops the server without telling the GM, and waits until its process has gone."""
        self.changed = lambda news: None
        if self._supervisor:
            self._supervisor.stop()
        await self.wait_stopped()

    def panel(self) -> list[str]:
        """Returns the lines that say where the running server is, and how each seat joins it."""
        assert self._supervisor
        listen, port = self.address
        lines = [f"Hosting on {listen}:{port}. Host key {self._supervisor.fingerprint}"]
        if listen in (LOOPBACK, "localhost", "::1"):
            lines.append(f"Only this machine can connect. {self.how_to_open} to open it to the network")
        machine = platform.node() if listen in ("0.0.0.0", "::") else listen
        for seat in self.table.fight.seats.values():
            lines.append(f"  ssh -p {port} {seat.name}@{machine}   {self._status_of(seat.name)}".rstrip())
        if not self.table.fight.seats:
            lines.append("Nobody has a seat yet. Give one: seat ana Mira")
        return lines

    def _status_of(self, seat: str) -> str:
        if seat in self.online:
            return "online"
        if self._publisher and self._publisher.can_log_in(seat):
            return ""
        return f"no access yet: seat {seat} code"

    def is_late(self, sender: str | None, seen_turn: int | None) -> bool:
        if self._last_pass is None:
            return False
        passer, when = self._last_pass
        if passer == sender:
            return False
        saw_an_earlier_turn = seen_turn is not None and seen_turn != self.table.fight.turns.serial
        return saw_an_earlier_turn or time.monotonic() - when < SAME_TURN_SECONDS

    def command_ran(self, sender: str | None, *, passed_turn: bool) -> None:
        if passed_turn:
            self._last_pass = (sender, time.monotonic())
        if self._publisher:
            self._publisher.table_changed()

    def screen_painted(self) -> None:
        """Says that the GM can see the latest change, so the seats need wait for it no longer."""
        if self._publisher:
            self._publisher.screen_painted()

    def logins_changed(self) -> None:
        if self._publisher:
            self._publisher.send_logins()

    def notify(self, seat: str, text: str) -> None:
        if self._publisher:
            self._publisher.notify(seat, text)

    def point(self, by: Seat | None, pointing: PointAt) -> None:
        if self._publisher:
            self._publisher.point(by, pointing)
