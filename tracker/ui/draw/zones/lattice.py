"""Routing links between boxes, in a space that knows nothing of text, so routes stay put as people move.

Each spot of the map is a cell of the lattice. Its first columns and rows are the box, and the ways out of
it; the rest are tracks in the gutter to its right and below. Links never share a track, and cross only at
right angles.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count

from tracker.core.fight import Id, Spot
from tracker.core.zones.layout import SIDES, apart

Point = tuple[int, int]
Path = tuple[Point, ...]
"""From a point inside one box to a point inside the other."""

BOX = (3, 2)
CELL = (5, 4)
FARTHEST = 5
"""In spots. A longer link is easier to read as a name than to follow."""
MOST_CROSSINGS = 3
MOST_TRIES = 400
HASTE = 2
"""Weights the distance left, which finds a good route far sooner than the best."""
TURN, CROSSING, SIDE_DOOR = 3, 8, 1
ACROSS, DOWN = 1, 2


def spot_of(point: Point) -> Spot | None:
    """The spot whose box would cover this point."""
    (column, x), (row, y) = divmod(point[0], CELL[0]), divmod(point[1], CELL[1])
    return (column, row) if x < BOX[0] and y < BOX[1] else None


def _doors(spot: Spot) -> Iterator[tuple[Point, Point, bool]]:
    """Each point of a box that a link can leave from, its direction, and whether it is off centre."""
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
    def __init__(self, spots: frozenset[Spot]) -> None:
        self.spots = spots
        self.used: dict[Point, int] = {}

    def route(self, start: Spot, end: Spot) -> Path | None:
        path = self._search(start, end) if apart(start, end) <= FARTHEST else None
        for before, point, after in zip(path or (), (path or ())[1:], (path or ())[2:], strict=False):
            axes = _axis((point[0] - before[0], 0)) | _axis((after[0] - point[0], 0))
            self.used[point] = self.used.get(point, 0) | axes
        return path

    def _search(self, start: Spot, end: Spot) -> Path | None:
        """A*, where turns and crossings cost extra."""
        left, top = end[0] * CELL[0], end[1] * CELL[1]
        right, bottom = left + BOX[0] - 1, top + BOX[1] - 1
        queue: list[tuple[int, int, int, int, int, Point, Path]] = []
        order, seen = count(), set[tuple[Point, Point]]()

        def push(path: Path, heading: Point, cost: int, crossings: int) -> None:
            x, y = point = (path[-1][0] + heading[0], path[-1][1] + heading[1])
            used, box = self.used.get(point, 0), spot_of(point)
            if used & _axis(heading) or (box in self.spots and box != end) or crossings + bool(used) > MOST_CROSSINGS:
                return
            across, down = max(left - x, 0, x - right), max(top - y, 0, y - bottom)
            cost += 1 + CROSSING * bool(used)
            left_to_go = across + down + TURN * bool(across and down)
            heappush(
                queue,
                (
                    cost + HASTE * left_to_go,
                    left_to_go,
                    next(order),
                    cost,
                    crossings + bool(used),
                    heading,
                    (*path, point),
                ),
            )

        for door, heading, is_side_door in _doors(start):
            push((door,), heading, SIDE_DOOR * is_side_door, 0)
        while queue and len(seen) < MOST_TRIES:
            _, left_to_go, _, cost, crossings, heading, path = heappop(queue)
            if not left_to_go:
                return path
            if (path[-1], heading) not in seen:
                seen.add((path[-1], heading))
                for turn in SIDES:
                    if turn == heading or (_axis(turn) != _axis(heading) and path[-1] not in self.used):
                        push(path, turn, cost + TURN * (turn != heading), crossings)
        return None


@lru_cache(maxsize=8)
def routed(spots: frozenset[Spot], links: tuple[tuple[Id, Spot, Spot], ...]) -> Mapping[Id, Path]:
    """A path for each link that can be drawn cleanly. Short ones choose first."""
    router, paths = _Router(spots), {}
    for key, start, end in sorted(links, key=lambda link: apart(link[1], link[2])):
        if path := router.route(start, end):
            paths[key] = path
    return paths
