import pytest

BEAR = """add Bear hp=30; action Bear maul combo=bite,claw:2
action Bear bite hit=+5 damage=1d8 range=10ft; action Bear claw hit=+5 damage=1d4; add Mira pc hp=40 ac=12"""


@pytest.fixture
def bear(gm):
    gm(f"game plain; {BEAR}")
    return gm


def test_a_combo_uses_each_part_and_offers_one_sum(bear):
    assert bear("use Bear Mira faces=10,8,2,10,3")["attacks"] == 3
    assert bear.offers == ["wound Mira 11"]
    assert bear("use Bear Mira")["attacks"] == 3


def test_every_part_is_judged_before_any_dice(bear):
    bear("grid 9x9; place Bear A1; place Mira C1")
    assert "Mira" in bear.refused("use Bear maul Mira", "ruling")
    assert bear.table.preview("use Bear maul Mira").refusal
    assert bear("use Bear maul Mira close")["attacks"] == 3


def test_several_use_their_combos_together(bear):
    assert bear("add Bear; use bear* Mira")["attacks"] == 6


def test_a_combo_and_its_parts_spend_their_counters(bear):
    bear("counter Bear Rage 2; counter Bear Nails 5; action Bear claw hit=+5 spends=Nails")
    bear("action Bear maul combo=claw:2 spends=Rage; use Bear maul Mira")
    assert bear("show Bear")["counters"] == {"Rage": 1, "Nails": 3}


def test_a_combo_that_cannot_work_is_refused(bear):
    assert "maul needs a target" in bear.refused("use Bear maul", "invalid")
    assert "its own combo" in bear.refused("action Bear bite combo=bite:2", "invalid")
    assert "limit is 20" in bear.refused("use Bear maul Mira times=7", "invalid")
    bear("action Bear frenzy combo=maul; forget Bear claw")
    assert "maul is a combo" in bear.refused("use Bear frenzy Mira", "invalid")
    assert '"claw"' in bear.refused("use Bear maul Mira", "invalid")


@pytest.mark.parametrize(
    "places", ["mode story", "zone Hall; place * Hall", "grid 9x9; place Bear A1; place Mira C1; place Bo C2"]
)
def test_a_save_with_no_area_is_for_the_target_alone(bear, places):
    bear(f"add Bo pc hp=9; action Bear glare save=wis dr=30 damage=3; {places}")
    assert bear("use Bear glare Mira")["dealt"] == {"Mira": 3}
