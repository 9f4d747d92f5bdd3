"""The border round a pane. Drawing it with the content lets a new title repaint just one row."""

from dataclasses import dataclass, field

from tracker.core.words import Line
from tracker.ui.draw.text import fit, shorten, spread


@dataclass(frozen=True)
class Page:
    title: Line
    rows: list[Line]
    """Those in view."""
    footer: Line = field(default_factory=list)
    above: int = 0
    below: int = 0
    selected: int | None = None
    """A row to shade from edge to edge."""


def _label(line: Line, most: int) -> Line:
    return [(" ", ""), *shorten(line, most - 2), (" ", "")] if line and most > 3 else []


def framed(page: Page, columns: int, rows: int, *, focused: bool) -> list[Line]:
    role, inner, height = "focus" if focused else "frame", columns - 2, rows - 2
    left, flat, right, upright, low_left, low_right = "┏━┓┃┗┛" if focused else "╭─╮│╰╯"
    thumb, grip = _thumb(page, height), ("█", role) if focused else ("┃", "link")
    lines = [[(left, role), *fit(_label(page.title, inner), inner, flat, role), (right, role)]]
    for y in range(height):
        row = [
            ("▸" if y == page.selected else " ", "turn"),
            *fit(page.rows[y] if y < len(page.rows) else [], inner - 2),
            (" ", ""),
        ]
        row = [(text, f"selected {own}") for text, own in row] if y == page.selected else row
        lines.append([(upright, role), *row, grip if y in thumb else (upright, role)])
    return [*lines, [(low_left, role), *spread([], _label(page.footer, inner), inner, flat, role), (low_right, role)]]


def _thumb(page: Page, height: int) -> range:
    """It touches an end only when there is no more that way."""
    if not (page.above or page.below) or height < 3:
        return range(0)
    size = min(max(1, height * height // (page.above + height + page.below)), height - 2)
    top = round((height - size) * page.above / (page.above + page.below))
    top = min(max(top, bool(page.above)), height - size - bool(page.below))
    return range(top, top + size)
