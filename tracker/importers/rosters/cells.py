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
    **dict.fromkeys(("m", "metre", "meter"), "m"),
    **dict.fromkeys(("ft", "feet", "foot"), "ft"),
    **dict.fromkeys(("sp", "space", "square", "sq", "cell", "hexe"), "sp"),
    **dict.fromkeys(("u", "unit"), "u"),
}
"""By the word, without any final s."""
NUMBER = re.compile(r"([+-]?[0-9]+)(?:[.,]([0-9]+))? ?([a-z ]*)\.?")
"""The groups are the whole part, the decimals, and any words that follow."""
REMARK = re.compile(r"(?<=[\d.a-z]) ?\([^()]*\)\*?$|(?<=\d)\*$")
"""What follows the value in "15 (2d8+6)", "17 (natural armor)" or "12*"."""
DICE_OR_SUM = re.compile(r".*(?:\dd|\bd\d).*|[\d(][\d +\-*/()]*")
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
        return number + (UNITS.get(suffix.removesuffix("s"), suffix) or unit)
    is_label = suffix in ("", "hp", *column.headings, "dice", "points", "pts")
    return number if is_label or (column.stat == "ac" and len(suffix) > 1) else text
