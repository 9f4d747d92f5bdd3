"""Adds what a viewer has sight of to what they already know of the map."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from tracker.core.fight import Fight
from tracker.core.grid.board import BOARDS_KEPT, Board
from tracker.core.grid.cells import Cell
from tracker.core.grid.masks import Masks, common_cells, holds, masks_of, part_of
from tracker.core.map import Edge, KnownPlaces, Spot, Zone
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.zones.exploring import spot_toward
from tracker.core.zones.layout import beside


def remembered_edges(known: dict[int, Edge], board: Board, floor: Masks) -> dict[int, Edge]:
    """A thin wall or a door is seen from either side. One that has gone is forgotten once its place is seen."""
    real, (cells, keys_at) = board.edges, _edges_by_cell(board)
    gone = {key for key in known.keys() - real.keys() if holds(floor, known[key].one) or holds(floor, known[key].other)}
    kept = {key: edge for key, edge in known.items() if key not in gone} if gone else known
    in_sight = (key for cell in common_cells(floor, cells) for key in keys_at[cell])
    return kept | {key: real[key] for key in in_sight}


@lru_cache(maxsize=BOARDS_KEPT)
def _edges_by_cell(board: Board) -> tuple[Masks, dict[Cell, list[int]]]:
    """Returns the cells that have an edge on any side, and the keys of each one's edges."""
    keys_at: dict[Cell, list[int]] = {}
    for key, edge in board.edges.items():
        for cell in (edge.one, edge.other):
            keys_at.setdefault(cell, []).append(key)
    return masks_of(keys_at), keys_at


def remembered_places(
    known: KnownPlaces, fight: Fight, in_sight: Collection[Id], heard_of: Collection[Id], known_cells: Masks
) -> KnownPlaces:
    """`heard_of` are the zones and features that someone in the party is in, who would say where they are.

    `fight` is one with no secrets. A place that is no longer in it is forgotten, so that nobody can go there.
    """
    zones = {zone.id: zone for zone in known.zones if zone.id in fight.zones}
    for key in _nearest_first(fight, zones, {*in_sight, *(fight.zones.keys() & heard_of)}):
        real, old = fight.zones[key], zones.get(key)
        spot = old.open_spot if old else _new_spot(fight, zones, real)
        if key in in_sight:
            cells = tuple(filter(None, (part_of(block, known_cells) for block in real.cells)))
            zones[key] = replace(real, open_spot=spot, cells=cells, note="")
        elif old is None:
            zones[key] = Zone(key, real.name, real.spot, spot, never_seen=True)
    links = {link.id: link for link in known.links if link.start not in in_sight and link.end not in in_sight}
    links |= {key: link for key, link in fight.links.items() if link.start in in_sight or link.end in in_sight}
    features = {each.id: each for each in known.features if each.id in fight.features}
    features |= {key: each for key, each in fight.features.items() if each.zone in in_sight or key in heard_of}
    return KnownPlaces(
        tuple(zones[key] for key in sorted(zones)),
        tuple(links[key] for key in sorted(links) if {links[key].start, links[key].end} <= fight.zones.keys()),
        tuple(features[key] for key in sorted(features)),
    )


def _neighbours(fight: Fight, zone: Id) -> Iterator[Id]:
    return (link.beyond(zone) for link in fight.links.values() if zone in (link.start, link.end))


def _nearest_first(fight: Fight, known: Collection[Id], found: set[Id]) -> list[Id]:
    """Orders the zones so that each new one comes after a neighbour, beside which it can be drawn."""
    order, waiting = sorted(found & {*known}), found - {*known}
    placed = {*known}
    while waiting:
        next_door = (
            link.beyond(key) for link in fight.links.values() for key in (link.start, link.end) if key in placed
        )
        ring = sorted(waiting.intersection(next_door)) or [min(waiting)]
        order += ring
        placed.update(ring)
        waiting.difference_update(ring)
    return order


def _new_spot(fight: Fight, known: dict[Id, Zone], zone: Zone) -> Spot:
    """The drawing grows from what is known. A gap in it would hint at a zone that is not."""
    spots = {key: each.open_spot for key, each in known.items() if each.open_spot}
    neighbours = [key for key in _neighbours(fight, zone.id) if key in spots]
    # A spot that the tracker chose on the GM's drawing makes way for unseen zones, so its direction is not used.
    if neighbours and (zone.pinned or zone.cells):
        return spot_toward(zone, fight.zones[neighbours[0]], spots[neighbours[0]], set(spots.values()))
    return beside(spots, neighbours)
