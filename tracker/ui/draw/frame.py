"""The border round a pane. Drawing it with the content lets a new title repaint just one row."""

from msgspec import Struct, field

from tracker.core.caching import remembering_equal
from tracker.core.words import Line
from tracker.ui.draw.text import fit, shorten, spread


class Page(Struct, frozen=True):
    """What a pane shows inside and on its border."""

    title: Line
    rows: list[Line]
    """The rows that are in view."""
    footer: Line = field(default_factory=list)
    above: int = 0
    """How many rows are scrolled off the top."""
    below: int = 0
    """How many rows are scrolled off the bottom."""
    selected: int | None = None
    """The index of the row to shade from edge to edge."""


def _label(line: Line, most: int) -> Line:
    """Pads a title or a footer with a space on each side. Returns nothing if there is no room for it."""
    if not line or most <= 3:
        return []
    return [(" ", ""), *shorten(line, most - 2), (" ", "")]


def _inner_row(page: Page, y: int, columns: int) -> Line:
    """Returns what goes between the left and right borders on one row."""
    text = fit(page.rows[y] if y < len(page.rows) else [], columns - 2)
    if y != page.selected:
        return [(" ", "turn"), *text, (" ", "")]
    return [(words, f"selected {role}") for words, role in (("▸", "turn"), *text, (" ", ""))]


@remembering_equal
def framed(page: Page, columns: int, rows: int, *, focused: bool) -> list[Line]:
    """Draws a page in a border of the given outer size. The right border is also the scroll bar."""
    inner, height = columns - 2, rows - 2
    role = "focus" if focused else "frame"
    top_left, flat, top_right, upright, bottom_left, bottom_right = "┏━┓┃┗┛" if focused else "╭─╮│╰╯"
    side = (upright, role)
    thumb = ("█", role) if focused else ("┃", "link")
    thumb_rows = _thumb_rows(page, height)
    title = fit(_label(page.title, inner), inner, flat, role)
    footer = spread([], _label(page.footer, inner), inner, flat, role)
    return [
        [(top_left, role), *title, (top_right, role)],
        *([side, *_inner_row(page, y, inner), thumb if y in thumb_rows else side] for y in range(height)),
        [(bottom_left, role), *footer, (bottom_right, role)],
    ]


def _thumb_rows(page: Page, height: int) -> range:
    """Returns the rows that the scroll bar's thumb covers. It touches an end only if there is no more that way."""
    hidden = page.above + page.below
    if not hidden or height < 3:
        return range(0)
    size = min(max(1, height * height // (hidden + height)), height - 2)
    top = round((height - size) * page.above / hidden)
    if page.above:
        top = max(top, 1)
    if page.below:
        top = min(top, height - size - 1)
    return range(top, top + size)
