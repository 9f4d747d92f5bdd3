"""Keeps the plus sign and the unit that a workbook shows through a cell's number format."""

import re
from functools import lru_cache

from tracker.importers.rosters.cells import FOOT_MARKS, UNITS
from tracker.importers.rosters.sheet import TypedNumber, row_of_text

NOT_SHOWN = re.compile(r"\[[^\]]*\]|[_*].|[eE][+-]|General|[\\\"]")
"""Colours, conditions, padding, an exponent's sign, and the marks round literal text."""


def as_shown(number: float, number_format: str) -> float | TypedNumber:
    """Returns the number itself if its format adds neither a plus sign nor a unit."""
    has_plus, unit = _sign_and_unit(number_format)
    if not (has_plus or unit):
        return number
    sign = "+" if has_plus and number >= 0 else ""
    return TypedNumber(f"{sign}{row_of_text([number])[0]} {unit}".strip())


@lru_cache(maxsize=256)
def _sign_and_unit(number_format: str) -> tuple[bool, str]:
    positive = NOT_SHOWN.sub("", number_format[:255]).partition(";")[0].strip()
    word = positive.strip("+0#?., ").casefold()
    if word in FOOT_MARKS:
        word = "ft"
    return positive.startswith("+"), word if word in UNITS else ""
