from collections import Counter
from fractions import Fraction

import icepool
import pytest

from tracker.core.words import percent
from tracker.games.narateer.dice import chance

NARATEER_DIE = icepool.Die({0: 4, 1: 3, 2: 1})


@pytest.mark.parametrize("dice", [*range(1, 16), 60])
def test_odds_agree_with_icepool(dice):
    pool = dice @ NARATEER_DIE
    for dr in range(2 * dice + 2):
        assert chance(dice, dr) == pool.probability(">=", dr)


def test_odds_are_a_reduced_fraction(gm):
    assert gm("odds 2 v2")["chance"] == "3/8"
    assert 0.4 < Fraction(gm("odds 1000 v625")["chance"]) < 0.6


def test_a_percentage_never_claims_certainty():
    assert [percent(Fraction(n, 1000)) for n in (0, 1, 125, 999, 1000)] == ["0%", "<1%", "13%", ">99%", "100%"]


def test_the_tracker_rolls_the_die_that_the_odds_describe(gm):
    seen = Counter(face for _ in range(8) for face in gm("roll 1000dN")["faces"])
    assert [round(seen[face] / 1000) for face in range(3)] == [4, 3, 1]


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("2d6+1d4-3 faces=6,2,4", 9),
        ("d20 + 5 faces=11", 16),
        ("d% faces=100", 100),
        ("3D8kl2 faces=7,1,3", 4),
        ("2d20kh faces=3,18", 18),
        ("2d4! faces=4,1,4,2", 11),
        ("10-1d6 faces=6", 4),
        ("-2", -2),
    ],
)
def test_notation(gm, line, total):
    assert gm(f"roll {line}")["total"] == total


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("2x6", "not dice notation"),
        ("0d6", "at least one die"),
        ("1d0", "at least one side"),
        ("1d1!", "for ever"),
        ("2d6kh3", "Keep from 1 to 2"),
        ("600d6+600d6", "1,000"),
        ("1d" + "9" * 200, "1,000,000"),
        ("1d6 faces=7", "1 to 6"),
        ("2d6 faces=1", "takes 2 faces"),
        ("1d6! faces=6", "takes 2 faces"),
        ("1d6 faces=1,2", "takes 1 face,"),
        ("3 faces=1", "Nothing is rolled"),
    ],
)
def test_bad_notation(gm, line, words):
    assert words in gm.refused(f"roll {line}", "invalid")


def test_entered_faces_are_marked(gm):
    assert "entered" in gm.text("roll d6 faces=2")
    assert "entered" not in gm.text("roll d6")


def test_with_dice_on_the_table_nothing_is_rolled_for_you(gm):
    gm("rule dice table; add Ana vit=3; start; pay Ana 2; effect Ana Weakened")
    assert "2 faces" in gm.refused("next", "invalid")
    assert gm("next faces=1,0")["refresh"]["faces"] == [1, 0]
