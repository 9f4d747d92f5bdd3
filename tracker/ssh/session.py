"""One login: the full screen if it has a terminal, and plain lines if it has not."""

import asyncio
import codecs
from collections.abc import Mapping
from contextlib import suppress
from typing import Protocol

import asyncssh

from tracker.ssh import limits
from tracker.ssh.bell import is_bell_wanted
from tracker.ssh.clients import RemoteClients
from tracker.ssh.colours import depth_of
from tracker.ssh.driver import LEAVE, Terminal
from tracker.ssh.limits import Allowance
from tracker.ssh.line_mode import LineMode

TOO_MUCH_INPUT = "That was too much input at once. Join again."


class Frontend(Protocol):
    """What a session runs: the full screen or plain lines."""

    def feed(self, text: str) -> None: ...

    def finish(self) -> None:
        """Tells it that no more input will come."""

    async def run(self) -> None: ...


def _capped(width: int, height: int) -> tuple[int, int]:
    return min(width or 80, limits.LARGEST_WINDOW[0]), min(height or 24, limits.LARGEST_WINDOW[1])


class Session(asyncssh.SSHServerSession[bytes]):
    """Commands and subsystems such as SFTP are refused by the methods that are not overridden."""

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, clients: RemoteClients, seat: str) -> None:
        self._clients, self._seat = clients, seat
        self._pty: tuple[str, tuple[int, int]] | None = None
        """The type and size of the player's terminal, if they have one."""
        self._frontend: Frontend | None = None
        self._task: asyncio.Task[None] | None = None
        self._input = Allowance(limits.INPUT_BYTES)
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._is_over = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._pty = (term_type, _capped(*term_size[:2]))
        return True

    def shell_requested(self) -> bool:
        return self._frontend is None and not self._is_over

    def session_started(self) -> None:
        client = self._clients.join(self._seat)
        environment = self._channel.get_environment()
        rings = is_bell_wanted(environment)
        if self._pty:
            term, size = self._pty
            self._frontend = Terminal(client, size, depth_of(term, environment), self._write, rings=rings)
        else:
            self._frontend = LineMode(client, self._write, self._channel, rings=rings)
        self._task = asyncio.create_task(self._frontend.run())
        self._task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._clients.leave(self._seat)
        has_failed = not task.cancelled() and task.exception() is not None
        self.end("Something went wrong with your screen. The fight is safe: join again." if has_failed else "")

    def _write(self, text: str) -> None:
        if self._is_over:
            return
        with suppress(OSError):
            self._channel.write(text.encode(errors="replace"))
        if self._channel.get_write_buffer_size() > limits.UNSENT_BYTES:
            self._is_over = True
            self._channel.get_extra_info("connection").abort()

    def end(self, reason: str) -> None:
        """Restores the player's terminal and ends the session. With a reason, it ends as a failure."""
        if isinstance(self._frontend, Terminal):
            self._write(self._frontend.restore_title())
        if self._pty:
            self._write(LEAVE)
        if reason:
            self._write(reason + ("\r\n" if self._pty else "\n"))
        self._is_over = True
        with suppress(OSError):
            self._channel.exit(1 if reason else 0)
        self._stop()

    def _stop(self) -> None:
        if isinstance(self._frontend, Terminal):
            self._frontend.finish()
        elif self._task:
            self._task.cancel()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        # Line mode needs no cap, since it reads no faster than it runs the lines.
        if self._pty and self._input.take(len(data)):
            self.end(TOO_MUCH_INPUT)
        elif self._frontend and not self._is_over:
            self._frontend.feed(self._decode(data))

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._input.take(limits.RESIZE_BYTES):
            self.end(TOO_MUCH_INPUT)
        elif isinstance(self._frontend, Terminal):
            self._frontend.resize(_capped(width, height))

    def eof_received(self) -> bool:
        if self._frontend:
            self._frontend.finish()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_over = True
        self._stop()
        self._channel.get_extra_info("connection").close()
