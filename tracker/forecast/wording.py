"""A forecast in sentences. The verb answers with these, and `ui/draw/` sets its charts among them."""

from collections import defaultdict

from tracker.core.words import clauses, listing, percent
from tracker.forecast.result import Forecast, bands_of_rounds

BANDS_TOLD = 8
LONGEST_BAR = 24


def interval(forecast: Forecast) -> str:
    low, high = forecast.interval
    return f"{percent(low)} to {percent(high)}"


def other_endings(forecast: Forecast) -> str:
    loses = f"loses {percent(forecast.loss)}"
    return f"{loses}, stalemate {percent(forecast.stalemate)}" if forecast.stalemate else loses


def sample(forecast: Forecast) -> str:
    runs = "1 run" if forecast.runs == 1 else f"{forecast.runs:,} runs"
    return f"{runs}{' of each' if forecast.varied else ''}, seed {forecast.seed}"


def warnings(forecast: Forecast) -> list[str]:
    """Says what the forecast could not use. Those who left the same actions unused are named together."""
    lines = [f"Nothing to fight with: {listing(forecast.unarmed)}"] if forecast.unarmed else []
    owners: dict[str, list[str]] = defaultdict(list)
    for name, actions in forecast.unused.items():
        owners[listing(actions)].append(name)
    if owners:
        lines.append(f"Not used: {clauses(*(f'{actions} ({listing(names)})' for actions, names in owners.items()))}")
    return lines


def summary(forecast: Forecast) -> list[str]:
    lines = [
        f"The party wins {percent(forecast.win)} (95% interval: {interval(forecast)}) and {other_endings(forecast)}",
        f"Rounds: {forecast.rounds:.1f} on average",
    ]
    bands = bands_of_rounds(forecast, BANDS_TOLD)
    tallest = max(band.share for band in bands)
    lines += [_bar_line(band.label, band.share / tallest, percent(band.share)) for band in bands]
    lines.append(f"Goes down: {', '.join(f'{name} {percent(forecast.down[name])}' for name in forecast.party)}")
    if forecast.varied:
        lines.append(f"Chance to win, by the number of {forecast.vary}")
        lines += [
            _bar_line(str(each.copies), each.win, f"{percent(each.win)} ({interval(each)})") for each in forecast.varied
        ]
    assumed = [f"  {each}" for each in forecast.assumptions]
    return [*lines, *warnings(forecast), "Assumed:", *assumed, sample(forecast)]


def _bar_line(label: str, share: float, figure: str) -> str:
    return f"{label:>7} {'█' * round(share * LONGEST_BAR):<{LONGEST_BAR}} {figure}"
