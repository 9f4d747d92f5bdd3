"""Reaching any line of a long file without reading the rest."""

from collections.abc import Callable, Iterator
from typing import BinaryIO

BLOCK = 1 << 16


def backwards(file: BinaryIO, start: int, end: int) -> Iterator[tuple[int, bytes]]:
    """Yields the lines between two offsets, last first, each with its own offset. Blank lines are skipped."""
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
    """Reads up to and including the next newline. On an unbuffered file, `readline` takes a byte at a time."""
    file.seek(offset)
    blocks = [file.read(2048)]
    while blocks[-1] and b"\n" not in blocks[-1]:
        blocks.append(file.read(BLOCK))
    line, newline, _ = b"".join(blocks).partition(b"\n")
    return line + newline


def first_where(file: BinaryIO, start: int, end: int, test: Callable[[int, bytes], bool]) -> int:
    """Bisects for the offset of the first line that passes `test`. Every later line must pass it too."""
    found, high = end, end
    while start < high:
        middle = (start + high) // 2
        # This is the start of the first line that begins at or after the middle.
        offset = middle - 1 + len(line_at(file, middle - 1))
        while (line := line_at(file, offset)) and not line.strip():
            offset += len(line)
        if offset >= found or test(offset, line):
            found, high = min(offset, found), middle
        else:
            start = offset + len(line)
    return found


def line_number(file: BinaryIO, offset: int) -> int:
    file.seek(0)
    return 1 + sum(file.read(min(BLOCK, offset - at)).count(b"\n") for at in range(0, offset, BLOCK))


def copy(source: BinaryIO, target: BinaryIO, end: int) -> None:
    """Copies everything before the offset `end`."""
    source.seek(0)
    for offset in range(0, end, BLOCK):
        target.write(source.read(min(BLOCK, end - offset)))
