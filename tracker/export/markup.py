"""Escaped text and inline SVG for the HTML export. A point is a complex number: x + yj, with y downward."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from tracker.core.words import printable

SMALLEST_SCALE = 0.68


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


def escaped(words: object) -> str:
    """Makes anything safe to put in HTML as text."""
    return escape(printable(str(words)))


def svg(title: str, box: ViewBox, parts: Iterable[str]) -> str:
    """Wraps shapes as one picture. It shrinks to fit a phone down to SMALLEST_SCALE, and past that it scrolls."""
    size = f"width:100%;min-width:{box.width * SMALLEST_SCALE:.0f}px;max-width:{box.width:.0f}px"
    view = " ".join(f"{number:.0f}" for number in box)
    opening = f'<svg role="img" aria-label="{title}" viewBox="{view}" style="{size}">'
    return f'<div class="wide">{opening}{"".join(parts)}</svg></div>'


def text(at: complex, words: object, classes: str) -> str:
    return f'<text x="{at.real:.0f}" y="{at.imag:.0f}" class="{classes}">{escaped(words)}</text>'


def circle(centre: complex, radius: float, classes: str) -> str:
    return f'<circle cx="{centre.real:.0f}" cy="{centre.imag:.0f}" r="{radius}" class="{classes}"/>'


def polygon(points: Iterable[complex], classes: str) -> str:
    return f'<polygon points="{_listed(points)}" class="{classes}"/>'


def polyline(points: Iterable[complex], classes: str) -> str:
    return f'<polyline points="{_listed(points)}" class="{classes}"/>'


def _listed(points: Iterable[complex]) -> str:
    return " ".join(f"{at.real:.0f},{at.imag:.0f}" for at in points)
