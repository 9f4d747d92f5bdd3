"""What a move through zones means in any game: the route, the enemies on it and the ground it crosses."""

from itertools import pairwise

from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.house_rules import FixedRule
from tracker.core.map import Feature, Zone
from tracker.core.state import Id
from tracker.core.words import listing
from tracker.core.zones.routes import Route, enemy_zones, link_between, on_foot, regardless, routes_from
from tracker.games.common.movement.positions import zone_of
from tracker.games.zone_rules.access import check_climbs, difficult_access, fall_reminders, narrow_passage_reminders
from tracker.games.zone_rules.descriptions import link_kinds
from tracker.games.zone_rules.house_rules import ROUGH_IS_DIFFICULT
from tracker.games.zone_rules.traits import is_difficult, move_die, terrain_of

BLOCKING = FixedRule("passing enemies or stopping on someone is a ruling, in a game whose book is silent")
BLOCKING_KINDS = {"one-way": "one-way", "shut": "shut", "gap": "a gap"}
"""The kinds of link that can stop movement, each worded to follow "is"."""


def mark_blocking(step: Step, reason: str) -> str:
    """Marks an objection to someone being in the way, unless the game's book makes it."""
    return BLOCKING.marked(reason) if step.game.measures.blocking_is_house_rule else reason


def find_route(step: Step, who: Combatant, where: Zone | Feature, allowance: int | None) -> Route:
    """Finds the shortest route that is clear of enemies if it fits the allowance, or else the shortest of all.

    It asks for a ruling if the route passes enemies, and refuses if there is no route.
    """
    fight = step.fight
    start = zone_of(who)
    end = where.zone if isinstance(where, Feature) else where.id
    route = routes_from(fight, start, on_foot).get(end)
    if route is None:
        reason = _blocking_link(fight, start, end)
        raise Impossible(f"There is no way from {fight.zones[start].name} to {where.name}: {reason}")
    with_enemies = enemy_zones(fight, who)
    clear = routes_from(fight, start, on_foot, stops=with_enemies).get(end)
    if clear and (allowance is None or len(clear) - 1 <= allowance or len(clear) == len(route)):
        route = clear
    step.highlight_map(route=route)
    if passed := [fight.zones[zone] for zone in route[1:-1] if zone in with_enemies]:
        reason = f"{who.name} would pass enemies in {listing(zone.name for zone in passed)}"
        step.ruling(mark_blocking(step, reason), who, *passed)
    return route


def _blocking_link(fight: Fight, start: Id, end: Id) -> str:
    """Names the first link on the shortest route that cannot be walked."""
    for one, other in pairwise(routes_from(fight, start, regardless).get(end, ())):
        link = link_between(fight, one, other)
        if link and not on_foot(link, one):
            kinds = [BLOCKING_KINDS[kind] for kind in link_kinds(link) if kind in BLOCKING_KINDS]
            return f"{fight.zones[one].name} – {fight.zones[other].name} is {listing(kinds)}"
    return "no link leads there. Use link, or place"


def judge_terrain(step: Step, who: Combatant, route: Route, where: Zone | Feature) -> list[str]:
    """Returns reminders of the terrain on the route, for a game that has no movement roll.

    With no roll to hinder, Difficult access needs a ruling, as a climb does.
    """
    into = where if isinstance(where, Feature) else None
    check_climbs(step, who, into)
    for access in difficult_access(step.fight.feature_of(who), into):
        step.ruling(access.working, who)
    reminders = fall_reminders(step.fight.feature_of(who), into)
    for zone in (step.fight.zones[key] for key in route):
        if is_difficult(step.game, zone):
            terrain = ROUGH_IS_DIFFICULT.marked("difficult terrain")
            reminders.append(f"{zone.name} is rough: {terrain}, so each metre counts twice")
        elif len(route) > 1 and (die := move_die(step.game, zone)):
            reminders.append(f"{zone.name} is {terrain_of(zone)} (d{die})")
    return reminders + narrow_passage_reminders(step, who, route)
