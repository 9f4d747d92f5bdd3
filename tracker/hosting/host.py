"""Hosting, from the table's side: it keeps the SSH server's process running and sends each seat its view.

The server has a process of its own so that nothing a seat does can hold up the GM's screen or reach the
whole fight.
"""

import asyncio
import os
import platform
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from tracker.core.commands.refusal import Impossible
from tracker.core.commands.side_effects import SetHosting
from tracker.core.fight import Fight, Seat
from tracker.core.structs import replace
from tracker.hosting import protocol
from tracker.store import snapshots
from tracker.store.errors import FileError
from tracker.store.format import NOTHING
from tracker.table.reply import Reply
from tracker.table.seat_log import Log
from tracker.table.table import Table
from tracker.visibility.view import seen_by

LOOPBACK, PORT = "127.0.0.1", 2222
BACKLOG = 500
"""The entries of the log that a seat is sent on joining."""
AT_ONCE = 0.7
"""Two people who pass the turn within this many seconds meant the same turn."""
AFTER_PAINT = 0.02
MOST_RESTARTS = 5
"""In a minute."""
STALLED = 1 << 25


@dataclass
class _Sent:
    gm: bool
    view: Fight | None = None
    entries: int = 0
    status: object = None


class Host:
    def __init__(self, table: Table, host_key: Path) -> None:
        self.table, self._host_key = table, str(host_key)
        self.changed: Callable[[list[str]], None] = lambda news: None
        """Called when something has happened that the GM did not do, with anything to say about it."""
        self.listen, self.port = LOOPBACK, PORT
        self.fingerprint = ""
        """Empty unless the server is listening."""
        self.online: tuple[str, ...] = ()
        self.task: asyncio.Task[None] | None = None
        self._process: asyncio.subprocess.Process | None = None
        self._logins: protocol.Logins | None = None
        self._sent: dict[str, _Sent] = {}
        self._passed: tuple[str | None, float] = (None, 0)
        self._seat_names: set[str] = set()
        self._is_due = False

    @property
    def is_running(self) -> bool:
        return bool(self.fingerprint)

    def apply(self, request: SetHosting) -> list[str]:
        is_hosting = self.task is not None and not self.task.done()
        if request.stop and not is_hosting:
            raise Impossible("Nothing is being hosted")
        wanted = (
            request.listen or (self.listen if is_hosting else LOOPBACK),
            self.port if request.port is None else request.port,
        )
        if is_hosting and not request.stop and wanted == (self.listen, self.port):
            return self.panel() if self.fingerprint else ["Starting the server…"]
        self.listen, self.port = wanted
        self.task = asyncio.create_task(self._replace(self.task, restart=not request.stop))
        return ["Hosting has stopped" if request.stop else "Starting the server…"]

    async def close(self) -> None:
        self.changed = lambda news: None
        await self._replace(self.task, restart=False)

    def panel(self, how_to_open: str = "Press O") -> list[str]:
        is_local = self.listen in (LOOPBACK, "localhost", "::1")
        address = platform.node() if self.listen in ("0.0.0.0", "::") else self.listen
        lines = [f"Hosting on {self.listen}:{self.port}. Host key {self.fingerprint}"]
        if is_local:
            lines.append(f"Only this machine can connect. {how_to_open} to open it to the network")
        for seat in self.table.fight.seats.values():
            state = (
                "online"
                if seat.name in self.online
                else ""
                if self._logins and seat.name in self._logins.passes
                else f"no access yet: seat {seat.name} code"
            )
            lines.append(f"  ssh -p {self.port} {seat.name}@{address}   {state}".rstrip())
        return lines if self.table.fight.seats else [*lines, "Nobody has a seat yet. Give one: seat ana Mira"]

    def is_late(self, sender: str | None, seen_turn: int | None) -> bool:
        passer, when = self._passed
        if not when or passer == sender:
            return False
        return time.monotonic() - when < AT_ONCE or seen_turn not in (None, self.table.fight.turns.serial)

    def command_ran(self, sender: str | None, *, passed_turn: bool) -> None:
        if passed_turn:
            self._passed = (sender, time.monotonic())
        if self._seats().keys() != self._seat_names:
            self.logins_changed()
        self._publish_soon()

    def notify(self, seat: str, text: str) -> None:
        self._send(protocol.Notice(seat, text))

    def _seats(self) -> dict[str, Seat]:
        return {seat.name: seat for seat in self.table.fight.seats.values()}

    def logins_changed(self) -> None:
        self._seat_names = set(self._seats())
        try:
            passes = self.table.access.passes()
        except FileError as error:
            passes = {}
            self.changed([str(error)])
        logins = protocol.Logins({name: passes[name] for name in self._seats() if name in passes})
        if logins != self._logins:
            self._logins = logins
            self._send(logins)

    def _send(self, message: protocol.Message) -> None:
        process = self._process
        if process and process.stdin and not process.stdin.is_closing():
            process.stdin.write(protocol.framed(message))
            if process.stdin.transport.get_write_buffer_size() > STALLED and process.returncode is None:
                process.kill()

    def _publish_soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_later(AFTER_PAINT, self._publish)

    def _publish(self) -> None:
        self._is_due, seats = False, self._seats()
        self._sent = {name: sent for name, sent in self._sent.items() if name in self.online and name in seats}
        for name in self.online:
            if seat := seats.get(name):
                self._update(seat)

    def _update(self, seat: Seat) -> None:
        table, sent = self.table, self._sent.get(seat.name)
        if sent is None or sent.gm != seat.gm:
            sent = self._sent[seat.name] = _Sent(seat.gm)
        view = seen_by(table.fight, table.game, seat)
        log: Log = table.journal if seat.gm else table.seat_log(seat.name)
        status = (
            self.online,
            table.requests.waiting if seat.gm else (),
            "The GM's save cannot be written" * bool(table.warning),
        )
        if (view, len(log), status) != (sent.view, sent.entries, sent.status):
            entries = [
                replace(each, parts=NOTHING) for each in islice(log.backwards(), min(len(log) - sent.entries, BACKLOG))
            ]
            parts = snapshots.unchecked(sent.view, view).decode()
            self._send(protocol.Update(seat.name, parts, sent.view is None, entries[::-1], *status))
            sent.view, sent.entries, sent.status = view, len(log), status

    async def _replace(self, old: asyncio.Task[None] | None, *, restart: bool) -> None:
        if old:
            old.cancel()
            try:
                await asyncio.wait([old])
            finally:
                # Even if this one is called off in turn, no server may outlive it.
                await asyncio.wait([old])
        deaths: list[float] = []
        while restart and await self._serve(is_restart=bool(deaths)):
            deaths = [*(when for when in deaths if time.monotonic() - when < 60), time.monotonic()]
            restart = len(deaths) <= MOST_RESTARTS
            self.changed(
                [f"The SSH server died{', and is being restarted' if restart else ' again. Hosting has stopped'}"]
            )

    async def _serve(self, *, is_restart: bool) -> bool:
        """Returns whether the server died, as against failing to start."""
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith(("TEXTUAL", "NO_COLOR"))
        }
        self._process = process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "tracker.ssh"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
            env=environment | {"TEXTUAL_COLOR_SYSTEM": "truecolor"},
            # A hang-up or Ctrl+C at the GM's terminal must leave it alive to restore the players'.
            start_new_session=True,
        )
        assert process.stdin
        assert process.stdout
        try:
            self._send(protocol.Open(self.listen, self.port, self._host_key))
            self.logins_changed()
            while message := await protocol.received(process.stdout):
                if isinstance(message, protocol.Failed):
                    self.changed([f"Cannot host on {self.listen}:{self.port}: {message.cause}"])
                    return False
                self._hear(message, is_restart=is_restart)
            return True
        finally:
            self._process, self._logins, self.online, self.fingerprint = None, None, (), ""
            self._sent = {}
            process.stdin.close()
            try:
                await asyncio.wait_for(process.wait(), 5)
            except TimeoutError:
                process.kill()
                await process.wait()

    def _hear(self, message: protocol.Message, *, is_restart: bool) -> None:
        news: list[str] = []
        match message:
            case protocol.Listening(port, fingerprint):
                self.port, self.fingerprint = port, fingerprint
                self.logins_changed()
                news = ["The SSH server died, and is running again. Players can rejoin"] if is_restart else self.panel()
            case protocol.Online(seats):
                self.online = seats
                self._publish()
            case protocol.Ask(ask, seat, line, turn):
                try:
                    reply = self.table.run(line, seat, seen_turn=turn)
                except Exception:  # Whatever a seat sends, the GM's fight goes on.
                    reply = Reply(refusal=Impossible("That could not be done, and nothing has changed"))
                self._publish()
                self._send(protocol.Answer.of(ask, reply))
        self.changed(news)
