"""The charts of a forecast. Every bar has its figure beside it, so none depends on colour."""

from collections.abc import Sequence

from rich.cells import cell_len

from tracker.core.words import Line, percent
from tracker.forecast import wording
from tracker.forecast.result import Forecast, bands_of_rounds
from tracker.ui.draw.text import fit, shorten

EIGHTHS = " ▁▂▃▄▅▆▇█"
BAND_WIDTH = 5
"""The least room for a column of the chart of rounds, with the gap after it."""
WIDE_BAND_WIDTH = 6
LONGEST_NAME = 18
COLUMNS_FOR_ROUNDS = 70
"""A narrower chart of numbers leaves out the mean of the rounds."""


def _cells(share: float, length: int) -> int:
    """Only nothing gives an empty bar, and only all a full one."""
    cells = round(share * length)
    return min(max(cells, 1), length - 1) if 0 < share < 1 else cells


def bar(share: float, length: int, role: str) -> Line:
    filled = _cells(share, length)
    return [("■" * filled, role), ("·" * (length - filled), "frame")]


def endings_bar(forecast: Forecast, length: int) -> Line:
    """Draws the wins from the left, the losses from the right, and any stalemates between them."""
    if not forecast.runs:
        return bar(0, length, "")
    wins = _cells(forecast.win, length)
    losses = min(_cells(forecast.loss, length), length - wins) if forecast.stalemate else length - wins
    return [("█" * wins, "ready"), ("▒" * (length - wins - losses), "warning"), ("━" * losses, "wounded")]


def interval_mark(forecast: Forecast, length: int) -> Line:
    """Draws a bracket beneath the part of `endings_bar` where the true chance is likely to lie, and labels it."""
    low, high = forecast.interval
    left = min(int(low * length), length - 2)
    right = max(min(int(high * length), length - 1), left + 1)
    bracket = (f"└{'─' * (right - left - 1)}┘", "strong")
    for label in (f"95% interval: {wording.interval(forecast)}", wording.interval(forecast)):
        if len(label) + 1 < length - right:
            return [(" " * left, ""), bracket, (f" {label}", "muted")]
        if len(label) < left:
            return [(f"{label} ".rjust(left), "muted"), bracket]
        if len(label) + 2 < right - left:
            return [(" " * left, ""), (f"└{f' {label} ':─^{right - left - 1}}┘", "muted")]
    return [(" " * left, ""), bracket]


def rounds_chart(forecast: Forecast, columns: int, height: int) -> list[Line]:
    """Draws a column for each length of fight, with its share on top and its rounds beneath."""
    bands = bands_of_rounds(forecast, max(columns // BAND_WIDTH, 1))
    room = BAND_WIDTH
    if any(len(band.label) >= BAND_WIDTH for band in bands):
        bands, room = bands_of_rounds(forecast, max(columns // WIDE_BAND_WIDTH, 1)), WIDE_BAND_WIDTH
    tallest = max((band.share for band in bands), default=1)
    rows: list[Line] = [[] for _ in range(height + 2)]
    for band in bands:
        full, part = divmod(max(round(band.share / tallest * height * 8), 1) if band.share else 0, 8)
        blocks = [EIGHTHS[8]] * full + ([EIGHTHS[part]] if part else [])
        spans = [(band.label, "strong"), *((block * (room - 1), "pc") for block in blocks)]
        spans.append((percent(band.share), "muted"))
        spans += [("", "")] * (len(rows) - len(spans))
        for row, (text, role) in zip(reversed(rows), spans, strict=True):
            row.append((f"{text:^{room - 1}} ", role))
    return rows


def down_chart(forecast: Forecast, columns: int) -> list[Line]:
    name_width = min(max(map(cell_len, forecast.party), default=0), LONGEST_NAME, columns // 2)
    rows = []
    for name in forecast.party:
        share = forecast.down[name]
        figure = (f" {percent(share) if forecast.runs else '':>4}", "strong")
        drawn = bar(share, max(columns - name_width - 6, 2), "wounded")
        rows.append([*fit([(name, "pc")], name_width), (" ", ""), *drawn, figure])
    return rows


def numbers_chart(varied: Sequence[Forecast], present: object, columns: int) -> list[Line]:
    """Draws a row for each number of copies. The shaded end of a bar is its interval."""
    digits = max(len(str(each.copies)) for each in varied)
    has_rounds = columns >= COLUMNS_FOR_ROUNDS
    length = max(columns - digits - (37 if has_rounds else 24), 4)
    rows = []
    for each in varied:
        low, high = (round(end * length) for end in each.interval)
        row = [(f"{each.copies:>{digits}}", "strong"), (" now " if each.copies == present else "     ", "turn")]
        if each.runs:
            row += [("█" * low, "ready"), ("▒" * (high - low), "ready"), ("·" * (length - high), "frame")]
            row += [(f" {percent(each.win):>4}", "strong"), (f"  {wording.interval(each):>12}", "muted")]
            if has_rounds:
                row.append((f"{each.rounds:6.1f} rounds", "muted"))
        else:
            row += bar(0, length, "")
        rows.append(shorten(row, columns))
    return rows
