"""Noticing when another program moves, replaces or writes to a save that is open."""

import io
import os
from pathlib import Path

from tracker.store.errors import SaveChanged

REMEMBERED = 1 << 20
"""This many bytes of the end of a save are kept in memory. That is about 2,000 entries, or a long evening."""
ALWAYS_COMPARED = 1 << 16
"""File times are too coarse to show a write that closely follows ours, so this many bytes are compared regardless."""


class Watch:
    """What the save held when this tracker last wrote to it."""

    def __init__(self, path: Path, file: io.FileIO) -> None:
        self._name = path
        self.path = path.absolute()
        """This stays right if the program changes its working folder."""
        self._file = file
        self._status = os.fstat(file.fileno())
        self._size = self._status.st_size
        self._tail = self._read(max(0, self._size - REMEMBERED), self._size)

    def record(self, offset: int, data: bytes) -> None:
        """Notes that this tracker has made `data` the end of the file, from `offset` on."""
        del self._tail[max(0, len(self._tail) - (self._size - offset)) :]
        self._tail += data
        if len(self._tail) > 2 * REMEMBERED:
            del self._tail[:-REMEMBERED]
        self._size = offset + len(data)
        self._status = os.fstat(self._file.fileno())

    def require_same_file(self) -> None:
        """Raises SaveChanged unless the path still leads to the open file."""
        try:
            status = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            raise SaveChanged(self._name, "has been moved or deleted") from None
        except OSError as error:
            raise SaveChanged(self._name, f"can no longer be reached ({error.strerror})") from None
        if not os.path.samestat(status, self._status):
            raise SaveChanged(self._name, "has been replaced by another file")

    def has_same_contents(self) -> bool:
        """Whether the open file is as this tracker left it. A new time or new permissions alone are no change."""
        try:
            status = os.fstat(self._file.fileno())
            if status.st_size != self._size:
                return False
            is_touched = _times(status) != _times(self._status)
            expected = self._tail if is_touched else self._tail[-ALWAYS_COMPARED:]
            if self._read(self._size - len(expected), self._size) != expected:
                return False
        except OSError:
            return False
        self._status = status
        return True

    def former_contents(self) -> bytes | None:
        """Returns the whole save as this tracker left it, or None if its beginning is gone.

        What is not in memory is read from the file, provided that the file still leads up to what is.
        """
        start = self._size - len(self._tail)
        if start == 0:
            return bytes(self._tail)
        overlap = self._tail[:ALWAYS_COMPARED]
        try:
            if overlap and self._read(start, start + len(overlap)) == overlap:
                return bytes(self._read(0, start) + self._tail)
        except OSError:
            pass
        return None

    def _read(self, start: int, end: int) -> bytearray:
        """Reads straight into the result, because copying megabytes would slow the opening of a save."""
        data = bytearray(end - start)
        self._file.seek(start)
        del data[self._file.readinto(data) :]
        return data


def _times(status: os.stat_result) -> tuple[int, int]:
    return status.st_mtime_ns, status.st_ctime_ns
