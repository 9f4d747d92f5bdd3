"""A forecast in sentences. The verb answers with these, and `ui/draw/` sets its charts among them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise

from tracker.core.words import clauses, listing, percent
from tracker.forecast.result import Forecast, bands_of_rounds

BANDS_TOLD = 8
LONGEST_BAR = 24
ALREADY_OVER = "One side is already out, so there is nothing left to play"
OVER = "already over"
"""It takes the place of the figures for a number of copies that leaves nothing to play."""
INTERVAL, ROUNDS, GOING_DOWN, ASSUMED = "95% interval", "Rounds", "Chance of going down", "Assumed"
BY_NUMBER = "Chance to win, by the number of"


def percentages(shares: Sequence[float]) -> list[str]:
    """Words the parts of a whole. It rounds their running total, so that the figures add up to 100."""
    totals = [int(round(total * 100, 8) + 0.5) for total in accumulate(shares, initial=0.0)]
    wholes = [after - before for before, after in pairwise(totals)]
    return [_percentage(share, whole) for share, whole in zip(shares, wholes, strict=True)]


def _percentage(share: float, whole: int) -> str:
    if 0 < share < 1 and whole in (0, 100):
        return "<1%" if whole == 0 else ">99%"
    return f"{whole}%"


def chance(forecast: Forecast) -> str:
    return f"The party wins {percent(forecast.win)}"


def mean_rounds(forecast: Forecast) -> str:
    return f"{forecast.rounds:.1f} on average"


def interval(forecast: Forecast) -> str:
    low, high = forecast.interval
    return f"{percent(low)} to {percent(high)}"


def other_endings(forecast: Forecast) -> str:
    _, stalemate, loss = percentages([forecast.win, forecast.stalemate, forecast.loss])
    return f"loses {loss}, stalemate {stalemate}" if forecast.stalemate else f"loses {loss}"


def sample(forecast: Forecast) -> str:
    runs = "1 run" if forecast.runs == 1 else f"{forecast.runs:,} runs"
    return f"{runs}{' of each' if forecast.varied else ''}, seed {forecast.seed}"


def warnings(forecast: Forecast) -> list[str]:
    """Gives the `!` lines, the gravest first. Those who left the same actions unused are named together."""
    lines = [*forecast.warnings]
    if forecast.unarmed:
        lines.append(f"No attack that can harm an enemy: {listing(forecast.unarmed)}")
    owners: dict[str, list[str]] = defaultdict(list)
    for name, actions in forecast.unused.items():
        owners[listing(actions)].append(name)
    if owners:
        lines.append(f"Not used: {clauses(*(f'{actions} ({listing(names)})' for actions, names in owners.items()))}")
    return [f"! {line}" for line in lines]


def summary(forecast: Forecast) -> list[str]:
    if forecast.over:
        return [ALREADY_OVER, *_by_number(forecast), sample(forecast)] if forecast.varied else [ALREADY_OVER]
    down = ", ".join(f"{name} {percent(forecast.down[name])}" for name in forecast.party)
    return [
        f"{chance(forecast)} ({INTERVAL}: {interval(forecast)}) and {other_endings(forecast)}",
        *_rounds(forecast),
        f"{GOING_DOWN}: {down}",
        *_by_number(forecast),
        *warnings(forecast),
        f"{ASSUMED}:",
        *(f"  {each}" for each in forecast.assumptions),
        sample(forecast),
    ]


def _rounds(forecast: Forecast) -> list[str]:
    bands = bands_of_rounds(forecast, BANDS_TOLD)
    shares = [band.share for band in bands]
    figures = zip(bands, percentages(shares), strict=True)
    bars = [_bar_line(band.label, band.share / max(shares), figure) for band, figure in figures]
    return [f"{ROUNDS}: {mean_rounds(forecast)}", *bars]


def _by_number(forecast: Forecast) -> list[str]:
    if not forecast.varied:
        return []
    lines = [f"{BY_NUMBER} {forecast.vary}"]
    for each in forecast.varied:
        if each.over:
            lines.append(_bar_line(str(each.copies), 0, OVER))
        else:
            lines.append(_bar_line(str(each.copies), each.win, f"{percent(each.win)} ({interval(each)})"))
    return lines


def _bar_line(label: str, share: float, figure: str) -> str:
    return f"{label:>7} {'█' * round(share * LONGEST_BAR):<{LONGEST_BAR}} {figure}"
