"""A roster as text, with commas, semicolons, tabs or bars between its cells."""

import csv
import io
import re
from itertools import islice

from tracker.core.commands.refusal import Invalid
from tracker.core.game import Games
from tracker.core.structs import replace
from tracker.core.words import listing
from tracker.importers.faults import BadFile, BadRow
from tracker.importers.job import Job, Summary
from tracker.importers.rosters import markdown
from tracker.importers.rosters.adding import add_roster
from tracker.importers.rosters.columns import columns_of_all_games
from tracker.importers.rosters.sheet import HEADER_WITHIN, MOST_ROWS, Worksheet, row_of_text

SEPARATORS = ",;\t|"
SAMPLE = 100_000
"""How many characters are looked at to choose the separator."""
END = "\x01"
"""Added after the text. It is read as one more row, unless an open quote swallows it."""
DONJON_CELL = re.compile(r"F|D[A-Z]{0,2}|S[UD]{1,2}")
"""Floor, a door or stairs, in the table that donjon's dungeon generator exports."""


def has_clear_header(job: Job) -> bool:
    return first_rows(job.source.decoded.text, job.step.games).has_clear_header


def may_be_table(job: Job) -> bool:
    sheet = first_rows(job.source.decoded.text, job.step.games)
    return sheet.header is not None or sheet.common_width > 1 or bool(job.request.columns) or _is_donjon(sheet)


def read(job: Job) -> Summary:
    decoded, games = job.source.decoded, job.step.games
    text = _without_empty_end(decoded.text)
    sheet = _split(text, _separator(text, games), MOST_ROWS + 1, games)
    if _is_donjon(sheet):
        raise Invalid("it is a donjon dungeon, which is not read. Maps come from One Page Dungeon or Universal VTT")
    summary = add_roster(job, sheet)
    if not decoded.guessed_encoding:
        return summary
    words = dict.fromkeys(cell[:30] for row in sheet.rows for cell in row if not cell.isascii())
    note = f"read as {decoded.guessed_encoding}, which gives {listing(words, most=4)} (if that is wrong, add encoding=)"
    return replace(summary, notes=(note, *summary.notes))


def _without_empty_end(text: str) -> str:
    """A spreadsheet may save thousands of empty rows after the last one, and they must not count."""
    line_end = re.compile(r"[\r\n]").search(text, len(text.rstrip(f"{SEPARATORS} \r\n")))
    return text[: line_end.end()] if line_end else text


def _is_donjon(sheet: Worksheet) -> bool:
    cells = [cell for row in sheet.rows[:HEADER_WITHIN] for cell in row if cell]
    return cells.count("F") > 3 and all(map(DONJON_CELL.fullmatch, cells))


def first_rows(text: str, games: Games) -> Worksheet:
    """Returns enough of the table to tell whether it is a roster."""
    return _split(text, _separator(text, games), HEADER_WITHIN + 1, games)


def _separator(text: str, games: Games) -> str:
    """Chooses the separator that gives the best header, or else the widest rows of equal length."""

    def merit(separator: str) -> tuple[int, bool, int]:
        sheet = _split(text[:SAMPLE], separator, HEADER_WITHIN + 1, games)
        return sheet.stats_in_header, sheet.is_transposed, sheet.common_width

    return max(SEPARATORS, key=merit)


def _split(text: str, separator: str, most_rows: int, games: Games) -> Worksheet:
    rows: list[list[str]] = []
    fault: BadFile | None = None
    if separator == "|" and markdown.has_table(text[:SAMPLE]):
        rows, prose = markdown.split(text, most_rows)
        return Worksheet(rows, columns_of_all_games(games), prose=prose)
    reader = csv.reader(io.StringIO(f"{text}\n{END}", newline=""), delimiter=separator, skipinitialspace=True)
    try:
        rows.extend(map(row_of_text, islice(reader, most_rows)))
    except csv.Error as error:
        fault = BadRow(len(rows) + 1, f"cannot be read ({error})")
    else:
        if len(rows) < most_rows and rows.pop() != [END]:
            fault = BadRow(len(rows) + 1, "opens a quote and never closes it")
        elif not text.endswith(("\n", "\r")) and _last_row_is_short(rows) and not markdown.outside_fences(rows):
            fault = BadFile(f"it ends in the middle of row {len(rows)}")
    return Worksheet(rows, columns_of_all_games(games), fault=fault, prose=markdown.outside_fences(rows))


def _last_row_is_short(rows: list[list[str]]) -> bool:
    """Whether the last row has fewer cells than the two before it. A comment may be as short as it likes."""
    widths = [len(row) for row in rows if any(row)]
    if len(widths) < 2 or not any(rows[-1]) or rows[-1][0].startswith("#"):
        return False
    return widths[-1] < min(widths[-3:-1])
