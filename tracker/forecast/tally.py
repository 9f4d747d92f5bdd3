"""Adding up the runs of one fight."""

from collections import Counter
from collections.abc import Sequence

from tracker.core.commands.refusal import Impossible
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.state import Id
from tracker.forecast.assumptions import caveats_of
from tracker.forecast.failures import explained
from tracker.forecast.playout import Ending, Outcome, Playouts
from tracker.forecast.result import Forecast, wilson_interval


def require_two_sides(fight: Fight) -> None:
    sides = {who.is_in_party for who in fight.combatants.values() if who.kind is None}
    if True not in sides:
        raise Impossible("A forecast needs a party, and this fight has no pc or ally. Mark one: set WHO pc")
    if False not in sides:
        raise Impossible("A forecast needs a foe, and this fight has none. Bring one in with add")


class Tally:
    """Counts runs in the order of their numbers, however they arrive.

    So an unfinished tally is the same as a finished one of fewer runs, and it can be carried on later.
    """

    def __init__(self, fight: Fight, games: Games, seed: int) -> None:
        self.fight, self._seed = fight, seed
        with explained("Setting up the forecast"):
            self.playouts = Playouts(fight, games)
            self._caveats = caveats_of(fight, games[fight.setup.game], self.playouts)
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

    def forecast(self) -> Forecast:
        runs, endings, caveats = self.runs or 1, self._endings, self._caveats
        creatures = [who for who in self.fight.roster() if who.kind is None]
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
            unarmed=caveats.unarmed,
            unused=caveats.unused,
            assumptions=caveats.assumptions,
        )
