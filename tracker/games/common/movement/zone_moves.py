"""What a move through zones means in any game: the route, the enemies on it and the ground it crosses."""

from itertools import pairwise

from tracker.core.commands.refusal import Impossible
from tracker.core.commands.step import Step
from tracker.core.fight import Combatant, Feature, Zone
from tracker.core.words import listing
from tracker.core.zones.routes import Route, enemy_zones, link_between, on_foot, regardless, routes_from
from tracker.games.common.movement.positions import zone_of
from tracker.games.zone_rules.descriptions import link_kinds
from tracker.games.zone_rules.features import narrow_passages, pass_access
from tracker.games.zone_rules.traits import move_die


def find_way(step: Step, who: Combatant, where: Zone | Feature, allowance: int | None) -> Route:
    """The shortest route clear of enemies if it fits the allowance, or else the shortest of all."""
    fight = step.fight
    start, end = zone_of(who), where.zone if isinstance(where, Feature) else where.id
    shortest = routes_from(fight, start, on_foot).get(end)
    if shortest is None:
        raise Impossible(
            f"There is no way from {fight.zones[start].name} to {where.name}: {_barrier(step, start, end)}"
        )
    held = enemy_zones(fight, who)
    clear = routes_from(fight, start, on_foot, stops=held).get(end)
    fits = clear and (allowance is None or len(clear) - 1 <= allowance or len(clear) == len(shortest))
    route = clear if clear and fits else shortest
    step.light(route=route)
    if passed := [fight.zones[zone] for zone in route[1:-1] if zone in held]:
        step.ruling(f"{who.name} would pass enemies in {listing(zone.name for zone in passed)}", who, *passed)
    return route


def _barrier(step: Step, start: int, end: int) -> str:
    for one, other in pairwise(routes_from(step.fight, start, regardless).get(end, ())):
        link = link_between(step.fight, one, other)
        if link and not on_foot(link, one):
            kinds = [kind.replace("gap", "a gap") for kind in link_kinds(link) if kind not in ("blind", "secret")]
            return f"{step.fight.zones[one].name} – {step.fight.zones[other].name} is {listing(kinds)}"
    return "no link leads there. Use link, or place"


def ground_notes(step: Step, who: Combatant, route: Route, where: Zone | Feature) -> list[str]:
    """Features and terrain, for a game with no movement roll: Difficult access is the GM's call."""
    for struggle in pass_access(step, who, where if isinstance(where, Feature) else None):
        step.ruling(struggle.reason, who)
    zones = map(step.fight.zones.__getitem__, route if len(route) > 1 else ())
    dice = [f"{zone.name} is {zone.traits[0]} (d{die})" for zone in zones if (die := move_die(step.game, zone))]
    return dice + narrow_passages(step, who, route)
