"""A sheet of text, and the search for its header row."""

import re
from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from tracker.importers.faults import BadFile
from tracker.importers.rosters.columns import Column, StatColumns, matching_columns

MOST_ROWS = 20_000
MOST_COLUMNS = 300
HEADER_WITHIN = 50
"""The first header is looked for in this many rows at the top."""
NUMERIC = re.compile(r"[+-]?[0-9][0-9.,]*")
WORD_STATS = frozenset({"name", "side", "player", "secret", "at"})
"""The stats whose headings, such as "player" and "hidden", could as well be what a cell says."""


class TypedNumber(str):
    """The text of a cell that a workbook stores as a number, so that its point is surely a decimal point."""


class Repeated(str):
    """The text of a merged cell, in any of its rows but the first."""


class RepeatedNumber(Repeated, TypedNumber):
    """A number in a merged cell."""


class Worksheet(Struct, frozen=True, dict=True):
    rows: list[list[str]]
    known: StatColumns
    """The columns by which the header is recognised."""
    name: str = ""
    """Only a sheet of a workbook has a name."""
    fault: BadFile | None = None
    """Why the rows stop early, if they do. It is raised only once the file is known to be a roster."""
    prose: frozenset[int] = frozenset()
    """The indexes of the rows that are text around a Markdown table or fence."""

    @cached_property
    def _scores(self) -> list[int]:
        return [self.stats_named(row) for row in self.rows[:HEADER_WITHIN]]

    def stats_named(self, row: Sequence[str]) -> int:
        """Counts the stats that the row names. A title, a comment or a row with no heading for names counts as 0."""
        found = matching_columns(row, self.known)
        is_title = len(found) == 1 and sum(map(bool, row)) == 1 and " " in "".join(row)
        if "name" not in found or is_title or row[0].startswith("# "):
            return 0
        name = found["name"][0]
        if name.is_guess and found.keys() <= WORD_STATS and may_be_combatant(row, name):
            return 0
        return len(found)

    @property
    def stats_in_header(self) -> int:
        return max(self._scores, default=0)

    @property
    def header(self) -> int | None:
        """The index of the row that names the most stats, if any row could be a header.

        Among equals it is the first, but a lone word such as "Party" gives way to a surer or wider row below it.
        """
        best = [index for index, score in enumerate(self._scores) if score and score == self.stats_in_header]
        return next((index for index in best if not self._may_be_title(self.rows[index])), best[0]) if best else None

    def _may_be_title(self, row: Sequence[str]) -> bool:
        return sum(map(bool, row)) == 1 and matching_columns(row, self.known)["name"][0].is_guess

    @property
    def has_clear_header(self) -> bool:
        """Whether a row has a heading for names and at least one other."""
        return self.stats_in_header > 1 or self.is_transposed

    @property
    def has_combatant_heading(self) -> bool:
        """Whether the header names a stat such as HP, which a list of gear headed "Name, Type, AC" would lack."""
        found = {} if self.header is None else matching_columns(self.rows[self.header], self.known)
        return any(stat not in ("name", "ac") and not columns[0].is_guess for stat, columns in found.items())

    @cached_property
    def is_transposed(self) -> bool:
        """Whether the headings run down the first column, so that each other column is a character."""
        if self.stats_in_header > 1 or self.names_row is None:
            return False
        labels = [row[0] for row in self.rows[self.names_row + 1 : MOST_COLUMNS] if row]
        # A character may well be called Count.
        return bool(matching_columns(labels, self.known).keys() - WORD_STATS - {"copies"})

    @property
    def names_row(self) -> int | None:
        """The index of the row that would hold the names, if the sheet were transposed."""
        wide = [index for index, row in enumerate(self.rows[:HEADER_WITHIN]) if any(row[1:])]
        found = {index: matching_columns(self.rows[index][:1], self.known) for index in wide}
        named = sorted((each["name"][0].is_guess, index) for index, each in found.items() if "name" in each)
        if sure := [index for is_guess, index in named if not is_guess]:
            return sure[0]
        # The corner of such a sheet is often empty, or has a word such as "Stat".
        if wide and not found[wide[0]] and not self.stats_named(self.rows[wide[0]]):
            return wide[0]
        return next((index for _, index in named), None)

    @property
    def common_width(self) -> int:
        """The number of cells in each of the top rows, or 0 if they differ."""
        top = enumerate(self.rows[:HEADER_WITHIN])
        widths = {len(row) for index, row in top if has_data(row) and index not in self.prose}
        return widths.pop() if len(widths) == 1 else 0


def may_be_combatant(row: Sequence[str], name: Column) -> bool:
    """Whether a row with a word such as "player" in it has a number too, or a name before that word."""
    return any(row[: name.index]) or any(map(NUMERIC.match, row))


def is_blank(cells: Sequence[str]) -> bool:
    """Whether the row is empty, a ruled line or a Markdown fence."""
    text = "".join(cells)
    return not text.strip("-=_:|+ ") or text.startswith(("```", "~~~"))


def has_data(row: Sequence[str]) -> bool:
    """Whether the row is neither empty nor a comment."""
    return any(row) and not row[0].startswith("#")


def row_of_text(cells: Sequence[object]) -> list[str]:
    """Returns each cell as one line of text, with no spare spaces."""
    return [_as_text(cell) for cell in cells[:MOST_COLUMNS]]


def _as_text(cell: object) -> str:
    if isinstance(cell, TypedNumber):
        return cell
    if isinstance(cell, float):
        # A formula leaves noise in the last digits, as in 7.000000000000001.
        return TypedNumber(f"{cell:.4f}".rstrip("0").removesuffix("."))
    return "" if cell is None else " ".join(str(cell).split())
