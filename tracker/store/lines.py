"""Reaching any line of a long file without reading the rest."""

from collections.abc import Callable, Iterator
from typing import BinaryIO

BLOCK = 1 << 16


def backwards(file: BinaryIO, start: int, end: int) -> Iterator[tuple[int, bytes]]:
    """The lines between two offsets, last first, each with its own offset. Blank ones are passed over."""
    rest, size = b"", BLOCK
    while end > start:
        begin = max(start, end - size)
        file.seek(begin)
        block = file.read(end - begin) + rest
        lines, offset = block.split(b"\n"), begin + len(block) + 1
        rest = lines.pop(0) if begin > start else b""
        for line in reversed(lines):
            offset -= len(line) + 1
            if line.strip():
                yield offset, line
        # A line of many blocks would otherwise be copied once for each.
        end, size = begin, max(BLOCK, len(rest))


def line_at(file: BinaryIO, offset: int) -> bytes:
    """Up to and with the next newline. `readline` would take a byte at a time from an unbuffered file."""
    file.seek(offset)
    blocks = [file.read(2048)]
    while blocks[-1] and b"\n" not in blocks[-1]:
        blocks.append(file.read(BLOCK))
    line, newline, _ = b"".join(blocks).partition(b"\n")
    return line + newline


def first_where(file: BinaryIO, start: int, end: int, holds: Callable[[int, bytes], bool]) -> int:
    """The offset of the first line for which `holds` is true, given that it is then true of all the rest."""
    found, high = end, end
    while start < high:
        middle = (start + high) // 2
        offset = middle - 1 + len(line_at(file, middle - 1))
        while (line := line_at(file, offset)) and not line.strip():
            offset += len(line)
        if offset >= found or holds(offset, line):
            found, high = min(offset, found), middle
        else:
            start = offset + len(line)
    return found


def line_number(file: BinaryIO, offset: int) -> int:
    file.seek(0)
    return 1 + sum(file.read(min(BLOCK, offset - at)).count(b"\n") for at in range(0, offset, BLOCK))
