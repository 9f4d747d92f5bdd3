"""The lines of a save: a header, then one entry for each change."""

import codecs
import re
from typing import TypedDict, cast

import msgspec
from msgspec import Raw, field

from tracker.core.event import Event
from tracker.core.marks import NO_MARKS, Marks
from tracker.core.state import Id, State
from tracker.store.errors import DamagedSave, NotASave, UnknownFormat

FORMAT = "tracker-save"
VERSION = 2
OLDEST_VERSION = 1
LONGEST_HEADER = 4096
NO_PARTS = Raw(b"{}")
"""Stands for the parts of an entry that is wanted only for its events."""
JOINED = "entries are joined on one line"
ENTRY_START = re.compile(rb'(?=\{"n":\d+,"time":")')
"""This cannot match inside a string, where the quotation marks would be escaped."""


class Header(msgspec.Struct):
    format: str
    version: int
    created: str = ""


class Entry(State, frozen=True):
    """One change to the fight."""

    n: int
    time: str
    line: str
    events: tuple[Event, ...]
    parts: Raw
    """Snapshots of the parts of the fight that changed. If `whole` is set, it has all of them."""
    whole: bool = False
    round: int = 0
    undo: int = 0
    """The entry that `undo` would now take back."""
    redo: int = 0
    """The undo that `redo` would now take back."""
    actor: Id | None = None
    """The combatant whose action this was, if it is one that can be repeated."""
    seat: str = ""
    """The seat that typed it. It is empty for the GM at the host."""
    is_from_seat_view: bool = field(default=False, name="screened")
    """Its events were worked out from that seat's view, so their working can be shown to it."""
    insiders: dict[str, tuple[Id, ...]] = field(default_factory=dict)
    """By seat, the hidden things in its events that the seat could see anyway."""
    reverts: int = 0
    """An entry that this takes back on its own, leaving later ones standing."""
    marks: Marks = NO_MARKS
    """The area, move or attacks to draw on the map. In a seat's log, it has only what that seat saw."""
    seat_marks: dict[str, Marks] = field(default_factory=dict)
    """By seat, the marks as each saw them. It is empty if every seat saw them all."""

    @property
    def details(self) -> "EntryDetails":
        return cast(EntryDetails, {name: getattr(self, name) for name in EntryDetails.__annotations__})


class EntryDetails(TypedDict, total=False):
    """The optional fields of an entry that its author gives. The save works out the rest."""

    time: str
    undo: int
    redo: int
    actor: Id | None
    seat: str
    is_from_seat_view: bool
    insiders: dict[str, tuple[Id, ...]]
    reverts: int
    marks: Marks
    seat_marks: dict[str, Marks]


def read_header(line: bytes) -> Header | None:
    """Returns None if the line is not a save's header."""
    try:
        header = msgspec.json.decode(line.removeprefix(codecs.BOM_UTF8), type=Header)
    except (ValueError, RecursionError):
        return None
    return header if header.format == FORMAT else None


def require_header(line: bytes, name: str) -> Header:
    """Raises FileError unless the line is the header of a save in a format that this tracker reads."""
    if not line:
        raise NotASave(name, "it is empty")
    header = read_header(line)
    if header is None:
        if any(map(read_header, split_entries(line)[:1])):
            raise DamagedSave(name, 1, "its lines have been joined")
        raise NotASave(name, "its first line is not a save's header")
    if not OLDEST_VERSION <= header.version <= VERSION:
        raise UnknownFormat(name, "save", header.version, VERSION)
    return header


def split_entries(line: bytes) -> list[bytes]:
    """Separates entries that have been joined on one line. A blank line has none."""
    return [text for text in ENTRY_START.split(line) if text.strip()]
