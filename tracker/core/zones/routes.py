"""Routes through the zone graph."""

from collections import deque
from collections.abc import Callable, Container

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.map import Link
from tracker.core.state import Id

Crossing = Callable[[Link, Id], bool]
"""Whether a link can be crossed from the given zone."""
Route = tuple[Id, ...]
"""The zones from start to end, both included."""


def on_foot(link: Link, origin: Id) -> bool:
    return not (link.shut or link.gap or (link.one_way and origin != link.start))


def by_sight(link: Link, origin: Id) -> bool:
    return not (link.shut or link.blind)


def unless_shut(link: Link, origin: Id) -> bool:
    return not link.shut


def regardless(link: Link, origin: Id) -> bool:
    return True


def exits(fight: Fight, crossing: Crossing) -> dict[Id, list[Id]]:
    """For each zone, the zones that can be reached from it by crossing one link."""
    found: dict[Id, list[Id]] = {zone: [] for zone in fight.zones}
    for link in fight.links.values():
        for origin in (link.start, link.end):
            if crossing(link, origin):
                found[origin].append(link.beyond(origin))
    return found


def link_between(fight: Fight, one: Id, other: Id) -> Link | None:
    return next((link for link in fight.links.values() if {link.start, link.end} == {one, other}), None)


def routes_from(fight: Fight, start: Id, crossing: Crossing, stops: Container[Id] = ()) -> dict[Id, Route]:
    """A shortest route to each zone that has one. A route may end in one of `stops` but not pass it."""
    neighbours = exits(fight, crossing)
    routes: dict[Id, Route] = {start: (start,)}
    queue = deque([start])
    while queue:
        zone = queue.popleft()
        for neighbour in neighbours[zone]:
            if neighbour not in routes:
                routes[neighbour] = (*routes[zone], neighbour)
                if neighbour not in stops:
                    queue.append(neighbour)
    return routes


def enemy_zones(fight: Fight, who: Combatant) -> set[Id]:
    others = fight.combatants.values()
    return {other.zone for other in others if other.zone and other.is_standing and other.opposes(who)}


def written(fight: Fight, route: Route) -> str:
    return " → ".join(fight.zones[zone].name for zone in route)
