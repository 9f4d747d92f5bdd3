"""Rows of text from CSV, TSV or xlsx, with the header found among them."""

import csv
import io
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from tracker.core.commands.refusal import Invalid
from tracker.core.limits import FILE
from tracker.importers.columns import ALIASES, candidates

SEPARATORS = ",;\t|"
END = "\x01"
"""Read as one more row, unless an open quote swallows it."""
MOST_ROWS, MOST_COLUMNS, HEADER_WITHIN = 20_000, 300, 50


@dataclass(frozen=True)
class Sheet:
    rows: list[list[str]]
    name: str = ""
    fault: str = ""
    """Why the rows stop short, if they do."""

    @property
    def header(self) -> int | None:
        """The index of the row that names the most stats, if it names who they belong to."""
        scores = [(self._score(row), -at) for at, row in enumerate(self.rows[:HEADER_WITHIN])]
        score, at = max(scores, default=(0, 0))
        return -at if score else None

    @staticmethod
    def _score(row: Sequence[str]) -> int:
        found = candidates(row, ALIASES)
        is_lone_title = len(found) == 1 and sum(map(bool, row)) == 1 and " " in "".join(row)
        return len(found) if "name" in found and not is_lone_title and not row[0].startswith("# ") else 0

    @property
    def likeness(self) -> tuple[int, int]:
        """How much it looks like a roster: by its header, or else by rows of one length."""
        lengths = {len(row) for row in self.rows[:HEADER_WITHIN] if any(row) and not row[0].startswith("#")}
        header = self.header
        return 0 if header is None else self._score(self.rows[header]), lengths.pop() if len(lengths) == 1 else 0


def _tidy(cells: Sequence[object]) -> list[str]:
    return ["" if cell is None else " ".join(str(cell).split()) for cell in cells[:MOST_COLUMNS]]


def _split(text: str, separator: str, most: int) -> Sheet:
    rows: list[list[str]] = []
    try:
        reader = csv.reader(io.StringIO(f"{text}\n{END}", newline=""), delimiter=separator, skipinitialspace=True)
        rows.extend(map(_tidy, islice(reader, most)))
    except csv.Error as error:
        return Sheet(rows, fault=f"row {len(rows) + 1} cannot be read ({error})")
    if len(rows) < most and rows.pop() != [END]:
        return Sheet(rows, fault=f"row {len(rows) + 1} opens a quote and never closes it")
    widths = [len(row) for row in rows if any(row)]
    is_cut = len(widths) > 1 and not text.endswith(("\n", "\r")) and widths[-1] < min(widths[-3:-1]) and any(rows[-1])
    return Sheet(rows, fault=f"it ends in the middle of row {len(rows)}" if is_cut and rows[-1][0][:1] != "#" else "")


def from_text(text: str) -> Sheet:
    separator = max(SEPARATORS, key=lambda each: _split(text[:100_000], each, HEADER_WITHIN).likeness)
    return _split(text, separator, MOST_ROWS + 1)


def _worksheets(data: bytes) -> Iterator[Sheet]:
    import zipfile

    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > FILE:
            raise Invalid(f"it unpacks to more than the limit of {FILE // 10**6} MB")
    books = (openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=each) for each in (True, False))
    for values, formulas in zip(*(book.worksheets for book in books), strict=True):
        # Some programs write the wrong size, and read-only mode would believe it.
        values.reset_dimensions()
        formulas.reset_dimensions()
        rows = islice(zip(values.iter_rows(), formulas.iter_rows(values_only=True), strict=True), MOST_ROWS + 1)
        yield Sheet([_tidy([*map(_shown, *row)]) for row in rows], values.title)


def _shown(cell: Any, formula: object) -> object:
    """A formula that was never worked out stands for itself, or it would pass for an empty cell."""
    return formula if cell.value is None and cell.data_type == "n" else cell.value


def from_workbook(data: bytes) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_worksheets(data))
    except Invalid:
        raise
    except Exception:  # A damaged workbook can raise nearly anything from zipfile, zlib or the XML parser.
        raise Invalid("it is not a whole xlsx workbook. Save it again as xlsx or CSV") from None
