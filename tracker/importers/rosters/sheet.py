"""A table of text, and the search for its header row."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from tracker.importers.faults import BadFile
from tracker.importers.rosters.columns import StatColumns, matching_columns

MOST_ROWS = 20_000
MOST_COLUMNS = 300
HEADER_WITHIN = 50
"""The header is looked for in this many rows at the top."""


class Worksheet(Struct, frozen=True, dict=True):
    rows: list[list[str]]
    known: StatColumns
    """The columns by which the header is recognised."""
    name: str = ""
    """Only a sheet of a workbook has a name."""
    fault: BadFile | None = None
    """Why the rows stop early, if they do. It is raised only once the file is known to be a roster."""

    @cached_property
    def _scores(self) -> list[int]:
        return [self._stats_named(row) for row in self.rows[:HEADER_WITHIN]]

    def _stats_named(self, row: Sequence[str]) -> int:
        """Counts the stats that the row names. A title, a comment or a row with no heading for names counts as 0."""
        found = matching_columns(row, self.known)
        is_title = len(found) == 1 and sum(map(bool, row)) == 1 and " " in "".join(row)
        if "name" not in found or is_title or row[0].startswith("# "):
            return 0
        return len(found)

    @property
    def stats_in_header(self) -> int:
        return max(self._scores, default=0)

    @property
    def header(self) -> int | None:
        """The index of the first row that names the most stats, if any row could be a header."""
        return self._scores.index(self.stats_in_header) if self.stats_in_header else None

    @property
    def has_clear_header(self) -> bool:
        """Whether a row has a heading for names and at least one other."""
        return self.stats_in_header > 1

    @property
    def common_width(self) -> int:
        """The number of cells in each of the top rows, or 0 if they differ."""
        widths = {len(row) for row in self.rows[:HEADER_WITHIN] if has_data(row)}
        return widths.pop() if len(widths) == 1 else 0


def has_data(row: Sequence[str]) -> bool:
    """Whether the row is neither empty nor a comment."""
    return any(row) and not row[0].startswith("#")


def row_of_text(cells: Sequence[object]) -> list[str]:
    """Returns each cell as one line of text, with no spare spaces."""
    return ["" if cell is None else " ".join(str(cell).split()) for cell in cells[:MOST_COLUMNS]]
