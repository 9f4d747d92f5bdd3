"""Finds the tables in a sheet: one above another, side by side, or with a character to each column."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from msgspec import Struct

from tracker.core.commands.refusal import Invalid
from tracker.core.structs import replace
from tracker.importers.faults import Row, RowAndColumn, SheetColumn
from tracker.importers.rosters.column_choice import ColumnChoice
from tracker.importers.rosters.columns import Column, matching_columns, normalised
from tracker.importers.rosters.headings import LOOT
from tracker.importers.rosters.sheet import MOST_COLUMNS, NUMERIC, WORD_STATS, Worksheet, is_blank, may_be_combatant
from tracker.importers.rosters.side_by_side import table_spans
from tracker.importers.rosters.sides import SIDES, side_in_title
from tracker.importers.rosters.two_row_headers import with_joined_headers

MOST_TABLES = 500
RULE = re.compile(r":?-+:?")


class TableRow(Struct, frozen=True):
    """The cells that may be one combatant: a row, or a column of a transposed sheet."""

    place: Row | SheetColumn
    cells: list[str]

    def place_of(self, column: Column) -> RowAndColumn:
        if isinstance(self.place, SheetColumn):
            return RowAndColumn(column.index + 1, str(self.place.number))
        return RowAndColumn(self.place.number, column.heading[:40].removeprefix("column "))


class Table(Struct, frozen=True):
    header: list[str]
    """It is empty if the table has none."""
    rows: list[TableRow]
    title: str = ""


class Layout(Struct, frozen=True):
    tables: list[Table]
    outside: list[TableRow]
    """The rows that hold something and belong to no table."""


def find_tables(sheet: Worksheet, choice: ColumnChoice) -> Layout:
    if sheet.is_transposed and not choice.in_order:
        return _transposed(sheet)
    sheet = with_joined_headers(sheet)
    rows = {index: TableRow(Row(index + 1), row) for index, row in enumerate(sheet.rows) if not is_blank(row)}
    outside = [rows.pop(index) for index in sorted(sheet.prose & rows.keys())]
    main = _main_header(sheet, rows, choice)
    if main is None:
        return Layout([Table([], list(rows.values()))], outside)
    starts = [index for index in rows if index == main or (not choice.in_order and _is_header(sheet, index))]
    if len(starts) > MOST_TABLES:
        raise Invalid(f"it is past the limit of {MOST_TABLES} tables")
    # A GM who says which column has the names means that one alone.
    may_touch = not choice.in_order and all(stat != "name" for stat, _ in choice.headings)
    spans = {start: table_spans(sheet, sheet.rows[start], may_touch=may_touch) for start in starts}
    titles = {
        start: index for start in starts if (index := _title_above(sheet, start, spans[start])) not in (None, main)
    }
    starts = [start for start in starts if start not in titles.values()]
    outside += [rows.pop(index) for index in list(rows) if index < starts[0] or index in titles.values()]
    tables: list[Table] = []
    for start, end in pairwise([*starts, len(sheet.rows)]):
        header, body = sheet.rows[start], [rows[index] for index in range(start + 1, end) if index in rows]
        above = titles.get(start)
        title = [] if above is None else sheet.rows[above]
        if not body:
            outside.append(rows[start])
        elif tables and header == tables[-1].header and not title:
            tables[-1].rows.extend(body)
        else:
            tables += _side_by_side(Table(header, body, " ".join(filter(None, title))), spans[start], title)
    return Layout(tables, outside)


def _main_header(sheet: Worksheet, rows: dict[int, TableRow], choice: ColumnChoice) -> int | None:
    if sheet.header is not None and sheet.header in rows:
        found = matching_columns(sheet.rows[sheet.header], sheet.known)
        # With the columns listed in order, a first row such as "Hero, pc" is a combatant.
        is_doubtful = found["name"][0].is_guess and found.keys() <= WORD_STATS
        return None if is_doubtful and choice.in_order else sheet.header
    if choice.headings:
        # The GM names headings that we do not know, so the first row with several cells must be the header.
        wide = (index for index, row in rows.items() if sum(map(bool, row.cells)) > 1)
        return next(wide, next(iter(rows), None))
    return None


def _is_header(sheet: Worksheet, index: int) -> bool:
    """Whether a row other than the best header starts a table too."""
    row = sheet.rows[index]
    if sum(map(bool, row)) < 2 or any(map(NUMERIC.fullmatch, row)):
        return False
    follows_gap = index == 0 or sum(map(bool, sheet.rows[index - 1])) < 2
    if follows_gap and (_is_underlined(sheet, index) or next(filter(None, row)).casefold() in LOOT):
        return True
    if not sheet.stats_named(row):
        return False
    found = matching_columns(row, sheet.known)
    if found.keys() - WORD_STATS:
        return True
    # Words alone could be a combatant's, or a label with its value, so the row must look like a table's top.
    name = found["name"][0]
    if may_be_combatant(row, name):
        return False
    has_body = any(sum(map(bool, below)) > 1 for below in sheet.rows[index + 1 : index + 2])
    is_label = name.heading.endswith(":") or normalised(name.heading).endswith(" name")
    names_a_side = any(cell.casefold() in SIDES for at, cell in enumerate(row) if at != name.index)
    return follows_gap and has_body and (len(found) > 1 or not (is_label or names_a_side))


def _is_underlined(sheet: Worksheet, index: int) -> bool:
    """Whether the next row is the ruled line that Markdown puts under a header."""
    cells = [cell for below in sheet.rows[index + 1 : index + 2] for cell in below if cell]
    return len(cells) > 1 and all(map(RULE.fullmatch, cells))


def _title_above(sheet: Worksheet, header: int, spans: list[slice]) -> int | None:
    """Returns the index of a row with a lone cell above each table, unless it could end the table before."""
    index = next((each for each in reversed(range(header)) if not is_blank(sheet.rows[each])), None)
    if index is None:
        return None
    row = sheet.rows[index]
    cells = [cell for cell in row if cell]
    if len(cells) > len(spans) or any(sum(map(bool, row[span])) > 1 for span in spans):
        return None
    stands_apart = index == 0 or index in sheet.prose or not any(sheet.rows[index - 1])
    return index if stands_apart or any(map(side_in_title, cells)) else None


def _side_by_side(table: Table, spans: list[slice], titles: list[str]) -> Iterator[Table]:
    if len(spans) == 1:
        yield table
        return
    for span in spans:
        # The padding keeps each column's number.
        padding = [""] * span.start
        rows = [replace(each, cells=padding + each.cells[span]) for each in table.rows]
        yield Table(padding + table.header[span], [each for each in rows if any(each.cells)], "".join(titles[span]))


def _transposed(sheet: Worksheet) -> Layout:
    if any(len(row) >= MOST_COLUMNS and row[-1] for row in sheet.rows):
        raise Invalid(f"it is past the limit of {MOST_COLUMNS - 1} columns")
    rows = [[] if index in sheet.prose or is_blank(row) else row for index, row in enumerate(sheet.rows)]
    header, *columns = map(list, zip_longest(*rows[:MOST_COLUMNS], fillvalue=""))
    names_row = sheet.names_row or 0
    if "name" not in matching_columns([header[names_row]], sheet.known):
        header[names_row] = "Name"
    characters = [TableRow(SheetColumn(number), cells) for number, cells in enumerate(columns, 2) if any(cells)]
    unread = (index for index in range(len(rows)) if index in sheet.prose or index >= MOST_COLUMNS)
    outside = [TableRow(Row(index + 1), sheet.rows[index]) for index in unread if not is_blank(sheet.rows[index])]
    return Layout([Table(header, characters)], outside)
