"""Reads the combatants in a sheet. Nothing is added to the fight here."""

import re
from collections.abc import Mapping

from msgspec import Struct, field

from tracker.core import limits
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.side_effects import ImportFile
from tracker.core.game import Game
from tracker.core.words import quote
from tracker.importers.faults import BadFile, BadRow
from tracker.importers.rosters import sides, speeds
from tracker.importers.rosters.cells import BLANKS, NoSavedResult, folded
from tracker.importers.rosters.columns import (
    Column,
    StatColumns,
    by_heading,
    by_position,
    columns_headed,
    is_positional,
    unknown_heading,
)
from tracker.importers.rosters.headings import ABILITY_NAMES, OPTIONAL
from tracker.importers.rosters.reading import Reading
from tracker.importers.rosters.sheet import MOST_ROWS, Repeated, Worksheet, has_data
from tracker.importers.rosters.tables import Record, Table, find_tables

TOTALS = ("total", "totals", "sum")
NAME_WITH_COPIES = re.compile(r"(.+) [x×] ?([0-9]+)")
LONGEST_NOTE = 1000
MOST_FILLED_ROWS = 4 * limits.COMBATANTS
"""So many rows cannot all be titles and totals, so the sheet is refused without a search for its tables."""


class NoNames(Invalid):
    """No heading says which column has the names."""

    def __init__(self, table: Table) -> None:
        super().__init__("no header names the names")
        self.table = table


class RosterRow(Struct):
    """The combatant, or the set of copies, in one row."""

    record: Record
    columns: Mapping[str, Column]
    """By stat."""
    name: str
    values: dict[str, str] = field(default_factory=dict)
    """By stat."""
    odd: dict[str, str] = field(default_factory=dict)
    """By stat, why its cell is left empty."""

    def cell(self, stat: str) -> str:
        return self.columns[stat].cell(self.record.cells) if stat in self.columns else ""

    def stat_behind(self, option: str) -> str | None:
        """Returns the stat whose cell fills this option of `add`, if any does."""
        stats = {"hp": ("hp", "max-hp"), "init": ("init", "init-bonus")}.get(option, (option,))
        return next((stat for stat in stats if stat in self.values and stat in self.columns), None)

    def command(self, game: Game) -> str:
        options = dict(self.values)
        if bonus := options.pop("init-bonus", None):
            options.setdefault("init", bonus)
        if most := options.pop("max-hp", None):
            now = options.get("hp", most)
            options["hp"] = f"{now}/{most}" if now.isdigit() and most.isdigit() else now
        own = {column.stat for column in game.columns}
        if abilities := [f"{key}:{options.pop(key)}" for key in ABILITY_NAMES if key in options and key not in own]:
            options["scores"] = ",".join([*abilities, *filter(None, [options.get("scores")])])
        # The name is always quoted, and a curly quote inside it would end it early.
        name = self.name.replace('"', '""').replace("“", "'").replace("”", "'")
        return " ".join([f'add "{name}"', *(f"{key}={quote(value)}" for key, value in options.items())])


class Roster(Struct):
    entries: list[RosterRow] = field(default_factory=list)
    tables: list[tuple[Table, Mapping[str, Column]]] = field(default_factory=list)
    """Each table with the columns that are read in it."""
    skipped: list[Record] = field(default_factory=list)
    """Rows that hold something other than a combatant, such as a title or a total."""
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
    option, chosen = request.columns, sides.chosen_sides(request.sides)
    layout = find_tables(sheet, option)
    _require_headings(option, layout.tables)
    roster = Roster(skipped=layout.outside)
    for table in layout.tables:
        if is_positional(option):
            columns = by_position(stats, option)
        else:
            columns = by_heading(table.header, stats, option, is_only_table=len(layout.tables) == 1)
        if "name" not in columns:
            raise NoNames(table)
        people = _combatants(table, columns, is_text=not sheet.name)
        limits.at_most(len(roster.entries) + len(people), limits.COMBATANTS, "combatants")
        reading = Reading(columns, people, stats, game, option)
        entries = {record.place: _entry(record, reading) for record in people}
        implied = _implied_side(sheet, table, reading.columns)
        for record in table.records:
            if entry := entries.get(record.place):
                _set_side(entry, implied, chosen, roster)
                roster.entries.append(entry)
                continue
            roster.skipped.append(record)
            if "side" not in reading.columns:
                implied = sides.side_in_title("".join(record.cells)) or implied
        roster.tables.append((table, reading.columns))
        roster.notes += reading.notes
    if not roster.entries:
        raise Invalid("it has headings but no combatants: no row below them has a name")
    words = {folded(entry.cell("side")) for entry in roster.entries} | {sides.EVERYONE_ELSE}
    roster.notes += [f"no row has the side {word}" for word in chosen if word not in words]
    return roster


def _require_headings(option: str, tables: list[Table]) -> None:
    """Refuses a heading in `columns=` that none of the tables has."""
    everywhere = [heading for table in tables for heading in table.header]
    for part in option.split(","):
        heading = part.partition(":")[2].strip()
        if tables and heading not in ("", "-") and not any(columns_headed(heading, each.header) for each in tables):
            raise unknown_heading(heading, everywhere)


def _combatants(table: Table, columns: Mapping[str, Column], *, is_text: bool) -> list[Record]:
    """Returns the rows that are combatants. A row of text with too many cells has them in the wrong columns."""
    people = [each for each in table.records if each.cells != table.header and _is_combatant(each.cells, columns)]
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


def _implied_side(sheet: Worksheet, table: Table, columns: Mapping[str, Column]) -> str | None:
    """Returns the side that a title or the header gives to a table with no column for it."""
    if "side" in columns:
        return None
    in_title = sides.side_in_title(table.title)
    return in_title or sides.side_in_header(table.header, columns["name"].heading) or sides.side_in_title(sheet.name)


def _set_side(entry: RosterRow, implied: str | None, chosen: Mapping[str, str], roster: Roster) -> None:
    cell, side = entry.cell("side"), None
    is_given = cell.casefold() not in BLANKS
    if is_given:
        side = sides.side_in_cell(cell, entry.columns["side"].heading, chosen)
    side = side or sides.side_of_player(entry.cell("player")) or chosen.get(sides.EVERYONE_ELSE) or implied
    if is_given and not side:
        roster.factions.append(cell)
        side = "foe"
    if side:
        entry.values["side"] = side


def _entry(record: Record, reading: Reading) -> RosterRow:
    entry = RosterRow(record, reading.columns, reading.columns["name"].cell(record.cells))
    for stat, column in reading.columns.items():
        cell = column.cell(record.cells)
        if stat in ("name", "side", "player") or cell.casefold() in BLANKS:
            continue
        try:
            entry.values[stat] = reading.value(stat, cell)
        except Invalid as refusal:
            if isinstance(refusal, NoSavedResult) and stat not in OPTIONAL and not column.is_guess:
                raise BadFile(refusal.cause, at=record.place_of(column)) from None
            entry.odd[stat] = refusal.cause
    if "move" in entry.values and speeds.has_second_speed(entry.cell("move")):
        entry.values["note"] = f"Speed: {entry.cell('move')}. {entry.values.get('note', '')}".strip()
    if "note" in entry.values and len(entry.values["note"]) > LONGEST_NOTE:
        entry.values["note"] = entry.values["note"][:LONGEST_NOTE] + "…"
    if "copies" not in entry.values and (match := NAME_WITH_COPIES.fullmatch(entry.name)):
        entry.name, entry.values["copies"] = match.groups()
    return entry
