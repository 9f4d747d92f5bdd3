"""The harm, healing and falls of one fight, each with whoever was behind it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from tracker.core.event import Event
from tracker.core.state import Id
from tracker.review.credit import OpenClaims, shares
from tracker.review.hidden_victims import hidden_claims, may_offer_damage
from tracker.review.older_saves import with_inferences
from tracker.review.parts import Part
from tracker.review.replay import Replay
from tracker.store.format import Entry


class HarmDone(Struct, frozen=True):
    """What one combatant lost to one dealer in one entry."""

    entry: int
    round: int
    victim: Id
    by: Id | None
    amount: int | None
    """It is None if the victim is a foe whose exact state the seat could not know."""


class Fall(Struct, frozen=True):
    """Someone was defeated or lost the last of their health, or else got up again."""

    entry: int
    round: int
    who: Id
    by: Id | None = None
    is_recovery: bool = False


class HarmLog:
    """Reads the entries of one fight, none of which was undone. Only those in its parts are counted."""

    def __init__(self, replay: Replay, entries: Iterable[Entry], parts: Sequence[Part]) -> None:
        self.blows: list[HarmDone] = []
        self.falls: list[Fall] = []
        self._claims = OpenClaims()
        self._hurt: dict[Id, list[Event]] = {}
        """The wounds of the present entry that have yet to be credited, by victim."""
        self._last_dealer: dict[Id, Id | None] = {}
        self._down: set[Id] = set()
        for entry in with_inferences(replay, entries):
            if any(part.holds(entry.n) for part in parts):
                self._read(entry)
                for claim in hidden_claims(replay, entry):
                    self._claims.add(entry.n, claim, is_any_amount=may_offer_damage(entry))
            else:
                self._pass_over(entry)

    def _pass_over(self, entry: Entry) -> None:
        """Someone who gets up between two parts can fall again in the second."""
        for event in entry.events:
            self._down.update(event.fell)
            self._down.difference_update(event.rose)
            for who in event.rose:
                self._last_dealer.pop(who, None)

    def _read(self, entry: Entry) -> None:
        for event in entry.events:
            if event.topic == "round" or event.figures.turns:
                self._credit(entry)
                self._claims.pass_turn(entry.round)
            for claim in event.claims:
                if claim.victim in self._hurt:
                    self._credit(entry)
                self._claims.add(entry.n, claim)
            figures = event.figures
            if figures.wounds < 0:
                self._take_back(event.about[0], -figures.wounds)
            elif figures.wounds or figures.harm or figures.is_hurt:
                self._hurt.setdefault(event.about[0], []).append(event)
        self._credit(entry)
        for event in entry.events:
            if event.fell or event.rose:
                self._note_falls(entry, event)

    def _credit(self, entry: Entry) -> None:
        for victim, events in self._hurt.items():
            claims = self._claims.settle(victim, sum(each.figures.harm or each.figures.wounds for each in events))
            is_known = not any(each.figures.is_hurt for each in events)
            parts = shares(sum(each.figures.wounds for each in events), claims)
            for by, amount in parts.items():
                if amount or not is_known:
                    self.blows.append(HarmDone(entry.n, entry.round, victim, by, amount if is_known else None))
            self._last_dealer[victim] = claims[-1].by if claims else None
        self._hurt = {}

    def _take_back(self, victim: Id, amount: int) -> None:
        """A reroll has spared the victim some of their latest harm."""
        for at in reversed(range(len(self.blows))):
            blow = self.blows[at]
            if not amount:
                return
            if blow.victim == victim and blow.amount:
                spared = min(amount, blow.amount)
                amount -= spared
                left = HarmDone(blow.entry, blow.round, victim, blow.by, blow.amount - spared)
                self.blows[at : at + 1] = [left] if left.amount else []

    def _note_falls(self, entry: Entry, event: Event) -> None:
        for who in event.fell:
            if who not in self._down:
                self._down.add(who)
                # An attack that nobody gave a number for, followed by `defeat`, is that attacker's doing.
                claims = self._claims.settle(who, 0)
                by = claims[-1].by if claims else self._last_dealer.get(who)
                self.falls.append(Fall(entry.n, entry.round, who, by))
        for who in event.rose:
            if who in self._down:
                self._down.remove(who)
                self._last_dealer.pop(who, None)
                self.falls.append(Fall(entry.n, entry.round, who, is_recovery=True))
