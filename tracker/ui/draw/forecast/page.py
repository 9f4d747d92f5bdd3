"""A whole forecast, laid out for some width."""

from collections.abc import Sequence
from itertools import zip_longest

from tracker.core.words import Line, percent
from tracker.forecast import wording
from tracker.forecast.copies import Copies
from tracker.forecast.result import Forecast
from tracker.ui.draw.forecast import charts
from tracker.ui.draw.forecast.numerals import large
from tracker.ui.draw.text import fit, paragraphs, shorten, spread

COLUMNS_FOR_TWO = 72
"""On a narrower page, who goes down is beneath the chart of rounds."""
GUTTER = 4
NUMERALS_WIDTH = 18
FIRST_NUMBER_ROW = 1
"""The row of `varied_rows` that has the first number of copies."""


def _heading(title: str, note: str = "") -> Line:
    return [(title, "heading"), (f" · {note}" if note else "", "muted")]


def _verdict(forecast: Forecast) -> Line:
    if forecast.over:
        return [(wording.ALREADY_OVER, "strong")]
    if not forecast.runs:
        return [("Waiting for the first runs…", "muted")]
    return [(wording.chance(forecast), "strong"), (f" and {wording.other_endings(forecast)}", "")]


def chance_rows(forecast: Forecast, columns: int, *, has_numerals: bool = False) -> list[Line]:
    if forecast.over:
        return paragraphs([_verdict(forecast)], columns)
    length = columns - NUMERALS_WIDTH if has_numerals else columns
    mark = charts.interval_mark(forecast, length) if forecast.runs else [[]]
    rows = [*paragraphs([_verdict(forecast)], length), charts.endings_bar(forecast, length), *mark]
    if not has_numerals:
        return rows
    numerals = large(percent(forecast.win) if forecast.runs else "")
    beside = zip_longest(([(row.center(NUMERALS_WIDTH - 2), "heading")] for row in numerals), rows, fillvalue=Line())
    return [[*fit(left, NUMERALS_WIDTH), *right] for left, right in beside]


def with_number(name: str, forecast: Forecast, columns: int) -> list[Line]:
    """Introduces the details of one number of copies."""
    return paragraphs(
        [[(f"With {name} ×{forecast.copies}", "heading"), (" · ", "muted"), *_verdict(forecast)]], columns
    )


def detail_rows(forecast: Forecast, columns: int, chart_height: int) -> list[Line]:
    """Draws how long the fight lasts, and who goes down."""
    is_wide = columns >= COLUMNS_FOR_TWO
    left_width = columns * 3 // 5 if is_wide else columns
    right_width = columns - left_width - GUTTER if is_wide else columns
    mean = wording.mean_rounds(forecast) if forecast.runs else ""
    rounds = [_heading(wording.ROUNDS, mean), *charts.rounds_chart(forecast, left_width, chart_height)]
    down = [_heading(wording.GOING_DOWN), *charts.down_chart(forecast, right_width)]
    if not is_wide:
        return [*rounds, [], *down]
    down.insert(1, [])
    return [[*fit(left, left_width + GUTTER), *right] for left, right in zip_longest(rounds, down, fillvalue=Line())]


def warning_rows(forecast: Forecast, columns: int) -> list[Line]:
    return paragraphs(([(line, "warning")] for line in wording.warnings(forecast)), columns)


def assumption_rows(forecast: Forecast, columns: int) -> list[Line]:
    return [
        _heading(wording.ASSUMED),
        *paragraphs(([(f"· {line}", "muted")] for line in forecast.assumptions), columns),
    ]


def varied_rows(forecast: Forecast, columns: int) -> list[Line]:
    if not forecast.varied:
        return []
    heading = [(f"{wording.BY_NUMBER} ", "heading"), (str(forecast.vary), "strong")]
    return [shorten(heading, columns), *charts.numbers_chart(forecast, columns)]


def stacked(*sections: list[Line]) -> list[Line]:
    """Puts a blank row between the sections that are not empty."""
    return [row for section in sections if section for row in ([], *section)][1:]


def foe_rows(foes: Sequence[Copies], columns: int) -> list[Line]:
    """Lists the kinds of foe whose number can be varied."""
    length = min(columns, 44)
    return [spread([(each.name, "foe")], [(f" {len(each.standing)} standing", "muted")], length) for each in foes]


def progress_row(done: int, wanted: int, columns: int) -> Line:
    figures = f"{done:,}".rjust(len(f"{wanted:,}")) + f" of {wanted:,} runs"
    drawn = charts.bar(done / wanted, max(min(columns - len(figures) - 3, 40), 2), "turn")
    return [(f" {figures} ", ""), *drawn]


def printed_rows(forecast: Forecast, columns: int) -> list[Line]:
    """Draws all of a finished forecast, for the command line."""
    columns = max(columns, 40)
    sample = [[(wording.sample(forecast), "muted")]]
    if forecast.over:
        return stacked(
            chance_rows(forecast, columns), varied_rows(forecast, columns), sample if forecast.varied else []
        )
    return stacked(
        chance_rows(forecast, columns),
        detail_rows(forecast, columns, 5),
        varied_rows(forecast, columns),
        warning_rows(forecast, columns),
        assumption_rows(forecast, columns),
        sample,
    )
