"""The chance of each total that a roll can give, worked out and not sampled."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from math import comb

from tracker.core.commands.refusal import Invalid
from tracker.core.dice.expression import Expression, Labelled, Product, Sum, operate
from tracker.core.dice.pools import Pool, holds

Chances = dict[int, float]
"""The chance of each total."""
MOST_STEPS = 150_000
"""A preview is worked out at every key, so odds that would take more multiplications than this are not given."""
MOST_SIDES = 1000
NEGLIGIBLE = 1e-12
"""An exploding die is followed until the chance of going on is less than this."""


class _TooHard(Exception):
    pass


@lru_cache(maxsize=256)
def distribution(expression: Expression) -> Chances | None:
    """Returns None if that would take too long, or the roll could fail. The scores must have been filled in."""
    try:
        return _Calculation().of(expression)
    except (_TooHard, Invalid):
        return None


def mapped(chances: Chances, change: Callable[[int], int]) -> Chances:
    return _gathered((change(total), chance) for total, chance in chances.items())


def summed(parts: Iterable[Chances]) -> Chances | None:
    """Adds independent rolls together."""
    try:
        return _Calculation().summed(parts)
    except _TooHard:
        return None


def chance_that(chances: Chances, test: Callable[[int], bool]) -> float:
    return sum(chance for total, chance in chances.items() if test(total))


def mean(chances: Chances) -> float:
    return sum(total * chance for total, chance in chances.items())


def _gathered(outcomes: Iterable[tuple[int, float]]) -> Chances:
    chances: Chances = defaultdict(float)
    for total, chance in outcomes:
        chances[total] += chance
    return {total: chance for total, chance in chances.items() if chance}


class _Calculation:
    """Counts its steps, and gives up after too many."""

    def __init__(self) -> None:
        self._steps = 0

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise _TooHard

    def _combined(self, left: Chances, right: Chances, combine: Callable[[int, int], int]) -> Chances:
        self._spend(len(left) * len(right))
        return _gathered((combine(a, b), p * q) for a, p in left.items() for b, q in right.items())

    def summed(self, parts: Iterable[Chances]) -> Chances:
        total: Chances = {0: 1}
        for part in parts:
            total = self._combined(total, part, operator.add)
        return total

    def of(self, expression: Expression) -> Chances:
        match expression:
            case Sum(terms):
                return self.summed(mapped(self.of(term), partial(operator.mul, sign)) for sign, term in terms)
            case Product(factors):
                total: Chances = {1: 1}
                for sign, factor in factors:
                    total = self._combined(total, self.of(factor), partial(_apply, sign))
                return total
            case Labelled(inner):
                return self.of(inner)
            case Pool():
                return self._pool(expression)
        assert isinstance(expression, int)
        return {expression: 1}

    def _pool(self, pool: Pool) -> Chances:
        if len(pool.die.faces) > MOST_SIDES:
            raise _TooHard
        fair = {face: times / len(pool.die.faces) for face, times in Counter(pool.die.faces).items()}
        die = _after_rerolls(pool, fair)
        if pool.explodes and pool.explosion == "compound":
            die = self._exploded(pool, die, fair, lambda face: face)
        elif pool.explodes:
            if pool.keep is not None or pool.drop:
                raise _TooHard
            chain = self._exploded(pool, die, fair, lambda face: pool.worth(pool.clamped(face)))
            return self.summed([chain] * pool.amount)
        die = mapped(die, pool.clamped)
        if pool.keep is None and not pool.drop:
            return self.summed([mapped(die, pool.worth)] * pool.amount)
        return self._kept(pool, die)

    def _exploded(self, pool: Pool, first: Chances, fair: Chances, worth: Callable[[int], int]) -> Chances:
        """Returns what one die is worth, together with all the dice that it sets off."""
        finished: list[tuple[int, float]] = []
        going: Chances = {0: 1}
        die, penalty, may_explode = first, 0, True
        while sum(going.values()) > NEGLIGIBLE:
            self._spend(len(going) * len(die))
            onward: list[tuple[int, float]] = []
            for face, chance in die.items():
                outcomes = onward if may_explode and holds(pool.explodes, face) else finished
                outcomes += [(total + worth(face - penalty), so_far * chance) for total, so_far in going.items()]
            going, die = _gathered(onward), fair
            penalty, may_explode = int(pool.explosion == "penetrate"), pool.explosion != "once"
        return _gathered(finished)

    def _kept(self, pool: Pool, die: Chances) -> Chances:
        """Goes through the faces from the best, choosing how many of the remaining dice show each."""
        keep = pool.kept_of(pool.amount)
        states: dict[tuple[int, int], float] = {(0, 0): 1}
        for face in sorted(die, reverse=not pool.keeps_lowest):
            self._spend(len(states) * pool.amount)
            after: dict[tuple[int, int], float] = defaultdict(float)
            for (placed, total), chance in states.items():
                for showing in range(pool.amount - placed + 1):
                    gained = pool.worth(face) * max(min(showing, keep - placed), 0)
                    ways = comb(pool.amount - placed, showing)
                    after[placed + showing, total + gained] += chance * ways * die[face] ** showing
            states = after
        return _gathered((total, chance) for (placed, total), chance in states.items() if placed == pool.amount)


def _apply(sign: str, left: int, right: int) -> int:
    return operate(left, sign, right)


def _after_rerolls(pool: Pool, fair: Chances) -> Chances:
    again = chance_that(fair, partial(holds, pool.rerolls))
    standing = {face: chance for face, chance in fair.items() if not holds(pool.rerolls, face)}
    if pool.rerolls_once:
        return {face: standing.get(face, 0) + again * chance for face, chance in fair.items()}
    return {face: chance / (1 - again) for face, chance in standing.items()}
