"""The ways out of a known zone that lead somewhere unknown.

A player's view has no zone at the far end. For drawing and for moving, a blank one called `?1`, `?2` and so on stands
in for it. Its id is the link's, negated, so two exits to the same place look like two places. Its number is
the link's, which `tracker.visibility.exit_numbers` gives it.
"""

from tracker.core.caching import remembering_latest
from tracker.core.fight import Fight
from tracker.core.map import Link, Zone
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.zones import layout


def as_exit(link: Link, known: Id) -> Link:
    """Puts a stand-in's id at the end that is not known."""
    return replace(link, end=-link.id) if link.start == known else replace(link, start=-link.id)


def is_stand_in(zone: Id) -> bool:
    return zone < 0


def real_zone(fight: Fight, stand_in: Id, known: Id) -> Id:
    """Returns the zone that an exit from `known` really leads to."""
    return fight.links[-stand_in].beyond(known)


@remembering_latest
def with_exits(fight: Fight) -> Fight:
    """Returns the fight with a blank zone beyond each exit."""
    if not any(zone.exits for zone in fight.zones.values()):
        return fight
    zones = {key: replace(zone, exits=()) for key, zone in fight.zones.items()}
    links, spots = dict(fight.links), {key: zone.spot for key, zone in zones.items()}
    exits = ((zone, link) for zone in fight.zones.values() for link in zone.exits)
    for zone, link in exits:
        spots[-link.id] = layout.beside(spots, [zone.id])
        zones[-link.id], links[link.id] = Zone(-link.id, f"?{link.number}", spots[-link.id], never_seen=True), link
    return replace(fight, zones=zones, links=links)
