"""Saves in an older format. Reading converts each entry as it is reached, and only playing on rewrites the file."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from tracker.core.structs import replace
from tracker.store import files
from tracker.store.errors import FileError
from tracker.store.format import LONGEST_HEADER, VERSION, require_header


def _format_1_list(names: list[str]) -> str:
    """Joins names as format 1 did. It must not follow later changes to the wording of lists."""
    if len(names) > 8:
        names = [*names[:7], f"{len(names) - 7} more"]
    if len(names) == 1:
        return names[0]
    return f"{', '.join(names[:-1])} and {names[-1]}"


def _add_words_around(event: dict[str, Any]) -> None:
    """Format 1 looked for the list of names in an event's text at each telling. Format 2 stores the words around it.

    If the list is not in the text, `around` stays empty, and a seat that cannot see everyone is told nothing.
    """
    listed = event["listed"]
    before, found, after = event["text"].rpartition(_format_1_list([name for _, name in listed]))
    if not found:
        return
    event["around"] = (before, after)
    # Someone hidden who is also named outside the list becomes a participant that the event cannot be told without.
    essential, in_list = event["about"][: -len(listed)], event["about"][-len(listed) :]
    hidden = set(event.get("hidden", ())).difference(essential)
    named_outside = [key for key, name in listed if key in hidden and name in before + after]
    event["about"] = essential + named_outside + in_list


def _to_format_2(line: bytes) -> bytes:
    if b'"listed"' not in line:
        return line
    entry = msgspec.json.decode(line, type=dict[str, msgspec.Raw])
    events = msgspec.json.decode(entry["events"], type=list[dict[str, Any]])
    for event in events:
        if event.get("listed") and "around" not in event:
            _add_words_around(event)
    ending = b"\n" if line.endswith(b"\n") else b""
    return msgspec.json.encode({**entry, "events": events}) + ending


STEPS: dict[int, Callable[[bytes], bytes]] = {1: _to_format_2}
"""For each older version, the function that turns one of its lines into one of the next version's."""


def converted(line: bytes, version: int) -> bytes:
    """Returns an entry's line in the present format. A damaged one is returned as it is, for the reader to report."""
    try:
        for step in range(version, VERSION):
            line = STEPS[step](line)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        pass
    return line


def copy_converted(source: BinaryIO, name: str, target: BinaryIO, end: int = sys.maxsize) -> None:
    """Copies a save in the present format, up to the line that ends at the offset `end`."""
    source.seek(0)
    first_line = source.readline(LONGEST_HEADER)
    header, offset = require_header(first_line, name), len(first_line)
    if header.version != VERSION:
        first_line = msgspec.json.encode(replace(header, version=VERSION)) + b"\n"
    target.write(first_line)
    while offset < end and (line := source.readline()):
        target.write(converted(line, header.version))
        offset += len(line)


def copy_save(path: Path, new: Path) -> None:
    """Makes a new save with the same entries, in the present format."""
    try:
        with path.open("rb") as source, files.writing(new, replace=False, make_folder=True) as target:
            copy_converted(source, str(path), target)
    except OSError as error:
        raise FileError.of(path, error) from None


def upgrade(path: Path, locked: BinaryIO) -> None:
    """Rewrites the save in the present format, and keeps the original beside it. `locked` is the save, held open."""
    real = path.resolve()
    with files.backed_up(real, f"before-format-{VERSION}"), files.writing(real, replace=True) as target:
        with real.open("rb") as source:
            copy_converted(source, str(path), target)
        if sys.platform == "win32":
            # Windows cannot replace a file that is open.
            locked.close()
