"""A Textual app on the far end of a connection. This is the one file that uses a private part of Textual."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextvars import Context
from typing import Any

from textual import events
from textual._xterm_parser import XTermParser
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tracker.ssh.clients import RemoteClient
from tracker.store.format import Entry
from tracker.ui.app import SeatApp

MODES = ("1049", "1000", "1002", "1006", "2004")
"""The alternate screen, clicks, drags, wide mouse coordinates and bracketed paste."""
ENTER = "".join(f"\x1b[?{mode}h" for mode in MODES) + "\x1b[?25l\x1b[?7l"
LEAVE = "\x1b[0m\x1b[?7h\x1b[?25h" + "".join(f"\x1b[?{mode}l" for mode in reversed(MODES))
ESCAPE_WAIT = 0.11
TAKEN = (events.Key, events.MouseEvent, events.Paste)
"""A terminal can also report its size in band, which would get round the cap on that."""


class Terminal:
    def __init__(self, client: RemoteClient, size: tuple[int, int], write: Callable[[str], None]) -> None:
        self.client, self.size, self.write = client, size, write
        self._parser = XTermParser()
        self._app: SeatApp | None = None
        self.driver: Driver | None = None
        self._early: list[Message] = []
        self._tick: asyncio.TimerHandle | None = None
        self._is_finished = False

    async def run(self) -> None:
        await asyncio.wait_for(self.client.ready.wait(), 20)
        if self._is_finished:
            return
        self._app = app = SeatApp(self.client, _driver_for(self), self._started)
        self.client.listeners.append(self._hear)
        try:
            await asyncio.create_task(app.run_async(size=self.size), context=Context())
        finally:
            self.client.listeners.remove(self._hear)
        if app.return_code:
            raise RuntimeError("the app crashed")

    def _started(self) -> None:
        early, self._early = self._early, []
        self._post(early)
        if self._is_finished:
            self.finish()

    def _hear(self, entries: Sequence[Entry], notice: str) -> None:
        if self._app:
            self._app.hear([notice] if notice else [])

    def _post(self, messages: Iterable[Message]) -> None:
        for message in messages:
            if self.driver and self._app and self._app.is_seated:
                self.driver.process_message(message)
            else:
                self._early.append(message)

    def feed(self, text: str) -> None:
        if text:
            self._post(each for each in self._parser.feed(text) if isinstance(each, TAKEN))
        # A lone Esc is known for one only when nothing has followed it for a moment.
        if self._tick:
            self._tick.cancel()
        self._tick = asyncio.get_running_loop().call_later(ESCAPE_WAIT, self._timed_out)

    def _timed_out(self) -> None:
        self._post(each for each in self._parser.tick() if isinstance(each, TAKEN))

    def resize(self, size: tuple[int, int]) -> None:
        self.size = size
        self._post([events.Resize(Size(*size), Size(*size))])

    def finish(self) -> None:
        self._is_finished = True
        if self._app and self._app.is_seated:
            self._app.call_later(self._app.exit)


def _driver_for(terminal: Terminal) -> type[Driver]:
    class SSHDriver(Driver):
        def write(self, data: str) -> None:
            terminal.write(data)

        def start_application_mode(self) -> None:
            terminal.driver = self
            terminal.write(ENTER)
            self.process_message(events.Resize(Size(*terminal.size), Size(*terminal.size)))

        def disable_input(self) -> None:
            pass

        def stop_application_mode(self) -> None:
            """The session restores the terminal, since it must do so however the app ends."""

        def open_url(self, url: str, new_tab: bool = True) -> None:
            """It would open on the host."""

        def deliver_binary(self, *args: Any, **kwargs: Any) -> None:
            """It would be written on the host."""

    return SSHDriver
