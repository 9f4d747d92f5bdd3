"""Appending to a save. An entry is in the file whole, or not at all."""

import io
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO, Unpack

import msgspec

from tracker.core.event import Event
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.store import files, lines, snapshots
from tracker.store.errors import FileError, NotASave, SaveChanged
from tracker.store.format import FORMAT, NO_PARTS, VERSION, Entry, EntryDetails, Header
from tracker.store.journal import Journal
from tracker.store.lock import format_1_lock, named_as_holder, open_locked
from tracker.store.migration import upgrade
from tracker.store.syncing import Syncer
from tracker.store.torn import TornTail
from tracker.store.watch import Watch

BETWEEN_WHOLES = 1 << 16
"""At least this many bytes of changes, and twice a whole snapshot's, are written before the next whole snapshot."""


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _header() -> bytes:
    return msgspec.json.encode(Header(FORMAT, VERSION, _now())) + b"\n"


class Writer(Journal):
    """A journal that can be added to. If another program overwrites its file, it is read from memory instead."""

    def __init__(self, file: BinaryIO, games: Games, path: Path | None = None) -> None:
        self.path = path
        self.torn_tail: TornTail | None = None
        self._held = ExitStack()
        self._syncer: Syncer | None = None
        self._watch: Watch | None = None
        self._mode: int | None = None
        self._is_overwritten = False
        super().__init__(file, str(path or "The fight"), games)
        since_whole = self._since_whole(len(self))
        self.fight = self._fight_from(since_whole)
        """The fight after the last entry."""
        self._whole_due = 0
        if since_whole:
            offset, entry = since_whole[0]
            self._whole_due = _next_whole_due(offset, len(entry.parts))

    @classmethod
    def in_memory(cls, games: Games) -> "Writer":
        return cls(io.BytesIO(_header()), games)

    @classmethod
    def open(cls, path: Path, games: Games) -> "Writer":
        """Continues the save, or begins it if there is none. Only one tracker can have it open."""
        try:
            if path.exists() and not path.is_file():
                raise NotASave(path, "it is not a file")
            path.parent.mkdir(parents=True, exist_ok=True)
            with format_1_lock(path), ExitStack() as on_failure:
                file = on_failure.enter_context(_open_or_begin(path))
                # The save is read before it is upgraded, so that a damaged one is left as it is.
                writer = cls(file, games, path)
                if writer.version != VERSION:
                    upgrade(path, file)
                    file.close()
                    file = on_failure.enter_context(open_locked(path))
                    writer = cls(file, games, path)
                writer._hold(path, file)
                on_failure.pop_all()
        except OSError as error:
            raise FileError.of(path, error) from None
        return writer

    def _hold(self, path: Path, file: io.FileIO) -> None:
        """Takes charge of a locked file, and lets go of any earlier one."""
        watch = Watch(path, file)
        self._held.close()
        self._held.enter_context(file)
        self._held.enter_context(named_as_holder(path))
        self._syncer = self._held.enter_context(closing(Syncer(file.fileno(), path)))
        self._watch, self._mode, self._is_overwritten = watch, files.mode_of(file), False
        self.path, self.name = path, str(path)
        self.torn_tail = TornTail(watch.path, self.torn) if self.torn else None

    @property
    def sync_fault(self) -> str:
        return self._syncer.fault if self._syncer else ""

    @property
    def has_its_file(self) -> bool:
        """Whether the path still leads to this save, exactly as it was last written."""
        try:
            self._require_own_file()
        except SaveChanged:
            return False
        return True

    def append(
        self, before: Fight, after: Fight, line: str, events: tuple[Event, ...], **details: Unpack[EntryDetails]
    ) -> Entry:
        """Raises FileError if the entry could not be saved, or SaveChanged if the file is no longer this tracker's."""
        self._require_own_file()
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
        try:
            self._cut_torn_tail()
            written = self._write_line(msgspec.json.encode(entry))
        except OSError as error:
            raise FileError.of(self.name, error) from None
        if whole:
            self._whole_due = _next_whole_due(self._end, len(parts))
        self._end += written
        self.last, self.fight = entry, after
        return entry

    def _write_line(self, line: bytes) -> int:
        """Returns the number of bytes written."""
        self._file.seek(self._end - 1)
        separator = b"" if self._file.read(1) == b"\n" else b"\n"
        data = separator + line + b"\n"
        _append_all(self._file, data)
        if self._watch:
            self._watch.record(self._end, data)
            self._confirm_write()
        if self._syncer:
            self._syncer.request()
        return len(data)

    def _confirm_write(self) -> None:
        """Raises SaveChanged, and takes the line back, if another program took the file while it was being written."""
        try:
            self._require_own_file()
        except SaveChanged:
            if not self._is_overwritten:
                self._truncate()
            raise

    def _cut_torn_tail(self) -> None:
        if self.torn and self.torn_tail:
            self.torn_tail.keep(files.mode_of(self._file))
            self._require_own_file()
            self._truncate()
            self.torn = b""

    def _truncate(self) -> None:
        """Removes whatever follows the last entry."""
        self._file.truncate(self._end)
        if self._watch:
            self._watch.record(self._end, b"")

    def _require_own_file(self) -> None:
        if self._watch:
            self._notice_overwrite()
            self._watch.require_same_file()
        if self._is_overwritten:
            raise SaveChanged(self.name, "has been changed by another program")

    def _located(self, n: int | None) -> Iterator[tuple[int, Entry]]:
        self._notice_overwrite()
        return super()._located(n)

    def _notice_overwrite(self) -> None:
        """If the file has been written over, goes on reading from a copy in memory, which has the same entries."""
        if self._is_overwritten or self._watch is None or self._watch.has_same_contents():
            return
        self._is_overwritten = True
        if contents := self._watch.former_contents():
            self._load(io.BytesIO(contents[: self._end]))
        else:
            self._load(io.BytesIO(_header() + b"".join(_lost_entries(len(self), self.fight))))
            self._whole_due = 0

    def copy_to(self, path: Path) -> None:
        """Writes every entry to a new save."""
        self._notice_overwrite()
        with files.writing(path, replace=False, mode=self._mode, make_folder=True) as new:
            lines.copy(self._file, new, self._end)

    def continue_in(self, path: Path) -> None:
        """Writes every entry to a new save, and appends to that from now on. The old file is left as it is."""
        self.copy_to(path)
        try:
            file = open_locked(path)
            self._watch = None
            self._load(file)
            self._hold(path, file)
        except OSError as error:
            raise FileError.of(path, error) from None

    def unused_path(self) -> Path | None:
        """Proposes a name for a new save beside this one. Returns None if this one is only in memory."""
        if self._watch is None:
            return None
        path = self._watch.path
        return files.unused_path(path.with_name(f"{path.stem}-continued"), ".jsonl")

    def discard(self) -> None:
        """Closes the save and deletes it, unless some other file has taken its place."""
        path = self.path if self.has_its_file else None
        self.close()
        if path:
            path.unlink(missing_ok=True)

    def close(self) -> None:
        self._held.close()
        super().close()


def _next_whole_due(offset: int, size: int) -> int:
    """Returns where the next whole snapshot is due, after one of `size` bytes at `offset`."""
    return offset + size + max(BETWEEN_WHOLES, 2 * size)


def _open_or_begin(path: Path) -> io.FileIO:
    """Opens and locks the save, and gives a new or empty one its header."""
    is_new = not path.exists()
    file = open_locked(path)
    try:
        if file.seek(0, io.SEEK_END) == 0:
            _append_all(file, _header())
    except OSError:
        file.close()
        if is_new:
            path.resolve().unlink()
        raise
    return file


def _append_all(file: BinaryIO, data: bytes) -> None:
    """Appends all of the data, or takes back the part that was written and raises OSError."""
    end = file.seek(0, io.SEEK_END)
    try:
        while data:
            data = data[file.write(data) :]
    except OSError:
        with suppress(OSError):
            file.truncate(end)
        raise


def _lost_entries(amount: int, fight: Fight) -> Iterator[bytes]:
    """Yields lines to stand for a log that is gone, so that later entries keep their numbers. None can be undone."""
    events = (Event("note", "This entry was lost when the save was overwritten", secret=True),)
    snapshot, time = msgspec.Raw(snapshots.encode_unchecked(None, fight)), _now()
    for n in range(1, amount + 1):
        whole = n % 1000 == 1
        entry = Entry(n, time, "", events, snapshot if whole else NO_PARTS, whole, fight.turns.round)
        yield msgspec.json.encode(entry) + b"\n"
