"""The chart of each side's strength, as inline SVG."""

from itertools import pairwise
from math import ceil

from tracker.export.html.markup import ViewBox, circle, polyline, text
from tracker.review.statistics import Strength

WIDTH, HEIGHT = 300, 170
MOST_LEVELS, MOST_LABELS = 6, 9


def chart(strength: list[Strength]) -> str:
    """Draws a line for the party and a line for the foes, with the rounds along the bottom."""
    top = ceil(max(max(each.party, each.foes) for each in strength)) or 1

    def place(index: float, value: float) -> complex:
        return complex(index * WIDTH / max(len(strength) - 1, 1), HEIGHT * (1 - value / top))

    parts = []
    for value in range(0, top + 1, top // MOST_LEVELS + 1):
        level = place(0, value)
        parts += [polyline((level, level + WIDTH), "rule"), text(level - 18 + 4j, value, "muted mid")]
    for index in range(0, len(strength), len(strength) // MOST_LABELS + 1):
        parts.append(text(place(index, 0) + 20j, strength[index].label, "muted mid"))
    for index, (before, after) in enumerate(pairwise(strength)):
        if after.part != before.part:
            foot = place(index + 0.5, 0)
            name = text(foot + 36j, f"Part {after.part}", "muted mid")
            parts += [polyline((foot - HEIGHT * 1j, foot + 22j), "rule"), name]
    for side, values in (("pc", [each.party for each in strength]), ("foe", [each.foes for each in strength])):
        points = [place(index, value) for index, value in enumerate(values)]
        parts += [polyline(points, f"line {side}"), circle(points[-1], 4, side)]
    parts += [text(-16j, "━ Party", "pc"), text(70 - 16j, "╍ Foes", "foe")]
    first, last = strength[0], strength[-1]
    label = (
        f"The party's strength went from {first.party:g} to {last.party:g}, "
        f"and the foes' from {first.foes:g} to {last.foes:g}"
    )
    box = ViewBox(-32, -32, WIDTH + 52, HEIGHT + (76 if last.part > 1 else 60))
    return f'<svg class="chart" role="img" aria-label="{label}" viewBox="{box}">{"".join(parts)}</svg>'
