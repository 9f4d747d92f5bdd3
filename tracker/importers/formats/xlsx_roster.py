"""A roster on one sheet of an xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from tracker.core.commands.refusal import Invalid
from tracker.core.names import find
from tracker.core.structs import replace
from tracker.core.words import listing
from tracker.importers.faults import BadFile
from tracker.importers.job import Job, Summary
from tracker.importers.rosters.adding import add_roster
from tracker.importers.rosters.columns import StatColumns, columns_of_all_games
from tracker.importers.rosters.number_formats import as_shown
from tracker.importers.rosters.sheet import (
    MOST_COLUMNS,
    MOST_ROWS,
    Repeated,
    RepeatedNumber,
    TypedNumber,
    Worksheet,
    row_of_text,
)

OLD_SIGNATURE = b"\xd0\xcf\x11\xe0"
"""The start of an .xls file, and of any workbook that has a password."""
SIGNATURE = (b"PK", OLD_SIGNATURE)
"""An xlsx workbook is a zip archive, and they all start with PK."""
ESCAPED_CONTROL = re.compile(r"_x00[01][0-9A-Fa-f]_")
"""How a workbook writes a character such as a carriage return."""
MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})["']""")
MOST_SHEETS = 200
LAST_ROW = 1_048_576
"""No spreadsheet has more rows than this."""


def read(job: Job) -> Summary:
    if job.source.data.startswith(OLD_SIGNATURE):
        raise Invalid("it is an old .xls workbook, or it has a password. Save it as xlsx or CSV, with no password")
    known = columns_of_all_games(job.step.games)
    try:
        with warnings.catch_warnings(action="ignore"):
            found = list(_worksheets(job.source.data, known))
    except Invalid:
        raise
    except Exception:  # A damaged workbook can raise nearly anything from zipfile, zlib or the XML parser.
        raise Invalid("it is not a whole xlsx workbook. Save it again as xlsx or CSV") from None
    visible = [sheet for sheet, state in found if state == "visible"]
    offered = [sheet for sheet, state in found if state != "veryHidden"]
    if job.request.sheet:
        sheet = find(job.request.sheet, [sheet for sheet, _ in found], "sheet")
    else:
        rivals = visible if any(each.has_clear_header for each in visible) else offered
        sheet = _likeliest(rivals or [Worksheet([], known)])
    summary = add_roster(job, sheet)
    notes = [f"sheet {sheet.name}"]
    if others := [each.name for each in offered if each.rows and each is not sheet]:
        notes.append(f"sheets not read: {listing(others)}")
    return replace(summary, notes=(*summary.notes, *notes))


def _likeliest(sheets: list[Worksheet]) -> Worksheet:
    sheets = [sheet for sheet in sheets if sheet.has_combatant_heading] or sheets
    names = [sheet.name for sheet in sheets if sheet.has_clear_header]
    if len(names) > 1:
        raise BadFile(f"{listing(names)} each look like a roster. Say which, with sheet=", option_to_use="sheet")
    return max(sheets, key=lambda sheet: (sheet.has_clear_header, sheet.stats_in_header, bool(sheet.rows)))


def _worksheets(data: bytes, known: StatColumns) -> Iterator[tuple[Worksheet, str]]:
    """Yields each sheet with its state, which is visible, hidden or veryHidden."""
    import openpyxl

    from tracker.importers.rosters.xlsx_trimming import without_empty_cells

    data = without_empty_cells(data)
    # openpyxl gives either the formulas or their saved results, so the workbook is opened once for each.
    with_values = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    if len(with_values.worksheets) > MOST_SHEETS:
        raise Invalid(f"it is past the limit of {MOST_SHEETS} sheets")
    with_formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
    for values, formulas in zip(with_values.worksheets, with_formulas.worksheets, strict=True):
        rows = _rows(values, formulas)
        _repeat_merged_cells(rows, _xml_of(values, data))
        yield Worksheet(rows, known, values.title), values.sheet_state


def _rows(values: Any, formulas: Any) -> list[list[str]]:
    """Returns the rows down to the last that holds something, and stops at the first such row past the limit."""
    # Some programs write the wrong size, and read-only mode would believe it.
    values.reset_dimensions()
    formulas.reset_dimensions()
    rows: list[list[str]] = []
    for index, (cells, written) in enumerate(
        zip(values.iter_rows(), formulas.iter_rows(values_only=True), strict=True)
    ):
        if cells and any(row := row_of_text(list(map(_content, cells[:MOST_COLUMNS], written)))):
            rows += [[] for _ in range(min(index, MOST_ROWS) - len(rows))]
            rows.append(row)
        if len(rows) > MOST_ROWS or index > LAST_ROW:
            break
    return rows


def _content(cell: Any, formula: object) -> object:
    """Returns the cell's value, or its formula if no result was saved. Otherwise it would pass for an empty cell."""
    if isinstance(cell.value, str):
        return ESCAPED_CONTROL.sub(" ", cell.value)
    if type(cell.value) in (int, float):
        return as_shown(cell.value, _number_format(cell))
    return formula if cell.value is None and cell.data_type == "n" else cell.value


def _number_format(cell: Any) -> str:
    """Some programs give a cell a style that the workbook lacks."""
    try:
        return str(cell.number_format)
    except IndexError:
        return ""


def _xml_of(sheet: Any, workbook: bytes) -> bytes:
    """openpyxl does not list merged cells in read-only mode, so they are looked for in the XML."""
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        return archive.read(sheet._worksheet_path)


def _repeat_merged_cells(rows: list[list[str]], xml: bytes) -> None:
    from openpyxl.utils import column_index_from_string

    for letters, first, last in MERGED.findall(xml):
        column, top = column_index_from_string(letters.decode()) - 1, int(first) - 1
        if top >= len(rows) or column >= len(rows[top]) or not (text := rows[top][column]):
            continue
        for index in range(top + 1, min(int(last), len(rows))):
            row = rows[index]
            row += [""] * (column + 1 - len(row))
            if row[column]:
                break
            row[column] = RepeatedNumber(text) if isinstance(text, TypedNumber) else Repeated(text)
