"""The arithmetic of an attack's damage."""

from collections.abc import Mapping
from fractions import Fraction

from tracker.games.common.combat.damage import after_resistance
from tracker.games.saga.latest_test import Blow
from tracker.games.saga.sheet import SagaSheet

AUTO_STEP = 5
"""Each further hit of automatic fire has this much less margin."""


def damage_of_hits(blow: Blow, margin: int) -> list[int]:
    """Gives the damage of each hit before armour. An attack that was given no damage has none."""
    if blow.damage is None:
        return []
    further = range(margin - AUTO_STEP, 0, -AUTO_STEP)[: max(blow.auto - 1, 0)]
    return [blow.damage + each for each in (margin, *further)]


def armour_against(blow: Blow, target: SagaSheet) -> int:
    return 0 if blow.ignores else max(target.armor - blow.pierce, 0)


def damage_through(blow: Blow, target: SagaSheet, damage: int) -> int:
    """Returns one hit's damage after armour, and then after resistances."""
    return max(after_resistance(target, blow.type, damage - armour_against(blow, target)), 0)


def mean_damage(blow: Blow, target: SagaSheet, margins: Mapping[int, Fraction]) -> Fraction:
    """Gives the mean damage of an attack from the chance of each margin. A miss counts as 0."""
    mean = Fraction()
    for margin, chance in margins.items():
        mean += chance * sum(damage_through(blow, target, each) for each in damage_of_hits(blow, margin))
    return mean
