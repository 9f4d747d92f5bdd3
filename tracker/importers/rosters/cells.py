"""Turns the text of a roster's cell into the value of an option of `add`."""

import re
import unicodedata

from tracker.core.commands.refusal import Invalid
from tracker.core.game import StatColumn
from tracker.core.words import excerpt
from tracker.importers.rosters.sheet import TypedNumber

BLANKS = {"", "-", "--", "–", "—", "n/a", "na", "none", "null", "nan"}
YES = {"true", "yes", "y", "x", "1", "✓"}
NO = {"false", "no", "n", "0"}
UNITS = {
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters"), "m"),
    **dict.fromkeys(("ft", "fts", "feet", "foot"), "ft"),
    **dict.fromkeys(("sp", "sps", "space", "spaces", "sq", "sqs", "square", "squares"), "sp"),
    **dict.fromkeys(("cell", "cells", "hex", "hexes"), "sp"),
    **dict.fromkeys(("u", "unit", "units"), "u"),
}
"""Every word for a unit of length that a roster may use, with the unit as `add` takes it."""
FOOT_MARKS = ("'", "’", "′")
NUMBER = re.compile(r"([+-]?[0-9]+)(?:[.,]([0-9]+))? ?([a-z ]*)\.?")
"""The groups are the whole part, the decimals, and any words that follow."""
REMARK = re.compile(r"(?<=[\d.a-z]) ?\([^()]*\)\*?$|(?<=\d)\*$")
"""What follows the value in "15 (2d8+6)", "17 (natural armor)" or "12*"."""
DICE_OR_SUM = re.compile(r".*(?:\dd|\bd\d).*|[\d(][\d +\-*/()]*")
NOW_AND_MOST = re.compile(
    r"([0-9]{1,7}) ?(?:hp ?)?(?:(?:/|of|out of) ?([0-9]{1,7})|\((?:max\w*[.:]?|of|/)? ?([0-9]{1,7}) ?(?:max\w*)?\))"
)
ROLLED_STATS = ("init", "hp", "max-hp", "copies", "temp")
LONGEST_CELL = 200


class NoSavedResult(Invalid):
    """A cell has a formula that was never worked out. No other cell of the workbook can be trusted then."""


def read_cell(cell: str, column: StatColumn, unit: str = "") -> str:
    """Returns the option's value, or raises `Invalid`. `add` may still refuse the value."""
    if cell.startswith("="):
        advice = "Open the file in a spreadsheet and save it"
        raise NoSavedResult(f"the formula {excerpt(cell)} has no saved result. {advice}")
    if column.stat in ("at", "note"):
        return cell
    if column.stat == "secret":
        return _yes_or_no(cell)
    if column.form == "levels":
        return _levels(cell)
    if column.form == "word":
        return folded(cell)
    if len(cell) > LONGEST_CELL:
        raise Invalid(f"{excerpt(cell)} is not a number")
    # No initiative runs to thousands, so its point is a decimal point.
    is_decimal = isinstance(cell, TypedNumber) or column.stat == "init"
    return _number(REMARK.sub("", folded(cell)), column, unit, is_decimal=is_decimal)


def now_and_most(cell: str) -> tuple[int, int] | None:
    """Reads "4/7", "4 of 7", "4 (7)" or "4 (max 7)". A second number that is the lower is no maximum."""
    match = NOW_AND_MOST.fullmatch(folded(cell))
    if not match:
        return None
    now, most = int(match[1]), int(match[2] or match[3])
    return (now, most) if now <= most else None


def has_unread_remark(cell: str) -> bool:
    """Whether a cell of hit points ends in brackets that hold something other than its dice."""
    remark = REMARK.search(folded(cell[:LONGEST_CELL]))
    return remark is not None and "(" in remark[0] and not re.search(r"\dd\d", remark[0])


def folded(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).casefold().replace("−", "-").replace("–", "-")


def _yes_or_no(cell: str) -> str:
    if folded(cell) not in YES | NO:
        raise Invalid(f"{excerpt(cell)} is not yes or no")
    return "yes" if folded(cell) in YES else "no"


def _levels(cell: str) -> str:
    """Rewrites a list such as "blades 3; dodge (2)" as `blades:3,dodge:2`."""
    parts = (re.sub(r"\s*[:=( ]\s*\+?(\d+)\)?$", r":\1", part.strip()) for part in re.split(r"[,;|]", cell))
    return ",".join(filter(None, parts))


def _number(text: str, column: StatColumn, unit: str, *, is_decimal: bool) -> str:
    match = NUMBER.fullmatch(text)
    if not match:
        if column.stat not in ROLLED_STATS:
            return text
        if not DICE_OR_SUM.fullmatch(text):
            raise Invalid(f"{excerpt(text)} is not a number or dice")
        return text.replace(" ", "")
    whole, decimals, suffix = match[1], match[2] or "", match[3].strip()
    if len(decimals) == 3 and whole.lstrip("+-") != "0" and not is_decimal:
        raise Invalid(
            f"{excerpt(text)} could be a decimal or thousands. Write it without the mark, or with fewer decimals"
        )
    number = f"{whole}.{decimals[:4]}" if decimals.strip("0") else whole
    if column.form == "length":
        return number + (UNITS.get(suffix, suffix) or unit)
    is_label = suffix in ("", "hp", *column.headings, "dice", "points", "pts")
    return number if is_label or (column.stat == "ac" and len(suffix) > 1) else text
