"""Copying all that can be read of a damaged save, past the damage too, into a new one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from msgspec.structs import asdict

from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.store import snapshots
from tracker.store.format import LONGEST_HEADER, Entry, FileError, read_header, require_header
from tracker.store.journal import DECODER
from tracker.store.migration import open_current
from tracker.store.writer import Writer


@dataclass
class Recovered:
    entries: int = 0
    combatants: int = 0
    damaged: list[int] = field(default_factory=list)
    """Lines that could not be read."""
    stranded: list[int] = field(default_factory=list)
    """Lines that could, but need something that was lost."""
    gaps: list[int] = field(default_factory=list)
    """Lines before which entries are simply missing."""


def _entries(file: BinaryIO, found: Recovered) -> Iterator[tuple[int, Entry]]:
    expected = 1
    for number, line in enumerate(file, 1):
        if not line.strip() or (number == 1 and read_header(line)):
            continue
        try:
            entry = DECODER.decode(line)
            if not (entry.events and datetime.fromisoformat(entry.time).tzinfo):
                raise ValueError
        except (ValueError, RecursionError):
            found.damaged.append(number)
            expected += 1
        else:
            found.gaps += [number] * (entry.n > expected)
            expected = entry.n + 1
            yield number, entry


def _applicable(file: BinaryIO, fight: Fight, games: Games, found: Recovered) -> Iterator[tuple[Entry, Fight]]:
    """An entry holds whole the things that it changed, so most still apply when one before them is gone."""
    for number, entry in _entries(file, found):
        try:
            parts = bytes(entry.parts)
            after = snapshots.decode([parts], games) if entry.whole else snapshots.applied(fight, parts, games)
            fight = snapshots.sound(after, games)
        except (ValueError, RecursionError):
            found.stranded.append(number)
        else:
            yield entry, fight


def _copy(file: BinaryIO, writer: Writer) -> Recovered:
    found, before = Recovered(), writer.fight_at(0)
    numbers, undo = {0: 0}, 0
    for entry, fight in _applicable(file, before, writer.games, found):
        found.entries = numbers[entry.n] = len(writer) + 1
        undo = numbers.get(entry.undo, undo)
        fields = {key: value for key, value in asdict(entry).items() if key not in ("n", "parts", "whole", "round")}
        fields |= {"undo": undo, "redo": numbers.get(entry.redo, 0), "reverts": numbers.get(entry.reverts, 0)}
        writer.append(before, fight, **fields)
        before, found.combatants = fight, len(fight.combatants)
    return found


def recover(damaged: Path, new: Path, games: Games) -> Recovered:
    if new.exists():
        raise FileError(f"{new} already exists. Choose another name")
    try:
        with open_current(damaged) as file:
            if read_header(first := file.readline(LONGEST_HEADER)):
                require_header(first, str(damaged))
            file.seek(0)
            with Writer.open(new, games) as writer:
                found = _copy(file, writer)
    except OSError as error:
        raise FileError.of(damaged, error) from None
    if not found.entries:
        new.unlink()
        raise FileError(f"{damaged} has no entry that can be read")
    return found
