"""Rows of text from CSV, TSV or xlsx, with the header found among them."""

import csv
import io
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from tracker.core.limits import FILE
from tracker.core.refusal import Invalid
from tracker.importers.columns import ALIASES, candidates

SEPARATORS = ",;\t|"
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
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        rows.extend(map(_tidy, islice(reader, most)))
    except csv.Error as error:
        return Sheet(rows, fault=f"row {len(rows) + 1} cannot be read ({error})")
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
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        # Some programs write the wrong size, and read-only mode would believe it.
        sheet.reset_dimensions()
        yield Sheet([_tidy(row) for row in islice(sheet.iter_rows(values_only=True), MOST_ROWS + 1)], sheet.title)


def from_workbook(data: bytes) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_worksheets(data))
    except Invalid:
        raise
    except Exception:  # A damaged workbook can raise nearly anything from zipfile, zlib or the XML parser.
        raise Invalid("it is not a whole xlsx workbook. Save it again as xlsx or CSV") from None
