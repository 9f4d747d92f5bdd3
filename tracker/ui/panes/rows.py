"""Turns a line of spans into a row of the terminal: a strip for Textual, or the codes to send without it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.color import ColorSystem
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.strip import Strip

from tracker.core.words import Line, Span, printable
from tracker.ui.ascii import ASCII
from tracker.ui.draw.text import crop, width
from tracker.ui.panes.strip import LeanStrip, Pen, encoded, pen_for
from tracker.ui.theme import Theme, style_of


def _as_shown(line: Line, columns: int, theme: Theme) -> Line:
    """Pads or cuts a line to the width of its widget, and replaces the characters that must not be sent."""
    room = columns - width(line)
    line = [*line, (" " * room, "")] if room >= 0 else crop(line, 0, columns)
    if not "".join([text for text, _ in line]).isprintable():
        line = [(printable(text), role) for text, role in line]
    return [(text.translate(ASCII), role) for text, role in line] if theme.ascii else line


@lru_cache(maxsize=1024)
def strip_of(theme: Theme, line: tuple[Span, ...], columns: int) -> Strip:
    """It is cached because Textual asks for every row whenever it paints any."""
    runs = groupby(_as_shown([*line], columns, theme), itemgetter(1))
    segments = (Segment("".join([text for text, _ in run]), style_of(theme, role)) for role, run in runs)
    return LeanStrip([segment for segment in segments if segment.text], columns)


class Pens(dict[str, Pen]):
    """The pen for each role, worked out when it is first asked for."""

    def __init__(self, theme: Theme, filters: Sequence[LineFilter], system: ColorSystem) -> None:
        self._theme, self._filters, self._system = theme, filters, system

    def __missing__(self, role: str) -> Pen:
        segments = [Segment(" ", style_of(self._theme, role))]
        for each in self._filters:
            segments = each.apply(segments, Color.parse(self._theme.colours.background))
        self[role] = pen_for(segments[0].style, self._system)
        return self[role]

    def encode(self, line: Line, columns: int) -> str:
        """Returns codes that look the same as the line's strip."""
        return encoded([(text, self[role]) for text, role in _as_shown(line, columns, self._theme) if text])
