"""Distances as people write them, kept exact."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction

from msgspec import Struct, field

from tracker.core.commands.refusal import Invalid
from tracker.core.fight import Fight
from tracker.core.sheet import Sheet
from tracker.core.words import did_you_mean, excerpt, number

ONE, FOOT = Fraction(1), Fraction("0.3048")
SLOWEST_IN_FEET = 15
"""Few creatures walk as many cells as this, and nearly all walk as many feet."""
RANGE_BANDS = ("short", "medium", "long")
WRITTEN = re.compile(r"([0-9]{1,7}(?:\.[0-9]{1,4})?) ?([a-z]*)")


class Distance(Struct, frozen=True):
    text: str
    metres: Fraction
    cells: Fraction
    band: str | None = None
    """For a weapon's range in zones: short, medium or long."""
    size_word: str | None = None
    """For an area's size, if it was given as small, medium or large."""
    unit: str = ""
    """The unit that was written after the number, if any was."""

    @property
    def is_band_only(self) -> bool:
        """It means something in zones, but has no length in this game."""
        return self.band is not None and not self.cells

    @property
    def is_in_feet(self) -> bool:
        return self.unit == "ft"

    @property
    def is_any(self) -> bool:
        return self is ANY

    def __str__(self) -> str:
        return self.text


ANY = Distance("any distance", Fraction(0), Fraction(0))


class SheetWithFeet(Sheet, frozen=True, kw_only=True):
    """A fight is measured in feet if anyone's speed was given in them."""

    feet: float | None = None
    """The speed, if it was given in feet."""


def is_in_feet(fight: Fight) -> bool:
    return any(isinstance(sheet, SheetWithFeet) and sheet.feet is not None for sheet in fight.sheets.values())


class Scale(Struct, frozen=True):
    """The size of a game's cells. The units `sp` and `u` both mean one cell."""

    cell: str
    """The game's word for a cell."""
    metres: Callable[[Fight], Fraction]
    feet: int | None = None
    """The feet in a cell, if the game rounds that. Otherwise feet are converted exactly."""
    names: Mapping[str, Fraction] = field(default_factory=dict)
    """Distances that have names, in cells."""

    def told(self, cells: float | Fraction, fight: Fight | None = None) -> str:
        """Words a number of cells, as in "3 Spaces". If the fight is measured in feet, they follow."""
        text = f"{number(cells)} {self.cell if cells == 1 else self.cell + 's'}"
        if self.feet and fight and is_in_feet(fight):
            return f"{text} ({number(cells * self.feet)} ft)"
        return text

    def read(self, text: str, fight: Fight, assumed_unit: str = "") -> Distance:
        size, word = self.metres(fight), text.lower()
        if word in self.names or (len(named := [name for name in self.names if name.startswith(word)]) == 1):
            name = word if word in self.names else named[0]
            return Distance(name, self.names[name] * size, self.names[name])
        units = {"m": 1 / size, "ft": Fraction(1, self.feet) if self.feet else FOOT / size, "sp": ONE, "u": ONE}
        written = WRITTEN.fullmatch(word)
        if text.startswith("-"):
            raise Invalid(f"A distance cannot be negative: {excerpt(text)}")
        if written and not (written[2] or assumed_unit):
            raise Invalid(f"{text} needs a unit, as in {text}m, {text}ft or {text}{'u' if self.names else 'sp'}")
        if not written or (unit := written[2] or assumed_unit) not in units:
            raise Invalid(f"{excerpt(text)} is not a distance{did_you_mean(text, self.names, 'Try 26m, 30ft or 12sp')}")
        cells = Fraction(written[1]) * units[unit]
        return Distance(f"{written[1]} {unit}", cells * size, cells, unit=written[2])
