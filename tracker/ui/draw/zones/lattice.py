"""Routing links between boxes. It ignores the size of their text, so routes stay put as people move.

Each spot of the map is a cell of a lattice of points. The cell's first columns and rows are the box, and a link may
leave from any of them. The rest are tracks in the gutters to its right and below it. Links never share a track, and
cross only at right angles.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count

from tracker.core.map import Spot
from tracker.core.state import Id
from tracker.core.zones.layout import SIDES, spot_distance

Point = tuple[int, int]
Path = tuple[Point, ...]
"""A path runs from a point inside one box to a point inside the other."""

BOX = (3, 2)
"""The width and height of a box, in points."""
CELL = (5, 4)
"""The width and height of a box with its gutters, in points."""
FARTHEST = 5
"""The longest link that is drawn, in spots. A longer one is easier to read as a name than to follow."""
MOST_CROSSINGS = 3
MOST_TRIES = 400
ESTIMATE_WEIGHT = 2
"""The search overrates the distance left by this factor, and so finds a good route far sooner than the best one."""
TURN_COST, CROSSING_COST, OFF_CENTRE_COST = 3, 8, 1
ACROSS, DOWN = 1, 2
"""These bits record which ways links already run through a point."""


def spot_of(point: Point) -> Spot | None:
    """Returns the spot whose box would cover this point, or None for a point in a gutter."""
    (column, x), (row, y) = divmod(point[0], CELL[0]), divmod(point[1], CELL[1])
    return (column, row) if x < BOX[0] and y < BOX[1] else None


def _doors(spot: Spot) -> Iterator[tuple[Point, Point, bool]]:
    """Yields each point that a link can leave a box from, its direction, and whether it is off centre."""
    left, top = spot[0] * CELL[0], spot[1] * CELL[1]
    for y in range(BOX[1]):
        yield (left + BOX[0] - 1, top + y), (1, 0), y != 0
        yield (left, top + y), (-1, 0), y != 0
    for x in range(BOX[0]):
        yield (left + x, top + BOX[1] - 1), (0, 1), x != 1
        yield (left + x, top), (0, -1), x != 1


def _axis(heading: Point) -> int:
    return ACROSS if heading[0] else DOWN


class _Router:
    """Routes links one at a time, each round the ones before it."""

    def __init__(self, spots: frozenset[Spot]) -> None:
        self.spots = spots
        self.used: dict[Point, int] = {}
        """The axes along which links already run through each point."""

    def route(self, start: Spot, end: Spot) -> Path | None:
        """Finds a path and reserves its tracks. Returns None if there is no clean one."""
        if spot_distance(start, end) > FARTHEST:
            return None
        path = self._search(start, end)
        if path:
            self._reserve(path)
        return path

    def _reserve(self, path: Path) -> None:
        for before, point, after in zip(path, path[1:], path[2:], strict=False):
            axes = _axis((point[0] - before[0], 0)) | _axis((after[0] - point[0], 0))
            self.used[point] = self.used.get(point, 0) | axes

    def _search(self, start: Spot, end: Spot) -> Path | None:
        """Searches with A*, where turns and crossings cost extra."""
        left, top = end[0] * CELL[0], end[1] * CELL[1]
        right, bottom = left + BOX[0] - 1, top + BOX[1] - 1
        queue: list[tuple[int, int, int, int, int, Point, Path]] = []
        order, seen = count(), set[tuple[Point, Point]]()

        def extend(path: Path, heading: Point, cost: int, crossings: int) -> None:
            """Queues the path with one more step, unless that step is blocked."""
            x, y = point = (path[-1][0] + heading[0], path[-1][1] + heading[1])
            used, box = self.used.get(point, 0), spot_of(point)
            if used & _axis(heading) or (box in self.spots and box != end):
                return
            cost += 1
            if used:
                cost += CROSSING_COST
                crossings += 1
            if crossings > MOST_CROSSINGS:
                return
            across, down = max(left - x, 0, x - right), max(top - y, 0, y - bottom)
            estimate = across + down + (TURN_COST if across and down else 0)
            priority = cost + ESTIMATE_WEIGHT * estimate
            heappush(queue, (priority, estimate, next(order), cost, crossings, heading, (*path, point)))

        for door, heading, is_off_centre in _doors(start):
            extend((door,), heading, OFF_CENTRE_COST if is_off_centre else 0, 0)
        while queue and len(seen) < MOST_TRIES:
            _, estimate, _, cost, crossings, heading, path = heappop(queue)
            if estimate == 0:
                return path
            if (path[-1], heading) in seen:
                continue
            seen.add((path[-1], heading))
            for way in SIDES:
                if way == heading:
                    extend(path, way, cost, crossings)
                elif _axis(way) != _axis(heading) and path[-1] not in self.used:
                    extend(path, way, cost + TURN_COST, crossings)
        return None


def heading_of(start: Point, end: Point) -> Point:
    """Returns the direction from one point to another, as -1, 0 or 1 on each axis."""
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


@lru_cache(maxsize=8)
def routed(spots: frozenset[Spot], links: tuple[tuple[Id, Spot, Spot], ...]) -> Mapping[Id, Path]:
    """Finds a path for each link that can be drawn cleanly. Short links are routed first."""
    router, paths = _Router(spots), {}
    for key, start, end in sorted(links, key=lambda link: spot_distance(link[1], link[2])):
        if path := router.route(start, end):
            paths[key] = path
    return paths
