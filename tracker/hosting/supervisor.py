"""Keeps the SSH server's process running.

The server has a process of its own so that no seat's screen can hold up the GM's, or reach the whole fight.
"""

import asyncio
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tracker.core.words import printable
from tracker.hosting import protocol
from tracker.hosting.environment import server_environment
from tracker.hosting.failures import Failure
from tracker.hosting.publisher import Publisher
from tracker.table.table import Table

RESTARTS_A_MINUTE = 5
EXIT_SECONDS = 5
"""How long the process has to exit before it is killed."""
ERROR_BYTES = 4096
UNREAD_BYTES = 1 << 25
"""A process that has left this much unread has hung, and is killed."""


class Supervisor:
    def __init__(
        self,
        table: Table,
        host_key: Path,
        address: tuple[str, int],
        *,
        report: Callable[[list[str]], None],
        on_listening: Callable[[], None],
    ) -> None:
        """`report` is called after anything happens, with any lines for the GM."""
        self._table, self._host_key = table, host_key
        self._report, self._on_listening = report, on_listening
        self.address = address
        self.fingerprint = ""
        """The host key's fingerprint. It is empty unless the server is listening."""
        self.publisher: Publisher | None = None
        """It is None unless the process is running."""
        self._task: asyncio.Task[None] | None = None
        self._one_process = asyncio.Lock()
        """It is held until a process has gone, so that the next one finds the port free."""
        self._is_wanted = False
        self._last_error = ""
        """The last line that the process wrote to standard error."""

    @property
    def is_active(self) -> bool:
        """Whether the server is listening or on its way to it."""
        return self._is_wanted and self._task is not None and not self._task.done()

    def start(self, address: tuple[str, int]) -> None:
        """Starts a server, once any earlier one has gone."""
        self.stop()
        self.address, self._is_wanted = address, True
        self._task = asyncio.create_task(self._keep_running())

    def stop(self) -> None:
        if self._task and self._is_wanted:
            self._is_wanted = False
            self._task.cancel()

    async def wait_stopped(self) -> None:
        if self._task:
            await asyncio.wait([self._task])
        async with self._one_process:
            pass

    async def _keep_running(self) -> None:
        deaths: list[float] = []
        async with self._one_process:
            while not (failure := await self._run_process(is_restart=bool(deaths))):
                now = time.monotonic()
                deaths = [*(when for when in deaths if now - when < 60), now]
                if len(deaths) > RESTARTS_A_MINUTE:
                    self._report(["The SSH server died again. Hosting has stopped", *filter(None, [self._last_error])])
                    return
                self._report(["The SSH server died, and is being restarted"])
        listen, port = self.address
        self._report([f"Cannot host on {listen}:{port}: {failure.text}"])

    async def _run_process(self, *, is_restart: bool) -> Failure | None:
        """Runs the process until it ends. Returns why it could not listen, or None if it died."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "tracker.ssh"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            env=server_environment(os.environ),
            # It must survive a hang-up or Ctrl+C at the GM's terminal, to restore the players' terminals.
            start_new_session=True,
        )
        assert process.stdout
        last_error = asyncio.create_task(_last_error(process))
        self.publisher = publisher = Publisher(self._table, partial(_send, process), self._report)
        try:
            publisher.send_logins()
            _send(process, protocol.Listen(*self.address, str(self._host_key)))
            while message := await protocol.received(process.stdout, protocol.FROM_SERVER):
                match message:
                    case protocol.Failed(failure):
                        return failure
                    case protocol.Listening():
                        # A seat may have been given while the process was starting.
                        publisher.send_logins()
                        self._listening(message, is_restart=is_restart)
                    case protocol.Online(seats):
                        publisher.set_online(seats)
                        self._report([])
                    case protocol.Recall():
                        publisher.recall(message)
                    case protocol.Aiming():
                        publisher.show_aim(message)
                        self._report([])
                    case protocol.Submit():
                        publisher.answer(message)
                        self._report([])
            return None
        finally:
            self.publisher, self.fingerprint = None, ""
            await _end(process)
            self._last_error = await last_error

    def _listening(self, message: protocol.Listening, *, is_restart: bool) -> None:
        self.address, self.fingerprint = (self.address[0], message.port), message.fingerprint
        if is_restart:
            self._report(["The SSH server died, and is running again. Players can rejoin"])
        else:
            self._on_listening()


def _send(process: asyncio.subprocess.Process, message: protocol.ToServer) -> None:
    if process.stdin and not process.stdin.is_closing():
        process.stdin.write(protocol.framed(message))
        if process.stdin.transport.get_write_buffer_size() > UNREAD_BYTES and process.returncode is None:
            process.kill()


async def _last_error(process: asyncio.subprocess.Process) -> str:
    """Reads standard error to its end, so that the pipe never fills, and returns the last line."""
    assert process.stderr
    tail = b""
    while data := await process.stderr.read(ERROR_BYTES):
        tail = (tail + data)[-ERROR_BYTES:]
    return printable(tail.decode(errors="replace").strip().rpartition("\n")[2])


async def _end(process: asyncio.subprocess.Process) -> None:
    """Closing its input tells the process to say goodbye to the players and exit."""
    assert process.stdin
    process.stdin.close()
    try:
        await asyncio.wait_for(process.wait(), EXIT_SECONDS)
    except TimeoutError:
        process.kill()
        await process.wait()
