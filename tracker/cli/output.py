"""Printing, so that a full disk or a closed pipe is noticed and never ends in a traceback."""

import io
import os
import sys
from contextlib import suppress
from typing import TextIO

from tracker.core.words import printable
from tracker.store.errors import FileError


def prepare() -> None:
    """Makes both streams UTF-8, and gives standard output a buffer if PYTHONUNBUFFERED took it away."""
    # Without a buffer, Python silently drops the rest of a write that only partly succeeds.
    original = sys.__stdout__
    if original and original is sys.stdout and isinstance(original.buffer, io.RawIOBase):
        sys.stdout = open(original.fileno(), "w", buffering=1, encoding="utf-8", closefd=False)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def say(text: str, end: str = "\n") -> None:
    """Writes to standard output at once. Raises FileError if not all of it could be written."""
    if sys.stdout is None and text:
        raise FileError("Standard output is closed")
    try:
        print(text, end=end, flush=True)
    except OSError as error:
        _discard(sys.stdout)
        raise FileError.of("Standard output", error) from None


def flush() -> None:
    """Writes out whatever was printed by other means, such as the help. Raises FileError if it cannot."""
    say("", end="")


def warn(text: str) -> None:
    """Writes a line to standard error. If that fails, there is nowhere left to say so."""
    try:
        print(printable(text), file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Sends the stream to the null device. Otherwise Python would try its buffer again at exit, and complain."""
    with suppress(OSError), open(os.devnull, "wb") as null:  # noqa: PTH123
        os.dup2(null.fileno(), stream.fileno())
