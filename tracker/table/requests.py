"""What players have asked of the GM, and what the rules offer the GM after a player's command.

Requests wait in memory, and are not saved.
"""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from tracker.core.commands.refusal import Impossible
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Fight
from tracker.core.structs import replace
from tracker.store.format import Entry
from tracker.table.decide import Decision
from tracker.table.pinning import Pinned, pin
from tracker.table.renaming import Renames, renamed_offer, renames
from tracker.table.seat_log import main_event

MOST_FOR_A_SEAT = 4
MOST_OFFERS_FOR_A_SEAT = 20
MOST_UNTOLD = 20
GM = ""
"""Stands for every GM where a seat's name is wanted."""

RequestKind = Literal["as player", "as gm", "undo", "question", "offer"]
"""What allowing a request does: run a command with the player's rights, run one with the GM's, take an entry back,
answer yes, or put a line in the GM's own prompt."""


class Request(Struct, frozen=True):
    seat: str
    line: str
    reason: str
    """Why the GM is asked. For a command that came by `ask`, it is a preview."""
    verb: str = ""
    who: tuple[str, ...] = ()
    """The names of the combatants that it is for."""
    kind: RequestKind = "as player"
    asked: str = ""
    """What the player typed after `ask`. They are only ever told this, since `line` may name what they do not know."""
    pinned: Pinned | None = None
    """The command, for "as player" and "as gm"."""
    undoes: int = 0
    """The entry to take back, for "undo"."""
    offer: Suggestion | None = None
    """The line for the GM's prompt, for "offer"."""

    @classmethod
    def offering(cls, seat: str, offer: Suggestion, reason: str) -> "Request":
        return cls(seat, offer.line, reason, offer.verb, offer.who, "offer", offer=offer)

    @classmethod
    def for_ruling(cls, seat: str, line: str, reason: str, decision: Decision, view: Fight) -> "Request":
        """Asks to run a player's own command, which the rules have refused with a ruling."""
        pinned = pin(line, view, None, decision.step.games)
        return cls(seat, line, reason, pinned.verb, decision.characters, "as player", pinned=pinned)

    @classmethod
    def for_undo(cls, seat: str, line: str, entry: Entry, warning: str, *, asked: str = "") -> "Request":
        """Asks to take an entry back. `warning` is what else the GM should know, and may be empty."""
        reason = f"It would take back: {main_event(entry).text}"
        if warning:
            reason += f". {warning}"
        return cls(seat, line, reason, "undo", kind="undo", undoes=entry.n, asked=asked)

    @property
    def is_offer(self) -> bool:
        """Whether it comes from the rules. The player does not know of it."""
        return self.kind == "offer"

    @property
    def as_typed(self) -> str:
        return self.asked or self.line

    def renamed(self, names: Renames) -> "Request":
        if self.offer:
            return self.offering(self.seat, renamed_offer(self.offer, names), self.reason)
        return replace(self, who=tuple(names.get(name, name) for name in self.who))

    def replaces(self, old: "Request") -> bool:
        if old.seat != self.seat or old.is_offer != self.is_offer:
            return False
        if self.asked or old.asked:
            return old.line == self.line
        return (old.verb, old.who) == (self.verb, self.who)


class Requests:
    def __init__(self) -> None:
        self.waiting: tuple[Request, ...] = ()
        """Oldest first."""
        self.untold: dict[str, list[str]] = {}
        """By seat, the news of its requests that it has yet to hear."""
        self._taken_up: Request | None = None
        """The offer that was last put in the GM's prompt."""

    def add(self, request: Request, *, replaces: bool = True) -> None:
        """It replaces any like it from that seat, unless told not to. If there are too many, the oldest lapses."""
        self.waiting = (*(each for each in self.waiting if not (replaces and request.replaces(each))), request)
        alike = [each for each in self.waiting if each.seat == request.seat and each.is_offer == request.is_offer]
        if len(alike) > (MOST_OFFERS_FOR_A_SEAT if request.is_offer else MOST_FOR_A_SEAT):
            self.lapse(lambda each: each is alike[0], "too many were waiting")

    def lapse(self, is_stale: Callable[[Request], bool], why: str) -> list[Request]:
        """Drops requests, and tells each maker. A player does not know of an offer, so the GM is told of that."""
        stale = self.discard(is_stale)
        for each in stale:
            if each.is_offer:
                self.tell(GM, f"Not done, and no longer offered because {why}: {each.line}")
            else:
                self.tell(each.seat, f"Your request has lapsed because {why}: {each.as_typed}")
        return stale

    def discard(self, is_stale: Callable[[Request], bool]) -> list[Request]:
        stale = [each for each in self.waiting if is_stale(each)]
        self.waiting = tuple(each for each in self.waiting if not any(each is gone for gone in stale))
        return stale

    def tell(self, seat: str, text: str) -> None:
        self.untold[seat] = [*self.untold.get(seat, ()), text][-MOST_UNTOLD:]

    def follow_renaming(self, old: Fight, new: Fight) -> None:
        """An offer must still mean the same combatants after copies have swapped numbers."""
        if self.waiting and (names := renames(old, new)):
            self.waiting = tuple(each.renamed(names) for each in self.waiting)

    def first(self) -> Request:
        if not self.waiting:
            raise Impossible("No request is waiting")
        return self.waiting[0]

    def take_first(self, *, is_allowed: bool) -> Request:
        first, self.waiting = self.first(), self.waiting[1:]
        self._taken_up = first if first.is_offer and is_allowed else None
        return first

    def discard_offers_met_by(self, decision: Decision) -> None:
        """Drops the offers that the GM has just carried out in their own words: the oldest for each combatant."""
        verb = decision.command.verb if decision.command else None
        offers = [each for each in (self._taken_up, *self.waiting) if each and each.is_offer and each.verb == verb]
        names = {who.name for who in decision.subjects.members} if offers else set()
        met = []
        for offer in offers:
            if not names.isdisjoint(offer.who):
                met.append(offer)
                names.difference_update(offer.who)
        if met:
            self._taken_up = None
            self.discard(lambda each: any(each is offer for offer in met))
