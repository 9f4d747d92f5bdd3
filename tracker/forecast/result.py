"""What a forecast found. The field names are the public JSON."""

from math import ceil, sqrt
from statistics import NormalDist
from typing import NamedTuple

from msgspec import UNSET, UnsetType

from tracker.core.commands.results import Result

Z_95 = NormalDist().inv_cdf(0.975)
LONG_TAIL = 0.02
"""This share of the longest runs goes in the last band of rounds, so that a few of them do not squash the chart."""


class Forecast(Result, frozen=True):
    runs: int
    win: float
    """It is the party's, as a share of the runs. So are `loss` and `stalemate`."""
    loss: float
    stalemate: float
    interval: tuple[float, float]
    rounds: float
    down: dict[str, float]
    """For every creature, the share of the runs in which they went out."""
    commands: int
    runs_by_rounds: dict[str, int]
    """How many runs lasted each number of rounds. The keys are text, as JSON's are."""
    party: list[str]
    seed: int
    over: bool
    """Whether one side was out already, so that there was nothing to play."""
    warnings: list[str]
    unarmed: list[str]
    unused: dict[str, list[str]]
    assumptions: list[str]
    copies: int | UnsetType = UNSET
    """How many are standing of whoever is varied."""
    vary: str | UnsetType = UNSET
    varied: "list[Forecast] | UnsetType" = UNSET


class Band(NamedTuple):
    """Some lengths of fight, such as "3–4" rounds, and their share of the runs."""

    label: str
    share: float


def wilson_interval(wins: int, runs: int) -> tuple[float, float]:
    """The 95% interval of a chance. Unlike the normal approximation, it is sound near 0 and 1."""
    spread = Z_95 * sqrt(wins * (runs - wins) / max(runs, 1) + Z_95**2 / 4)
    middle, scale = wins + Z_95**2 / 2, runs + Z_95**2
    return (middle - spread) / scale if wins else 0.0, (middle + spread) / scale if wins < runs else 1.0


def bands_of_rounds(forecast: Forecast, most: int) -> list[Band]:
    """Groups the runs by their length, into at most that many bands of one width."""
    runs = {int(rounds): amount for rounds, amount in forecast.runs_by_rounds.items()}
    if not runs:
        return []

    def share(first: int, last: int) -> float:
        return sum(amount for rounds, amount in runs.items() if first <= rounds <= last) / forecast.runs

    shortest, longest = min(runs), max(runs)
    usual_longest = min(rounds for rounds in runs if share(rounds + 1, longest) <= LONG_TAIL)
    size = ceil((usual_longest - shortest + 1) / most)
    bands = []
    for first in range(shortest, usual_longest + 1, size):
        last = min(first + size - 1, longest)
        if usual_longest <= last < longest:
            bands.append(Band(f"{first}+", share(first, longest)))
        else:
            bands.append(Band(f"{first}–{last}" if last > first else str(first), share(first, last)))
    return bands
