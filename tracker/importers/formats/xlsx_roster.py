"""A roster on one sheet of an xlsx workbook."""

import io
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any

from tracker.core.commands.refusal import Invalid
from tracker.core.names import find
from tracker.core.structs import replace
from tracker.core.words import listing
from tracker.importers.faults import BadFile
from tracker.importers.job import Job, Summary
from tracker.importers.rosters.adding import add_roster
from tracker.importers.rosters.columns import StatColumns, columns_of_all_games
from tracker.importers.rosters.sheet import MOST_COLUMNS, MOST_ROWS, Worksheet, row_of_text

SIGNATURE = b"PK"
"""A workbook is a zip archive, and they all start with these bytes."""


def read(job: Job) -> Summary:
    known = columns_of_all_games(job.step.games)
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = list(_worksheets(job.source.data, known)) or [Worksheet([], known)]
    except Invalid:
        raise
    except Exception:  # A damaged workbook can raise nearly anything from zipfile, zlib or the XML parser.
        raise Invalid("it is not a whole xlsx workbook. Save it again as xlsx or CSV") from None
    sheet = find(job.request.sheet, sheets, "sheet") if job.request.sheet else _likeliest(sheets)
    summary = add_roster(job, sheet)
    return replace(summary, notes=(*summary.notes, f"sheet {sheet.name}"))


def _likeliest(sheets: list[Worksheet]) -> Worksheet:
    names = [sheet.name for sheet in sheets if sheet.has_clear_header]
    if len(names) > 1:
        raise BadFile(f"{listing(names)} each look like a roster. Say which, with sheet=", option_to_use="sheet")
    return max(sheets, key=lambda sheet: (sheet.stats_in_header, bool(sheet.rows)))


def _worksheets(data: bytes, known: StatColumns) -> Iterator[Worksheet]:
    import openpyxl

    from tracker.importers.rosters.xlsx_trimming import without_empty_cells

    data = without_empty_cells(data)
    # openpyxl gives either the formulas or their saved results, so the workbook is opened once for each.
    with_values = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    with_formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
    for values, formulas in zip(with_values.worksheets, with_formulas.worksheets, strict=True):
        # Some programs write the wrong size, and read-only mode would believe it.
        values.reset_dimensions()
        formulas.reset_dimensions()
        pairs = zip(values.iter_rows(), formulas.iter_rows(values_only=True), strict=True)
        rows = [
            row_of_text(list(map(_content, cells[:MOST_COLUMNS], written)))
            for cells, written in islice(pairs, MOST_ROWS + 1)
        ]
        yield Worksheet(rows, known, values.title)


def _content(cell: Any, formula: object) -> object:
    """Returns the cell's value, or its formula if no result was saved. Otherwise it would pass for an empty cell."""
    return formula if cell.value is None and cell.data_type == "n" else cell.value
