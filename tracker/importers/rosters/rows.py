"""Reads the combatants in a sheet. Nothing is added to the fight here."""

from collections.abc import Mapping
from pathlib import PurePath

from msgspec import Struct, field

from tracker.core import limits
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.side_effects import ImportFile
from tracker.core.game import Game
from tracker.importers.faults import BadRow
from tracker.importers.rosters import sides
from tracker.importers.rosters.cells import folded
from tracker.importers.rosters.column_choice import LEFT_OUT, ColumnChoice, read_column_choice
from tracker.importers.rosters.columns import (
    Column,
    StatColumns,
    by_heading,
    by_position,
    columns_headed,
    unknown_heading,
)
from tracker.importers.rosters.counted_names import take_counts_from_names
from tracker.importers.rosters.entries import RosterRow, read_entry
from tracker.importers.rosters.headings import NOT_FOR_COMBAT
from tracker.importers.rosters.sheet import MOST_ROWS, Repeated, Worksheet, has_data
from tracker.importers.rosters.table_reader import TableReader
from tracker.importers.rosters.table_sides import class_column, set_sides, stated_side
from tracker.importers.rosters.tables import Table, TableRow, find_tables

TOTALS = ("total", "totals", "sum")
MOST_FILLED_ROWS = 4 * limits.COMBATANTS
"""So many rows cannot all be titles and totals, so the sheet is refused without a search for its tables."""


class NoNames(Invalid):
    """No heading says which column has the names."""

    def __init__(self, table: Table, choice: ColumnChoice) -> None:
        super().__init__("no column is headed Name")
        self.table, self.choice = table, choice


class Roster(Struct):
    choice: ColumnChoice
    entries: list[RosterRow] = field(default_factory=list)
    tables: list[tuple[Table, Mapping[str, Column]]] = field(default_factory=list)
    """Each table with the columns that are read in it."""
    skipped: list[TableRow] = field(default_factory=list)
    """Rows that hold something other than a combatant, such as a title or a total."""
    skipped_tables: list[Table] = field(default_factory=list)
    """Tables of something other than combatants, such as loot."""
    factions: list[str] = field(default_factory=list)
    """The words in a column of sides that are no side."""
    notes: list[str] = field(default_factory=list)


def read_roster(sheet: Worksheet, stats: StatColumns, request: ImportFile, game: Game) -> Roster:
    if sheet.fault:
        raise sheet.fault
    if len(sheet.rows) > MOST_ROWS:
        raise Invalid(f"it is past the limit of {MOST_ROWS:,} rows")
    if sum(map(has_data, sheet.rows)) > MOST_FILLED_ROWS:
        raise Invalid(f"it is past the limit of {limits.COMBATANTS:,} combatants")
    choice, chosen = read_column_choice(request.columns), sides.chosen_sides(request.sides)
    layout = find_tables(sheet, choice)
    _require_headings(choice, layout.tables)
    roster = Roster(choice, skipped=layout.outside)
    found = [(table, _columns(table, stats, choice, is_only_table=len(layout.tables) == 1)) for table in layout.tables]
    has_combat_table = any("name" in columns and columns.keys() - NOT_FOR_COMBAT for _, columns in found)
    has_names = any("name" in columns for _, columns in found)
    for table, columns in found:
        if "name" not in columns and not has_names:
            raise NoNames(table, choice)
        if "name" not in columns or (has_combat_table and not _lists_combatants(table, columns)):
            roster.skipped_tables.append(table)
            continue
        people = _combatants(table, columns, is_text=not sheet.name)
        limits.at_most(len(roster.entries) + len(people), limits.COMBATANTS, "combatants")
        reader = TableReader(columns, people, stats, game, choice)
        entries = [read_entry(row, reader) for row in people]
        roster.factions += set_sides(table, entries, chosen, sheet.name, PurePath(request.file).stem)
        has_no_counts = "copies" not in reader.columns and ("copies", LEFT_OUT) not in choice.headings
        roster.notes += reader.notes + take_counts_from_names(entries, bare_numbers_count=has_no_counts)
        places = {row.place for row in people}
        roster.skipped += (row for row in table.rows if row.place not in places)
        roster.entries += entries
        roster.tables.append((table, reader.columns))
    if not roster.entries:
        raise Invalid("it has headings but no combatants: no row below them has a name")
    words = {folded(entry.cell("side")) for entry in roster.entries} | {sides.EVERYONE_ELSE}
    roster.notes += [f"no row has the side {word}" for word in chosen if word not in words]
    return roster


def _columns(table: Table, stats: StatColumns, choice: ColumnChoice, *, is_only_table: bool) -> dict[str, Column]:
    if choice.in_order:
        return by_position(stats, choice)
    return by_heading(table.header, stats, choice, is_only_table=is_only_table)


def _lists_combatants(table: Table, columns: Mapping[str, Column]) -> bool:
    """Whether the table has a combat stat, or says whose side its rows are on."""
    if columns.keys() - NOT_FOR_COMBAT or class_column(table):
        return True
    return bool(stated_side(table, columns, "") or sides.other_side_in(table.title))


def _require_headings(choice: ColumnChoice, tables: list[Table]) -> None:
    """Refuses a heading in `columns=` that none of the tables has."""
    everywhere = [heading for table in tables for heading in table.header]
    for _, heading in choice.headings:
        if (
            tables
            and heading not in ("", LEFT_OUT)
            and not any(columns_headed(heading, each.header) for each in tables)
        ):
            raise unknown_heading(heading, everywhere)


def _combatants(table: Table, columns: Mapping[str, Column], *, is_text: bool) -> list[TableRow]:
    """Returns the rows that are combatants. A row of text with too many cells has them in the wrong columns."""
    people = [each for each in table.rows if each.cells != table.header and _is_combatant(each.cells, columns)]
    if not (is_text and table.header):
        return people
    too_long = [each for each in people if any(each.cells[len(table.header) :])]
    if 20 * len(too_long) > len(people):
        advice = "Put quotes round any that holds a comma"
        raise BadRow(too_long[0].place.number, f"has more cells than the header. {advice}")
    return [each for each in people if not any(each.cells[len(table.header) :])]


def _is_combatant(cells: list[str], columns: Mapping[str, Column]) -> bool:
    """A total, a section's title, a comment, a row with no name and the rest of a merged row are not."""
    name = columns["name"].cell(cells)
    if not name or cells[0].startswith("#") or name.casefold().rstrip(":") in TOTALS:
        return False
    if all(isinstance(cell, Repeated) for column in columns.values() if (cell := column.cell(cells))):
        return False
    return not ("".join(cells) == name and len(columns) > 1 and name.casefold().rstrip(":") in sides.SIDES)
