"""Moving into reach as part of an attack."""

import pytest

from tests.support.gm import GM
from tracker.hosting.protocol import Refused


@pytest.fixture
def gm():
    return GM()


def test_an_attack_out_of_reach_offers_to_close_and_then_to_run(gm):
    gm("grid 14x1; add Mira pc vit=7 bm=12 at=A1; add Orc vit=4 at=F1; action Mira sword")
    assert "(try close)" in gm.refused("use Mira Orc", "ruling")
    refusal = Refused.of(gm.table.run("use Mira Orc").refusal).refusal(is_gm=False)
    assert refusal.remedy == "close"
    assert gm.table.preview("use Mira Orc close").outlook.away == "walk 4 Spaces first, 1 AD"
    assert gm("use Mira Orc close faces=1")["at"] == "E1"
    assert gm("use Mira Orc close")["at"] == "E1"
    assert gm.dice("Mira") == {"ad": 4, "used": 3}
    gm("undo; undo; place Orc L1")
    assert gm.table.run("use Mira Orc close").refusal.remedy == "run"
    assert gm("use Mira Orc close run")["at"] == "K1"


def test_a_shot_closes_only_until_it_has_range_and_sight(gm):
    gm("game plain; grid 12x3; add Mira pc move=6sp at=A1; add Orc at=L1")
    assert gm("attack Mira Orc ranged range=8sp close")["at"] == "D1"
    gm("undo; paint wall B1")
    assert gm("attack Mira Orc ranged close")["at"] in ("A2", "A3", "B2")
    gm("link Lane Mill Loft; mode zones; place Mira Lane; place Orc Loft")
    assert gm("attack Mira Orc ranged range=10m close")["at"] == "Mill"


def test_a_failed_roll_to_move_makes_no_attack_and_spends_nothing(gm):
    gm("game lur-asko; link Lane Mill; add Mira pc spd=6 at=Lane; add Orc hp=9 ac=5 at=Mill; counter Mira Rage 1")
    gm("action Mira axe hit=+1 damage=1d6 times=2 spends=Rage")
    data = gm("use Mira Orc close faces=12,15,3")
    assert (data["at"], "hit" in data, gm("show Mira")["counters"]) == ("Lane", False, {"Rage": 1})
    assert gm("use Mira Orc close faces=2,15,3,15,4")["dealt"] == {"Orc": 7}
    gm("place Mira Lane")
    gm.refused("use Mira Orc close", "impossible")


def test_saga_engages_with_no_grid_and_pays_on_one(gm):
    gm("game saga; add Mira pc str=5 spd=5 end=5 det=5; add Orc str=5 at=gate")
    assert gm("attack Mira Orc close")["at"] == "gate"
    gm("undo; link Lane Mill; place Mira Lane; place Orc Mill")
    assert gm.table.preview("attack Mira Orc close").outlook.away == "move 1 Zone first, 1 AP"
    assert gm("attack Mira Orc close")["at"] == "Mill"
    gm("undo; grid 9x1; place Mira A1; place Orc E1")
    assert gm("attack Mira Orc close skill=melee")["at"] == "D1"
    assert gm("show Mira")["ap"] == 0


def test_a_player_closes_on_a_closed_foe(gm):
    gm("game kleptonomicon; grid 9x1; add Mira pc at=A1; add Orc hp=9 ac=5 at=E1; seat ana Mira")
    assert gm.table.run("@ana attack Mira Orc hit=+1").refusal.remedy == "close"
    assert gm("@ana attack Mira Orc hit=+1 damage=1d6 close")["at"] == "D1"
