"""Where each zone sits in the drawing: a spot on a coarse grid, chosen once and then saved."""

from collections import ChainMap
from collections.abc import Collection, Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from tracker.core.map import Spot
from tracker.core.state import Id

SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
DRAFTS = 24
"""The most layouts of one chain that are tried side by side."""
LOOK_AHEAD = 10
"""A chain bends toward a zone that already has a spot once it is this many links away."""
SMALL_MAP = 9
"""A map with more zones than this has to scroll anyway, so it is spread out to leave room for later links."""


def spot_distance(one: Spot, other: Spot) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def ring(centre: Spot, radius: int) -> Iterator[Spot]:
    """The spots at one distance, clockwise from the right."""
    for (dx, dy), (ex, ey) in zip(SIDES, SIDES[1:] + SIDES[:1], strict=True):
        for along in range(radius):
            yield (centre[0] + dx * (radius - along) + ex * along, centre[1] + dy * (radius - along) + ey * along)


def free_near(centre: Spot, taken: Collection[Spot], also: Collection[Spot] = ()) -> list[Spot]:
    """The nearest spots round `centre` that are in neither `taken` nor `also`."""
    rings = ([spot for spot in ring(centre, radius) if spot not in taken and spot not in also] for radius in count(1))
    return next(each for each in rings if each)


Bounds = tuple[int, int, int, int]
"""Left, top, right and bottom."""


def _bounds(spots: Collection[Spot]) -> Bounds:
    xs, ys = zip(*spots, strict=True) if spots else ((0,), (0,))
    return min(xs), min(ys), max(xs), max(ys)


def _including(bounds: Bounds, spot: Spot) -> Bounds:
    return min(bounds[0], spot[0]), min(bounds[1], spot[1]), max(bounds[2], spot[0]), max(bounds[3], spot[1])


def _size_rank(bounds: Bounds) -> tuple[int, int]:
    """Ranks drawings by size. Three columns always fit on screen, so a small map grows from left to right."""
    columns, rows = bounds[2] - bounds[0] + 1, bounds[3] - bounds[1] + 1
    return max(columns, rows, 3), rows


def free_spot(taken: Collection[Spot]) -> Spot:
    """A spot for a zone with no links: the first gap in the drawing, or else the edge that keeps it squarest."""
    left, top, right, bottom = bounds = _bounds(taken)
    inside = ((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))
    first_gap = islice((spot for spot in inside if spot not in taken), 1)
    choices = [*first_gap, (right + 1, top), (left, bottom + 1)]
    return min(choices, key=lambda spot: (_size_rank(_including(bounds, spot)), spot[1], spot[0]))


def beside(spots: dict[Id, Spot], neighbours: Sequence[Id]) -> Spot:
    """A spot for a zone that joins a drawing, next to the first of its neighbours that is already drawn."""
    anchor = next((key for key in neighbours if key in spots), None)
    return free_spot(set(spots.values())) if anchor is None else chained(spots, [anchor, 0])[0]


class _Draft(NamedTuple):
    """One possible layout of a chain, as far as it has been placed."""

    cost: float
    """Grows with the length of its links, and with crowding."""
    bounds: Bounds
    spots: dict[Id, Spot]
    """The spots given to the chain's zones so far."""


def chained(fixed: dict[Id, Spot], chain: Sequence[Id]) -> dict[Id, Spot]:
    """Spots for those zones of a chain that have none, keeping its links short. No other zone moves.

    A few drafts are grown side by side, so that a chain can bend in time to close a ring.
    """
    taken, loose = set(fixed.values()), [zone for zone in dict.fromkeys(chain) if zone not in fixed]
    origin = next((at for at, zone in enumerate(chain) if zone in fixed), 0)
    first = {} if chain[origin] in fixed else {chain[origin]: free_spot(taken)}
    drafts = [_Draft(0, _bounds([*taken, *first.values()]), first)]
    for way in (chain[origin:], chain[origin::-1]):
        for at in range(1, len(way)):
            grown = [
                each for draft in drafts for each in _extended(draft, fixed, taken, way[at - 1 : at + 1 + LOOK_AHEAD])
            ]
            grown.sort(key=lambda each: (each[0], _size_rank(each[1].bounds)))
            drafts = [draft for _, draft in grown[: max(1, min(DRAFTS, DRAFTS * 10 // (len(loose) + 1)))]]
    return drafts[0].spots


def _extended(
    draft: _Draft, fixed: dict[Id, Spot], taken: set[Spot], way: Sequence[Id]
) -> Iterator[tuple[float, _Draft]]:
    """Each draft that adds the link from `way[0]` to `way[1]`, with an estimate of the cost that it leads to."""
    placed = ChainMap(draft.spots, fixed)
    here, zone = placed[way[0]], way[1]
    links, goal = next(((at, placed[each]) for at, each in enumerate(way[2:], 1) if each in placed), (0, None))
    for spot in [placed[zone]] if zone in placed else free_near(here, taken, draft.spots.values()):
        cost = draft.cost + spot_distance(here, spot) ** 2
        spots = draft.spots if zone in placed else {**draft.spots, zone: spot}
        if len(taken) > SMALL_MAP and zone not in placed:
            cost += sum((spot[0] + dx, spot[1] + dy) in taken for dx, dy in SIDES) / 4
        too_far = max(spot_distance(spot, goal) - links, 0) if goal else 0
        yield cost + 3 * too_far, _Draft(cost, _including(draft.bounds, spot), spots)
