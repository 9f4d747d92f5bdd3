"""What players have asked of the GM. Requests wait in memory, and are not saved."""

from msgspec import Struct

from tracker.core.commands.refusal import Impossible
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Fight
from tracker.core.structs import replace
from tracker.table.decide import Decision
from tracker.table.renaming import Renames, renamed_offer, renames

MOST_FOR_A_SEAT = 4


class Request(Struct, frozen=True):
    seat: str
    line: str
    reason: str
    verb: str
    who: tuple[str, ...] = ()
    """The names of the combatants that it is for."""
    offer: Suggestion | None = None
    """If set, allowing the request puts this in the GM's own prompt, and runs nothing as the player."""
    undoes: int = 0
    """The entry to take back, if the request is for an undo."""

    @classmethod
    def offering(cls, seat: str, offer: Suggestion, reason: str) -> "Request":
        return cls(seat, offer.line, reason, offer.verb, offer.who, offer)

    def renamed(self, names: Renames) -> "Request":
        if self.offer:
            return self.offering(self.seat, renamed_offer(self.offer, names), self.reason)
        return replace(self, who=tuple(names.get(name, name) for name in self.who))


class Requests:
    def __init__(self) -> None:
        self.waiting: tuple[Request, ...] = ()
        """Oldest first."""

    def add(self, request: Request) -> None:
        """It replaces any from that seat for the same verb and combatants, and the oldest if there are too many."""
        own = [each for each in self.waiting if each.seat == request.seat]
        others = [each for each in own if (each.verb, each.who) != (request.verb, request.who)]
        stale = [each for each in own if each not in others[1 - MOST_FOR_A_SEAT :]]
        self.waiting = (*(each for each in self.waiting if each not in stale), request)

    def follow_renaming(self, old: Fight, new: Fight) -> None:
        """An offer must still mean the same combatants after copies have swapped numbers."""
        if self.waiting and (names := renames(old, new)):
            self.waiting = tuple(each.renamed(names) for each in self.waiting)

    def take_first(self) -> Request:
        if not self.waiting:
            raise Impossible("No request is waiting")
        first, self.waiting = self.waiting[0], self.waiting[1:]
        return first

    def discard_offers_met_by(self, decision: Decision) -> None:
        """Drops the offers that the GM has just carried out in their own words."""
        verb = decision.command.verb if decision.command else None
        if offers := [each for each in self.waiting if each.offer and each.verb == verb]:
            names = {who.name for who in decision.subjects.members}
            self.waiting = tuple(each for each in self.waiting if each not in offers or names.isdisjoint(each.who))
