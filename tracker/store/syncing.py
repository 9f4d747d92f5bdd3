"""Getting writes onto the disk itself. That can take tens of milliseconds, so a thread waits for it."""

import os
import threading
from contextlib import suppress
from pathlib import Path


class Syncer:
    def __init__(self, descriptor: int, path: Path) -> None:
        self.fault = ""
        """Why the latest sync failed, if it did."""
        self._descriptor, self._path = descriptor, path
        self._due, self._is_open = threading.Event(), True
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def request(self) -> None:
        self._due.set()

    def close(self) -> None:
        """Returns once all that was written has been synced."""
        self._is_open = False
        self._due.set()
        self._thread.join()

    def _run(self) -> None:
        # A new file's name lasts only once its folder is synced. Windows cannot open a folder, and has no need.
        with suppress(OSError):
            folder = os.open(self._path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
        is_last = False
        while not is_last:
            self._due.wait()
            self._due.clear()
            is_last = not self._is_open
            try:
                os.fsync(self._descriptor)
                self.fault = ""
            except OSError as error:
                self.fault = f"The disk may not have the latest changes. {self._path}: {error.strerror}"
