"""Keys that say where everyone stands, so that what was worked out for one position can be used again."""

from collections.abc import Hashable
from operator import attrgetter

from tracker.core.caching import remembering_latest
from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.map import Edge, Link
from tracker.core.state import Id

_place = attrgetter("id", "cell", "zone", "feature", "up", "defeated")


@remembering_latest
def _shut_links(links: dict[Id, Link]) -> frozenset[int]:
    return frozenset(key for key, link in links.items() if link.shut)


@remembering_latest
def _shut_doors(edges: dict[int, Edge]) -> frozenset[int]:
    return frozenset(key for key, edge in edges.items() if edge.kind == "shut")


def doors_key(fight: Fight) -> Hashable:
    """Opening a door is the only change that an automatic turn makes to the map. It never defeats an object."""
    return _shut_doors(fight.edges) if fight.setup.mode == "grid" else _shut_links(fight.links)


def pair_key(fight: Fight, who: Combatant, other: Combatant) -> Hashable:
    return doors_key(fight), _place(who), _place(other)


def everyone_key(fight: Fight) -> Hashable:
    return doors_key(fight), *map(_place, fight.combatants.values())
