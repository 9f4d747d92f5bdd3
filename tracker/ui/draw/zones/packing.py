"""Packs a zone map into fewer columns and rows for the overview. The saved spots are left as they are."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import product

from tracker.core.fight import Id, Spot
from tracker.core.zones.layout import spot_distance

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
    """Keeps the fullest part of the map in place, and moves each outlying zone to a free spot near its neighbours."""
    spots = _closed_up(dict(saved))
    if len(spots) > columns * rows * MOST_FULL:
        return spots
    room = set(product(_fullest(spots, 0, columns), _fullest(spots, 1, rows)))
    kept = {key: spot for key, spot in spots.items() if spot in room}
    free = sorted(room - set(kept.values()))
    neighbours: dict[Id, list[Id]] = {key: [] for key in spots}
    for one, other in links:
        neighbours[one].append(other)
        neighbours[other].append(one)
    while outside := [key for key in spots if key not in kept]:
        key = max(outside, key=lambda each: sum(other in kept for other in neighbours[each]))
        near = [kept[other] for other in neighbours[key] if other in kept] or [spots[key]]
        kept[key] = min(free, key=lambda spot: sum(spot_distance(spot, each) ** 2 for each in near))
        free.remove(kept[key])
    return _closed_up(kept)
