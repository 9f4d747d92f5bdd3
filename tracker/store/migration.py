"""Saves in an older format. They are read through a converted copy, and rewritten only to be played on."""

import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from tracker.core.structs import replace
from tracker.store.format import LONGEST_HEADER, VERSION, read_header

STEPS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}
"""For each older version, what turns one of its entries into one of the next version's."""


def _converted(line: bytes, version: int) -> bytes:
    try:
        entry = msgspec.json.decode(line, type=dict[str, Any])
        for each in range(version, VERSION):
            entry = STEPS[each](entry)
    except (ValueError, KeyError, TypeError, RecursionError):
        return line  # Damaged, which the reader will report by its line.
    return msgspec.json.encode(entry) + b"\n"


def open_current(path: Path) -> BinaryIO:
    """For reading, in the present format."""
    file = path.open("rb")
    header = read_header(file.readline(LONGEST_HEADER))
    if not header or header.version not in STEPS:
        file.seek(0)
        return file
    with file:
        first = msgspec.json.encode(replace(header, version=VERSION)) + b"\n"
        return io.BytesIO(first + b"".join(_converted(line, header.version) for line in file))


def upgrade(path: Path) -> None:
    """The original is kept beside it, and the save is replaced whole or not at all."""
    with open_current(path) as current:
        if not isinstance(current, io.BytesIO):
            return
        copies = {f"before-format-{VERSION}": path.read_bytes(), "new": current.getvalue()}
    for ending, content in copies.items():
        with path.with_name(f"{path.name}.{ending}").open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    path.with_name(f"{path.name}.new").replace(path)
