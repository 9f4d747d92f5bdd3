"""Copying all that can be read of a damaged save, past the damage too, into a new one."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct, field

from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.store import snapshots
from tracker.store.errors import AlreadyExists, FileError
from tracker.store.format import OLDEST_VERSION, Entry, read_header, require_header, split_entries
from tracker.store.journal import decode_entry
from tracker.store.writer import Writer


class Recovered(Struct):
    """What a recovery copied, and the numbers of the lines where it lost something."""

    entries: int = 0
    combatants: int = 0
    damaged: list[int] = field(default_factory=list)
    """Lines that could not be read."""
    stranded: list[int] = field(default_factory=list)
    """Lines that could be read, but refer to something that was lost."""
    gaps: list[int] = field(default_factory=list)
    """Lines before which entries are simply missing."""


def recover(damaged: Path, new: Path, games: Games) -> Recovered:
    writer = Writer.in_memory(games)
    try:
        if new.exists():
            raise AlreadyExists(new)
        with damaged.open("rb") as file:
            report = _copy(file, str(damaged), writer)
    except OSError as error:
        raise FileError.of(damaged, error) from None
    if not report.entries:
        raise FileError(f"{damaged} has no entry that can be read")
    writer.copy_to(new)
    return report


def _copy(file: BinaryIO, name: str, writer: Writer) -> Recovered:
    report = Recovered()
    new_numbers, undo = {0: 0}, 0
    for line_number, entry in _readable_entries(file, name, report):
        fight = _fight_after(entry, writer.fight, writer.games)
        if fight is None:
            report.stranded.append(line_number)
            continue
        new_numbers[entry.n] = len(writer) + 1
        undo = new_numbers.get(entry.undo, undo)
        details = entry.details
        details["undo"] = undo
        details["redo"] = new_numbers.get(entry.redo, 0)
        details["reverts"] = new_numbers.get(entry.reverts, 0)
        writer.append(writer.fight, fight, entry.line, entry.events, **details)
    report.entries, report.combatants = len(writer), len(writer.fight.combatants)
    return report


def _readable_entries(file: BinaryIO, name: str, report: Recovered) -> Iterator[tuple[int, Entry]]:
    """Yields each entry with its line number. A file that has lost its header is read as the oldest format."""
    version, expected = OLDEST_VERSION, 1
    for line_number, line in enumerate(file, 1):
        for text in split_entries(line):
            if line_number == 1 and read_header(text):
                version = require_header(text, name).version
            elif entry := _decoded(text, version):
                if entry.n > expected:
                    report.gaps.append(line_number)
                expected = entry.n + 1
                yield line_number, entry
            else:
                report.damaged.append(line_number)
                expected += 1


def _decoded(text: bytes, version: int) -> Entry | None:
    try:
        entry = decode_entry(text, version)
        has_time_zone = datetime.fromisoformat(entry.time).tzinfo is not None
    except (ValueError, RecursionError):
        return None
    return entry if entry.events and has_time_zone else None


def _fight_after(entry: Entry, before: Fight, games: Games) -> Fight | None:
    """Applies the entry, or returns None if it does not fit.

    An entry has a full copy of each item that it changed, so most still fit when an earlier one is gone.
    """
    parts = bytes(entry.parts)
    try:
        if entry.whole:
            return snapshots.decode([parts], games)
        return snapshots.require_consistent(snapshots.applied(before, parts, games), games)
    except (ValueError, RecursionError):
        return None
