"""Reads the combatants in a sheet. Nothing is added to the fight here."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from tracker.core.commands.refusal import Invalid
from tracker.core.words import quote
from tracker.importers.faults import BadFile, BadRow, Row, RowAndColumn
from tracker.importers.rosters.cells import BLANKS, SIDES, default_unit, read_cell
from tracker.importers.rosters.columns import Column, StatColumns, by_heading, by_position
from tracker.importers.rosters.sheet import MOST_ROWS, Worksheet, has_data

TOTALS = ("total", "totals", "sum")
NAME_WITH_COPIES = re.compile(r"(.+) [x×] ?([0-9]+)")


class RosterRow(Struct, frozen=True):
    """The combatant, or the set of copies, in one row."""

    row: Row
    name: str
    options: Mapping[str, str]

    @property
    def command(self) -> str:
        # The name is always quoted, and a curly quote inside it would end it early.
        name = self.name.replace('"', '""').replace("“", "'").replace("”", "'")
        return " ".join([f'add "{name}"', *(f"{key}={quote(value)}" for key, value in self.options.items())])


class Roster(Struct, frozen=True):
    entries: list[RosterRow]
    columns: Mapping[str, Column]
    """By stat."""
    ignored_headings: list[str]
    skipped_rows: list[Row]
    """Rows that hold something other than a combatant, such as a total."""


def read_roster(sheet: Worksheet, stats: StatColumns, option: str) -> Roster:
    """`option` is the value of `columns=`, which is empty if the GM gave none."""
    if sheet.fault:
        raise sheet.fault
    if len(sheet.rows) > MOST_ROWS:
        raise Invalid(f"it is past the limit of {MOST_ROWS:,} rows")
    header_index = _header_index(sheet, option)
    header = [] if header_index is None else sheet.rows[header_index]
    columns = by_position(stats, option) if option and ":" not in option else by_heading(header, stats, option)
    if "name" not in columns:
        raise BadFile("no column is for names. Say which, with columns=name:HEADING", option_to_use="columns")

    start = 0 if header_index is None else header_index + 1
    body = sheet.rows[start:]
    units = {
        stat: default_unit(column.heading, map(column.cell, body))
        for stat, column in columns.items()
        if stats[stat].form == "length"
    }
    entries, skipped = [], []
    for number, cells in enumerate(body, start + 1):
        if _is_decoration(cells) or cells == header:
            continue
        if _is_not_a_combatant(cells, columns):
            skipped.append(Row(number))
        elif not columns["name"].cell(cells):
            raise BadFile("the name is missing", at=RowAndColumn(number, columns["name"].heading))
        elif header and not sheet.name and any(cells[len(header) :]):
            raise BadRow(number, "has more cells than the header. Put quotes round any that holds a comma")
        else:
            entries.append(_entry(number, cells, columns, stats, units))
    if not entries:
        raise Invalid("it has headings but no combatants")
    used = {column.index for column in columns.values()}
    ignored = [heading for index, heading in enumerate(header) if heading and index not in used]
    return Roster(entries, columns, ignored, skipped)


def _header_index(sheet: Worksheet, option: str) -> int | None:
    """Returns None if the sheet has no header and `columns=` lists its columns in order."""
    if sheet.header is not None or (option and not sheet.rows):
        return sheet.header
    if ":" in option:
        # The GM names headings that we do not know, so the first row with several cells must be the header.
        return next((index for index, row in enumerate(sheet.rows) if sum(map(bool, row)) > 1), 0)
    if option:
        return None
    width = len(next(filter(has_data, sheet.rows), []))
    example = ",".join(["name", "init", *("-" for _ in range(width - 2))])
    raise BadFile(
        f"no header names the names. Say what the columns are: columns={example}, or columns=name:HEADING",
        option_to_use="columns",
    )


def _is_decoration(cells: Sequence[str]) -> bool:
    """Whether the row is empty, a ruled line or a comment in one cell. These are left out without a word."""
    text = "".join(cells)
    return not text.strip("-=_:|") or (cells[0].startswith("#") and text == cells[0])


def _is_not_a_combatant(cells: Sequence[str], columns: Mapping[str, Column]) -> bool:
    """Whether the row is a total, a section's title, a comment in several cells, or a remark with no name."""
    name, text = columns["name"].cell(cells), "".join(cells)
    label = name.casefold().rstrip(":")
    is_section_title = text == name and len(columns) > 1 and label in SIDES
    is_remark = not name and not re.search(r"[0-9]", text)
    return label in TOTALS or is_section_title or cells[0].startswith("#") or is_remark


def _entry(
    number: int, cells: Sequence[str], columns: Mapping[str, Column], stats: StatColumns, units: Mapping[str, str]
) -> RosterRow:
    options = {}
    for stat, column in columns.items():
        cell = column.cell(cells)
        if stat == "name" or cell.casefold() in BLANKS:
            continue
        try:
            options[stat] = read_cell(cell, stats[stat], column.heading, units.get(stat, ""))
        except Invalid as refusal:
            fault = refusal if isinstance(refusal, BadFile) else BadFile(refusal.cause)
            fault.at = RowAndColumn(number, column.heading)
            raise fault from None
    if most := options.pop("max-hp", None):
        options["hp"] = f"{options.get('hp', most)}/{most}"
    name = columns["name"].cell(cells)
    if "copies" not in options and (match := NAME_WITH_COPIES.fullmatch(name)):
        name, options["copies"] = match.groups()
    return RosterRow(Row(number), name, options)
