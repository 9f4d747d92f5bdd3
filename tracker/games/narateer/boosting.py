"""How many dice to put into a roll, when every one that is spent is missing from the next defence."""

from functools import cache
from typing import NamedTuple

from tracker.games.narateer.body import LARGEST
from tracker.games.narateer.dice import CRITICAL, chance

USUAL_ATTACK = 2
"""The dice that an enemy's next attack is expected to have."""


@cache
def wounds_from_dots(dots: int, defence_dice: int) -> float:
    """Gives the mean Wounds from an attack that shows so many dots."""
    return float(sum(1 - chance(defence_dice, least) for least in range(1, dots + 1)))


@cache
def mean_wounds(attack_dice: int, defence_dice: int, most: int) -> float:
    """Gives the mean Wounds of an attack that is yet to be rolled. Any beyond `most` are wasted."""
    total = 0.0
    for dots in range(1, CRITICAL * attack_dice + 1):
        share = float(chance(attack_dice, dots) - chance(attack_dice, dots + 1))
        wasted = wounds_from_dots(max(dots - most, 0), defence_dice)
        total += share * (wounds_from_dots(dots, defence_dice) - wasted)
    return total


def _wounds_to_come(dice_left: int, attacks: int, most_in_defence: int) -> float:
    """Shares the dice that are left between the attacks that are expected before the next Refresh."""
    shares = ((dice_left + at) // attacks for at in range(attacks))
    return sum(mean_wounds(USUAL_ATTACK, min(share, most_in_defence), LARGEST) for share in shares)


class Defences(NamedTuple):
    """What an attack on someone must get through."""

    toughness: int
    """Their dice that are not Wounded."""
    defence_dice: int
    """The most dice that they can put into one defence."""


@cache
def attack_boost(*, dice: int, spare: int, cap: int, own: Defences, theirs: Defences, attacks_to_come: int) -> int:
    """Chooses the Boost that gains the most: the share of the target that it Wounds, less the share of the attacker.

    `dice` are rolled with no Boost, and `spare` are the Ready AD that are left after paying for those.
    """

    def gain(boost: int) -> float:
        dealt = mean_wounds(dice + boost, theirs.defence_dice, theirs.toughness)
        taken = _wounds_to_come(spare - boost, attacks_to_come, own.defence_dice)
        return dealt / theirs.toughness - taken / own.toughness

    return max(range(max(min(cap, spare), 0) + 1), key=gain)


@cache
def defence_boost(dots: tuple[int, ...], *, ready: int, cap: int, attacks_to_come: int) -> int:
    """Chooses the Boost, the same against each attack, that leaves the fewest Wounds now and to come."""

    def wounds(boost: int) -> float:
        now = sum(wounds_from_dots(each, 1 + boost) for each in dots)
        return now + _wounds_to_come(ready - len(dots) * (1 + boost), attacks_to_come, 1 + cap)

    return min(range(max(min(cap, ready // len(dots) - 1), 0) + 1), key=wounds) if ready >= len(dots) > 0 else 0
