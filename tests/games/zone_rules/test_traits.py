import pytest


@pytest.fixture
def fen(gm):
    gm("game lur-asko; link A B C D; add Ana pc spd=8 hp=10 at=A")
    return gm


def test_a_new_trait_replaces_the_old_of_its_kind(fen):
    assert fen("zone A easy narrow terrible lanes; zone A rough wide restricted; show A")["traits"] == [
        "rough", "wide-open", "lanes", "restricted",
    ]  # fmt: skip


def test_a_move_rolls_the_larger_die_against_spd(fen):
    fen("zone A rough; zone B easy")
    assert "A is rough: d20" in fen.text("move Ana B hindrance=2 faces=7")
    assert fen("move Ana B hindrance=2 faces=6")["at"] == "B"
    fen.refused("move Ana D", "ruling")


def test_difficult_access_hinders_the_way_out_only_if_told(fen):
    fen("feature A Pit access=difficult; place Ana Pit")
    assert fen("move Ana A")["die"] is None
    assert fen("feature A Pit exit; place Ana Pit; move Ana B faces=7")["hindrance"] == 2


def test_a_feature_is_entered_from_its_own_zone(fen):
    fen("feature B Hut")
    assert "own zone" in fen.refused("move Ana Hut", "ruling")


@pytest.mark.parametrize(
    ("setup", "target", "blocker"),
    [
        ("", "B", None),
        ("", "C", "default confinement"),
        ("zone A wide-open; zone B wide-open; zone C wide-open", "C", None),
        ("zone A wide-open; zone B confining; zone C wide-open", "C", "B is confining"),
        ("zone A lanes", "D", "beyond long range"),
        ("zone A lanes; rule bands 0,1,3", "D", None),
        ("zone B lanes", "C", "default confinement"),
        ("zone C lanes=B", "C", None),
        ("zone C lanes=D", "C", "default confinement"),
        ("zone C lanes=D; unlink C D", "C", "default confinement"),
        ("link A X C; zone A lanes=X", "C", None),
        ("link A X C; zone A lanes=X; zone X restricted", "C", "default confinement"),
        ("zone B narrow sight=short", "B", "B is narrow"),
        ("zone B narrow sight=short; zone A lanes", "B", None),
        ("zone A terrible lanes", "B", "terrible visibility"),
        ("zone A terrible; set Ana vision=special", "B", None),
        ("feature A Roof vantage=B; place Ana Roof", "C", None),
        ("feature C Roof vantage", "Roof", "default confinement"),
        ("feature A Den hidden=out; place Ana Den", "A", "nobody sees out"),
        ("feature A Den hidden=out", "Den", None),
        ("feature A Den hidden", "Den", "nobody sees in"),
        ("feature A Den hidden=both; place Ana Den", "Den", None),
        ("feature A Den hidden; set Ana vision=special", "Den", None),
    ],
)
def test_sight_and_the_trait_that_decides_it(fen, setup, target, blocker):
    fen(f"{setup}; add Imp hp=1 at={target}; action Ana bow ranged")
    assert fen("range Ana Imp")["sight"] is (blocker is None)
    if blocker:
        assert blocker in fen.refused("use Ana bow Imp", "ruling")


@pytest.mark.parametrize(
    ("setup", "size", "limit", "bypass"),
    [
        ("", 5, 1, 0),
        ("rule rounding up", 4, 2, 0),
        ("rule rounding nearest; zone A wide-open", 6, 2, 0),
        ("zone A narrow", 2, 0, 4),
        ("zone A wide-open; feature A Wall defensible", 6, 2, 0),
        ("zone A confining; feature A Wall defensible", 6, 4, 4),
        ("zone A confining; feature A Wall defensible", 2, 1, 4),
    ],
)
def test_group_defence(fen, setup, size, limit, bypass):
    found = fen(f"{setup}; add Imp x{size} hp=1 at={'Wall' if 'Wall' in setup else 'A'}; group imp*")
    assert (found["limit"], found["bypass"]) == (limit, bypass)


def test_protection_shrinks_with_the_group(fen):
    fen("add Imp x3 hp=1 at=A; group imp* protect=imp1")
    fen.refused("attack Ana imp1", "ruling")
    assert fen("place imp3 B; attack Ana imp1")["received"] == 1


def test_those_in_a_feature_are_grouped_and_engaged(fen):
    fen("zone A narrow; feature A Niche; add Imp x3 hp=1 at=Niche")
    assert "one place" in fen.refused("attack Ana imp1", "ruling")
    assert fen("place Ana Niche; show Ana")["engaged"] == ["Imp 1", "Imp 2", "Imp 3"]
    assert "protected" in fen.refused("attack Ana imp3", "ruling")


def test_other_games_have_only_the_traits_that_are_set(gm):
    gm("link A B C D E; add Ana pc vit=9 bm=20 flying at=A; add Orc vit=1 at=E")
    gm("zone B rough; feature A Bog access=difficult")
    assert gm("range Ana Orc")["sight"]
    assert "Difficult" in gm.refused("move Ana Bog", "ruling")
    gm("zone C confining")
    assert not gm("range Ana Orc")["sight"]
    told = gm.text("move Ana C")
    assert "B is rough (d20)" in told
    assert "narrow passage" in told


def test_hit_points_stay_between_nothing_and_the_maximum(fen):
    assert [fen(f"{line}; show Ana")["hp"] for line in ("wound Ana 99", "heal Ana 3", "heal Ana 99")] == [0, 3, 10]
    assert fen("set Ana hp=4; show Ana")["max_hp"] == 10


def test_only_two_of_a_side_fight_in_a_narrow_zone_each_round(fen):
    fen("zone A narrow; add Ben pc hp=5 at=A; add Imp x3 hp=1 at=A; start; attack imp1 Ana; attack imp2 Ana")
    assert "Imp 1 and Imp 2 already have this round†" in fen.refused("attack imp3 Ben", "ruling")
    fen("attack imp1 Ben; attack Ana imp1")
    fen.turns(5)
    fen("attack imp3 Ben; group imp* protect=imp1")
    assert "is protected" in fen.refused("attack imp1 Ben", "ruling")


@pytest.mark.parametrize("end", ["A", "C"])
def test_wide_open_ground_lifts_only_the_default_limit(fen, end):
    assert fen(f"zone {end} wide-open; range Ana C")["sight"]
    assert not fen("zone B confining; range Ana C")["sight"]
    assert fen("link A X C; range Ana C")["sight"]


def test_a_roomy_feature_neither_engages_nor_groups(fen):
    shown = fen("feature A Barn roomy; place Ana Barn; add Imp x2 hp=1 at=Barn; show imp1")
    assert (shown["engaged"], shown["group"]) == ([], [])
    assert fen("feature A Barn roomy=no; show imp1")["engaged"] == ["Ana"]


def test_entering_a_fall_offers_the_choice(fen):
    assert "fall in, or climb down safely" in fen.text("feature A Pit access=fall; move Ana Pit")
