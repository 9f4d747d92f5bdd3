"""The claims of a player's area on those who were hidden from that player.

A player's command is worked out without them, so its events make no such claims. The fight records whom it caught.
"""

from tracker.core.event import Claim
from tracker.core.fight import Fight
from tracker.core.state import Id
from tracker.review.replay import Replay
from tracker.store.format import Entry


def hidden_claims(replay: Replay, entry: Entry) -> list[Claim]:
    """Returns none in a player's replay. The claims have no amounts, since the GM decides those."""
    is_area = bool(entry.marks.area or entry.marks.zones)
    if replay.player or not (entry.is_from_seat_view and is_area):
        return []
    fight = replay.fight_at(entry.n)
    claims = [claim for event in entry.events for claim in event.claims]
    by = claims[0].by if claims else _caster(entry, fight)
    seen = {claim.victim for claim in claims}
    return [Claim(key, by) for key in fight.latest.seat_caught if by and key not in seen]


def may_offer_damage(entry: Entry) -> bool:
    """An area is known to offer none if it caught someone in plain sight and put no amount on them."""
    amounts = [claim.amount for event in entry.events for claim in event.claims]
    return not amounts or any(amount is not None for amount in amounts)


def _caster(entry: Entry, fight: Fight) -> Id | None:
    """Finds who made an area that has no claims. One whose casting failed is nobody's."""
    if any(event.success is False for event in entry.events):
        return None
    first = (event.about[0] for event in entry.events if event.topic == "attack" and event.about)
    return next((key for key in first if key in fight.combatants), None)
