"""Tables and fences in Markdown, as they are pasted from notes and chats."""

import io
import re
from collections.abc import Sequence
from itertools import islice

from tracker.importers.rosters.sheet import MOST_COLUMNS, row_of_text

RULED_LINE = re.compile(r"(?:^|\r)(?=[^\r\n]*\|)(?=[^\r\n]*-)[ \t|:-]+(?:$|\r)", re.MULTILINE)
BAR = re.compile(r"(?<!\\)\|")
EMPHASIS = re.compile(r"(\*{1,3}|_{1,2}|`)(.{1,200}?)\1")
STRUCK = re.compile(r"~~([^~]{1,200})~~")
LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]]{1,200})\]\]|\[([^\[\]]{1,200})\]\([^()]{0,500}\)")


def has_table(text: str) -> bool:
    """Whether there is a line such as `|---|---|`."""
    return bool(RULED_LINE.search(text))


def split(text: str, most_rows: int) -> tuple[list[list[str]], frozenset[int]]:
    """Returns the cells of each line, and the indexes of the lines that are no part of a table."""
    lines = islice(io.StringIO(text, newline=None), most_rows)
    rows = [row_of_text([_plain(cell) for cell in BAR.split(line, MOST_COLUMNS)]) for line in lines]
    return rows, frozenset(index for index, row in enumerate(rows) if len(row) == 1)


def outside_fences(rows: Sequence[Sequence[str]]) -> frozenset[int]:
    """Returns the indexes of the fences, and of the rows that are outside them."""
    fences = [index for index, row in enumerate(rows) if row and row[0].startswith(("```", "~~~"))]
    if len(fences) < 2:
        return frozenset(fences)
    inside = {index for start, end in zip(fences[::2], fences[1::2], strict=False) for index in range(start + 1, end)}
    return frozenset(range(len(rows))) - inside


def _plain(cell: str) -> str:
    text = LINK.sub(lambda link: link[1] or link[2], cell.strip().replace("\\|", "|"))
    # What is struck out gives way to its correction, as in "~~7~~ 3". With no correction, it is all there is to read.
    corrected = STRUCK.sub("", text).strip()
    is_corrected = re.search(r"[^\W_]", corrected) and not corrected.startswith("(")
    text = corrected if is_corrected else STRUCK.sub(r"\1", text)
    emphasised = EMPHASIS.fullmatch(text)
    return emphasised[2] if emphasised else text
