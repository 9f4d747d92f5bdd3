"""How far each zone is from one combatant, and whether they can see it."""

from collections.abc import Sequence

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.game import Bearing, Game
from tracker.core.measuring.measures import Pace
from tracker.core.state import Id
from tracker.core.zones.routes import Route, enemy_zones, on_foot, routes_from
from tracker.games.zone_rules.sight import hidden_reason, sightlines


def bearings(fight: Fight, game: Game, who: Combatant) -> dict[Id, Bearing]:
    """Returns a bearing for every zone, or none at all for someone who is not on the map."""
    if who.zone is None:
        return {}
    shortest = routes_from(fight, who.zone, on_foot)
    clear = routes_from(fight, who.zone, on_foot, stops=enemy_zones(fight, who))
    lines = {} if hidden_reason(fight, who, None) else sightlines(fight, game, who, who.zone)
    in_sight = {zone for zone, line in lines.items() if not line.blocked_by}
    paces = game.measures.paces(fight, who)
    return {zone: _bearing(shortest.get(zone), clear.get(zone), paces, zone in in_sight) for zone in fight.zones}


def _bearing(shortest: Route | None, clear: Route | None, paces: Sequence[Pace], in_sight: bool) -> Bearing:
    """Finds the slowest pace that gets there, by the route that is clear of enemies if that one is short enough."""
    if shortest is None:
        return Bearing(None, "", in_sight)
    for pace in paces:
        if pace.allowance is None:
            continue
        if clear and len(clear) - 1 <= pace.allowance:
            return Bearing(len(clear) - 1, pace.name, in_sight)
        if len(shortest) - 1 <= pace.allowance:
            return Bearing(len(shortest) - 1, pace.name, in_sight, passes_enemies=True)
    return Bearing(len(shortest) - 1, "", in_sight)
