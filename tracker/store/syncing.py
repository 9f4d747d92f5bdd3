"""Getting writes onto the disk itself, so that they survive a power cut."""

import errno
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform == "win32":
    fcntl = None
else:
    import fcntl

UNSUPPORTED = (errno.EINVAL, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY)


def sync(descriptor: int) -> None:
    """Waits until the file is on the disk. On macOS, fsync alone leaves it in the drive's cache."""
    full_sync = getattr(fcntl, "F_FULLFSYNC", None)
    if fcntl and full_sync:
        with _unless_unsupported():
            fcntl.fcntl(descriptor, full_sync)
            return
    with _unless_unsupported():
        os.fsync(descriptor)


@contextmanager
def _unless_unsupported() -> Iterator[None]:
    """Ignores the error of a drive that does not offer a kind of sync, as some network drives do not."""
    try:
        yield
    except OSError as error:
        if error.errno not in UNSUPPORTED:
            raise


def sync_folder(folder: Path) -> None:
    """A new file's name lasts only once its folder is synced. Windows cannot open a folder, and does not need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


class Syncer:
    """Syncs one file in a thread, because that can take tens of milliseconds."""

    def __init__(self, descriptor: int, path: Path) -> None:
        self.fault = ""
        """Why the latest sync failed, or empty if it did not."""
        self._descriptor = descriptor
        self._path = path
        self._requested = threading.Event()
        self._is_open = True
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def request(self) -> None:
        self._requested.set()

    def close(self) -> None:
        """Returns once all that was written has been synced."""
        self._is_open = False
        self._requested.set()
        self._thread.join()

    def _run(self) -> None:
        sync_folder(self._path.parent)
        is_last = False
        while not is_last:
            self._requested.wait()
            self._requested.clear()
            is_last = not self._is_open
            try:
                sync(self._descriptor)
                self.fault = ""
            except OSError as error:
                self.fault = f"The disk may not have the latest changes. {self._path}: {error.strerror}"
