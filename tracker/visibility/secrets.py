"""Which things a seat cannot see, and which foes it may not know exactly."""

from tracker.core.combatant import Combatant
from tracker.core.fight import PARTY, Fight, Seat, Sight
from tracker.core.game import NO_HEALTH, UNHURT, Game
from tracker.core.house_rules import FOE_DICE, FOG_OF_WAR
from tracker.core.map import KnownPlaces
from tracker.core.state import Id


def viewer_of(fight: Fight, seat: Seat | None) -> Id | None:
    """Returns whose sight counts for the seat, or None if there is no fog. A spectator has the party's."""
    fog = FOG_OF_WAR.of(fight)
    if fog == "off":
        return None
    return seat.id if fog == "own" and seat and seat.plays else PARTY


def is_always_seen(who: Combatant) -> bool:
    """Fog hides only foes and objects. An event has no body to hide."""
    return who.kind == "event" or (who.kind is None and who.side != "foe")


def hidden(fight: Fight, seat: Seat | None = None) -> set[Id]:
    """Finds the combatants and places that the seat cannot see. With no seat, it answers for a spectator."""
    return secret_from(fight, seat) | _in_fog(fight, seat)


def hidden_by_viewer(fight: Fight) -> dict[Id, set[Id]]:
    """Gives `hidden` for `PARTY` and for each player's seat. It is much quicker than asking for each."""
    secret, party = secret_from(fight), hidden(fight)
    found, foggable = {PARTY: party}, _foggable(fight)
    for seat in (seat for seat in fight.seats.values() if not seat.gm):
        if not secret.isdisjoint(seat.plays):
            found[seat.id] = hidden(fight, seat)
        elif viewer_of(fight, seat) == seat.id:
            found[seat.id] = secret | (foggable - _sighted(fight, seat.id, seat))
        else:
            found[seat.id] = party if party.isdisjoint(seat.plays) else party.difference(seat.plays)
    return found


def _in_fog(fight: Fight, seat: Seat | None) -> set[Id]:
    """Finds the combatants who are out of sight, and the places that have never been in it."""
    viewer = viewer_of(fight, seat)
    return set() if viewer is None else _foggable(fight) - _sighted(fight, viewer, seat)


def _foggable(fight: Fight) -> set[Id]:
    people = (key for key, who in fight.combatants.items() if not is_always_seen(who))
    return {*people, *fight.zones, *fight.features}


def _sighted(fight: Fight, viewer: Id, seat: Seat | None) -> set[Id]:
    places = fight.known_places.get(viewer, KnownPlaces())
    known = {*fight.sights.get(viewer, Sight()).combatants, *(seat.plays if seat else ())}
    known.update(zone.id for zone in places.zones)
    known.update(each.id for each in places.features)
    return known


def secret_from(fight: Fight, seat: Seat | None = None) -> set[Id]:
    """Finds the combatants and places that are kept secret from the seat, with fog or without.

    A player knows their own characters, and a secret place that one of them is in.
    """
    own = [fight.combatants[key] for key in seat.plays if key in fight.combatants] if seat else []
    known = {key for who in own for key in (who.id, who.zone, who.feature)}
    found = {key for key, zone in fight.zones.items() if zone.secret and key not in known}
    found |= {key for key, each in fight.features.items() if (each.secret or each.zone in found) and key not in known}
    lost = (key for key, who in fight.combatants.items() if who.secret or who.zone in found or who.feature in found)
    return found | {key for key in lost if key not in known}


def closed_foes(fight: Fight, seat: Seat | None = None) -> set[Id]:
    """The foes whose sheets the seat may not know."""
    if FOE_DICE.of(fight) == "open":
        return set()
    return {key for key, who in fight.combatants.items() if who.side == "foe"} - set(seat.plays if seat else ())


HEALTH_WORDS = {NO_HEALTH: 1, UNHURT: 1, "hurt": 0.75, "badly hurt": 0.25, "down": 0}
"""The words that players get for a closed foe, with roughly the share of its health that each stands for."""


def condition_of(fight: Fight, game: Game, who: Combatant) -> str:
    health = game.health(fight, who)
    if (who.kind and health is None) or (who.kind == "event" and health == 1):
        return NO_HEALTH
    if health is None or health == 1:
        return UNHURT
    if health > 0.5:
        return "hurt"
    return "badly hurt" if health else "down"
