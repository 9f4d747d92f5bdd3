"""Chooses the colours for a terminal that has 256.

That palette has no dark tints, so rounding each part of a colour turns a dark grey navy or teal. A theme therefore
names its own choices, and any other colour that is nearly grey becomes a grey.
"""

from functools import lru_cache

from rich.color import Color
from rich.color_triplet import ColorTriplet
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as TextualColor
from textual.filter import LineFilter

from tracker.ui.theme import Theme

HUES, GREYS = range(16, 232), (16, *range(232, 256), 231)
"""The first sixteen colours are left out, since each terminal has its own."""
NEARLY_GREY = 40
"""A colour whose red, green and blue are this close together becomes a grey."""


@lru_cache(1024)
def number_of(colour: ColorTriplet, theme: Theme) -> int:
    if colour.hex in theme.palette_256:
        return theme.palette_256[colour.hex]

    def distance(number: int) -> int:
        return sum((ours - its) ** 2 for ours, its in zip(colour, Color.from_ansi(number).get_truecolor(), strict=True))

    return min(GREYS if max(colour) - min(colour) <= NEARLY_GREY else HUES, key=distance)


@lru_cache(1024)
def style_in_256(style: Style, theme: Theme) -> Style:
    def chosen(colour: Color | None) -> Color | None:
        return Color.from_ansi(number_of(colour.triplet, theme)) if colour and colour.triplet else None

    return style + Style.from_color(chosen(style.color), chosen(style.bgcolor))


class Colours256(LineFilter):
    """Applies the choice to the GM's own screen. A player's is converted as it is sent."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme

    def apply(self, segments: list[Segment], background: TextualColor) -> list[Segment]:
        return [
            Segment(text, style_in_256(style, self._theme) if style else None, control)
            for text, style, control in segments
        ]
