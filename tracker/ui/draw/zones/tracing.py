"""Routing links between the overview's labels, character by character.

A link that would be hard to follow is not drawn: one that runs down the side of a label, or crosses several others.
"""

from collections.abc import Container, Mapping
from functools import lru_cache
from heapq import heappop, heappush

from tracker.core.state import Id
from tracker.core.zones.layout import SIDES
from tracker.ui.draw.zones.geometry import Rect
from tracker.ui.draw.zones.lattice import ACROSS, DOWN, Point

Trace = tuple[Point, ...]
"""The characters of a link, from one on the edge of a label to one on the edge of the other."""

TURN_COST, CROSSING_COST = 2, 4
MOST_CROSSINGS = 1
MOST_TRIES = 600


def _cells(rect: Rect) -> list[Point]:
    return [(x, y) for y in range(rect.y, rect.y + rect.height) for x in range(rect.x, rect.x + rect.width)]


def _distance(point: Point, rect: Rect) -> int:
    x, y = point
    return max(rect.x - x, 0, x - rect.x - rect.width + 1) + max(rect.y - y, 0, y - rect.y - rect.height + 1)


def _axis(dx: int) -> int:
    return ACROSS if dx else DOWN


def _straight(start: Rect, end: Rect, used: Mapping[Point, int]) -> Trace | None:
    """Returns the straight line between two labels in one row or column, if nothing is in its way."""
    if start.y == end.y:
        left, right = sorted((start, end), key=lambda rect: rect.x)
        cells = [(x, start.y) for x in range(left.x + left.width - 1, right.x + 1)]
    elif start.x == end.x:
        top, bottom = sorted((start.y, end.y))
        cells = [(start.x + start.width // 2, y) for y in range(top + start.height - 1, bottom + 1)]
    else:
        return None
    if any(cell in used for cell in cells[1:-1]):
        return None
    return tuple(cells if start.holds(*cells[0]) else reversed(cells))


def _search(start: Rect, end: Rect, used: Mapping[Point, int], canvas: Rect, beside: Container[Point]) -> Trace | None:
    """Searches with A*. Turns and crossings cost extra, and no link turns in a cell that is `beside` a label."""
    queue: list[tuple[int, int, Point, Trace]] = []
    seen: set[tuple[Point, Point]] = set()

    def extend(trace: Trace, heading: Point, cost: int) -> None:
        point = (trace[-1][0] + heading[0], trace[-1][1] + heading[1])
        if heading[1] and (point in beside or trace[-1] in beside):
            return
        if sum(cell in used for cell in trace[1:]) > MOST_CROSSINGS:
            return
        left = _distance(point, end)
        if left == 0 or (canvas.holds(*point) and not used.get(point, 0) & _axis(heading[0])):
            cost += CROSSING_COST if left and point in used else 1
            heappush(queue, (cost + 2 * left, cost, heading, (*trace, point)))

    for cell in _cells(start):
        for way in SIDES:
            extend((cell,), way, 0)
    while queue and len(seen) < MOST_TRIES:
        _, cost, heading, trace = heappop(queue)
        if end.holds(*trace[-1]):
            return trace
        if (trace[-1], heading) in seen:
            continue
        seen.add((trace[-1], heading))
        extend(trace, heading, cost)
        if trace[-1] not in used:
            extend(trace, (heading[1], heading[0]), cost + TURN_COST)
            extend(trace, (-heading[1], -heading[0]), cost + TURN_COST)
    return None


@lru_cache(maxsize=8)
def traced(
    labels: tuple[Rect, ...], links: tuple[tuple[Id, Rect, Rect], ...], columns: int, rows: int
) -> Mapping[Id, Trace]:
    """Finds a trace for each link that can be drawn cleanly. Short links are routed first."""
    used = {cell: ACROSS | DOWN for label in labels for cell in _cells(label)}
    beside = {(x + dx, y) for x, y in used for dx in (-1, 1)} - used.keys()
    canvas, traces = Rect(0, 0, columns, rows), {}

    def length(link: tuple[Id, Rect, Rect]) -> float:
        _, start, end = link
        return abs(start.x - end.x) / (start.width + 1) + abs(start.y - end.y) / (start.height + 1)

    for key, start, end in sorted(links, key=length):
        if trace := _straight(start, end, used) or _search(start, end, used, canvas, beside):
            traces[key] = trace
            for before, point, after in zip(trace, trace[1:], trace[2:], strict=False):
                used[point] = used.get(point, 0) | _axis(point[0] - before[0]) | _axis(after[0] - point[0])
    return traces
