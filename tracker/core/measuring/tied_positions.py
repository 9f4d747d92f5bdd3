"""Where a zone is tied to cells, a position in either mode sets the other too."""

from collections.abc import Callable

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.grid.cells import Cell
from tracker.core.map import Zone
from tracker.core.measuring.places import zone_over
from tracker.core.structs import replace


def on_cell(fight: Fight, who: Combatant, cell: Cell) -> Combatant:
    """Returns the combatant on that cell, and in any zone that is tied to it."""
    zone, old = who.zone, fight.zones.get(who.zone or 0)
    if tied := zone_over(fight, cell):
        zone = tied.id
    elif old and old.cells:
        zone = None
    return replace(who, cell=cell, zone=zone, feature=who.feature if zone == who.zone else None)


def cell_in(fight: Fight, who: Combatant, zone: Zone, find_free: Callable[[Combatant], Cell | None]) -> Cell | None:
    """Returns the cell of a combatant who enters the zone. They keep their own if it will do."""
    if zone.cells and not (who.cell and zone_over(fight, who.cell) == zone):
        return find_free(who)
    return who.cell
