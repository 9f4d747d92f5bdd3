"""Fitting lines of spans into terminal cells, where some characters take two."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size, split_text

from tracker.core.words import GLUE, Line, Span

WORDS = re.compile(r"[^ ]+| +")
FACES = re.compile(r"\[[^]]*]")


_cells = lru_cache(maxsize=4096)(cell_len)


def width(line: Iterable[Span]) -> int:
    total = 0
    for text, _ in line:
        total += _cells(text)
    return total


def crop(line: Line, start: int, length: int) -> Line:
    """At most `length` cells from `start`. Half of a wide character becomes a space."""
    kept, at, end = [], 0, start + length
    for text, role in line:
        size = _cells(text)
        if at + size > start and at < end:
            if at + size > end:
                text = set_cell_size(text, end - at)
            kept.append((split_text(text, start - at)[1] if at < start else text, role))
        at += size
    return kept


def shorten(line: Line, most: int) -> Line:
    if width(line) <= most:
        return line
    return [*crop(line, 0, most - 1), ("…", "muted")] if most > 0 else []


def fit(line: Line, length: int, fill: str = " ", role: str = "") -> Line:
    if (room := length - width(line)) < 0:
        line = shorten(line, length)
        room = length - width(line)
    return [*line, (fill * room, role)]


def spread(left: Line, right: Line, length: int, fill: str = " ", role: str = "") -> Line:
    """One at each end. The left gives way if they do not both fit."""
    right = shorten(right, length)
    return [*fit(left, length - width(right), fill, role), *right]


def tinted(line: Line, role: str) -> Line:
    return [(text, f"{own} {role}") for text, own in line]


def joined(parts: Iterable[Line], between: str) -> Line:
    line: Line = []
    for part in filter(None, parts):
        line += [(between, "muted"), *part] if line else part
    return line


def _unbroken(line: Line) -> list[Line]:
    """The runs that wrap as a whole: words, even across roles, gaps, and single die faces."""
    runs: list[Line] = []
    glued = False
    for text, role in line:
        for word in (FACES if role.startswith("faces") else WORDS).findall(text):
            if glued and not word.isspace() and not role.startswith("faces"):
                runs[-1].append((word, role))
            else:
                runs.append([(word, role)])
            glued = not word.isspace()
    return runs


def wrap(line: Line, length: int, indent: int = 0) -> list[Line]:
    """Lines after the first are indented."""
    if width(line) <= length:
        return [line]
    length = max(length, indent + 2)
    lines: list[Line] = [[]]
    room, gap = length, Line()
    for run in _unbroken(line):
        if run[0][0].isspace():
            gap += run
            continue
        pieces = [run]
        if width(run) > length - indent:
            words = ((word, role) for text, role in run for word in re.split(f"(?<={GLUE})", text))
            pieces = [[(piece, role)] for word, role in words for piece in chop_cells(word, length - indent)]
        for piece in pieces:
            if width(gap + piece) > room and lines[-1]:
                lines.append([(" " * indent, "")])
                room, gap = length - indent, []
            lines[-1] += gap + piece
            room, gap = room - width(gap + piece), []
    return lines


def paragraphs(lines: Iterable[Line], length: int, indent: int = 2) -> list[Line]:
    return [row for line in lines for row in wrap(line, length, indent)]
