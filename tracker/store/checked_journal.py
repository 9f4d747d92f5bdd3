"""Reading a save from its start up to the first damaged line, without ever writing to it."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, Self, get_args

import msgspec
from msgspec.structs import fields

from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.sheet import Sheet
from tracker.core.structs import replace
from tracker.store import files
from tracker.store.errors import DamagedSave
from tracker.store.format import NO_PARTS, Entry
from tracker.store.journal import Journal, opening
from tracker.store.migration import copy_converted
from tracker.store.snapshots import COLLECTIONS
from tracker.store.torn import fault_of

BETWEEN_PROGRESS = 16
"""The entries between reports of progress."""
Progress = Callable[[float], None]
"""It is told what share of the file has been read. It may raise to stop the reading."""


@cache
def _type_checker(sheet: type[Sheet]) -> msgspec.json.Decoder[Any]:
    """Makes a decoder that checks the types in an entry's parts, far faster than building the fight would."""
    parts: list[tuple[str, Any, None]] = []
    for part in fields(Fight):
        part_type: Any = part.type
        if part.name in COLLECTIONS:
            item = sheet if part.name == "sheets" else get_args(part_type)[1]
            part_type = dict[int, item | None]  # type: ignore[valid-type]
        parts.append((part.name, part_type, None))
    return msgspec.json.Decoder(msgspec.defstruct("Parts", parts, forbid_unknown_fields=True))


class _OnlySetup(msgspec.Struct):
    setup: dict[str, Any] | None = None


class CheckedJournal(Journal):
    """A journal that ends before the first damaged line, if there is one."""

    def __init__(self, file: BinaryIO, name: str, games: Games, progress: Progress | None = None) -> None:
        self._progress = progress
        super().__init__(file, name, games)

    @classmethod
    def read(cls, path: Path, games: Games, progress: Progress | None = None) -> Self:
        with opening(path) as file:
            return cls(file, str(path), games, progress)

    def _find_last(self) -> Entry | None:
        self.damage: DamagedSave | None = None
        """Why it ends early, if it does."""
        self.entries: list[Entry] = []
        """Every entry that could be read, without its snapshots."""
        self._ends = [self._start]
        """By entry number, the offset at which its line ends."""
        try:
            for entry, end in self._checked_entries():
                self.entries.append(replace(entry, parts=NO_PARTS))
                self._ends.append(end)
                if self._progress and entry.n % BETWEEN_PROGRESS == 0:
                    self._progress(end / self._end)
            if self.torn:
                raise self._damaged(self._end, fault_of(self.torn))
        except DamagedSave as damage:
            self.damage = damage
        self._end = self._ends[-1]
        return self.entries[-1] if self.entries else None

    @property
    def fault(self) -> str:
        """The damage as a sentence for the reader, or empty if there is none."""
        return self.fault_naming(self.name)

    def fault_naming(self, name: str) -> str:
        """Like `fault`, with `name` in place of the path."""
        return f"{self.damage.naming(name)}. Only what comes before it is shown" if self.damage else ""

    def _checked_entries(self) -> Iterator[tuple[Entry, int]]:
        """Yields each entry with the offset at which it ends. Raises DamagedSave at the first bad one."""
        game = next(iter(self.games.values()))
        end = self._file.seek(self._start)
        while end < self._end and (line := self._file.readline()):
            start, end = end, end + len(line)
            if not line.strip():
                continue
            entry = self._decode(start, line)
            try:
                if entry.n != len(self.entries) + 1 or not entry.events:
                    raise ValueError(f"entry {len(self.entries) + 1} should be here")
                if not datetime.fromisoformat(entry.time).tzinfo:
                    raise ValueError("its time has no zone")
                if setup := msgspec.json.decode(entry.parts, type=_OnlySetup).setup:
                    game = self.games[setup["game"]]
                _type_checker(game.sheet).decode(entry.parts)
            except (ValueError, KeyError, TypeError) as error:
                raise self._damaged(start, error) from None
            yield entry, end

    def branch(self, n: int, new: Path) -> None:
        """Writes a new save that ends at entry `n`."""
        # This raises unless there is such an entry, and the new save would open.
        self.fight_at(n)
        with files.writing(new, replace=False, make_folder=True) as file:
            copy_converted(self._file, self.name, file, self._ends[n])
