"""Distances as people write them, kept exact."""

import re
from dataclasses import dataclass
from fractions import Fraction

from tracker.core.refusal import Invalid
from tracker.core.words import excerpt, number

METRES = {"m": Fraction(1), "ft": Fraction("0.3048"), "sp": Fraction(2), "u": Fraction("1.5")}
WRITTEN = re.compile(r"([0-9]{1,7}(?:\.[0-9]{1,4})?) ?([a-z]*)")


@dataclass(frozen=True)
class Distance:
    amount: Fraction
    unit: str

    @property
    def metres(self) -> Fraction:
        return self.amount * METRES[self.unit]

    @property
    def is_any(self) -> bool:
        return self.unit == "any"

    def __str__(self) -> str:
        return "any distance" if self.is_any else f"{number(self.amount)} {self.unit}"


def read_distance(text: str, assumed_unit: str = "") -> Distance:
    written = WRITTEN.fullmatch(text.lower())
    if text.startswith("-"):
        raise Invalid(f"A distance cannot be negative: {excerpt(text)}")
    if written and not (written[2] or assumed_unit):
        raise Invalid(f"{text} needs a unit, as in {text}m or {text}ft")
    if not written or (written[2] or assumed_unit) not in METRES:
        raise Invalid(f"{excerpt(text)} is not a distance. Try 26m, 30ft or 12sp")
    return Distance(Fraction(written[1]), written[2] or assumed_unit)


def snap(metres: Fraction) -> int:
    """Metres as Zones of 10 m. A half rounds up, which `round` would not do."""
    return int(metres / 10 + Fraction(1, 2))
