"""Reading scripts of commands, in whatever encoding and line endings an editor gave them."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from tracker.core import limits
from tracker.store.errors import FileError

LONGEST_READ = 4 * limits.LINE + 8
"""A line is cut at this many bytes. That holds any line within the limit, and leaves a longer one still too long."""


def _text(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="surrogateescape")


def stream_lines(stream: BinaryIO) -> Iterator[tuple[int, str]]:
    """Yields each command with its line number, as soon as it arrives. Comments and blank lines are skipped."""
    number = 0
    while line := stream.readline(LONGEST_READ):
        number, rest = number + 1, line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_READ)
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
