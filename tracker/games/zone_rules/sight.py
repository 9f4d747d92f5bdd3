"""Who can see where. Sight follows a shortest route that it can pass along, and the tightest zone on it decides."""

from itertools import pairwise

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.reading import read_numbers
from tracker.core.commands.refusal import Invalid
from tracker.core.fight import Fight
from tracker.core.game import Game
from tracker.core.house_rules import HouseRule
from tracker.core.map import Feature, Zone
from tracker.core.measuring.distance import RANGE_BANDS
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.zones.routes import Route, by_sight, exits, link_between, regardless, routes_from
from tracker.games.zone_rules.house_rules import EITHER_END, END_OF_SIGHT
from tracker.games.zone_rules.traits import FOG, LONG, WIDE_OPEN, confinement_of, confinement_reason, sight_band


def _read_bands(text: str) -> tuple[int, ...]:
    links = read_numbers(text)
    if len(links) != len(RANGE_BANDS) or list(links) != sorted(links):
        raise Invalid("Give the most links for short, medium and long range, rising, as in 0,1,2")
    return links


BAND_LINKS = HouseRule("the most links for short, medium and long range", "bands", "0,1,2", _read_bands)


class Sightline(Struct, frozen=True):
    route: Route
    blocked_by: str = ""
    """Why the far end cannot be seen. It is empty if it can be."""
    helped_by: str = ""
    """What lets it be seen when confinement alone would not."""


class _Limit(Struct, frozen=True):
    """The farthest range band that can be seen, and the trait that says so."""

    band: int = LONG
    reason: str = ""


class _RouteLimits(Struct, frozen=True):
    """A route from the viewer, with the tightest limits of the zones on it."""

    route: Route = ()
    confinement: _Limit = _Limit()
    tight: _Limit = _Limit()
    """The limit of the confining and narrow zones alone, which wide-open ground does not lift."""
    fog: _Limit = _Limit()
    lifted_by: str = ""
    """The Vantage Point or firing lanes at the viewer's end that face along this route."""

    @property
    def effect(self) -> tuple[int, ...]:
        """Two routes of one length that agree in this see equally far."""
        return self.confinement.band, self.tight.band, self.fog.band, bool(self.lifted_by)


def band(fight: Fight, game: Game, links: int) -> str | None:
    """Names the range band of a distance. Only in Lur-Asko does long range end, and beyond it this returns None."""
    for name, most in zip(RANGE_BANDS, BAND_LINKS.of(fight), strict=True):
        if links <= most:
            return name
    return None if game.measures.long_range_ends else "long"


def sightline(fight: Fight, game: Game, who: Combatant, start: Id, end: Id, feature: Feature | None) -> Sightline:
    """Finds the best line from the zone `start` to the zone `end`, or to `feature` inside it."""
    line = sightlines(fight, game, who, start).get(end)
    if line is None:
        return Sightline((), _blocking_link(fight, routes_from(fight, start, regardless).get(end, ())))
    return replace(line, blocked_by=line.blocked_by or hidden_reason(fight, who, feature))


def sightlines(fight: Fight, game: Game, who: Combatant, start: Id) -> dict[Id, Sightline]:
    """Finds the best line to each zone that the links let sight reach. It takes no account of Hidden features."""
    neighbours = exits(fight, by_sight)
    found: dict[Id, Sightline] = {}
    frontier = {start: [_extended(_RouteLimits(), game, who, fight.zones[start])]}
    while frontier:
        for zone, routes in frontier.items():
            lines = (_judge(fight, game, limits) for limits in routes)
            found[zone] = min(lines, key=lambda line: bool(line.blocked_by))
        # Keeping one route for each distinct effect stops their number from growing with the map.
        reached: dict[Id, dict[tuple[int, ...], _RouteLimits]] = {}
        for zone, routes in frontier.items():
            for beyond in (each for each in neighbours[zone] if each not in found):
                for limits in routes:
                    longer = _extended(limits, game, who, fight.zones[beyond])
                    if zone == start:
                        longer = replace(longer, lifted_by=_long_view(fight, who, fight.zones[start], beyond))
                    reached.setdefault(beyond, {}).setdefault(longer.effect, longer)
        frontier = {zone: list(routes.values()) for zone, routes in reached.items()}
    return found


def hidden_reason(fight: Fight, who: Combatant, feature: Feature | None) -> str:
    """Says which Hidden feature stops `who` seeing into `feature`, or into the open if that is None.

    Returns an empty string if none does.
    """
    own = fight.feature_of(who)
    if who.special_vision or own == feature:
        return ""
    if own and own.hidden in ("out", "both"):
        return f"{own.name} is Hidden, and nobody sees out"
    if feature and feature.hidden in ("in", "both"):
        return f"{feature.name} is Hidden, and nobody sees in"
    return ""


def _extended(limits: _RouteLimits, game: Game, who: Combatant, zone: Zone) -> _RouteLimits:
    """Adds a zone to the end of a route, and tightens the limits to that zone's."""
    confined, tight, fog = limits.confinement, limits.tight, limits.fog
    if confinement := confinement_of(game, zone):
        own = _Limit(sight_band(zone, confinement), confinement_reason(zone, confinement))
        if own.band < confined.band:
            confined = own
        if confinement.is_tight and own.band < tight.band:
            tight = own
    for trait in zone.traits:
        if FOG.get(trait, LONG) < fog.band and not who.special_vision:
            fog = _Limit(FOG[trait], f"{zone.name} has {trait} visibility")
    return replace(limits, route=(*limits.route, zone.id), confinement=confined, tight=tight, fog=fog)


def _judge(fight: Fight, game: Game, limits: _RouteLimits) -> Sightline:
    """Decides whether the far end of a route can be seen."""
    route = limits.route
    distance = band(fight, game, len(route) - 1)
    if distance is None:
        return Sightline(route, END_OF_SIGHT.marked("nothing is seen beyond long range"))
    needed = RANGE_BANDS.index(distance)
    confined, lifted_by = _after_lifting(fight, limits)
    for limit in (limits.fog, confined):
        if limit.band < needed:
            ends = f"sight ends at {RANGE_BANDS[limit.band]} range"
            return Sightline(route, f"{limit.reason}, so {ends} and this is {BAND_LINKS.marked(distance)}")
    return Sightline(route, helped_by=lifted_by if limits.confinement.band < needed else "")


def _after_lifting(fight: Fight, limits: _RouteLimits) -> tuple[_Limit, str]:
    """Returns the confinement limit that is left once both ends of the route have helped, and that help in words."""
    route = limits.route
    if limits.lifted_by:
        return _Limit(), f"seen by {limits.lifted_by}"
    if len(route) > 1 and (lanes := _lanes_toward(fight.zones[route[-1]], route[-2])):
        return _Limit(), EITHER_END.marked(f"seen by {lanes}")
    viewer, target = fight.zones[route[0]], fight.zones[route[-1]]
    if WIDE_OPEN.name in viewer.traits:
        return limits.tight, f"seen from {viewer.name}, which is wide-open"
    if WIDE_OPEN.name in target.traits:
        return limits.tight, EITHER_END.marked(f"seen because {target.name} is wide-open")
    return limits.confinement, ""


def _long_view(fight: Fight, who: Combatant, zone: Zone, neighbour: Id) -> str:
    """Names the viewer's Vantage Point or firing lanes if either faces the neighbour."""
    feature = fight.feature_of(who)
    if feature and feature.vantage and _faces(feature.vantage_toward, neighbour):
        return f"the Vantage Point of {feature.name}"
    return _lanes_toward(zone, neighbour)


def _lanes_toward(zone: Zone, neighbour: Id) -> str:
    if "lanes" in zone.traits and _faces(zone.lanes_toward, neighbour):
        return f"firing lanes in {zone.name}"
    return ""


def _faces(toward: tuple[Id, ...], neighbour: Id) -> bool:
    """A benefit that names no neighbours faces all of them."""
    return not toward or neighbour in toward


def _blocking_link(fight: Fight, route: Route) -> str:
    """Names the first link of the route that stops sight."""
    for one, other in pairwise(route):
        link = link_between(fight, one, other)
        if link and not by_sight(link, one):
            return f"{fight.zones[one].name} – {fight.zones[other].name} is {'shut' if link.shut else 'blind'}"
    return "no link leads there"
