"""An imported dungeon shows itself to the players as the party goes through it."""

from collections.abc import Collection

from tracker.core.commands.step import Step
from tracker.core.fight import Spot, Zone
from tracker.core.zones.layout import free_near, free_spot


def explore(step: Step) -> None:
    """Reveals each unexplored zone that one of the party is in, or is joined to by an open link."""
    fight = step.fight
    if not any(zone.unexplored for zone in fight.zones.values()):
        return
    occupied = {who.zone: None for who in fight.combatants.values() if who.zone and who.side != "foe" and not who.kind}
    for key in occupied:
        uncover(step, fight.zones[key], None)
    for link in fight.links.values():
        for key in (link.start, link.end):
            if key in occupied and not (link.shut or link.secret):
                uncover(step, fight.zones[link.beyond(key)], step.fight.zones[key])


def uncover(step: Step, zone: Zone, seen_from: Zone | None) -> None:
    """Puts the zone in the players' drawing right beside its neighbour. A gap there would hint at unseen zones."""
    if not step.now(zone).unexplored:
        return
    taken = {each.open_spot for each in step.fight.zones.values() if each.open_spot}
    if seen_from and seen_from.open_spot:
        spot = spot_toward(zone, seen_from, seen_from.open_spot, taken)
    else:
        spot = free_spot(taken)
    step.log("map", f"{zone.name} comes into view", step.change(zone, secret=False, unexplored=False, open_spot=spot))


def spot_toward(zone: Zone, neighbour: Zone, here: Spot, taken: Collection[Spot]) -> Spot:
    """Finds a free spot next to `here`, as nearly as can be on the side where the GM has the zone."""
    way = complex(*zone.spot) - complex(*neighbour.spot)
    way /= abs(way) or 1
    return min(free_near(here, taken), key=lambda each: abs(complex(*each) - complex(*here) - way))
