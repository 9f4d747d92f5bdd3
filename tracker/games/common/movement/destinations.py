"""What a picker lists for a move: the places, and the combatants to go to."""

from collections import defaultdict
from math import inf

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import subjects
from tracker.core.commands.candidates import Candidate
from tracker.core.commands.kinds import CandidateSource, Context
from tracker.core.fight import Fight
from tracker.core.measuring.modes import mode_of
from tracker.core.words import listing
from tracker.core.zones.exits import with_exits
from tracker.core.zones.routes import regardless, routes_from
from tracker.games.common.combat.targets import PLACE, others


def _destinations(context: Context, typed: str) -> list[Candidate]:
    """In zones a move is to a place, so those come first. Elsewhere it is more often toward an enemy."""
    fight, movers = with_exits(context.fight), subjects(context)
    mode, present = mode_of(fight), {fight.position(who) for who in movers}
    is_in_zones = bool(movers and mode.zone(movers[0]))
    names = [name for name in mode.place_names() if {name} != present]
    if movers:
        distances = _rough_distances(fight, movers[0])
        names.sort(key=lambda name: distances.get(name, inf))
    occupants = _occupants(fight)
    places = [
        Candidate.named(name, listing(occupants[name], most=3), tier=-1 if is_in_zones else PLACE) for name in names
    ]
    people = others(context)
    if is_in_zones:
        people = [each for each in people if {fight.position(fight.combatants[each.who or 0])} != present]
    return places + people


def _rough_distances(fight: Fight, who: Combatant) -> dict[str, int]:
    """Only the first rows are measured by the rules, so the near places must be among them."""
    if here := mode_of(fight).cell(who):
        nearest = {zone.name: zone.cells[0].nearest(here) for zone in fight.zones.values() if zone.cells}
        return {name: max(abs(cell.x - here.x), abs(cell.y - here.y)) for name, cell in nearest.items()}
    routes = routes_from(fight, who.zone, regardless) if who.zone else {}
    features = {each.name: len(routes[each.zone]) for each in fight.features.values() if each.zone in routes}
    return {fight.zones[key].name: len(route) for key, route in routes.items()} | features


def _occupants(fight: Fight) -> dict[str | None, list[str]]:
    found = defaultdict(list)
    for who in fight.roster():
        if who.is_standing:
            found[fight.position(who)].append(who.name)
    return found


DESTINATIONS = CandidateSource("where?", _destinations)
