"""Joins a header that takes two rows, such as HP over Current and Max."""

from itertools import pairwise, zip_longest

from tracker.core.structs import replace
from tracker.importers.rosters.columns import StatColumns, matching_columns, normalised
from tracker.importers.rosters.headings import ABILITY_NAMES
from tracker.importers.rosters.sheet import NUMERIC, Repeated, Worksheet, is_blank

BEFORE_HEADING = {
    **dict.fromkeys(("current", "cur", "curr", "now", "left", "remaining"), "Current"),
    **dict.fromkeys(("max", "maximum"), "Max"),
}
AFTER_HEADING = frozenset({"bonus", "mod", "modifier", "roll", "score", "save", "total", "walk"})
ALONE = frozenset({"temp", *ABILITY_NAMES, *ABILITY_NAMES.values()})
SUBHEADINGS = BEFORE_HEADING.keys() | AFTER_HEADING | ALONE


def with_joined_headers(sheet: Worksheet) -> Worksheet:
    """Puts each joined header in the lower of its rows, so that every row keeps its number."""
    rows = list(sheet.rows)
    filled = [index for index, row in enumerate(rows) if not is_blank(row) and index not in sheet.prose]
    for upper, lower in pairwise(filled):
        # Only the ruled line of a Markdown table may come between the two.
        is_adjacent = lower == upper + 1 or (lower == upper + 2 and len(rows[upper + 1]) > 1 and any(rows[upper + 1]))
        if is_adjacent and _is_one_header(rows[upper], rows[lower], sheet.known):
            rows[upper], rows[lower] = _joined(rows[upper], rows[lower], sheet.known)
    return sheet if rows == sheet.rows else replace(sheet, rows=rows)


def _is_one_header(upper: list[str], lower: list[str], known: StatColumns) -> bool:
    if any(map(NUMERIC.match, lower)) or any(map(NUMERIC.match, upper)):
        return False
    if not any(cell.casefold().rstrip(".") in SUBHEADINGS for cell in lower):
        return False
    above = matching_columns(upper, known)
    if "name" in above:
        # A row with a name in it is a combatant, who may well be called Max.
        return normalised(_own_text(above["name"][0].cell(lower))) in ("", "name")
    return "name" in matching_columns(lower, known) and bool(above.keys() - {"side", "player"})


def _own_text(cell: str) -> str:
    return "" if isinstance(cell, Repeated) else cell


def _joined(upper: list[str], lower: list[str], known: StatColumns) -> tuple[list[str], list[str]]:
    """Returns what is left of the upper row, which may be titles, and the header."""
    titles, header, group = [], [], ""
    for top, cell in zip_longest(upper, lower, fillvalue=""):
        below, group = _own_text(cell), top or group
        word = normalised(below)
        is_title = False
        if word in BEFORE_HEADING:
            header.append(f"{BEFORE_HEADING[word]} {group}".strip())
        elif word in AFTER_HEADING or (below and not word):
            header.append(f"{group} {below}".strip())
        elif word in ALONE or matching_columns([below], known):
            header.append(below)
            is_title = "name" in matching_columns([below], known)
        else:
            header.append(top or below)
        titles.append(top if is_title else "")
    return titles, header
