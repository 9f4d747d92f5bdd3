"""Moving into reach as part of an attack. The move is the game's own `move`, with its rules and its cost."""

from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.results import Paid
from tracker.core.commands.step import Step
from tracker.core.grid.cells import Cell
from tracker.core.map import Feature, Zone
from tracker.core.measuring.measures import Pace
from tracker.core.structs import replace
from tracker.core.zones.routes import on_foot, routes_from
from tracker.games.common.combat.attacks import REACH_CELLS, Weapon, is_in_reach
from tracker.games.common.movement.approach import Approach
from tracker.games.common.movement.positions import zone_of
from tracker.games.common.movement.separation import expect_separation


def close_in(step: Step, who: Combatant, target: Combatant, weapon: Weapon) -> bool:
    """Moves the attacker into reach of the target. Returns whether they got there, which a roll to move may prevent."""
    pace = _pace(step, who, weapon)
    expect_separation(step, who, target)
    place = place_in_reach(step, who, target, weapon, pace) if step.mode.has_map else None
    words = {"who": who.name, "where": (place or target).name}
    if weapon.pace:
        words["pace"] = weapon.pace
    step.is_approaching = True
    step.perform(step.game.commands["move"], words)
    expect_approach(step, f"{pace.name} {step.outlook.away if place and step.outlook.distance else 'there'} first")
    return place is None or step.mode.is_at(step.now(who), place)


def expect_approach(step: Step, how: str) -> None:
    """Puts the move that was just made in the outlook, with what it cost."""
    paid, currency = step.results.get(Paid), step.game.measures.move_currency
    step.expect(away=f"{how}, {paid.paid} {currency}" if paid and paid.paid else how)


def _pace(step: Step, who: Combatant, weapon: Weapon) -> Pace:
    paces = step.game.measures.paces(step.fight, who)
    if weapon.pace is None:
        return paces[0]
    if found := next((pace for pace in paces if pace.name == weapon.pace), None):
        return found
    raise Invalid(f"{step.game.title} has no {weapon.pace}. Say close alone")


def place_in_reach(step: Step, who: Combatant, target: Combatant, weapon: Weapon, pace: Pace) -> Cell | Zone | Feature:
    if not step.mode.has_cells:
        return _nearest_zone(step, who, target, weapon)
    reach = weapon.range
    if reach and not (reach.is_any or reach.is_band_only):
        cells: float | None = float(reach.cells)
    elif weapon.ranged or step.game.measures.contact:
        cells = None
    else:
        cells = REACH_CELLS if weapon.reach else 1
    return Approach(step, who, target, pace).within(
        cells, lambda at: is_in_reach(step, replace(who, cell=at), target, weapon), needs_sight=not weapon.true
    )


def _nearest_zone(step: Step, who: Combatant, target: Combatant, weapon: Weapon) -> Zone | Feature:
    """Finds the nearest zone that a shot can be made from, or else the target's own place."""
    fight = step.fight
    if weapon.ranged:
        routes = routes_from(fight, zone_of(who), on_foot)
        toward = routes.get(zone_of(target), ())
        for zone in sorted(routes, key=lambda key: (len(routes[key]), key not in toward)):
            if is_in_reach(step, replace(who, zone=zone, feature=None), target, weapon):
                return fight.zones[zone]
    return fight.feature_of(target) or fight.zones[zone_of(target)]
