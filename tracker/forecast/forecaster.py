"""One forecast: the fight as it stands, and any versions of it with other numbers of one creature."""

from collections.abc import Sequence
from random import SystemRandom

from tracker.core.commands.forecasts import Variation
from tracker.core.commands.refusal import Impossible
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.structs import replace
from tracker.forecast.failures import explained
from tracker.forecast.result import Forecast
from tracker.forecast.series import Series, find_series, numbers_around
from tracker.forecast.tally import Tally, require_two_sides
from tracker.forecast.varying import with_copies


def fresh_seed() -> int:
    """It is short enough to type again."""
    return SystemRandom().randrange(1_000_000)


class Forecaster:
    """Holds what is to be played and what has been found so far. A `Runner` does the playing."""

    def __init__(self, fight: Fight, games: Games, runs: int, seed: int, variation: Variation | None = None) -> None:
        """Raises a `Refusal` if the fight lacks a side, or cannot be varied in that way."""
        require_two_sides(fight)
        self.fight, self._games, self.seed = fight, games, seed
        self.runs = runs
        """How many are wanted of each version of the fight."""
        self.series: Series | None = None
        self._present = Tally(fight, games, seed)
        self._varied: dict[int, Tally] = {}
        if variation:
            series = find_series(variation.name, fight)
            self.vary(series, variation.numbers or numbers_around(series, fight))

    def vary(self, series: Series, numbers: Sequence[int]) -> None:
        """Keeps any runs that have been made with those numbers. After a refusal, nothing has changed."""
        known = self._varied if series == self.series else {}
        self._varied = {number: known.get(number) or self._tally_with(series, number) for number in numbers}
        self.series = series

    def _tally_with(self, series: Series, number: int) -> Tally:
        if number == len(series.standing):
            return self._present
        with explained(f"Making {number} of {series.name}"):
            fight = with_copies(self.fight, self._games, series, number, self.seed)
        if not any(who.kind is None and who.is_in_party != series.is_foe for who in fight.combatants.values()):
            raise Impossible(f"With no {series.name}, one side would have nobody. Start the range at 1")
        return Tally(fight, self._games, self.seed)

    @property
    def numbers(self) -> list[int]:
        return list(self._varied)

    @property
    def tallies(self) -> list[Tally]:
        return list(dict.fromkeys([self._present, *self._varied.values()]))

    @property
    def runs_done(self) -> int:
        return sum(tally.runs for tally in self.tallies)

    @property
    def runs_in_all(self) -> int:
        return self.runs * len(self.tallies)

    def forecast(self) -> Forecast:
        present = self._present.forecast()
        if self.series is None:
            return present
        varied = [replace(tally.forecast(), copies=number) for number, tally in self._varied.items()]
        return replace(present, copies=len(self.series.standing), vary=self.series.name, varied=varied)
