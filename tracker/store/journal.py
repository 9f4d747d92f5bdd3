"""Reading a save. Opening reads back from the end, and seeking bisects, so neither grows with the log."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, Self

import msgspec

from tracker.core.fight import Fight, Setup
from tracker.core.game import Games
from tracker.store import lines, snapshots
from tracker.store.format import LONGEST_HEADER, Entry, FileError, require_header
from tracker.store.migration import open_current

DECODER = msgspec.json.Decoder(Entry)


class Journal:
    def __init__(self, file: BinaryIO, name: str, games: Games) -> None:
        self.name = name
        self.games = games
        self._file = file
        file.seek(0)
        require_header(file.readline(LONGEST_HEADER), name)
        self._start, self._end = file.tell(), file.seek(0, 2)
        self.torn = self._torn_tail()
        """What a write that was cut short left at the end. It was never acknowledged."""
        self._end -= len(self.torn)
        self.last: Entry | None = self._find_last()

    def _find_last(self) -> Entry | None:
        return next(self.backwards(), None)

    @classmethod
    def read(cls, path: Path, games: Games) -> Self:
        """Takes no lock and never writes, so it works while another tracker has the save open."""
        try:
            file = open_current(path)
        except OSError as error:
            raise FileError.of(path, error) from None
        try:
            return cls(file, str(path), games)
        except BaseException:
            file.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    def __len__(self) -> int:
        return self.last.n if self.last else 0

    def _torn_tail(self) -> bytes:
        for offset, line in lines.backwards(self._file, self._start, self._end):
            if offset + len(line) == self._end:
                try:
                    msgspec.json.decode(line)
                except (ValueError, RecursionError):
                    return line
            break
        return b""

    def _damaged(self, offset: int, cause: object) -> FileError:
        where = f"{self.name}, line {lines.line_number(self._file, offset)}"
        return FileError(f"{where}: the save is damaged ({cause}). tracker recover copies what can be read")

    def _decode(self, offset: int, line: bytes) -> Entry:
        try:
            return DECODER.decode(line)
        except (ValueError, RecursionError) as error:
            raise self._damaged(offset, error) from None

    def _located(self, n: int | None) -> Iterator[tuple[int, Entry]]:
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
        """From entry `n`, or the last, back to the first."""
        return (entry for _, entry in self._located(n))

    def entry(self, n: int) -> Entry:
        if not 1 <= n <= len(self):
            raise FileError(f"{self.name} has no entry {n}: its entries run from 1 to {len(self)}")
        return next(self.backwards(n))

    def _since_whole(self, n: int) -> list[tuple[int, Entry]]:
        found = []
        for offset, entry in self._located(n):
            found.append((offset, entry))
            if entry.whole:
                break
        return found[::-1]

    def fight_at(self, n: int) -> Fight:
        """The fight just after entry `n`. At 0 it is empty."""
        if not 0 <= n <= len(self):
            raise FileError(f"{self.name} has no entry {n}: its entries run from 1 to {len(self)}")
        if n == 0:
            return Fight(Setup(next(iter(self.games)), "story"))
        run = self._since_whole(n)
        try:
            return snapshots.decode((bytes(entry.parts) for _, entry in run), self.games)
        except (ValueError, RecursionError) as error:
            raise self._damaged(self._first_fault(run), error) from None

    def _first_fault(self, run: list[tuple[int, Entry]]) -> int:
        for length in range(1, len(run)):
            try:
                snapshots.decode((bytes(entry.parts) for _, entry in run[:length]), self.games)
            except (ValueError, RecursionError):
                return run[length - 1][0]
        return run[-1][0]
