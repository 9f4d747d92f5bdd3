"""Escaped text and inline SVG for the HTML export. A point is a complex number: x + yj, with y downward."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from tracker.core.words import Line, printable


class ViewBox(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, points: list[complex], margin: int) -> "ViewBox":
        xs, ys = [at.real for at in points], [at.imag for at in points]
        left, top = min(xs) - margin, min(ys) - margin
        return cls(left, top, max(xs) + margin - left, max(ys) + margin - top)

    def __str__(self) -> str:
        return " ".join(f"{number:.0f}" for number in self)

    def grown_to(self, size: complex, bounds: "ViewBox") -> "ViewBox":
        """Makes it at least that wide and high about its middle, as far as `bounds` allow."""
        width = min(max(self.width, size.real), bounds.width)
        height = min(max(self.height, size.imag), bounds.height)
        left = min(max(self.left + (self.width - width) / 2, bounds.left), bounds.left + bounds.width - width)
        top = min(max(self.top + (self.height - height) / 2, bounds.top), bounds.top + bounds.height - height)
        return ViewBox(left, top, width, height)


def escaped(words: object) -> str:
    """Makes anything safe to put in HTML as text."""
    return escape(printable(str(words)))


def spans(line: Line) -> str:
    """Each role of the theme becomes a CSS class."""
    return "".join(
        f'<span class="{escaped(role)}">{escaped(words)}</span>' if role else escaped(words) for words, role in line
    )


def clipped(words: str, columns: int) -> str:
    """Shortens words to fit a box, since SVG does not wrap them."""
    return words if cell_len(words) <= columns else set_cell_size(words, columns - 1) + "…"


def rectangle(corner: complex, size: complex, classes: str, rounding: int = 0) -> str:
    place = f'x="{corner.real:.0f}" y="{corner.imag:.0f}" width="{size.real:.0f}" height="{size.imag:.0f}"'
    return f'<rect {place} rx="{rounding}" class="{classes}"/>'


def curve(start: complex, pulls: tuple[complex, complex], end: complex, classes: str) -> str:
    return f'<path d="M{_listed([start])}C{_listed([*pulls, end])}" class="{classes}"/>'


def text(at: complex, words: object, classes: str) -> str:
    return f'<text x="{at.real:.0f}" y="{at.imag:.0f}" class="{classes}">{escaped(words)}</text>'


def circle(centre: complex, radius: float, classes: str) -> str:
    return f'<circle cx="{centre.real:.0f}" cy="{centre.imag:.0f}" r="{radius}" class="{classes}"/>'


def polyline(points: Iterable[complex], classes: str) -> str:
    return f'<polyline points="{_listed(points)}" class="{classes}"/>'


def _listed(points: Iterable[complex]) -> str:
    return " ".join(f"{at.real:.0f},{at.imag:.0f}" for at in points)
