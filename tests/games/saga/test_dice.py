import itertools
from fractions import Fraction

import icepool
import pytest

from tracker.games.saga.blows import mean_damage
from tracker.games.saga.body import dying_gained
from tracker.games.saga.dice import Throw, chance_of_success, judge, margin_chances, read_throw, ways_to_throw
from tracker.games.saga.latest_test import Blow
from tracker.games.saga.sheet import SagaSheet

FUMBLE = -100


def icepool_throw(boons):
    """The dice of a test, written out apart from the tracker's own reading of them."""

    def value(faces):
        if boons < 0:
            return FUMBLE if faces[:2] == (1, 1) else faces[0]
        return max([faces[-1], *(one + other for one, other in itertools.pairwise(faces) if one == other)])

    return icepool.d10.pool(1 + abs(boons)).expand().map(value, star=False)


@pytest.mark.parametrize("boons", range(-4, 5))
def test_the_ways_to_throw_match_icepool(boons):
    ways = {FUMBLE if throw.is_fumble else throw.value: amount for throw, amount in ways_to_throw(boons).items()}
    assert ways == dict(icepool_throw(boons).items())


@pytest.mark.parametrize("boons", [-2, 0, 1, 3])
def test_the_odds_of_an_attack_match_icepool(boons):
    target = icepool.d10 + 6
    margin = icepool_throw(boons) + 8 - target

    def damage(by):
        hits = [by, *(each for each in (by - 5, by - 10) if each > 0)] if by >= 0 else []
        return sum(max(2 + each - 4, 0) // 2 for each in hits)

    assert chance_of_success(boons, 8, dict(target.items())) == margin.probability(">=", 0)
    blow, sheet = Blow(2, pierce=1, type="fire", auto=3), SagaSheet(1, armor=5, resist=("fire",))
    assert mean_damage(blow, sheet, margin_chances(boons, 8, dict(target.items()))) == margin.map(damage).mean()


def test_a_fumble_never_succeeds():
    assert chance_of_success(-1, 20, {5: 1}) == Fraction(99, 100)


@pytest.mark.parametrize(
    ("faces", "boons", "throw"),
    [((4, 4, 7), 2, Throw(8)), ((3, 3, 7), 2, Throw(7)), ((4, 4, 4), 2, Throw(8)), ((4, 4), -1, Throw(4))],
)
def test_a_pair_counts_only_with_boons(faces, boons, throw):
    assert read_throw(faces, boons) == throw


@pytest.mark.parametrize(("total", "critical"), [(4, True), (5, False), (19, False), (20, True)])
def test_criticals_are_twice_and_under_half(total, critical):
    assert judge(Throw(1), total - 1, 10).critical is critical


@pytest.mark.parametrize(
    ("old", "new", "wound", "fatigue"),
    [(0, 9, 0, 0), (9, 10, 1, 0), (10, 11, 0, 0), (11, 12, 1, 0), (0, 25, 2, 1), (15, 20, 1, 1)],
)
def test_dying_gained(old, new, wound, fatigue):
    assert [dying_gained(old, new, 10, is_fatigue=each) for each in (False, True)] == [wound, fatigue]
