"""Turns the text of a roster's cell into the value of an option of `add`."""

import re
import unicodedata
from collections.abc import Iterable

from tracker.core.commands.refusal import Invalid
from tracker.core.game import StatColumn
from tracker.core.words import excerpt
from tracker.importers.faults import BadFile
from tracker.importers.rosters.columns import BRACKETED

BLANKS = {"", "-", "–", "—", "n/a", "na", "none", "null"}
YES = {"true", "yes", "y", "x", "1", "✓"}
NO = {"false", "no", "n", "0"}
SIDES = {
    **dict.fromkeys(("pc", "pcs", "player", "players", "party", "hero", "heroes"), "pc"),
    **dict.fromkeys(("ally", "allies", "friend", "friendly"), "ally"),
    **dict.fromkeys(("foe", "foes", "enemy", "enemies", "monster", "monsters", "hostile"), "foe"),
}
UNITS = {"": "", "m": "m", "metre": "m", "meter": "m", "ft": "ft", "feet": "ft", "foot": "ft", "sp": "sp", "u": "u"}
NUMBER = re.compile(r"([+-]?[0-9]+)(?:[.,]([0-9]+))? ?([a-z ]*)\.?")
"""The groups are the whole part, the decimals, and any words that follow."""
UNIT_IN_CELL = re.compile(r"\d ?(ft|feet|foot|m|metres?|meters?)\b", re.IGNORECASE)
DICE_AFTER_NUMBER = re.compile(r"(?<=\d) ?\(\d+d[^()]*\)$")
"""The part in brackets of "15 (2d8+6)"."""


def default_unit(heading: str, cells: Iterable[str]) -> str:
    """Returns the unit of a column's bare numbers: the one in its heading, or else the only one that its cells use."""
    remark = BRACKETED.search(heading)
    if remark and remark[1].lower() in ("m", "ft"):
        return remark[1].lower()
    used = {"ft" if unit[1][0] in "fF" else "m" for cell in cells if (unit := UNIT_IN_CELL.search(cell))}
    return used.pop() if len(used) == 1 else ""


def read_cell(cell: str, column: StatColumn, heading: str, unit: str) -> str:
    """Returns the option's value. Text that is not understood is passed on, for `add` to accept or refuse."""
    if cell.startswith("="):
        raise Invalid(f"the formula {excerpt(cell)} has no saved result. Open the file in a spreadsheet and save it")
    if column.stat == "init" and cell.startswith("+"):
        advice = f"Write 1d20{cell[:9]}, or ignore it with columns=init:-"
        raise BadFile(f"{excerpt(cell)} looks like a bonus. {advice}", option_to_use="columns")
    if column.stat == "at":
        return cell
    if column.stat == "secret":
        return _yes_or_no(cell)
    if column.stat == "side":
        return _side(cell, heading)
    if column.form == "levels":
        return _levels(cell)
    if column.form == "word":
        return _folded(cell)
    return _number(DICE_AFTER_NUMBER.sub("", _folded(cell)), column, unit)


def _folded(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).casefold().replace("−", "-")


def _yes_or_no(cell: str) -> str:
    if _folded(cell) not in YES | NO:
        raise Invalid(f"{excerpt(cell)} is not yes or no")
    return "yes" if _folded(cell) in YES else "no"


def _side(cell: str, heading: str) -> str:
    """Under a heading such as "Is Player", yes and no are sides too."""
    word = _folded(cell)
    if word in YES | NO and re.search(r"player|pc", heading.lower()):
        return "pc" if word in YES else "foe"
    if word not in SIDES:
        raise Invalid(f"{excerpt(cell)} is not a side. Use pc, ally or foe")
    return SIDES[word]


def _levels(cell: str) -> str:
    """Rewrites a list such as "blades 3; dodge (2)" as `blades:3,dodge:2`."""
    parts = (re.sub(r"\s*[:=( ]\s*\+?(\d+)\)?$", r":\1", part.strip()) for part in re.split(r"[,;|]", cell))
    return ",".join(filter(None, parts))


def _number(text: str, column: StatColumn, unit: str) -> str:
    match = NUMBER.fullmatch(text)
    if not match:
        is_dice_or_fraction = column.stat in ("init", "hp") and re.search(r"[d/]", text)
        return text.replace(" ", "") if is_dice_or_fraction else text
    whole, decimals, suffix = match[1], match[2] or "", match[3].strip()
    if len(decimals) == 3 and whole.lstrip("+-") != "0":
        raise Invalid(
            f"{excerpt(text)} could be a decimal or thousands. Write it without the mark, or with fewer decimals"
        )
    number = f"{whole}.{decimals[:4]}" if decimals.strip("0") else whole
    if column.form == "length":
        return number + (UNITS.get(suffix.removesuffix("s"), suffix) or unit)
    return number if suffix in ("", *column.headings, "dice", "points", "pts") else text
