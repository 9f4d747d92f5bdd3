"""Works out a `columns=` to suggest, which must work when the GM types it."""

import re
from collections.abc import Container, Sequence

from tracker.importers.faults import BadFile
from tracker.importers.rosters.cells import BLANKS
from tracker.importers.rosters.column_choice import LEFT_OUT, ColumnChoice
from tracker.importers.rosters.columns import Column, moved, reference
from tracker.importers.rosters.sheet import HEADER_WITHIN, NUMERIC, has_data
from tracker.importers.rosters.tables import Table

MOST_SUGGESTED = 12
"""A list of columns is no longer than this. Any after its end are ignored."""
POSITIVE = re.compile(r"[1-9][0-9]{0,2}")
WHOLE = re.compile(r"[+-]?[0-9]{1,3}")


def ask_for_names(table: Table, choice: ColumnChoice, needed: str | None) -> BadFile:
    """`needed` is the stat that the game cannot do without, if it has one."""
    rows = [each.cells for each in table.rows[:HEADER_WITHIN] if has_data(each.cells)]
    rows = [row for row in rows if sum(map(bool, row)) > 1] or rows
    header = table.header
    if not header and len(rows) > 1 and _is_unknown_header(rows):
        header, *rows = rows
    width = min(max(map(len, rows), default=1), MOST_SUGGESTED)
    texts = (index for index in range(width) if (cells := _cells(rows, index)) and not NUMERIC.fullmatch(cells[0]))
    chosen = {next(texts, 0): "name"}
    if needed and (index := _first(POSITIVE, rows, width, chosen)) is not None:
        chosen[index] = needed
    if header:
        columns = {stat: Column(index, Column(index, "").cell(header)) for index, stat in chosen.items()}
        example = choice.with_headings({stat: reference(column) for stat, column in columns.items()})
        return BadFile(f"no column is for names. Say which, as in {example}", option_to_use="columns")
    if (index := _first(WHOLE, rows, width, chosen)) is not None:
        chosen[index] = "init"
    example = ColumnChoice(in_order=tuple(chosen.get(index, LEFT_OUT) for index in range(width)))
    cause = f"no column is headed Name. Say what the columns are, as in {example}"
    if needed and needed not in chosen.values():
        cause += f" (after game plain, since no column could be the {needed} that this game needs)"
    return BadFile(cause, option_to_use="columns")


def column_to_try(table: Table, used: Container[int], stat: str, choice: ColumnChoice) -> str:
    """Returns the `columns=` that takes the first spare column of numbers for the stat, or "" if there is none."""
    rows = [each.cells for each in table.rows[:HEADER_WITHIN] if sum(map(bool, each.cells)) > 1]
    width = len(table.header) or min(max(map(len, rows), default=0), MOST_SUGGESTED)
    index = _first(POSITIVE, rows, width, used)
    return "" if index is None else str(moved(choice, Column(index, Column(index, "").cell(table.header)), stat))


def _is_unknown_header(rows: Sequence[list[str]]) -> bool:
    """Whether the first row has only words, and the second has a number."""
    return not any(map(NUMERIC.fullmatch, rows[0])) and any(map(NUMERIC.fullmatch, rows[1]))


def _cells(rows: Sequence[list[str]], index: int) -> list[str]:
    return [row[index] for row in rows if index < len(row) and row[index].casefold() not in BLANKS]


def _first(pattern: re.Pattern[str], rows: Sequence[list[str]], width: int, taken: Container[int]) -> int | None:
    """Returns the index of the first spare column whose cells all match."""
    spare = (index for index in range(width) if index not in taken)
    return next((each for each in spare if (cells := _cells(rows, each)) and all(map(pattern.fullmatch, cells))), None)
