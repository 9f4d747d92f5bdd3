"""Runs a Textual app on a player's terminal. It uses a private part of Textual."""

import asyncio
import re
from collections.abc import Callable, Iterable, Sequence
from contextvars import Context
from pathlib import Path
from typing import BinaryIO, TextIO

from textual import events
from textual._xterm_parser import XTermParser
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tracker.hosting import protocol
from tracker.ssh.bell import Bell
from tracker.ssh.clients import RemoteClient
from tracker.ssh.colours import Depth, recoloured
from tracker.store.format import Entry
from tracker.ui.seat_app import SeatApp

MODES = ("1049", "1000", "1002", "1006", "2004")
"""The terminal modes for the alternate screen, clicks, drags, wide mouse coordinates and bracketed paste."""
ENTER = "".join(f"\x1b[?{mode}h" for mode in MODES) + "\x1b[?25l\x1b[?7l"
LEAVE = "\x1b[0m\x1b[?7h\x1b[?25h" + "".join(f"\x1b[?{mode}l" for mode in reversed(MODES))
POINTER_SHAPE = re.compile(r"\x1b\]22;[\w-]*\a")
"""Textual sends this with each new screen. It ends in BEL, which a terminal that does not know it may ring."""
ESCAPE_SECONDS = 0.11
"""This is a little longer than the time for which Textual's parser waits for the rest of an escape sequence."""
INPUT_EVENTS = (events.Key, events.MouseEvent, events.Paste)
"""Other events are dropped: a terminal can report its size as input, which would get round the cap on windows."""


class Terminal:
    """The full screen for one connection."""

    def __init__(
        self, client: RemoteClient, size: tuple[int, int], depth: Depth, send: Callable[[str], None], *, rings: bool
    ) -> None:
        self._client, self.size, self._depth, self._send = client, size, depth, send
        self._rings = rings
        self._bell: Bell | None = None
        self._parser = XTermParser()
        self._app: SeatApp | None = None
        self.driver: Driver | None = None
        self._early: list[Message] = []
        """Input that came before the app had started."""
        self._escape_timer: asyncio.TimerHandle | None = None
        self._is_finished = False

    async def run(self) -> None:
        await self._client.wait_for_view()
        if self._is_finished:
            return
        self._app = app = SeatApp(self._client, _driver_for(self), self)
        self._bell = Bell(self._client, is_on=self._rings)
        # With this, Textual's own widgets mark their selection by reverse video.
        app.no_color = self._depth == "none"
        self._client.listeners.append(self._redraw)
        try:
            # Textual keeps the current app in context variables, so each app needs a context of its own.
            await asyncio.create_task(app.run_async(size=self.size), context=Context())
        finally:
            self._client.listeners.remove(self._redraw)
        if app.return_code:
            raise RuntimeError("the app crashed")

    def write(self, output: str) -> None:
        if self._app:
            self._send(recoloured(POINTER_SHAPE.sub("", output), self._depth, self._app.look))

    def restore_title(self) -> str:
        """Returns the codes that give the window its own title back."""
        return self._bell.restore_title() if self._bell else ""

    def switch_bell(self) -> bool:
        assert self._bell
        self._bell.is_on = not self._bell.is_on
        self._call()
        return self._bell.is_on

    def _call(self, entries: Sequence[Entry] = ()) -> None:
        if self._bell and (codes := self._bell.ring(entries) + self._bell.retitle()):
            self._send(codes)

    async def recall(self, recall: protocol.Recall) -> protocol.Recalled:
        return await self._client.recall(recall)

    def seated(self) -> None:
        self._call()
        early, self._early = self._early, []
        self._post(early)
        if self._is_finished:
            self.finish()

    def _redraw(self, entries: Sequence[Entry], notice: str) -> None:
        self._call(entries)
        if self._app:
            self._app.show_news([notice] if notice else [])

    def _post(self, messages: Iterable[Message]) -> None:
        for message in messages:
            if isinstance(message, events.Key | events.MouseDown) and self._client.alert:
                self._client.set_alert(None)
            if self.driver and self._app and self._app.is_seated:
                self.driver.process_message(message)
            else:
                self._early.append(message)

    def feed(self, text: str) -> None:
        if text:
            self._post(each for each in self._parser.feed(text) if isinstance(each, INPUT_EVENTS))
        # Esc also begins escape sequences, so it counts as a key only once nothing has followed it for a moment.
        if self._escape_timer:
            self._escape_timer.cancel()
        self._escape_timer = asyncio.get_running_loop().call_later(ESCAPE_SECONDS, self._flush_escape)

    def _flush_escape(self) -> None:
        self._post(each for each in self._parser.tick() if isinstance(each, INPUT_EVENTS))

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
            """Does nothing, since the page would open on the host."""

        def deliver_binary(
            self,
            binary: BinaryIO | TextIO,
            *,
            delivery_key: str,
            save_path: Path,
            open_method: str = "download",
            encoding: str | None = None,
            mime_type: str | None = None,
            name: str | None = None,
        ) -> None:
            """Does nothing, since the file would be written on the host."""

    return SSHDriver
