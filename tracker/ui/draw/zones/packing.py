"""Packs a zone map into fewer columns and rows for the overview. The saved spots are left as they are."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import permutations, product

from tracker.core.map import Spot
from tracker.core.state import Id
from tracker.core.zones.layout import spot_distance

FEW_LONG_LINKS = 6
"""A map with no more links than this between zones that are not side by side keeps its shape."""
MOST_CORNERS, MOST_ZONES = 6, 100
"""These bound the search for a fresh layout."""
MOST_FULL = 0.85
"""A map that would fill more of the room than this is not packed, since few of its links could be drawn."""


def _closed_up(spots: Mapping[Id, Spot]) -> dict[Id, Spot]:
    """Numbers the columns and rows from 0, leaving out the empty ones."""
    xs, ys = ({at: n for n, at in enumerate(sorted(set(axis)))} for axis in zip(*spots.values(), strict=True))
    return {key: (xs[x], ys[y]) for key, (x, y) in spots.items()}


def _fullest(spots: Mapping[Id, Spot], axis: int, most: int) -> range:
    """Returns the run of `most` columns or rows that holds the most zones."""
    counts = Counter(spot[axis] for spot in spots.values())
    runs = (range(start, start + most) for start in range(max(len(counts) - most, 0) + 1))
    return max(runs, key=lambda run: sum(counts[at] for at in run))


@lru_cache(maxsize=8)
def packed(
    saved: tuple[tuple[Id, Spot], ...], links: tuple[tuple[Id, Id], ...], columns: int, rows: int
) -> Mapping[Id, Spot]:
    """Keeps the map's shape as far as it can, unless laying it out afresh halves the links that must be routed."""
    neighbours: dict[Id, list[Id]] = {key: [] for key, _ in saved}
    for one, other in links:
        neighbours[one].append(other)
        neighbours[other].append(one)

    def long_links(spots: Mapping[Id, Spot]) -> int:
        return sum(spot_distance(spots[one], spots[other]) > 1 for one, other in links)

    kept = _gathered(_closed_up(dict(saved)), neighbours, columns, rows)
    if long_links(kept) <= FEW_LONG_LINKS or len(kept) > min(columns * rows, MOST_ZONES):
        return kept
    fresh = (spots for spots in _by_distances(neighbours) if all(x < columns and y < rows for x, y in spots.values()))
    best = min(fresh, key=long_links, default=kept)
    return best if 2 * long_links(best) <= long_links(kept) else kept


def _steps_from(start: Id, neighbours: Mapping[Id, list[Id]]) -> dict[Id, int]:
    steps, queue = {start: 0}, [start]
    for key in queue:
        for other in neighbours[key]:
            if other not in steps:
                steps[other] = steps[key] + 1
                queue.append(other)
    return steps


def _by_distances(neighbours: Mapping[Id, list[Id]]) -> Iterator[dict[Id, Spot]]:
    """Yields layouts that place each zone by its distances from two corners. They suit a map like a street plan."""
    steps = [_steps_from(key, neighbours) for key in neighbours]
    if len(steps[0]) < len(neighbours):
        return
    corners = sorted(steps, key=lambda each: max(each.values()), reverse=True)[:MOST_CORNERS]
    for one, other in permutations(corners, 2):
        spots = {key: ((one[key] - other[key]) // 2, (one[key] + other[key]) // 2) for key in neighbours}
        if len(set(spots.values())) == len(spots):
            yield _closed_up(spots)


def _gathered(spots: dict[Id, Spot], neighbours: Mapping[Id, list[Id]], columns: int, rows: int) -> dict[Id, Spot]:
    """Keeps the fullest part of the map in place, and moves each outlying zone to a free spot near its neighbours."""
    if len(spots) > columns * rows * MOST_FULL:
        return spots
    room = set(product(_fullest(spots, 0, columns), _fullest(spots, 1, rows)))
    kept = {key: spot for key, spot in spots.items() if spot in room}
    free = sorted(room - set(kept.values()))
    while outside := [key for key in spots if key not in kept]:
        key = max(outside, key=lambda each: sum(other in kept for other in neighbours[each]))
        near = [kept[other] for other in neighbours[key] if other in kept] or [spots[key]]
        kept[key] = min(free, key=lambda spot: sum(spot_distance(spot, each) ** 2 for each in near))
        free.remove(kept[key])
    return _closed_up(kept)
