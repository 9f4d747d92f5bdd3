"""One writer for each save. The system frees the lock when a tracker dies, so it is never stale."""

import getpass
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from tracker.store.format import FileError


def _this_tracker() -> str:
    try:
        user = getpass.getuser()
    except (KeyError, OSError):
        user = "someone"
    return f"{user} on {platform.node()} (process {os.getpid()}, since {datetime.now():%H:%M})"


@contextmanager
def locked(save: Path) -> Iterator[None]:
    real = save.resolve()
    # Windows will not let a locked file be read, so the holder's name has a file of its own.
    lock, holder = FileLock(real.with_name(f".{real.name}.lock")), real.with_name(f".{real.name}.holder")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        who = "another tracker"
        with suppress(OSError, ValueError):
            who = holder.read_text(encoding="utf-8") or who
        raise FileError(f"{save} is open: {who} has it. Quit that tracker, or look with tracker show") from None
    try:
        with suppress(OSError):
            holder.write_text(_this_tracker(), encoding="utf-8")
        yield
    finally:
        with suppress(OSError):
            holder.unlink()
        lock.release()
