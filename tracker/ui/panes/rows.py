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


def _exactly(line: Line, columns: int) -> Line:
    """Pads or cuts a line to the width of its widget."""
    room = columns - width(line)
    if room > 0:
        return [*line, (" " * room, "")]
    return crop(line, 0, columns) if room else line


def _as_shown(text: str, theme: Theme) -> str:
    return printable(text).translate(ASCII) if theme.ascii else printable(text)


@lru_cache(maxsize=1024)
def strip_of(theme: Theme, line: tuple[Span, ...], columns: int) -> Strip:
    """It is cached because Textual asks for every row whenever it paints any."""
    runs = groupby(_exactly([*line], columns), itemgetter(1))
    texts = (("".join([text for text, _ in run]), role) for role, run in runs)
    return LeanStrip([Segment(_as_shown(text, theme), style_of(theme, role)) for text, role in texts], columns)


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
        theme = self._theme
        return encoded([(_as_shown(text, theme), self[role]) for text, role in _exactly(line, columns) if text])
