"""Writing a file all at once or not at all. Every write but an append to a save or to the bug log goes through here."""

import errno
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from tracker.store.errors import AlreadyExists, FileError
from tracker.store.syncing import sync, sync_folder

PRIVATE = 0o600
MOST_LINKS = 40


@contextmanager
def writing(path: Path, *, replace: bool, mode: int | None = None, make_folder: bool = False) -> Iterator[BinaryIO]:
    """Gives a temporary file, which takes the place of `path` once the block has ended without an error.

    An existing file raises AlreadyExists unless `replace` is set. It keeps its permissions unless `mode` gives others.
    A symbolic link is followed. A pipe or a terminal cannot be replaced, so it is written to directly.
    Any OSError, the block's own too, is raised as a FileError.
    """
    try:
        if path.exists() and not replace:
            raise AlreadyExists(path)
        if is_stream(path):
            with path.open("ab") as stream:
                yield stream
            return
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        target = Path(os.path.realpath(path))
        with _temporary_beside(target) as temporary:
            with _create(temporary, _replaceable(target), mode) as file:
                yield file
                flush_to_disk(file)
            if replace:
                temporary.replace(target)
            elif not _rename_if_free(temporary, target):
                raise AlreadyExists(path)
        sync_folder(target.parent)
    except OSError as error:
        raise FileError.of(path, error) from None


def write_bytes(path: Path, data: bytes, *, replace: bool, mode: int | None = None, make_folder: bool = False) -> None:
    with writing(path, replace=replace, mode=mode, make_folder=make_folder) as file:
        file.write(data)


def write_text(path: Path, text: str, *, replace: bool, encoding: str = "utf-8", make_folder: bool = False) -> None:
    """Writes the text with this system's line endings."""
    write_bytes(path, text.replace("\n", os.linesep).encode(encoding), replace=replace, make_folder=make_folder)


def write_private(path: Path, data: bytes) -> None:
    """Creates or replaces a file that only its owner can read."""
    write_bytes(path, data, replace=True, mode=PRIVATE, make_folder=True)


@contextmanager
def backed_up(path: Path, ending: str) -> Iterator[Path]:
    """Copies a file that the block is about to replace, and gives the copy's path. No earlier copy is overwritten.

    If the block raises FileError, the original is still there, so the copy is removed.
    """
    import shutil

    backup = unused_path(path.with_name(f"{path.name}.{ending}"))
    try:
        with path.open("rb") as original, writing(backup, replace=False, mode=mode_of(original)) as copy:
            shutil.copyfileobj(original, copy)
    except OSError as error:
        raise FileError.of(path, error) from None
    try:
        yield backup
    except FileError:
        with suppress(OSError):
            backup.unlink()
        raise


def unused_path(base: Path, suffix: str = "") -> Path:
    """Returns the first of BASE, BASE-2, BASE-3 and so on, each followed by `suffix`, that names nothing."""
    names = (f"{base.name}-{number}" if number > 1 else base.name for number in count(1))
    paths = (base.with_name(name + suffix) for name in names)
    return next(path for path in paths if not os.path.lexists(path))


def mode_of(file: BinaryIO) -> int:
    return stat.S_IMODE(os.fstat(file.fileno()).st_mode)


def flush_to_disk(file: BinaryIO) -> None:
    file.flush()
    sync(file.fileno())


def is_stream(path: Path) -> bool:
    """Whether the path is a pipe, a terminal, or a name such as /dev/stdout for a file that is already open."""
    with suppress(OSError):
        if path.is_fifo() or path.is_char_device():
            return True
        for _ in range(MOST_LINKS):
            if re.fullmatch(r"/dev/fd|/proc/\d+/fd", os.path.realpath(path.parent)):
                return True
            # This raises OSError at the first path that is not a link.
            path = path.parent / path.readlink()
    return False


def _replaceable(target: Path) -> os.stat_result | None:
    """Returns the status of the file at `target`, if any. A rename would ignore its being read-only, so this checks."""
    try:
        status = target.stat()
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(status.st_mode):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not stat.S_ISREG(status.st_mode):
        raise OSError("it is not an ordinary file")
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    return status


@contextmanager
def _temporary_beside(target: Path) -> Iterator[Path]:
    temporary = target.parent / f".tracker-{os.urandom(6).hex()}.tmp"
    try:
        yield temporary
    finally:
        with suppress(OSError):
            temporary.unlink()


def _create(temporary: Path, old: os.stat_result | None, mode: int | None) -> BinaryIO:
    """Opens a new file with the owner and permissions of the old one. It is never more widely readable than that."""
    if mode is None and old:
        mode = stat.S_IMODE(old.st_mode)
    first_mode = 0o666 if mode is None else mode & PRIVATE
    file = open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, first_mode))  # noqa: SIM115
    # Some file systems have neither owners nor permissions.
    if sys.platform != "win32" and old:
        with suppress(OSError):
            os.fchown(file.fileno(), -1, old.st_gid)
            os.fchown(file.fileno(), old.st_uid, -1)
    if mode is not None:
        with suppress(OSError):
            temporary.chmod(mode)
    return file


def _rename_if_free(temporary: Path, target: Path) -> bool:
    """Gives the file its name, unless another program has taken that name in the meantime."""
    try:
        os.link(temporary, target)
    except FileExistsError:
        return False
    except OSError:
        # This file system has no hard links, as on a memory stick.
        if target.exists():
            return False
        temporary.rename(target)
    return True
