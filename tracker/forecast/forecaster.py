"""One forecast: the fight as it stands, and any versions of it with other numbers of one creature."""

from collections.abc import Sequence
from functools import partial
from random import SystemRandom

from tracker.core import limits
from tracker.core.commands.forecasts import Variation
from tracker.core.commands.refusal import Impossible
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.structs import replace
from tracker.forecast.copies import Copies, find_copies, numbers_around
from tracker.forecast.result import Forecast
from tracker.forecast.varying import with_copies
from tracker.forecast.version import Version


def require_two_sides(fight: Fight) -> None:
    sides = {who.is_in_party for who in fight.combatants.values() if who.kind is None}
    if True not in sides:
        raise Impossible("A forecast needs a party, and this fight has no pc or ally. Mark one: set WHO pc")
    if False not in sides:
        raise Impossible("A forecast needs a foe, and this fight has none. Bring one in with add")


def fresh_seed() -> int:
    """It is short enough to type again."""
    return SystemRandom().randrange(1_000_000)


class Forecaster:
    """Holds what is to be played and what has been found so far. All that is slow is left to a `Runner`."""

    def __init__(self, fight: Fight, games: Games, runs: int, seed: int, variation: Variation | None = None) -> None:
        """Raises a `Refusal` if the fight lacks a side, or cannot be varied in that way."""
        require_two_sides(fight)
        self.fight, self._games, self.seed = fight, games, seed
        self.runs = runs
        """How many are wanted of each version of the fight."""
        self.copies: Copies | None = None
        self._present = Version(fight, games, seed)
        self._varied: dict[int, Version] = {}
        if variation:
            copies = find_copies(variation.name, fight, games)
            self.vary(copies, variation.numbers or numbers_around(copies, fight))

    def vary(self, copies: Copies, numbers: Sequence[int]) -> None:
        """Keeps any runs that have been made with those numbers. After a refusal, nothing has changed."""
        self._require_possible(copies, numbers)
        known = self._varied if copies == self.copies else {}
        self._varied = {number: known.get(number) or self._version_with(copies, number) for number in numbers}
        self.copies = copies

    def _require_possible(self, copies: Copies, numbers: Sequence[int]) -> None:
        everyone, present = self.fight.combatants.values(), len(copies.standing)
        if len(everyone) - present + max(numbers) > limits.COMBATANTS:
            raise Impossible(
                f"{max(numbers):,} of {copies.name} are too many. The limit is {limits.COMBATANTS:,} combatants"
            )
        side = [who for who in everyone if who.kind is None and who.is_in_party == copies.is_in_party]
        if 0 in numbers and len(side) == present:
            raise Impossible(f"With no {copies.name}, one side would have nobody. Start the range at 1")

    def _version_with(self, copies: Copies, number: int) -> Version:
        if number == len(copies.standing):
            return self._present
        changed = partial(with_copies, self.fight, self._games, copies, number, self.seed)
        return Version(self.fight, self._games, self.seed, changed)

    @property
    def numbers(self) -> list[int]:
        return list(self._varied)

    @property
    def versions(self) -> list[Version]:
        return list(dict.fromkeys([self._present, *self._varied.values()]))

    @property
    def runs_done(self) -> int:
        return sum(version.tally.runs for version in self.versions)

    @property
    def runs_in_all(self) -> int:
        return self.runs * len(self.versions)

    def forecast(self) -> Forecast:
        present = self._present.forecast()
        if self.copies is None:
            return present
        varied = [replace(version.forecast(), copies=number) for number, version in self._varied.items()]
        return replace(present, copies=len(self.copies.standing), vary=self.copies.name, varied=varied)
