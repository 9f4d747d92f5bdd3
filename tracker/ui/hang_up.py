"""Ends the app when its terminal goes away and no SIGHUP says so, as under `setsid`. It is not for Windows.

Textual would read the end of input for ever, at full speed. This uses private parts of its driver.
"""

from __future__ import annotations

import io
import os
import signal
import sys
from typing import TYPE_CHECKING

from textual.drivers.linux_driver import LinuxDriver

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

CHECK_SECONDS = 0.5


class _Output(io.FileIO):
    """Drops what cannot be written. An error would end Textual's writing thread, and the app would wait for it."""

    def write(self, data: ReadableBuffer, /) -> int:
        try:
            return super().write(data)
        except OSError:
            return memoryview(data).nbytes


class HangUpDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        terminal = sys.__stderr__
        assert terminal
        output = io.BufferedWriter(_Output(terminal.fileno(), "w", closefd=False))
        self._file = io.TextIOWrapper(output, terminal.encoding, terminal.errors)
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if self.input_tty:
            self._check_terminal()

    def run_input_thread(self) -> None:
        try:
            super().run_input_thread()
        except OSError:
            # A read fails, rather than ends, if it comes at the very moment of the hang-up.
            self._loop.call_soon_threadsafe(self._hang_up)

    def _check_terminal(self) -> None:
        if os.isatty(self.fileno):
            self._loop.call_later(CHECK_SECONDS, self._check_terminal)
        else:
            self._hang_up()

    def _hang_up(self) -> None:
        self._app.exit(return_code=128 + signal.SIGHUP)
