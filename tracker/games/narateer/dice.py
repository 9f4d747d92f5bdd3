"""The Narateer die, and the exact odds of a pool of them."""

from fractions import Fraction
from functools import lru_cache

from tracker.core.dice.rolls import Die

MISS, HIT, CRITICAL = 0, 1, 2
DIE = Die("Narateer die", (MISS,) * 4 + (HIT,) * 3 + (CRITICAL,), marks=(" ", "•", "••"))
MEAN = sum(DIE.faces) / len(DIE.faces)


@lru_cache(maxsize=32)
def _ways(dice: int) -> tuple[int, ...]:
    """Counts how many of the 8^dice possible rolls give each total of dots.

    The counts are the coefficients of (4 + 3x + x²)^dice. They come from the recurrence for a power of a
    polynomial, which is instant even for 1,000 dice.
    """
    ways = [0, 4**dice]
    for dots in range(1, 2 * dice + 1):
        ways.append((3 * (dice + 1 - dots) * ways[-1] + (2 * dice + 2 - dots) * ways[-2]) // (4 * dots))
    return tuple(ways[1:])


def chance(dice: int, dr: int) -> Fraction:
    """Returns the exact chance that so many dice show at least `dr` dots."""
    return Fraction(sum(_ways(dice)[dr:]), 8**dice)


def wounding_odds(dice: int) -> tuple[Fraction, Fraction]:
    """Returns the exact chance that an attack of so many dice beats a defence of one die, and its mean Wounds."""
    ways, rolls = _ways(dice), 8 ** (dice + 1)
    wounding = [(dots - face, each) for face in DIE.faces for dots, each in enumerate(ways) if dots > face]
    wounds = sum(margin * each for margin, each in wounding)
    return Fraction(sum(each for _, each in wounding), rolls), Fraction(wounds, rolls)
