"""The distance and the odds that a preview gives to a picker."""

import pytest

from tests.support.gm import GM

PLAIN = "game plain; grid 12x3; add Mira pc hp=9 move=6sp at=A1; add Orc hp=9 ac=13 at=G1; add Rat hp=2 ac=8 at=B1"
NARATEER = "link Lane Mill Loft; add Mira pc vit=7 bm=10 at=Lane; add Orc vit=4 at=Loft; add Rat vit=2 at=Lane"
SAGA = "game saga; grid 9x1; add Mira pc str=5 dex=5 at=A1; add Orc str=5 dex=5 at=D1"


def outlook(script, line):
    gm = GM()
    gm(script)
    return gm.table.preview(line).outlook


@pytest.mark.parametrize(
    ("script", "line", "distance", "away", "odds"),
    [
        (PLAIN, "attack Mira Orc hit=+5", 6, "6 cells", "65% to hit"),
        (PLAIN, "attack Mira Rat hit=+0", 1, "in reach", "65% to hit"),
        (PLAIN, "range Mira Orc", 6, "6 cells", ""),
        (PLAIN, "move Mira L3", 11, "11 cells", ""),
        (PLAIN, "check Mira +0 dr=11", None, "", "50% to pass"),
        (NARATEER, "attack Mira Orc", 2, "2 Zones", "1 die, 30% to wound"),
        (NARATEER + "; trance Mira 1", "cast Mira Zap md=1 on=Orc", 2, "2 Zones", "1 die, 50% to score"),
        (NARATEER, "check Mira v1", None, "", "1 die, 50% to make 1 dot"),
        (NARATEER + "; seat ana Mira", "@ana attack Mira Rat +2", 0, "in reach", "3 dice, 88% to score"),
        (PLAIN + "; seat ana Mira", "@ana attack Mira Rat hit=+0", 1, "in reach", ""),
        (SAGA, "attack Mira Orc ranged skill=guns dr=8", 3, "3 metres", "50% to hit"),
    ],
)
def test_a_preview_gives_distance_and_odds(script, line, distance, away, odds):
    found = outlook(script, line)
    assert (found.distance, found.away, found.odds) == (distance, away, odds)
