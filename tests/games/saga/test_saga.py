import pytest

STATS = "spd=9 end=2 det=6 hp=5"


@pytest.fixture
def deck(gm):
    gm(f"game saga; rule ap 9; grid 9x5; add Ana pc {STATS} at=A1; add Guard {STATS} at=D2")
    return gm


def test_ap_come_back_as_the_turn_starts(deck):
    deck("start; pay Ana 8; move Ana B1; next")
    deck.refused("pay Ana 1", "impossible")
    assert deck("next; show Ana")["ap"] == 9


def test_changing_to_a_slow_turn_neither_gives_nor_takes_one(deck):
    deck("start; set Ana turn=slow")
    assert deck.turns(3) == ["Guard", "Guard", "Ana"]


def test_running_past_a_foe_invites_both_reactions(deck):
    moved = deck("move Ana G1")
    assert (moved["intercept"], moved["harry"]) == (["Guard"], ["Guard"])


def test_a_foe_who_is_engaged_cannot_intercept(deck):
    assert deck(f"add Ben pc {STATS} at=D3; move Ana C1")["intercept"] == []


def test_a_longer_reach_engages_without_entering_the_foes(deck):
    assert deck("set Ana reach=2; move Ana B1")["intercept"] == []
    assert deck("show Guard")["engaged"] == ["Ana"]
    assert deck("wall B1:B5 C1:C5; show Guard")["engaged"] == []


def test_an_obstacle_is_avoided_if_the_way_round_fits(deck):
    deck("remove Guard; paint obstacle B1:B2")
    assert deck("move Ana C1")["cost"] == 4
    deck("paint obstacle B3:B4")
    assert "test=" in deck.refused("move Ana A1", "ruling")


def test_a_cover_cell_allows_sneaking(deck):
    assert deck("paint cover A1; sneak Ana")["guards"] == ["Guard"]
    assert deck("defeat Guard; sneak Ana")["guards"] == []


def test_the_theatre_of_the_mind(gm):
    gm(f"game saga; add Ana pc {STATS}; add Ben pc {STATS}; add Guard {STATS}")
    assert "engage Ana Guard" in gm.refused("attack Ana Guard", "ruling")
    assert [gm(f"engage {who} Guard")["intercept"] for who in ("Ana", "Ben")] == [["Guard"], []]
    assert gm("attack Guard Ana; move Ana the stairs")["harry"] == ["Guard"]
    assert gm("remove Ben; show Guard")["engaged"] == []


def test_engagements_outlast_the_grid(deck):
    assert deck("move Ana C1; mode story; show Ana")["engaged"] == ["Guard"]
