"""Reading a save. Opening reads back from the end, and seeking bisects, so neither grows with the log."""

import io
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO, Self

import msgspec

from tracker.core.fight import Fight, Setup
from tracker.core.game import Games
from tracker.store import lines, snapshots
from tracker.store.errors import DamagedSave, FileError, NoSuchEntry
from tracker.store.format import JOINED, LONGEST_HEADER, VERSION, Entry, require_header, split_entries
from tracker.store.migration import converted

_DECODER = msgspec.json.Decoder(Entry)


def decode_entry(line: bytes, version: int) -> Entry:
    """Decodes a line of a save in that version of the format. Raises ValueError if it is damaged."""
    return _DECODER.decode(line if version == VERSION else converted(line, version))


@contextmanager
def opening(path: Path) -> Iterator[BinaryIO]:
    """Opens a save to read, and leaves it open unless the block fails. An OSError becomes a FileError."""
    try:
        with ExitStack() as on_failure:
            yield on_failure.enter_context(path.open("rb"))
            on_failure.pop_all()
    except OSError as error:
        raise FileError.of(path, error) from None


class Journal:
    """The entries of a save, by number. Whatever reads one raises FileError if it cannot."""

    def __init__(self, file: BinaryIO, name: str, games: Games) -> None:
        self.name = name
        self.games = games
        self._load(file)

    def _load(self, file: BinaryIO) -> None:
        self._file = file
        file.seek(0)
        self.version = require_header(file.readline(LONGEST_HEADER), self.name).version
        self._start = file.tell()
        self._end = file.seek(0, io.SEEK_END)
        self.torn = self._torn_tail()
        """The last line, if it has no line ending and is not valid JSON. A write that is cut short leaves this."""
        self._end -= len(self.torn)
        self.last: Entry | None = self._find_last()

    def _find_last(self) -> Entry | None:
        return next(self.backwards(), None)

    @classmethod
    def read(cls, path: Path, games: Games) -> Self:
        """Takes no lock and never writes, so it works while another tracker has the save open."""
        with opening(path) as file:
            return cls(file, str(path), games)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    def __len__(self) -> int:
        return self.last.n if self.last else 0

    def _torn_tail(self) -> bytes:
        offset, line = next(lines.backwards(self._file, self._start, self._end), (0, b""))
        if offset + len(line) != self._end:
            return b""
        try:
            msgspec.json.decode(line)
        except (ValueError, RecursionError):
            return line
        return b""

    def _damaged(self, offset: int, cause: object) -> DamagedSave:
        return DamagedSave(self.name, lines.line_number(self._file, offset), str(cause))

    def _decode(self, offset: int, line: bytes) -> Entry:
        try:
            return decode_entry(line, self.version)
        except (ValueError, RecursionError) as error:
            raise self._damaged(offset, JOINED if len(split_entries(line)) > 1 else error) from None

    def _located(self, n: int | None) -> Iterator[tuple[int, Entry]]:
        """Like `backwards`, but each entry comes with its offset in the file."""
        end, expected = self._end, n
        if n is not None and n < len(self):
            end = lines.first_where(self._file, self._start, end, lambda at, line: self._decode(at, line).n > n)
        for offset, line in lines.backwards(self._file, self._start, end):
            entry = self._decode(offset, line)
            if expected is not None and entry.n != expected:
                at = offset + len(line) + 1 if entry.n < expected else offset
                raise self._damaged(at, f"entry {expected} should be here")
            yield offset, entry
            expected = entry.n - 1
        if expected:
            raise self._damaged(self._start, f"entry {expected} is missing")

    def backwards(self, n: int | None = None) -> Iterator[Entry]:
        """Yields the entries from number `n`, or from the last, back to the first."""
        return (entry for _, entry in self._located(n))

    def between(self, first: int, last: int) -> list[Entry]:
        """Lists the entries from number `first` to number `last`, or to the end if that comes sooner."""
        last = min(last, len(self))
        return list(islice(self.backwards(last), max(last - first + 1, 0)))[::-1]

    def entry(self, n: int) -> Entry:
        if not 1 <= n <= len(self):
            raise NoSuchEntry(self.name, n, len(self))
        return next(self.backwards(n))

    def _since_whole(self, n: int) -> list[tuple[int, Entry]]:
        """Returns the entries from the latest whole snapshot up to number `n`, in order, with their offsets."""
        found = []
        for offset, entry in self._located(n):
            found.append((offset, entry))
            if entry.whole:
                break
        return found[::-1]

    def fight_at(self, n: int) -> Fight:
        """Returns the fight as it was just after entry `n`. At 0 it is empty."""
        if not 0 <= n <= len(self):
            raise NoSuchEntry(self.name, n, len(self))
        return self._fight_from(self._since_whole(n) if n else [])

    def _fight_from(self, entries: list[tuple[int, Entry]]) -> Fight:
        if not entries:
            return Fight(Setup(next(iter(self.games)), "story"))
        try:
            return snapshots.decode((bytes(entry.parts) for _, entry in entries), self.games)
        except (ValueError, RecursionError) as error:
            raise self._damaged(self._first_bad_offset(entries), error) from None

    def _first_bad_offset(self, entries: list[tuple[int, Entry]]) -> int:
        """Finds the first of these entries after which the snapshots no longer make a fight."""
        for length, (offset, _) in enumerate(entries, 1):
            try:
                snapshots.decode((bytes(entry.parts) for _, entry in entries[:length]), self.games)
            except (ValueError, RecursionError):
                return offset
        return entries[-1][0]
