"""Turning metres into Zones. The rule is Narateer's, and the other games borrow it."""

from fractions import Fraction

from tracker.core.house_rules import FixedRule

SNAPPING = FixedRule("metres snap to Zones of 10 m, as in Narateer")


def snap(metres: Fraction) -> int:
    """Returns the nearest number of Zones of 10 m. A half rounds up, which `round` would not do."""
    return int(metres / 10 + Fraction(1, 2))
