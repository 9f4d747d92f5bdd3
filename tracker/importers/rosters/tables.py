"""Finds the tables in a sheet: one above another, side by side, or with a character to each column."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from msgspec import Struct

from tracker.core.commands.refusal import Invalid
from tracker.core.structs import replace
from tracker.importers.faults import Row, RowAndColumn, SheetColumn
from tracker.importers.rosters.columns import Column, is_positional, matching_columns, normalised
from tracker.importers.rosters.sheet import MOST_COLUMNS, NUMERIC, WORD_STATS, Worksheet, may_be_combatant
from tracker.importers.rosters.sides import SIDES, side_in_title

MOST_TABLES = 500


class Record(Struct, frozen=True):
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
    records: list[Record]
    title: str = ""


class Layout(Struct, frozen=True):
    tables: list[Table]
    outside: list[Record]
    """The rows that hold something and belong to no table."""


def find_tables(sheet: Worksheet, option: str) -> Layout:
    """`option` is the value of `columns=`, which is empty if the GM gave none."""
    if sheet.is_transposed and not is_positional(option):
        return _transposed(sheet)
    records = {index: Record(Row(index + 1), row) for index, row in enumerate(sheet.rows) if not _is_blank(row)}
    outside = [records.pop(index) for index in sorted(sheet.prose & records.keys())]
    main = _main_header(sheet, records, option)
    if main is None:
        return Layout([Table([], list(records.values()))], outside)
    starts = [index for index in records if index == main or (not is_positional(option) and _is_header(sheet, index))]
    if len(starts) > MOST_TABLES:
        raise Invalid(f"it is past the limit of {MOST_TABLES} tables")
    titles = {start: index for start in starts if (index := _title_above(sheet, start)) not in (None, *starts)}
    outside += [records.pop(index) for index in list(records) if index < starts[0] or index in titles.values()]
    tables: list[Table] = []
    for start, end in pairwise([*starts, len(sheet.rows)]):
        header, body = sheet.rows[start], [records[index] for index in range(start + 1, end) if index in records]
        above = titles.get(start)
        title = "" if above is None else "".join(sheet.rows[above])
        if not body:
            outside.append(records[start])
        elif tables and header == tables[-1].header and not title:
            tables[-1].records.extend(body)
        else:
            tables += _side_by_side(sheet, Table(header, body, title))
    return Layout(tables, outside)


def _is_blank(cells: Sequence[str]) -> bool:
    """Whether the row is empty, a ruled line or a Markdown fence."""
    text = "".join(cells)
    return not text.strip("-=_:|+ ") or text.startswith(("```", "~~~"))


def _main_header(sheet: Worksheet, records: dict[int, Record], option: str) -> int | None:
    if sheet.header is not None and sheet.header in records:
        found = matching_columns(sheet.rows[sheet.header], sheet.known)
        # With the columns listed in order, a first row such as "Hero, pc" is a combatant.
        is_doubtful = found["name"][0].is_guess and found.keys() <= WORD_STATS
        return None if is_doubtful and is_positional(option) else sheet.header
    if ":" in option:
        # The GM names headings that we do not know, so the first row with several cells must be the header.
        wide = (index for index, record in records.items() if sum(map(bool, record.cells)) > 1)
        return next(wide, next(iter(records), None))
    return None


def _is_header(sheet: Worksheet, index: int) -> bool:
    """Whether a row other than the best header starts a table too."""
    row = sheet.rows[index]
    if sum(map(bool, row)) < 2 or any(map(NUMERIC.fullmatch, row)) or not sheet.stats_named(row):
        return False
    found = matching_columns(row, sheet.known)
    if found.keys() - WORD_STATS:
        return True
    # Words alone could be a combatant's, or a label with its value, so the row must look like a table's top.
    name = found["name"][0]
    if may_be_combatant(row, name):
        return False
    follows_gap = index == 0 or sum(map(bool, sheet.rows[index - 1])) < 2
    has_body = any(sum(map(bool, below)) > 1 for below in sheet.rows[index + 1 : index + 2])
    is_label = name.heading.endswith(":") or normalised(name.heading).endswith(" name")
    names_a_side = any(cell.casefold() in SIDES for at, cell in enumerate(row) if at != name.index)
    return follows_gap and has_body and (len(found) > 1 or not (is_label or names_a_side))


def _title_above(sheet: Worksheet, header: int) -> int | None:
    """Returns the index of a lone cell above a header, unless it could be the last name of the table before."""
    index = next((each for each in reversed(range(header)) if not _is_blank(sheet.rows[each])), None)
    if index is None or sum(map(bool, sheet.rows[index])) > 1:
        return None
    stands_apart = index == 0 or index in sheet.prose or not any(sheet.rows[index - 1])
    return index if stands_apart or side_in_title("".join(sheet.rows[index])) else None


def _side_by_side(sheet: Worksheet, table: Table) -> Iterator[Table]:
    """Splits a table at each empty column, if every part has a header of its own."""
    header = table.header
    starts = [index for index, heading in enumerate(header) if heading and (index == 0 or not header[index - 1])]
    spans = list(pairwise([*starts, len(header)]))
    if len(spans) < 2 or any(sheet.stats_named(header[start:end]) < 2 for start, end in spans):
        yield table
        return
    for start, end in spans:
        # The padding keeps each column's number.
        padding = [""] * start
        records = [replace(each, cells=padding + each.cells[start:end]) for each in table.records]
        yield Table(padding + header[start:end], [each for each in records if any(each.cells)])


def _transposed(sheet: Worksheet) -> Layout:
    if any(len(row) >= MOST_COLUMNS and row[-1] for row in sheet.rows):
        raise Invalid(f"it is past the limit of {MOST_COLUMNS - 1} columns")
    rows = [[] if index in sheet.prose or _is_blank(row) else row for index, row in enumerate(sheet.rows)]
    header, *columns = map(list, zip_longest(*rows[:MOST_COLUMNS], fillvalue=""))
    names_row = sheet.names_row or 0
    if "name" not in matching_columns([header[names_row]], sheet.known):
        header[names_row] = "Name"
    records = [Record(SheetColumn(number), cells) for number, cells in enumerate(columns, 2) if any(cells)]
    unread = (index for index in range(len(rows)) if index in sheet.prose or index >= MOST_COLUMNS)
    outside = [Record(Row(index + 1), sheet.rows[index]) for index in unread if not _is_blank(sheet.rows[index])]
    return Layout([Table(header, records)], outside)
