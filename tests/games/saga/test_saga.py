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


@pytest.fixture
def scene(gm):
    gm(f"game saga; add Ana pc {STATS}; add Guard x2 {STATS}")
    return gm


def test_engaging_across_a_gap_is_a_move(scene):
    assert scene("apart Ana guard1 1m; engage Ana guard1")["paid"] == 0
    scene("apart Ana guard2 7m")
    assert "counts as 12 m" in scene.refused("engage Ana guard2 difficult", "ruling")
    engaged = scene("engage Ana guard2")
    assert (engaged["paid"], engaged["harry"]) == (1, ["Guard 1"])


def test_difficult_metres_count_twice_with_no_grid(scene):
    scene.refused("move Ana the bank distance=5m difficult=2m", "ruling")
    assert scene("move Ana the difficult bank distance=4m difficult=2m")["at"] == "the difficult bank"


def test_a_rough_zone_is_difficult_terrain_and_has_no_die(scene):
    scene("link Road Bog; zone Bog rough; place Ana Road; place guard1 Bog; apart Ana guard1 5m")
    for line in ("move Ana Bog", "show Bog"):
        told = scene.text(line)
        assert "difficult terrain†" in told
        assert "d20" not in told
    scene.refused("engage Ana guard1", "ruling")


def test_entering_a_foes_feature_invites_intercept(scene):
    scene("zone Yard; feature Yard Hut; place Ana Yard; place guard1 Hut")
    assert scene("move Ana Hut")["intercept"] == ["Guard 1"]
    assert scene("feature Yard Hut roomy; show Ana")["engaged"] == []


@pytest.mark.parametrize("effect", ["Concealment", "Hidden"])
def test_concealment_allows_sneaking(scene, effect):
    assert scene(f"effect Ana {effect}; sneak Ana")["guards"] == ["Guard 1", "Guard 2"]


def test_a_distance_through_a_rough_zone_counts_twice_unless_told(scene):
    scene("link Road Bog; zone Bog rough; place Ana Road")
    assert "counts as 8 m" in scene.refused("move Ana Bog distance=4m", "ruling")
    scene("move Ana Bog distance=4m difficult=1m")
