"""Who can see where. Sight follows a shortest way that carries it, and the tightest zone on it decides."""

from itertools import pairwise

from msgspec import Struct

from tracker.core.commands.reading import read_numbers
from tracker.core.commands.refusal import Invalid
from tracker.core.fight import Combatant, Feature, Fight, Id, Zone
from tracker.core.game import Game
from tracker.core.house_rules import HouseRule
from tracker.core.structs import replace
from tracker.core.zones.routes import Route, by_sight, exits, link_between, regardless, routes_from
from tracker.games.zone_rules.traits import BANDS, FOG, LONG, SHORT, because, confinement


def _read_bands(text: str) -> tuple[int, ...]:
    links = read_numbers(text)
    if len(links) != len(BANDS) or list(links) != sorted(links):
        raise Invalid("Give the most links for short, medium and long range, rising, as in 0,1,2")
    return links


BAND_LINKS = HouseRule("the most links for short, medium and long range", "bands", "0,1,2", _read_bands)


class Sightline(Struct, frozen=True):
    route: Route
    blocked_by: str = ""
    helped_by: str = ""


class _Gaze(Struct, frozen=True):
    """Sight part of the way along a route: the tightest limits so far, and what set them."""

    route: Route
    walls: tuple[int, str] = (LONG, "")
    fog: tuple[int, str] = (LONG, "")
    lifted_by: str = ""


def band(fight: Fight, game: Game, links: int) -> str | None:
    for name, most in zip(BANDS, BAND_LINKS.of(fight), strict=True):
        if links <= most:
            return name
    return None if game.measures.zone_defaults else "long"


def _faces(toward: tuple[Id, ...], neighbour: Id) -> bool:
    return not toward or neighbour in toward


def _lanes(zone: Zone, neighbour: Id) -> str:
    return f"firing lanes in {zone.name}" if "lanes" in zone.traits and _faces(zone.lanes_toward, neighbour) else ""


def _through(gaze: _Gaze, game: Game, who: Combatant, zone: Zone) -> _Gaze:
    walls, fog = gaze.walls, gaze.fog
    row = confinement(game, zone)
    if row and (limit := SHORT if zone.short_sight else row.sight) < walls[0]:
        walls = (limit, because(zone, row))
    for trait in zone.traits:
        if FOG.get(trait, LONG) < fog[0] and not who.special_vision:
            fog = (FOG[trait], f"{zone.name} has {trait} visibility")
    return _Gaze((*gaze.route, zone.id), walls, fog, gaze.lifted_by)


def _verdict(fight: Fight, game: Game, gaze: _Gaze) -> Sightline:
    route = gaze.route
    named = band(fight, game, len(route) - 1)
    if named is None:
        return Sightline(route, "nothing is seen beyond long range")
    needed = BANDS.index(named)
    lifted_by = gaze.lifted_by or (_lanes(fight.zones[route[-1]], route[-2]) if len(route) > 1 else "")
    for limit, reason in (gaze.fog,) if lifted_by else (gaze.fog, gaze.walls):
        if limit < needed:
            return Sightline(route, f"{reason}, so sight ends at {BANDS[limit]} range and this is {named}")
    return Sightline(route, helped_by=f"seen by {lifted_by}" if gaze.walls[0] < needed else "")


def sightlines(fight: Fight, game: Game, who: Combatant, start: Id) -> dict[Id, Sightline]:
    """The best line to each zone that the links let sight reach, before Hidden features."""
    neighbours, perch = exits(fight, by_sight), fight.feature_of(who)
    found: dict[Id, Sightline] = {}
    frontier = {start: [_through(_Gaze(()), game, who, fight.zones[start])]}
    while frontier:
        for zone, gazes in frontier.items():
            found[zone] = min((_verdict(fight, game, gaze) for gaze in gazes), key=lambda line: bool(line.blocked_by))
        # Routes of one length differ only in their limits, so one of each sort is enough to carry on.
        reached: dict[Id, dict[tuple[int, int, bool], _Gaze]] = {}
        for zone, gazes in frontier.items():
            for beyond in (each for each in neighbours[zone] if each not in found):
                for gaze in gazes:
                    further = _through(gaze, game, who, fight.zones[beyond])
                    if zone == start:
                        further = replace(further, lifted_by=_outlook(fight.zones[start], perch, beyond))
                    sort = (further.walls[0], further.fog[0], bool(further.lifted_by))
                    reached.setdefault(beyond, {}).setdefault(sort, further)
        frontier = {zone: list(gazes.values()) for zone, gazes in reached.items()}
    return found


def _outlook(zone: Zone, perch: Feature | None, neighbour: Id) -> str:
    if perch and perch.vantage and _faces(perch.vantage_toward, neighbour):
        return f"the Vantage Point of {perch.name}"
    return _lanes(zone, neighbour)


def hidden_from(fight: Fight, who: Combatant, feature: Feature | None) -> str:
    """What hides the inside of `feature`, or with none the open ground, from `who`."""
    own = fight.feature_of(who)
    if who.special_vision or own == feature:
        return ""
    if own and own.hidden in ("out", "both"):
        return f"{own.name} is Hidden, and nobody sees out"
    if feature and feature.hidden in ("in", "both"):
        return f"{feature.name} is Hidden, and nobody sees in"
    return ""


def sightline(fight: Fight, game: Game, who: Combatant, start: Id, end: Id, feature: Feature | None) -> Sightline:
    line = sightlines(fight, game, who, start).get(end)
    if line is None:
        return Sightline((), _barrier(fight, routes_from(fight, start, regardless).get(end, ())))
    return replace(line, blocked_by=line.blocked_by or hidden_from(fight, who, feature))


def _barrier(fight: Fight, route: Route) -> str:
    for one, other in pairwise(route):
        link = link_between(fight, one, other)
        if link and not by_sight(link, one):
            return f"{fight.zones[one].name} – {fight.zones[other].name} is {'shut' if link.shut else 'blind'}"
    return "no link leads there"
