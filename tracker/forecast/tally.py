"""Adding up the runs of one fight."""

from collections import Counter
from collections.abc import Sequence

from tracker.core.fight import Fight
from tracker.core.state import Id
from tracker.core.tactics import Caveats
from tracker.forecast.playout import Ending, Outcome
from tracker.forecast.result import Forecast, wilson_interval


class Tally:
    """Counts runs in the order of their numbers, however they arrive.

    So an unfinished tally is the same as a finished one of fewer runs, and it can be carried on later.
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self.runs = self._commands = 0
        self._endings, self._lengths, self._out = Counter[Ending](), Counter[int](), Counter[Id]()
        self._early: dict[int, Outcome] = {}
        """The runs that came before their turn, by number."""

    def add(self, numbers: range, outcomes: Sequence[Outcome]) -> None:
        self._early.update(zip(numbers, outcomes, strict=True))
        while outcome := self._early.pop(self.runs, None):
            self.runs += 1
            self._commands += outcome.commands
            self._endings[outcome.ending] += 1
            self._lengths[outcome.rounds] += 1
            self._out.update(outcome.out)

    def forecast(self, fight: Fight, caveats: Caveats, *, is_over: bool = False) -> Forecast:
        runs, endings = self.runs or 1, self._endings
        creatures = [who for who in fight.roster() if who.kind is None]
        return Forecast(
            runs=self.runs,
            win=endings["win"] / runs,
            loss=endings["loss"] / runs,
            stalemate=endings["stalemate"] / runs,
            interval=wilson_interval(endings["win"], self.runs),
            rounds=sum(rounds * amount for rounds, amount in self._lengths.items()) / runs,
            down={who.name: self._out[who.id] / runs for who in creatures},
            commands=self._commands,
            runs_by_rounds={str(rounds): amount for rounds, amount in sorted(self._lengths.items())},
            party=[who.name for who in creatures if who.is_in_party],
            seed=self._seed,
            over=is_over,
            warnings=caveats.warnings,
            unarmed=caveats.unarmed,
            unused=caveats.unused,
            assumptions=caveats.assumptions,
        )
