"""Gives a player's character who has moved their position in the other mode.

Their move was made on a map that has only the cells and zones that they have seen, so it could not do that.
"""

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.grid.vacancies import Vacancies
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.measuring.places import floor_of
from tracker.core.measuring.tied_positions import cell_in, on_cell
from tracker.core.structs import replace
from tracker.visibility.eyes import without_secrets


def with_positions_settled(before: Fight, after: Fight) -> Fight:
    """Both are the real fight, on either side of a player's command. Nothing secret affects where anyone ends up."""
    mode, has_fog = after.setup.mode, FOG_OF_WAR.of(after) != "off"
    for who in after.roster() if after.grid else ():
        old = before.combatants.get(who.id, who)
        if mode == "zones" and who.zone != old.zone:
            settled = _with_cell(without_secrets(after), replace(who, cell=old.cell))
        elif mode == "grid" and has_fog and who.cell and who.cell != old.cell:
            settled = on_cell(without_secrets(after), replace(who, zone=old.zone, feature=old.feature), who.cell)
        else:
            continue
        after = replace(after, combatants=after.combatants | {who.id: settled})
    return after


def _with_cell(fight: Fight, who: Combatant) -> Combatant:
    zone = fight.zones.get(who.zone or 0)
    if zone is None:
        return who
    fight = replace(fight, combatants=fight.combatants | {who.id: who})
    return replace(who, cell=cell_in(fight, who, zone, Vacancies(fight, floor_of(fight, zone.cells)).claim))
