"""The charts of a forecast. Every bar has its figure beside it, so none depends on colour."""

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
NOW = " now "
FIGURES_WIDTH = len(" 100%  >99% to 100%")
MEAN_ROUNDS_WIDTH = len("  50.0 rounds")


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


def interval_mark(forecast: Forecast, length: int) -> list[Line]:
    """Brackets the part of `endings_bar` where the true chance is likely to lie. The label may need its own row."""
    low, high = forecast.interval
    left = min(int(low * length), length - 2)
    right = max(min(int(high * length), length - 1), left + 1)
    bracket = (f"└{'─' * (right - left - 1)}┘", "strong")
    label = f"{wording.INTERVAL}: {wording.interval(forecast)}"
    if len(label) + 1 < length - right:
        return [[(" " * left, ""), bracket, (f" {label}", "muted")]]
    if len(label) < left:
        return [[(f"{label} ".rjust(left), "muted"), bracket]]
    if len(label) + 2 < right - left:
        return [[(" " * left, ""), (f"└{f' {label} ':─^{right - left - 1}}┘", "muted")]]
    indent = max(min((left + right + 1 - len(label)) // 2, length - len(label)), 0)
    return [[(" " * left, ""), bracket], [(" " * indent + label, "muted")]]


def rounds_chart(forecast: Forecast, columns: int, height: int) -> list[Line]:
    """Draws a column for each length of fight, with its share on top and its rounds beneath."""
    bands = bands_of_rounds(forecast, max(columns // BAND_WIDTH, 1))
    room = BAND_WIDTH
    if any(len(band.label) >= BAND_WIDTH for band in bands):
        bands, room = bands_of_rounds(forecast, max(columns // WIDE_BAND_WIDTH, 1)), WIDE_BAND_WIDTH
    tallest = max((band.share for band in bands), default=1)
    rows: list[Line] = [[] for _ in range(height + 2)]
    for band, figure in zip(bands, wording.percentages([band.share for band in bands]), strict=True):
        full, part = divmod(max(round(band.share / tallest * height * 8), 1) if band.share else 0, 8)
        blocks = [EIGHTHS[8]] * full + ([EIGHTHS[part]] if part else [])
        spans = [(band.label, "strong"), *((block * (room - 1), "pc") for block in blocks)]
        spans.append((figure, "muted"))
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


def numbers_chart(forecast: Forecast, columns: int) -> list[Line]:
    """Draws a row for each number of copies, and a legend."""
    varied = forecast.varied or []
    digits = max(len(str(each.copies)) for each in varied)
    has_rounds = columns >= COLUMNS_FOR_ROUNDS
    length = max(columns - digits - len(NOW) - FIGURES_WIDTH - (MEAN_ROUNDS_WIDTH if has_rounds else 0), 4)
    rows = []
    for each in varied:
        mark = NOW if each.copies == forecast.copies else " " * len(NOW)
        row = [(f"{each.copies:>{digits}}", "strong"), (mark, "turn")]
        if each.over:
            row.append((wording.OVER, "muted"))
        elif each.runs:
            row += _chance_bar(each, length)
            row += [(f" {percent(each.win):>4}", "strong"), (f"  {wording.interval(each):>12}", "muted")]
            if has_rounds:
                row.append((f"{each.rounds:6.1f} rounds", "muted"))
        else:
            row += bar(0, length, "")
        rows.append(row)
    legend = [(" " * (digits + len(NOW)), ""), ("▒", "ready"), (f" {wording.INTERVAL}", "muted")]
    return [shorten(row, columns) for row in (*rows, legend)]


def _chance_bar(forecast: Forecast, length: int) -> Line:
    """The shaded end is the interval. With no wins it is left out, since it alone would look like a bar."""
    if not forecast.win:
        return bar(0, length, "")
    low, high = (round(end * length) for end in forecast.interval)
    return [("█" * low, "ready"), ("▒" * (high - low), "ready"), ("·" * (length - high), "frame")]
