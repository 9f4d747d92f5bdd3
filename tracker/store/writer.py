"""Appending to a save. An entry is in the file whole, or not at all."""

import io
import os
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO, Unpack

import msgspec

from tracker.core.event import Event
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.store import snapshots
from tracker.store.format import FORMAT, VERSION, Entry, EntryDetails, FileError, Header
from tracker.store.journal import Journal
from tracker.store.migration import upgrade
from tracker.store.syncing import Syncer

BETWEEN_WHOLES = 1 << 16
"""At least this many bytes of changes, and twice a whole snapshot's, pass before the next whole one."""


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _header() -> bytes:
    return msgspec.json.encode(Header(FORMAT, VERSION, _now())) + b"\n"


class Writer(Journal):
    def __init__(self, file: BinaryIO, games: Games, path: Path | None = None) -> None:
        super().__init__(file, str(path or "The fight"), games)
        self.path = path
        self._held = ExitStack()
        self._syncer: Syncer | None = None
        run = self._since_whole(len(self))
        self._whole_due = self._due_after(run[0][0], len(run[0][1].parts)) if run else 0

    @classmethod
    def in_memory(cls, games: Games) -> "Writer":
        return cls(io.BytesIO(_header()), games)

    @classmethod
    def open(cls, path: Path, games: Games) -> "Writer":
        """Continue the save, or begin it if there is none. Only one tracker can have it open."""
        from tracker.store.lock import locked

        if path.exists() and not path.is_file():
            raise FileError(f"{path} is not a tracker save: it is not a file")
        with ExitStack() as held:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                held.enter_context(locked(path))
                if path.exists():
                    upgrade(path.resolve())
                file = held.enter_context(path.open("a+b", buffering=0))
                if not file.seek(0, 2):
                    _write_whole(file, 0, _header())
                writer = cls(file, games, path)
            except OSError as error:
                raise FileError.of(path, error) from None
            writer._syncer = held.enter_context(closing(Syncer(file.fileno(), path)))
            writer._held = held.pop_all()
            return writer

    @property
    def sync_fault(self) -> str:
        return self._syncer.fault if self._syncer else ""

    @staticmethod
    def _due_after(offset: int, size: int) -> int:
        return offset + size + max(BETWEEN_WHOLES, 2 * size)

    def append(
        self, before: Fight, after: Fight, line: str, events: tuple[Event, ...], **details: Unpack[EntryDetails]
    ) -> Entry:
        """Raises FileError if nothing was written."""
        whole = self._end >= self._whole_due
        parts = snapshots.encode(None if whole else before, after, self.games)
        details.setdefault("time", _now())
        entry = Entry(
            n=len(self) + 1,
            line=line,
            events=events,
            parts=msgspec.Raw(parts),
            whole=whole,
            round=after.turns.round,
            **details,
        )
        self._file.seek(self._end - 1)
        data = (b"" if self._file.read(1) == b"\n" else b"\n") + msgspec.json.encode(entry) + b"\n"
        try:
            self._require_file()
            _write_whole(self._file, self._end, data)
        except OSError as error:
            raise FileError.of(self.name, error) from None
        if self._syncer:
            self._syncer.request()
        if whole:
            self._whole_due = self._due_after(self._end, len(parts))
        self._end, self.last = self._end + len(data), entry
        return entry

    def _require_file(self) -> None:
        """Writing to a file that has been deleted would succeed, and be lost."""
        if self.path and not os.fstat(self._file.fileno()).st_nlink:
            raise OSError("the file has been deleted or replaced")

    def close(self) -> None:
        self._held.close()
        super().close()


def _write_whole(file: BinaryIO, end: int, line: bytes) -> None:
    """Write at `end`, over anything that an earlier failure left there."""
    if file.seek(0, 2) != end:
        file.truncate(end)
    try:
        while line:
            line = line[file.write(line) :]
    except OSError:
        with suppress(OSError):
            file.truncate(end)
        raise
