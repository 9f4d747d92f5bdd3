"""A Universal VTT map. Its free-hand walls and portals are snapped to the sides of cells.

Positions and sizes are pairs that an axis indexes: 0 is x, and 1 is y.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, floor
from typing import Literal

from msgspec import Struct

from tracker.core.commands.refusal import Invalid
from tracker.core.commands.results import Result
from tracker.core.grid.board import edge_key
from tracker.core.grid.cells import Cell
from tracker.core.map import Edge
from tracker.core.structs import replace
from tracker.core.words import count, listing
from tracker.importers.job import Job, Summary
from tracker.importers.maps import DoorCount, Point, add_grid

CENTRE = (0.5001, 0.5003)
"""Slightly off a cell's true centre, so that a wall drawn through centres falls on the same side of them all."""
FARTHEST_POINT = 1e6
MOST_SEGMENTS = 200_000
DUNGEONDRAFT = ".dd2vtt"
"""In this program's files, a portal that is not `closed` is a window. In other programs' it is an open door."""

Position = tuple[float, float]
Size = tuple[int, int]
Side = tuple[Cell, Cell]
"""The side that two neighbouring cells share."""


class WindowCount(Result, frozen=True):
    windows: int
    """How many of the portals that `doors` counts are windows."""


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


def read(job: Job) -> Summary:
    step, vtt = job.step, job.source.json(Vtt)
    origin = vtt.resolution.map_origin
    size = ceil(vtt.resolution.map_size.x), ceil(vtt.resolution.map_size.y)
    add_grid(step, *size)
    walls = vtt.line_of_sight + vtt.objects_line_of_sight
    if sum(map(len, walls)) + len(vtt.portals) > MOST_SEGMENTS:
        raise Invalid(f"it is past the limit of {MOST_SEGMENTS:,} pieces of wall")

    edges = {edge_key(*side): Edge(*side, "wall") for wall in walls for side in _wall_sides(wall, origin, size)}
    notes = [] if edges else ["it has no walls: paint them with the cursor"]
    portals = [portal for portal in vtt.portals if _is_on_map(_position(portal.position, origin), size)]
    is_dungeondraft = job.source.path.suffix.lower() == DUNGEONDRAFT
    unclosed_kind: Literal["window", "open"] = "window" if is_dungeondraft else "open"
    unclosed = []
    for portal in portals:
        for one, other in _portal_sides(portal, origin, size):
            edges[edge_key(one, other)] = Edge(one, other, "shut" if portal.closed else unclosed_kind)
            if not portal.closed:
                unclosed.append(f"{one.name} {other.name}")
    if unclosed and is_dungeondraft:
        notes.append(f"taken for windows, as they let light through (for a door: door CELL CELL): {listing(unclosed)}")
    elif unclosed:
        notes.append(f"not closed, so taken for open doors (for a window: wall CELL CELL window): {listing(unclosed)}")

    step.hooks.before_mode_changes(step)
    step.update(edges=edges, setup=replace(step.fight.setup, mode="grid"))
    step.report(DoorCount(len(portals)))
    windows = sum(not portal.closed for portal in portals) if is_dungeondraft else 0
    headline = f"a {size[0]}x{size[1]} grid with {count(len(portals) - windows, 'door')}"
    if windows:
        step.report(WindowCount(windows))
        headline += f" and {count(windows, 'window')}"
    return Summary(headline, tuple(notes))


def _position(point: Point, origin: Point) -> Position:
    """Returns the point in cells from the map's top left corner."""
    x, y = point.x - origin.x, point.y - origin.y
    if max(abs(x), abs(y)) > FARTHEST_POINT:
        raise Invalid(f"it has a point at {point.x:g}, {point.y:g}, which is on no map")
    return x, y


def _is_on_map(position: Position, size: Size) -> bool:
    return 0 <= position[0] <= size[0] and 0 <= position[1] <= size[1]


def _wall_sides(wall: list[Point], origin: Point, size: Size) -> Iterator[Side]:
    for start, end in pairwise(_position(point, origin) for point in wall):
        yield from _sides_along(start, end, size)


def _portal_sides(portal: Portal, origin: Point, size: Size) -> list[Side]:
    """A portal that is too short to separate any two centres takes the nearest side that runs its way."""
    start, end = (_position(point, origin) for point in portal.bounds)
    if sides := list(_sides_along(start, end, size)):
        return sides
    along, across = (1, 0) if abs(end[1] - start[1]) > abs(end[0] - start[0]) else (0, 1)
    middle = _position(portal.position, origin)
    line = min(floor(middle[along]), size[along] - 1)
    border = ceil(middle[across] - CENTRE[across])
    return [_side(along, line, border)] if 0 < border < size[across] else []


def _sides_along(start: Position, end: Position, size: Size) -> Iterator[Side]:
    """Yields the neighbours whose centres the segment separates. A closed ring of segments therefore stays closed."""
    for along, across in ((0, 1), (1, 0)):
        low, high = sorted((start[along], end[along]))
        for line in range(max(ceil(low - CENTRE[along]), 0), min(ceil(high - CENTRE[along]), size[along])):
            share = (line + CENTRE[along] - start[along]) / (end[along] - start[along])
            border = ceil(start[across] + share * (end[across] - start[across]) - CENTRE[across])
            if 0 < border < size[across]:
                yield _side(along, line, border)


def _side(axis: int, line: int, border: int) -> Side:
    """Returns the two cells on either side of `border`, in the column (axis 0) or row (axis 1) numbered `line`."""
    if axis == 0:
        return Cell(line, border - 1), Cell(line, border)
    return Cell(border - 1, line), Cell(border, line)
