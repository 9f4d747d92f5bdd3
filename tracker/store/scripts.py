"""Scripts of commands, however an editor saved them."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from tracker.core import limits
from tracker.store.format import FileError

LONGEST = 4 * limits.LINE + 8
"""Enough bytes for any line within the limit, and so to show that a longer one is past it."""


def _text(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="surrogateescape")


def stream_lines(stream: BinaryIO) -> Iterator[tuple[int, str]]:
    """Each command with its line number, as soon as the line arrives. Comments and blanks are passed over."""
    number = 0
    while line := stream.readline(LONGEST):
        number, rest = number + 1, line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST)
        text = _text(line.removeprefix(codecs.BOM_UTF8)).rstrip("\r\n")
        if text.strip() and not text.lstrip().startswith("#"):
            yield number, text


def script_lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        with path.open("rb") as file:
            if path.stat().st_size > limits.FILE:
                raise FileError(f"{path} is past the limit of {limits.FILE // 10**6} MB for a file")
            data = file.read(limits.FILE)
    except OSError as error:
        raise FileError.of(path, error) from None
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", errors="replace").encode()
    if b"\0" in data:
        raise FileError(f"{path} is not a save or a script of commands: it is not text")
    return stream_lines(io.BytesIO(data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")))
