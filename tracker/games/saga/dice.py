"""The arithmetic of a test: what the dice count as, how that compares with a target, and the exact odds.

Here `boons` is always boons less banes, so it can be negative.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb, perm

from msgspec import Struct

from tracker.core.dice.rolls import numbered

SIDES = 10
D10 = numbered(SIDES)


class Throw(Struct, frozen=True):
    """What the dice of one test count as."""

    value: int
    is_fumble: bool = False
    """Two of them show 1 under a bane, which is a critical failure whatever the total."""


class Outcome(Struct, frozen=True):
    """With no target to meet, `success` and `margin` are None."""

    total: int
    success: bool | None
    margin: int | None
    critical: bool


def dice_for(boons: int) -> int:
    return 1 + abs(boons)


def read_throw(faces: Sequence[int], boons: int) -> Throw:
    if boons < 0:
        return Throw(min(faces), is_fumble=faces.count(1) > 1)
    return Throw(max(2 * face if faces.count(face) > 1 else face for face in faces))


def judge(throw: Throw, bonus: int, dr: int | None) -> Outcome:
    total = throw.value + bonus
    if throw.is_fumble:
        return Outcome(total, False, None if dr is None else max(dr - total, 0), critical=True)
    if dr is None:
        return Outcome(total, None, None, critical=False)
    success = total >= dr
    return Outcome(total, success, abs(total - dr), critical=total >= 2 * dr if success else 2 * total < dr)


@lru_cache(maxsize=64)
def ways_to_throw(boons: int) -> Mapping[Throw, int]:
    """Counts the ways in which the dice can give each throw. Throws that cannot happen are left out."""
    dice = dice_for(boons)
    if boons >= 0:
        values = range(1, 2 * SIDES + 1)
        ways = {Throw(value): _ways_up_to(value, dice) - _ways_up_to(value - 1, dice) for value in values}
    else:
        faces = range(1, SIDES + 1)
        ways = {Throw(face): (SIDES - face + 1) ** dice - (SIDES - face) ** dice for face in faces}
        single_one = dice * (SIDES - 1) ** (dice - 1)
        ways[Throw(1, is_fumble=True)] = ways[Throw(1)] - single_one
        ways[Throw(1)] = single_one
    return {throw: amount for throw, amount in ways.items() if amount}


def _ways_up_to(value: int, dice: int) -> int:
    """Counts the throws worth at most `value`. Faces up to half of it may repeat, and higher ones may show once."""
    low = value // 2
    high = min(value, SIDES) - low
    return sum(comb(dice, k) * perm(high, k) * int(low ** (dice - k)) for k in range(min(high, dice) + 1))


def mean_throw(boons: int) -> float:
    ways = ways_to_throw(boons)
    return sum(throw.value * amount for throw, amount in ways.items()) / sum(ways.values())


def margin_chances(boons: int, bonus: int, targets: Mapping[int, int]) -> dict[int, Fraction]:
    """Gives the chance of succeeding by each margin. `targets` has the ways in which each target number arises."""
    throws = ways_to_throw(boons)
    ways: dict[int, int] = {}
    for throw, amount in throws.items():
        for target, weight in targets.items():
            margin = throw.value + bonus - target
            if margin >= 0 and not throw.is_fumble:
                ways[margin] = ways.get(margin, 0) + amount * weight
    whole = sum(throws.values()) * sum(targets.values())
    return {margin: Fraction(amount, whole) for margin, amount in ways.items()}


def chance_of_success(boons: int, bonus: int, targets: Mapping[int, int]) -> Fraction:
    return sum(margin_chances(boons, bonus, targets).values(), Fraction())
