"""A roster as text, with commas, semicolons, tabs or bars between its cells."""

import csv
import io
from itertools import islice

from tracker.core.game import Games
from tracker.core.structs import replace
from tracker.importers.faults import BadFile, BadRow
from tracker.importers.job import Job, Summary
from tracker.importers.rosters.adding import add_roster
from tracker.importers.rosters.columns import columns_of_all_games
from tracker.importers.rosters.sheet import HEADER_WITHIN, MOST_ROWS, Worksheet, row_of_text

SEPARATORS = ",;\t|"
SAMPLE = 100_000
"""How many characters are looked at to choose the separator."""
END = "\x01"
"""Added after the text. It is read as one more row, unless an open quote swallows it."""


def has_clear_header(job: Job) -> bool:
    return first_rows(job.source.decoded.text, job.step.games).has_clear_header


def may_be_table(job: Job) -> bool:
    sheet = first_rows(job.source.decoded.text, job.step.games)
    return sheet.header is not None or sheet.common_width > 1 or bool(job.request.columns)


def read(job: Job) -> Summary:
    decoded, games = job.source.decoded, job.step.games
    summary = add_roster(job, _split(decoded.text, _separator(decoded.text, games), MOST_ROWS + 1, games))
    if decoded.guessed_encoding:
        return replace(summary, notes=(*summary.notes, f"read as {decoded.guessed_encoding}"))
    return summary


def first_rows(text: str, games: Games) -> Worksheet:
    """Returns enough of the table to tell whether it is a roster."""
    return _split(text, _separator(text, games), HEADER_WITHIN + 1, games)


def _separator(text: str, games: Games) -> str:
    """Chooses the separator that gives the best header, or else the widest rows of equal length."""

    def merit(separator: str) -> tuple[int, int]:
        sheet = _split(text[:SAMPLE], separator, HEADER_WITHIN + 1, games)
        return sheet.stats_in_header, sheet.common_width

    return max(SEPARATORS, key=merit)


def _split(text: str, separator: str, most_rows: int, games: Games) -> Worksheet:
    rows: list[list[str]] = []
    fault: BadFile | None = None
    reader = csv.reader(io.StringIO(f"{text}\n{END}", newline=""), delimiter=separator, skipinitialspace=True)
    try:
        rows.extend(map(row_of_text, islice(reader, most_rows)))
    except csv.Error as error:
        fault = BadRow(len(rows) + 1, f"cannot be read ({error})")
    else:
        if len(rows) < most_rows and rows.pop() != [END]:
            fault = BadRow(len(rows) + 1, "opens a quote and never closes it")
        elif not text.endswith(("\n", "\r")) and _last_row_is_short(rows):
            fault = BadFile(f"it ends in the middle of row {len(rows)}")
    return Worksheet(rows, columns_of_all_games(games), fault=fault)


def _last_row_is_short(rows: list[list[str]]) -> bool:
    """Whether the last row has fewer cells than the two before it. A comment may be as short as it likes."""
    widths = [len(row) for row in rows if any(row)]
    if len(widths) < 2 or not any(rows[-1]) or rows[-1][0].startswith("#"):
        return False
    return widths[-1] < min(widths[-3:-1])
