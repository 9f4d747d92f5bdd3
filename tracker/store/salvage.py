"""Reading a save from its start for as far as it is sound, without ever writing to it."""

from collections.abc import Iterator
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, get_args

import msgspec
from msgspec.structs import fields

from tracker.core.fight import Fight, Sheet
from tracker.core.structs import replace
from tracker.store.format import NOTHING, Entry, FileError
from tracker.store.journal import Journal
from tracker.store.snapshots import COLLECTIONS


@cache
def _checker(sheet: type[Sheet]) -> msgspec.json.Decoder[Any]:
    """Checks the types in an entry's parts, far faster than building the fight would."""
    shapes: list[tuple[str, Any, None]] = []
    for part in fields(Fight):
        shape: Any = part.type
        if part.name in COLLECTIONS:
            item = sheet if part.name == "sheets" else get_args(shape)[1]
            shape = dict[int, item | None]  # type: ignore[valid-type]
        shapes.append((part.name, shape, None))
    return msgspec.json.Decoder(msgspec.defstruct("Parts", shapes, forbid_unknown_fields=True))


class _Heading(msgspec.Struct):
    setup: dict[str, Any] | None = None


class Salvage(Journal):
    """A journal that ends before the first damaged line, if there is one."""

    def _find_last(self) -> Entry | None:
        self.fault = ""
        self.entries: list[Entry] = []
        """All of them, without their snapshots."""
        self._ends = [self._start]
        try:
            for entry, end in self._sound():
                self.entries.append(replace(entry, parts=NOTHING))
                self._ends.append(end)
            if self.torn:
                raise self._damaged(self._end, "its last line is cut short")
        except FileError as error:
            self.fault = f"{error}. Only what comes before it is shown"
        self._end = self._ends[-1]
        return self.entries[-1] if self.entries else None

    def _sound(self) -> Iterator[tuple[Entry, int]]:
        end, game = self._file.seek(self._start), next(iter(self.games.values()))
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
                if setup := msgspec.json.decode(entry.parts, type=_Heading).setup:
                    game = self.games[setup["game"]]
                _checker(game.sheet).decode(entry.parts)
            except (ValueError, KeyError, TypeError) as error:
                raise self._damaged(start, error) from None
            yield entry, end

    def branch(self, n: int, new: Path) -> None:
        """A new save that ends at entry `n`."""
        self.fight_at(n)
        self._file.seek(0)
        try:
            new.parent.mkdir(parents=True, exist_ok=True)
            with new.open("xb") as file:
                file.write(self._file.read(self._ends[n]))
        except FileExistsError:
            raise FileError(f"{new} already exists. Choose another name") from None
        except OSError as error:
            raise FileError.of(new, error) from None
