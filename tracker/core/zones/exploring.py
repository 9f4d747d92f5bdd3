"""An imported dungeon shows itself to the players as the party goes through it."""

from collections.abc import Collection

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell
from tracker.core.grid.masks import part_of
from tracker.core.grid.openings import openings_of
from tracker.core.grid.seen_cells import seen_from
from tracker.core.grid.spaces import space_of
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.map import Spot, Zone
from tracker.core.party import party_of
from tracker.core.zones.layout import free_near, free_spot
from tracker.core.zones.routes import link_between


def explore(step: Step) -> None:
    """Reveals each unexplored zone that one of the party is in, has an open way into, or sees on the grid."""
    fight = step.fight
    if not any(zone.unexplored for zone in fight.zones.values()):
        return
    occupied = {who.zone: None for who in party_of(fight) if who.zone}
    for key in occupied:
        uncover(step, fight.zones[key], None)
    for link in fight.links.values():
        for key in (link.start, link.end):
            if key in occupied and not (link.shut or link.secret):
                uncover(step, fight.zones[link.beyond(key)], step.fight.zones[key])
    # Under fog, what is seen is worked out for each viewer, and that uncovers zones.
    if fight.grid and FOG_OF_WAR.of(fight) == "off":
        for who in party_of(fight):
            if who.cell:
                _explore_grid(step, who, who.cell)


def _explore_grid(step: Step, who: Combatant, cell: Cell) -> None:
    """Away from grid mode, sight is not traced, and two zones that have a link are left to that link."""
    fight = step.fight
    board, is_on_grid = board_of(fight).with_secret_doors_walled, fight.setup.mode == "grid"
    areas = tuple((zone.id, zone.cells) for zone in fight.zones.values())
    adjoining = openings_of(board, areas).from_cell(cell)
    in_sight = seen_from(board, space_of(who).block) if is_on_grid and who.is_standing else {}
    for zone in fight.zones.values():
        if not zone.unexplored:
            continue
        is_open = zone.id in adjoining and (is_on_grid or not (who.zone and link_between(fight, who.zone, zone.id)))
        if is_open or any(part_of(block, in_sight) for block in zone.cells):
            uncover(step, zone, _known_neighbour(step.fight, zone) or step.fight.zones.get(who.zone or 0))


def _known_neighbour(fight: Fight, zone: Zone) -> Zone | None:
    links = (link for link in fight.links.values() if zone.id in (link.start, link.end) and not link.secret)
    neighbours = (fight.zones[link.beyond(zone.id)] for link in links)
    return next((each for each in neighbours if not each.secret), None)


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
