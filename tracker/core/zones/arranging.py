"""Lays out a whole zone map from scratch.

Zones are first spread on a plane so that distances there match those in links, which untangles the map.
The result is snapped to the grid at a few angles. Each attempt is tidied, and the one with the shortest links wins.
"""

from cmath import pi, rect
from collections.abc import Mapping, Sequence

from tracker.core.map import Spot
from tracker.core.state import Id
from tracker.core.zones.layout import free_near, ring, spot_distance

Neighbours = Mapping[Id, Sequence[Id]]

LANDMARKS = 40
"""Each zone is placed by its distance from its neighbours and from this many others, so time grows with the zones."""
PASSES = 25
EFFORT = 500
"""The number of angles tried is this divided by the number of zones, so a big map gets fewer."""


def arranged(neighbours: Neighbours) -> dict[Id, Spot]:
    plane = _spread(neighbours)
    angles = min(max(EFFORT // len(plane), 1), 16)
    attempts = []
    for turn in range(angles):
        # Every other attempt is shrunk a little, which may pack the zones better.
        twist = rect(0.85 if turn % 2 else 1, pi * turn / angles)
        attempts.append(_tidied(neighbours, _snapped({zone: point * twist for zone, point in plane.items()})))
    return min(attempts, key=lambda spots: _layout_cost(neighbours, spots))


def _links_from(neighbours: Neighbours, start: Id) -> dict[Id, int]:
    """The number of links from `start` to each zone that can be reached."""
    links, queue = {start: 0}, [start]
    for zone in queue:
        for other in neighbours[zone]:
            if other not in links:
                links[other] = links[zone] + 1
                queue.append(other)
    return links


def _spread(neighbours: Neighbours) -> dict[Id, complex]:
    """Points for the zones, about as far apart as the number of links between them.

    Each pass moves pairs of zones toward their wanted distance, by less each time (stochastic gradient descent).
    The pairs are shuffled by their hash, so the same map always gives the same result.
    """
    zones = list(neighbours)
    wanted = {(one, other): 1 for one in zones for other in neighbours[one] if one < other}
    for landmark in zones[:: -(-len(zones) // LANDMARKS)]:
        links = _links_from(neighbours, landmark)
        unlinked = int(len(zones) ** 0.5) + 1
        wanted |= {
            (min(landmark, zone), max(landmark, zone)): links.get(zone, unlinked) for zone in zones if zone != landmark
        }
    plane = {zone: rect((at + 1) ** 0.5, at * 2.4) for at, zone in enumerate(zones)}
    longest = max(wanted.values(), default=1)
    for at in range(PASSES):
        rate = longest**2 * (0.1 / longest**2) ** (at / (PASSES - 1))
        for (one, other), length in sorted(wanted.items(), key=lambda pair: hash((pair[0], at))):
            gap = plane[one] - plane[other] or 0.01
            shift = min(rate / length**2, 1) * (1 - length / abs(gap)) * gap / 2
            plane[one] -= shift
            plane[other] += shift
    return plane


def _snapped(plane: Mapping[Id, complex]) -> dict[Id, Spot]:
    """Gives each zone the nearest free spot, working outward from the centre."""
    centre = sum(plane.values()) / len(plane)
    owners: dict[Spot, Id] = {}
    for zone in sorted(plane, key=lambda zone: abs(plane[zone] - centre)):
        point = plane[zone] - centre
        spot = (round(point.real), round(point.imag))
        free = free_near(spot, owners) if spot in owners else [spot]
        owners[min(free, key=lambda each: abs(complex(*each) - point))] = zone
    return {zone: spot for spot, zone in owners.items()}


def _link_cost(neighbours: Neighbours, spots: Mapping[Id, Spot], zone: Id) -> int:
    """The sum of the squared lengths of a zone's links. Squaring penalises long links, which are hard to follow."""
    return sum(spot_distance(spots[zone], spots[other]) ** 2 for other in neighbours[zone])


def _layout_cost(neighbours: Neighbours, spots: Mapping[Id, Spot]) -> int:
    columns, rows = (max(axis) - min(axis) for axis in zip(*spots.values(), strict=True))
    size_cost: int = (max(columns, 2) ** 2 + rows**2) // 2
    return sum(_link_cost(neighbours, spots, zone) for zone in spots) + size_cost


def _tidied(neighbours: Neighbours, spots: dict[Id, Spot]) -> dict[Id, Spot]:
    """Moves or swaps zones toward their neighbours for as long as that shortens the links."""
    owners = {spot: zone for zone, spot in spots.items()}
    for _ in range(6):
        before = dict(spots)
        for zone in spots:
            near = [spot for other in neighbours[zone][:6] for spot in ring(spots[other], 1)]
            for spot in dict.fromkeys([*near, *ring(spots[zone], 1)]):
                old, other = spots[zone], owners.get(spot)
                moved = {zone: spot} if other is None else {other: old, zone: spot}
                back = {each: spots[each] for each in moved}
                cost = sum(_link_cost(neighbours, spots, each) for each in moved)
                spots.update(moved)
                if sum(_link_cost(neighbours, spots, each) for each in moved) < cost:
                    del owners[old]
                    owners.update((place, each) for each, place in moved.items())
                else:
                    spots.update(back)
        if spots == before:
            break
    return spots
