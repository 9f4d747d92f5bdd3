"""Decides whose attack a loss of health is owed to.

An attack leaves a claim on its target. Harm that the target then takes, at once or some entries later, settles it.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from tracker.core.event import Claim
from tracker.core.state import Id


class _Batch(Struct):
    """The claims that one entry made on one victim."""

    entry: int
    claims: list[Claim]
    turn: int
    round: int
    is_any_amount: bool = False
    """Its damage was offered, but the amount is not on record."""

    @property
    def total(self) -> int:
        return sum(each.amount or 0 for each in self.claims)


class OpenClaims:
    def __init__(self) -> None:
        self._batches: dict[Id, list[_Batch]] = {}
        self._turn = self._round = 0

    def pass_turn(self, round_number: int) -> None:
        self._turn, self._round = self._turn + 1, round_number

    def add(self, entry: int, claim: Claim, *, is_any_amount: bool = False) -> None:
        """A claim replaces the same dealer's earlier ones, and one of theirs in this entry that had no amount."""
        batches = [each for each in self._batches.get(claim.victim, []) if each.round >= self._round - 1]
        for batch in batches:
            batch.claims = [
                each for each in batch.claims if each.by != claim.by or (batch.entry == entry and each.amount)
            ]
        if not (batches and batches[-1].entry == entry):
            batches.append(_Batch(entry, [], self._turn, self._round, is_any_amount))
        if not claim.missed and claim.amount != 0:
            batches[-1].claims.append(claim)
        self._batches[claim.victim] = [each for each in batches if each.claims]

    def settle(self, victim: Id, harm: int) -> list[Claim]:
        """Takes the claims that this harm answers. It returns none if the harm is nobody's doing.

        Claims whose amounts come to the harm are taken until the end of the next round. Otherwise the amount was
        edited or never rolled, and the latest attack is taken if it is of the present turn or may be of any amount.
        """
        batches = [each for each in self._batches.get(victim, []) if each.claims and each.round >= self._round - 1]
        for batch in reversed(batches):
            if harm and batch.total == harm:
                return _emptied([batch])
            if exact := next((each for each in batch.claims if harm and each.amount == harm), None):
                batch.claims.remove(exact)
                return [exact]
            if batch.turn == self._turn and not batch.total:
                return _emptied([batch])
        if harm and sum(each.total for each in batches) == harm:
            return _emptied(each for each in batches if each.total)
        return _emptied(each for each in batches[-1:] if each.turn == self._turn or (harm and each.is_any_amount))


def _emptied(batches: Iterable[_Batch]) -> list[Claim]:
    taken = []
    for batch in batches:
        taken += batch.claims
        batch.claims = []
    return taken


def shares(amount: int, claims: Sequence[Claim]) -> dict[Id | None, int]:
    """Divides an amount among the dealers in proportion to their claims, or evenly if those have no amounts."""
    weights: dict[Id | None, int] = {}
    for each in claims:
        weights[each.by] = weights.get(each.by, 0) + (each.amount or 1)
    if not weights:
        return {None: amount}
    total = sum(weights.values())
    parts = {by: amount * weight // total for by, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda by: -(amount * weights[by] % total))
    for by in by_remainder[: amount - sum(parts.values())]:
        parts[by] += 1
    return parts
