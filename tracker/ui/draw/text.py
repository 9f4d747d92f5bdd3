"""Fitting lines of spans into terminal cells, where some characters take two."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size, split_text

from tracker.core.words import GLUE, Line, Span, plain

WORDS = re.compile(r"[^ ]+| +")
FACES = re.compile(r"\[[^]]*]")


_cells = lru_cache(maxsize=4096)(cell_len)


def width(line: Iterable[Span]) -> int:
    """Returns how many terminal cells a line takes."""
    total = 0
    for text, _ in line:
        total += _cells(text)
    return total


def crop(line: Line, start: int, length: int) -> Line:
    """Returns at most `length` cells of a line, from `start`. Half of a wide character becomes a space."""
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
    """Cuts a line that is wider than `most` cells, and ends it with an ellipsis."""
    if width(line) <= most:
        return line
    return [*crop(line, 0, most - 1), ("…", "muted")] if most > 0 else []


def fit(line: Line, length: int, fill: str = " ", role: str = "") -> Line:
    """Pads or shortens a line to exactly `length` cells."""
    if (room := length - width(line)) < 0:
        line = shorten(line, length)
        room = length - width(line)
    return [*line, (fill * room, role)]


def spread(left: Line, right: Line, length: int, fill: str = " ", role: str = "") -> Line:
    """Puts one line at each end of `length` cells. The left one is shortened if they do not both fit."""
    right = shorten(right, length)
    return [*fit(left, length - width(right), fill, role), *right]


def tinted(line: Line, role: str) -> Line:
    """Adds a role to every span of a line."""
    return [(text, f"{own} {role}") for text, own in line]


def joined(parts: Iterable[Line], between: str) -> Line:
    """Joins the parts that are not empty, with a muted separator."""
    line: Line = []
    for part in filter(None, parts):
        line += [(between, "muted"), *part] if line else part
    return line


def _runs(line: Line) -> list[Line]:
    """Splits a line where it may wrap. A run is a word (which may span roles), some spaces, or one die face."""
    runs: list[Line] = []
    is_in_word = False
    for text, role in line:
        is_faces = role.startswith("faces")
        for word in (FACES if is_faces else WORDS).findall(text):
            if is_in_word and not word.isspace() and not is_faces:
                runs[-1].append((word, role))
            else:
                runs.append([(word, role)])
            is_in_word = not word.isspace()
    return runs


def _chopped(run: Line, length: int) -> list[Line]:
    """Breaks a run that is too wide for a row: at its no-break spaces first, and then wherever it must."""
    words = ((word, role) for text, role in run for word in re.split(f"(?<={GLUE})", text))
    return [[(piece, role)] for word, role in words for piece in chop_cells(word, length)]


def wrap(line: Line, length: int, indent: int = 0) -> list[Line]:
    """Breaks a line into rows of at most `length` cells. Rows after the first are indented."""
    if width(line) <= length:
        return [line]
    length = max(length, indent + 2)
    rows: list[Line] = [[]]
    room, spaces = length, Line()
    for run in _runs(line):
        first_text, _ = run[0]
        if first_text.isspace():
            spaces += run
            continue
        pieces = _chopped(run, length - indent) if width(run) > length - indent else [run]
        for piece in pieces:
            if width(spaces + piece) > room and rows[-1]:
                rows.append([(" " * indent, "")])
                room, spaces = length - indent, []
            rows[-1] += spaces + piece
            room -= width(spaces + piece)
            spaces = []
    return rows


def _trimmed(line: Line) -> Line:
    """Removes the spaces from the start of a line."""
    text = plain(line)
    return crop(line, len(text) - len(text.lstrip(" ")), width(line))


def wrap_between(parts: Iterable[Line], length: int, indent: int = 0) -> list[Line]:
    """Like `wrap`, but breaks inside a part only if it is wider than a row. A part may take the indent's room."""
    rows: list[Line] = [[]]
    for part in filter(None, parts):
        if width(rows[-1]) + width(part) <= length:
            rows[-1] = rows[-1] + part
        elif rows[-1] and (spare := length - width(_trimmed(part))) >= 0:
            rows.append([(" " * min(indent, spare), ""), *_trimmed(part)])
        else:
            rows[-1:] = wrap(rows[-1] + part, length, indent)
    return rows


def paragraphs(lines: Iterable[Line], length: int, indent: int = 2) -> list[Line]:
    """Wraps each line, and returns all the rows in order."""
    return [row for line in lines for row in wrap(line, length, indent)]
