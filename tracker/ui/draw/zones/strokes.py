"""The characters that draw a link between zones."""

from collections.abc import Mapping

from tracker.core.map import Link
from tracker.core.zones.exits import is_stand_in
from tracker.ui.draw.zones import boxes
from tracker.ui.draw.zones.lattice import Point, heading_of

UPRIGHT_GAP = "╎"
CORNERS = {(1, 1): "╭", (-1, 1): "╮", (1, -1): "╰", (-1, -1): "╯"}
"""The key is the directions of the corner's two arms, across and down."""
DOORS = {(1, 0): "├", (-1, 0): "┤", (0, 1): "┬", (0, -1): "┴"}
ARROWS = {(1, 0): "◀", (-1, 0): "▶", (0, 1): "▲", (0, -1): "▼"}
"""In DOORS and ARROWS, the key is the direction in which the link leaves the box."""


def link_strokes(link: Link, cells: list[Point], links_at: Mapping[Point, int]) -> dict[Point, str]:
    """Draws one link along its cells. `links_at` says how many links cover each cell."""
    flat, upright = (boxes.GAP, UPRIGHT_GAP) if link.gap else ("─", "│")
    strokes: dict[Point, str] = {}
    uncrossed = []
    for before, cell, after in zip(cells, cells[1:], cells[2:], strict=False):
        is_upright = before[0] == after[0]
        if not is_upright and before[1] != after[1]:
            arms = (before[0] + after[0] - 2 * cell[0], before[1] + after[1] - 2 * cell[1])
            strokes[cell] = CORNERS[arms]
        elif links_at[cell] == 1:
            strokes[cell] = upright if is_upright else flat
            uncrossed.append(cell)
        elif is_upright:
            # Where two cross, the upright one passes over, so that neither looks joined to the other.
            strokes[cell] = upright
    if uncrossed and (link.shut or link.blind):
        strokes[uncrossed[len(uncrossed) // 2]] = boxes.SHUT if link.shut else boxes.BLIND
    far_ends = ARROWS if link.one_way else DOORS
    strokes[cells[0]] = boxes.SECRET if link.secret else DOORS[heading_of(cells[0], cells[1])]
    strokes[cells[-1]] = far_ends[heading_of(cells[-1], cells[-2])]
    # A stub has no border for the link to join.
    if is_stand_in(link.start):
        strokes[cells[0]] = upright if cells[0][0] == cells[1][0] else flat
    if is_stand_in(link.end) and not link.one_way:
        strokes[cells[-1]] = upright if cells[-1][0] == cells[-2][0] else flat
    return strokes
