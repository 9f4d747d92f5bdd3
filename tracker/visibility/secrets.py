"""Which things a seat cannot see, and which foes it may not know exactly."""

from tracker.core.fight import Combatant, Fight, Id, Seat
from tracker.core.game import UNHURT, Game
from tracker.core.house_rules import FOE_DICE


def hidden(fight: Fight, seat: Seat | None = None) -> set[Id]:
    """Finds the combatants and places that the seat cannot see. With no seat, it answers for a spectator.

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


CONDITIONS = {UNHURT: 1, "hurt": 0.75, "badly hurt": 0.25, "down": 0}
"""The words that players get for a closed foe, with roughly the share of its health that each stands for."""


def condition_of(fight: Fight, game: Game, who: Combatant) -> str:
    health = game.health(fight, who)
    if health is None or health == 1:
        return UNHURT
    if health > 0.5:
        return "hurt"
    return "badly hurt" if health else "down"
