"""The lines of a save: a header, then one entry for each change."""

from pathlib import Path
from typing import TypedDict

import msgspec
from msgspec import Raw, field

from tracker.core.event import Event
from tracker.core.fight import Id, State

FORMAT = "tracker-save"
VERSION = 1
LONGEST_HEADER = 4096
NOTHING = Raw(b"{}")
"""In place of the parts of an entry that is wanted only for its events."""


class FileError(Exception):
    """Its text names the file and the cause."""

    @classmethod
    def of(cls, path: Path | str, error: OSError) -> "FileError":
        return cls(f"{path}: {error.strerror or error}")


class Header(msgspec.Struct):
    format: str
    version: int
    created: str = ""


class Entry(State, frozen=True):
    n: int
    time: str
    line: str
    events: tuple[Event, ...]
    parts: Raw
    """Snapshots of the parts of the fight that changed, or with `whole` of all of them."""
    whole: bool = False
    round: int = 0
    undo: int = 0
    """The entry that `undo` would now take back."""
    redo: int = 0
    """The undo that `redo` would now take back."""
    actor: Id | None = None
    """Whose action this was, if it is one to repeat."""
    seat: str = ""
    """Who typed it, if not the GM at the host."""
    screened: bool = False
    """Its events were worked out from that seat's view, so their working can be shown to it."""
    insiders: dict[str, tuple[Id, ...]] = field(default_factory=dict)
    """By seat, the hidden things in its events that the seat could see anyway."""
    reverts: int = 0
    """An entry that this takes back on its own, leaving later ones standing."""


class EntryDetails(TypedDict, total=False):
    """The optional fields of an entry that its author gives. The save works out the rest."""

    time: str
    undo: int
    redo: int
    actor: Id | None
    seat: str
    screened: bool
    insiders: dict[str, tuple[Id, ...]]
    reverts: int


def read_header(line: bytes) -> Header | None:
    try:
        header = msgspec.json.decode(line.removeprefix(b"\xef\xbb\xbf"), type=Header)
    except (ValueError, RecursionError):
        return None
    return header if header.format == FORMAT else None


def require_header(line: bytes, name: str) -> None:
    header = read_header(line)
    if header is None:
        cause = "its first line is not a save's header" if line else "it is empty"
        raise FileError(f"{name} is not a tracker save: {cause}")
    if header.version != VERSION:
        raise FileError(f"{name} is in save format {header.version}, and this tracker reads {VERSION}. Upgrade tracker")
