"""Exits to the unknown, which are drawn as stubs, and what the fog adds to a zone's explanation."""

from tracker.core.fight import Fight
from tracker.core.map import Zone
from tracker.core.words import Line
from tracker.core.zones.exits import is_stand_in, with_exits
from tracker.ui.draw.lighting import zone_light
from tracker.ui.draw.view import View

STUB = "?1"
"""Stands for any stub in a legend."""


def as_drawn(fight: Fight) -> Fight:
    """Returns the fight with a stand-in zone beyond each exit, if it is played in zones."""
    return with_exits(fight) if fight.setup.mode == "zones" else fight


def known_end(fight: Fight, stub: Zone) -> Zone:
    """Returns the zone that an exit leads out of."""
    return fight.zones[fight.links[-stub.id].beyond(stub.id)]


def stub_label(stub: Zone, role: str) -> Line:
    """`role` is the one that its box would have. A stub that is selected or on a route is in brackets."""
    if role in ("lit", "strong"):
        return [(f"[{stub.name}]", "banner" if role == "lit" else "marked")]
    return [(f" {stub.name} ", "bar strong")]


def explanation(view: View, zone: Zone) -> list[Line]:
    """Says what a zone does. Of a stub, only its link is known."""
    lines = view.game.map_rules.explain(view.fight, view.game, zone)
    if is_stand_in(zone.id):
        return [[(f"An exit of {known_end(view.fight, zone).name}. What lies beyond is unknown.", "")], lines[-1]]
    if zone.never_seen:
        return [[("Not yet seen.", "muted")]]
    light = zone_light(view.fight, zone.id)
    if light == "in sight":
        return lines
    if view.player:
        return [[("Out of sight. This is how it was last seen.", "muted")], *lines]
    note = "The party has never seen it." if light == "dark" else "The party remembers it, but cannot see it now."
    return [[(note, "muted")], *lines]
