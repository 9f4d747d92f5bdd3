"""Gives the combatants of a table their sides, from their own cells or from what the table implies."""

from collections.abc import Mapping, Sequence

from tracker.importers.rosters import sides
from tracker.importers.rosters.cells import BLANKS
from tracker.importers.rosters.columns import Column, columns_headed, normalised
from tracker.importers.rosters.entries import RosterRow
from tracker.importers.rosters.headings import SIDE_OF_NAMES
from tracker.importers.rosters.tables import Table


def stated_side(table: Table, columns: Mapping[str, Column], sheet_name: str) -> str | None:
    """Returns the side that the title, the heading of the names or the sheet's name gives."""
    in_heading = SIDE_OF_NAMES.get(normalised(columns["name"].heading))
    return sides.side_in_title(table.title) or in_heading or sides.side_in_title(sheet_name)


def class_column(table: Table) -> Column | None:
    """Returns the Class column if it has a level or a race beside it, as on a party's sheet."""
    words = {normalised(heading) for heading in table.header}
    if "class" in words and words & {"level", "lvl", "race"} and not words & {"cr", "challenge rating"}:
        return columns_headed("class", table.header)[0]
    return None


def set_sides(
    table: Table, entries: Sequence[RosterRow], chosen: Mapping[str, str], sheet_name: str, file_name: str
) -> list[str]:
    """Returns the words in the column of sides that are no side. Their rows become foes."""
    if not entries:
        return []
    columns, by_place = entries[0].columns, {entry.row.place: entry for entry in entries}
    has_sides = "side" in columns
    implied = None if has_sides else stated_side(table, columns, sheet_name)
    classes = None if has_sides else class_column(table)
    if classes and not implied:
        implied = next(filter(None, map(sides.other_side_in, (table.title, sheet_name, file_name))), None)
    factions = []
    for row in table.rows:
        entry = by_place.get(row.place)
        if entry is None:
            if not has_sides:
                implied = sides.side_in_title("".join(row.cells)) or implied
            continue
        side = _own_side(entry, chosen)
        if not side and entry.cell("side").casefold() not in BLANKS:
            factions.append(entry.cell("side"))
            side = "foe"
        side = side or chosen.get(sides.EVERYONE_ELSE) or implied
        if not side and classes and classes.cell(row.cells).casefold() not in BLANKS:
            side = "pc"
        if side:
            entry.values["side"] = side
    return factions


def _own_side(entry: RosterRow, chosen: Mapping[str, str]) -> str | None:
    cell = entry.cell("side")
    if cell.casefold() not in BLANKS and (side := sides.side_in_cell(cell, entry.columns["side"].heading, chosen)):
        return side
    return sides.side_of_player(entry.cell("player"))
