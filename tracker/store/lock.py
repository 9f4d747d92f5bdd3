"""One writer for each save.

The lock is on the file itself, so it holds under any name. The system frees it when a tracker dies.
"""

import errno
import getpass
import io
import os
import platform
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from tracker.store.errors import SaveInUse

LOCKED_BYTE = 1 << 40
"""Windows lets nobody else read a locked byte, so a save is locked far past its end."""
HELD_ELSEWHERE = (errno.EACCES, errno.EAGAIN, errno.EDEADLK)


def _try_to_lock(file: io.IOBase, byte: int) -> bool:
    """Returns False if the file is already locked. The lock lasts until the file is closed."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(byte)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file.fileno(), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Some network drives have no locks. There, the check before each append is what stops a second writer.
        return error.errno not in HELD_ELSEWHERE
    return True


def open_locked(save: Path) -> io.FileIO:
    """Opens the save for reading and appending, and creates it if need be. Raises SaveInUse if it is locked."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(open(save, "a+b", buffering=0, opener=_open_descriptor))
        # A tracker that was upgrading the save may have put a new file at the path before it let this one go.
        if not (_try_to_lock(file, LOCKED_BYTE) and os.path.samestat(os.fstat(file.fileno()), save.stat())):
            raise _in_use(save)
        on_failure.pop_all()
        return file


def _open_descriptor(name: str, flags: int) -> int:
    return os.open(name, flags, 0o666)


@contextmanager
def format_1_lock(save: Path) -> Iterator[None]:
    """Takes the lock file that trackers of format 1 use, if there is one. Raises SaveInUse if one is running."""
    with ExitStack() as held:
        with suppress(OSError):
            path = _beside(save, "lock")
            # Over NFS, only a file that is open for writing can be locked.
            file = held.enter_context(path.open("r+b") if os.access(path, os.W_OK) else path.open("rb"))
            if not _try_to_lock(file, 0):
                raise _in_use(save)
        yield


@contextmanager
def named_as_holder(save: Path) -> Iterator[None]:
    """Leaves a note beside the save, so that a second tracker can say who has it. The lock does not depend on it."""
    note = _beside(save, "holder")
    with suppress(OSError):
        note.write_text(_this_tracker(), encoding="utf-8")
    try:
        yield
    finally:
        with suppress(OSError):
            note.unlink()


def _beside(save: Path, ending: str) -> Path:
    real = Path(os.path.realpath(save))
    return real.with_name(f".{real.name}.{ending}")


def _this_tracker() -> str:
    try:
        user = getpass.getuser()
    except (KeyError, OSError):
        user = "someone"
    return f"{user} on {platform.node()} (process {os.getpid()}, since {datetime.now():%H:%M})"


def _in_use(save: Path) -> SaveInUse:
    holder = ""
    with suppress(OSError, ValueError):
        holder = _beside(save, "holder").read_text(encoding="utf-8")
    return SaveInUse(save, holder or "another tracker")
