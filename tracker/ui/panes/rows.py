"""Turns a line of spans into a row of the terminal: a strip for Textual, or the codes to send without it."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, groupby
from operator import itemgetter

from rich.cells import cell_len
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

ONE_CELL_EACH = re.compile("[ -~\xa0-\xac\xae-\u024f\u2010-\u2027\u2190-\u22ff\u2500-\u25fc]*")
"""Latin letters, punctuation, arrows, operators, and the characters for boxes and shapes."""
EMOJI_STYLE = re.compile("(.)[\ufe0f\U0001f3fb-\U0001f3ff]")
"""A character with a skin tone, or with the mark that asks for its picture. Terminals disagree on their width."""

_text, _role = itemgetter(0), itemgetter(1)


def _unstyled(emoji: re.Match[str]) -> str:
    """Gives the plain character, in as many cells as the layout has allowed for the styled one."""
    return emoji[1] + " " * (cell_len(emoji[0]) - cell_len(emoji[1]))


def _as_shown(spans: tuple[Span, ...], columns: int, theme: Theme) -> Line:
    """Replaces the characters that must not be sent, and pads or cuts the line to the width of its widget."""
    line = [*spans]
    whole = "".join(map(_text, line))
    if not whole.isprintable():
        line = [(printable(text), role) for text, role in line]
    if EMOJI_STYLE.search(whole):
        line = [(EMOJI_STYLE.sub(_unstyled, text), role) for text, role in line]
    if theme.ascii:
        line = [(text.translate(ASCII), role) for text, role in line]
    room = columns - width(line)
    return [*line, (" " * room, "")] if room >= 0 else crop(line, 0, columns)


@lru_cache(maxsize=1024)
def strip_of(theme: Theme, line: tuple[Span, ...], columns: int) -> Strip:
    """It is cached because Textual asks for every row whenever it paints any."""
    runs = groupby(_as_shown(line, columns, theme), _role)
    segments = (Segment("".join(map(_text, run)), style_of(theme, role)) for role, run in runs)
    return LeanStrip([segment for segment in segments if segment.text], columns)


class Rendition:
    """How rows are sent to one kind of terminal."""

    def __init__(self, theme: Theme, filters: tuple[LineFilter, ...], system: ColorSystem) -> None:
        self._theme, self._filters, self._system = theme, filters, system
        self._pen = cache(self._pen_for)
        self.update = lru_cache(maxsize=128)(self._update)
        """It is cached because the seats that one server paints have most of their changes in common."""

    def _pen_for(self, role: str) -> Pen:
        segments = [Segment(" ", style_of(self._theme, role))]
        for each in self._filters:
            segments = each.apply(segments, Color.parse(self._theme.colours.background))
        return pen_for(segments[0].style, self._system)

    def _update(self, old: tuple[Span, ...], new: tuple[Span, ...], left: int, y: int, columns: int) -> str:
        """Returns the codes that make a row look like the strip of `new`, on a terminal that shows `old` there."""
        if not (_has_one_character_a_cell(old, columns) and _has_one_character_a_cell(new, columns)):
            shown = _as_shown(new, columns, self._theme)
            return _move_to(left, y) + encoded([(text, self._pen(role)) for text, role in shown if text])
        runs, cursor, already_shown = [], None, set(_placed(old, left))
        for placed in _placed(new, left):
            x, (text, role) = placed
            if text and placed not in already_shown:
                sent = printable(text).translate(ASCII) if self._theme.ascii else printable(text)
                runs.append((sent if x == cursor else _move_to(x, y) + sent, self._pen(role)))
                cursor = x + len(text)
        return encoded(runs)


rendition_of = lru_cache(maxsize=16)(Rendition)


def _has_one_character_a_cell(line: tuple[Span, ...], columns: int) -> bool:
    """Whether a line has one character in each cell, so that a part of it can be sent without the rest."""
    text = "".join(map(_text, line))
    return len(text) == columns and ONE_CELL_EACH.fullmatch(text) is not None


def _placed(line: tuple[Span, ...], left: int) -> Iterator[tuple[int, Span]]:
    """Pairs each span of such a line with the column in which it starts."""
    return zip(accumulate(map(len, map(_text, line)), initial=left), line, strict=False)


def _move_to(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"
