"""Where each zone sits in the drawing: a spot on a coarse grid, chosen once and then saved."""

from collections import ChainMap
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from tracker.core.fight import Id, Spot

SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
DRAFTS = 24
ROOMY = 9
"""A map of more zones than this pans anyway, so it spreads out to leave room for later links."""


def apart(one: Spot, other: Spot) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def ring(centre: Spot, radius: int) -> Iterator[Spot]:
    """The spots at one distance, clockwise from the right."""
    for (dx, dy), (ex, ey) in zip(SIDES, SIDES[1:] + SIDES[:1], strict=True):
        for along in range(radius):
            yield (centre[0] + dx * (radius - along) + ex * along, centre[1] + dy * (radius - along) + ey * along)


def free_near(centre: Spot, taken: Collection[Spot], also: Collection[Spot] = ()) -> list[Spot]:
    rings = ([spot for spot in ring(centre, radius) if spot not in taken and spot not in also] for radius in count(1))
    return next(each for each in rings if each)


Bounds = tuple[int, int, int, int]
"""Left, top, right and bottom."""


def _bounds(spots: Collection[Spot]) -> Bounds:
    xs, ys = zip(*spots, strict=True) if spots else ((0,), (0,))
    return min(xs), min(ys), max(xs), max(ys)


def _with(bounds: Bounds, spot: Spot) -> Bounds:
    return min(bounds[0], spot[0]), min(bounds[1], spot[1]), max(bounds[2], spot[0]), max(bounds[3], spot[1])


def _sprawl(bounds: Bounds) -> tuple[int, int]:
    """Three columns always fit, so a small map reads from left to right."""
    columns, rows = bounds[2] - bounds[0] + 1, bounds[3] - bounds[1] + 1
    return max(columns, rows, 3), rows


def free_spot(taken: Collection[Spot]) -> Spot:
    """For a zone with no links: the first gap in the drawing, or else the edge that keeps it squarest."""
    left, top, right, bottom = bounds = _bounds(taken)
    spots = ((x, y) for y in range(top, bottom + 2) for x in range(left, right + 2))
    return min((spot for spot in spots if spot not in taken), key=lambda spot: _sprawl(_with(bounds, spot)))


def beside(spots: dict[Id, Spot], neighbours: Sequence[Id]) -> Spot:
    """For a zone that joins a drawing: next to the first of its neighbours that is there."""
    anchor = next((key for key in neighbours if key in spots), None)
    return free_spot(set(spots.values())) if anchor is None else chained(spots, [anchor, 0])[0]


class _Draft(NamedTuple):
    strain: float
    bounds: Bounds
    spots: dict[Id, Spot]
    """Those of the zones that are being placed."""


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
            grown = [each for draft in drafts for each in _extended(draft, fixed, taken, way[at - 1 :])]
            grown.sort(key=lambda each: (each[0], _sprawl(each[1].bounds)))
            drafts = [draft for _, draft in grown[: max(1, min(DRAFTS, DRAFTS * 10 // (len(loose) + 1)))]]
    return drafts[0].spots


def _extended(
    draft: _Draft, fixed: dict[Id, Spot], taken: set[Spot], way: Sequence[Id]
) -> Iterator[tuple[float, _Draft]]:
    """Each way to take the next link, with the least strain that it will lead to."""
    placed = ChainMap(draft.spots, fixed)
    here, zone = placed[way[0]], way[1]
    links, goal = next(((at, placed[each]) for at, each in enumerate(way[2:12], 1) if each in placed), (0, None))
    for spot in [placed[zone]] if zone in placed else free_near(here, taken, draft.spots.values()):
        strain = draft.strain + apart(here, spot) ** 2
        spots = draft.spots if zone in placed else {**draft.spots, zone: spot}
        if len(taken) > ROOMY and zone not in placed:
            strain += sum((spot[0] + dx, spot[1] + dy) in taken for dx, dy in SIDES) / 4
        too_far = max(apart(spot, goal) - links, 0) if goal else 0
        yield strain + 3 * too_far, _Draft(strain, _with(draft.bounds, spot), spots)
