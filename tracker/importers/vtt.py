"""Universal VTT maps: free-hand walls and portals, snapped to the sides of cells."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, floor
from typing import Literal

from msgspec import Struct

from tracker.core.commands.refusal import Invalid
from tracker.core.commands.step import Step
from tracker.core.fight import Edge
from tracker.core.grid.board import edge_key
from tracker.core.grid.cells import Cell
from tracker.core.structs import replace
from tracker.core.words import count, listing
from tracker.importers.maps import DoorCount, Point, lay_grid

MIDDLE = (0.5001, 0.5003)
"""A hair off a cell's centre, so that a wall drawn right through centres falls on one side of them all."""
FARTHEST, MOST_SEGMENTS = 1e6, 200_000
Side = tuple[Cell, Cell]


class Resolution(Struct):
    map_size: Point
    map_origin: Point = Point(0, 0)


class Portal(Struct):
    position: Point
    bounds: tuple[Point, Point]
    closed: bool = True


class Vtt(Struct):
    resolution: Resolution
    line_of_sight: list[list[Point]] = []
    objects_line_of_sight: list[list[Point]] = []
    portals: list[Portal] = []


def _side(axis: int, line: int, border: int) -> Side:
    """In column or row `line`, the two cells on either side of `border`."""
    return (Cell(line, border - 1), Cell(line, border)) if axis == 0 else (Cell(border - 1, line), Cell(border, line))


def _crossed(start: tuple[float, float], end: tuple[float, float], size: tuple[int, int]) -> Iterator[Side]:
    """The neighbours whose centres a segment parts. A closed ring of segments therefore stays closed."""
    for axis, other in ((0, 1), (1, 0)):
        low, high = sorted((start[axis], end[axis]))
        for line in range(max(ceil(low - MIDDLE[axis]), 0), min(ceil(high - MIDDLE[axis]), size[axis])):
            share = (line + MIDDLE[axis] - start[axis]) / (end[axis] - start[axis])
            border = ceil(start[other] + share * (end[other] - start[other]) - MIDDLE[other])
            if 0 < border < size[other]:
                yield _side(axis, line, border)


def _nearest(at: tuple[float, float], axis: int, size: tuple[int, int]) -> list[Side]:
    line, border = min(floor(at[axis]), size[axis] - 1), ceil(at[1 - axis] - MIDDLE[1 - axis])
    return [_side(axis, line, border)] if 0 < border < size[1 - axis] else []


def bring_in(step: Step, vtt: Vtt) -> list[str]:
    origin = vtt.resolution.map_origin
    size = ceil(vtt.resolution.map_size.x), ceil(vtt.resolution.map_size.y)
    lay_grid(step, *size)

    def local(point: Point) -> tuple[float, float]:
        if max(abs(point.x - origin.x), abs(point.y - origin.y)) > FARTHEST:
            raise Invalid(f"it has a point at {point.x:g}, {point.y:g}, which is on no map")
        return point.x - origin.x, point.y - origin.y

    lines = vtt.line_of_sight + vtt.objects_line_of_sight
    if sum(map(len, lines)) + len(vtt.portals) > MOST_SEGMENTS:
        raise Invalid(f"it is past the limit of {MOST_SEGMENTS:,} pieces of wall")
    walls = (side for line in lines for pair in pairwise(map(local, line)) for side in _crossed(*pair, size))
    edges = {edge_key(*side): Edge(*side, "wall") for side in walls}
    notes = [] if edges else ["it has no walls: paint them with the cursor"]
    portals = [
        each
        for each in vtt.portals
        if all(0 <= at <= most for at, most in zip(local(each.position), size, strict=True))
    ]
    unclosed = []
    for portal in portals:
        start, end = map(local, portal.bounds)
        axis = int(abs(end[1] - start[1]) > abs(end[0] - start[0]))
        kind: Literal["shut", "open"] = "shut" if portal.closed else "open"
        sides = [*_crossed(start, end, size)] or _nearest(local(portal.position), axis, size)
        edges |= {edge_key(*side): Edge(*side, kind) for side in sides}
        unclosed += [f"{one.name} {other.name}" for one, other in sides if not portal.closed]
    if unclosed:
        notes.append(f"not closed, so taken for open doors (shut any that is a window): {listing(unclosed)}")
    step.hooks.before_mode_changes(step)
    step.update(edges=edges, setup=replace(step.fight.setup, mode="grid"))
    step.report(DoorCount(len(portals)))
    return [f"a {size[0]}x{size[1]} grid with {count(len(portals), 'door')}", *notes]
