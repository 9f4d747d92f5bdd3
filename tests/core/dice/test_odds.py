import pytest
from icepool import Die, d4, d6, d8, d10, d20

from tracker.core.dice.notation import read_notation
from tracker.core.dice.odds import distribution

DEEP = 20


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("2d6+3", 2 @ d6 + 3),
        ("1d20-1d4", d20 - d4),
        ("4d6dl1", d6.highest(4, 3)),
        ("5d8kl2", d8.lowest(5, 2)),
        ("1d20 adv", d20.highest(2)),
        ("2d6ro<2", 2 @ d6.reroll([1, 2], depth=1)),
        ("2d6r1", 2 @ d6.reroll([1], depth="inf")),
        ("2d6!", 2 @ d6.explode(depth=DEEP)),
        ("1d6xo", d6.explode(depth=1)),
        ("2d6!!kh1", d6.explode(depth=DEEP).highest(2)),
        ("3d10cs>=8", 3 @ d10.map(lambda face: int(face >= 8))),
        ("3d10>7f1", 3 @ d10.map(lambda face: (face >= 7) - (face == 1))),
        ("2d6mi3", 2 @ d6.clip(3, None)),
        ("4dF", 4 @ Die([-1, 0, 1])),
        ("d66", d6 * 10 + d6),
        ("(1d8+3)*1d4/2", (d8 + 3) * d4 // 2),
    ],
)
def test_the_odds_agree_with_icepool(text, oracle):
    found = distribution(read_notation(text, {}).expression)
    for total in {*found, *oracle.outcomes()}:
        assert found.get(total, 0) == pytest.approx(float(oracle.probability(total)), abs=1e-9)


@pytest.mark.parametrize("text", ["1000d1000", "1d1000000", "900d6kh450", "6/(1d2-1)"])
def test_odds_that_are_too_hard_are_not_given(text):
    assert distribution(read_notation(text, {}).expression) is None
