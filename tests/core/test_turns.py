import pytest


@pytest.fixture
def three(gm):
    gm("add Ana vit=3 init=9; add Ben vit=3 init=6; add Cy vit=3 init=3; start")
    return gm


def test_ties_and_the_unrolled_keep_the_order_of_adding(gm):
    gm("add Dee vit=1; add Ana vit=1 init=-1; add Ben vit=1 init=4; add Cy vit=1 init=4; add Eve vit=1; set Ana init=4")
    assert gm("show")["order"] == ["Ana", "Ben", "Cy", "Dee", "Eve"]


def test_reordering_neither_gives_nor_takes_a_turn(three):
    three("next; order Ana after Cy; order Cy before Ben")
    assert three.turns(4) == ["Cy", "Cy", "Ben", "Ana"]


def test_a_newcomer_below_the_active_acts_this_round(three):
    three("next; add Early vit=1 init=7; add Late vit=1 init=5")
    assert three.turns(4) == ["Late", "Cy", "Ana", "Early"]


def test_removing_several_starts_one_turn(three):
    assert three("remove Ana,Ben") == {"round": 1, "active": "Cy"}
    assert three("remove Cy")["active"] is None
    assert three("add Dee vit=1; next") == {"round": 1, "active": "Dee"}


def test_the_revived_get_no_turn_that_has_gone_by(three):
    three("defeat Ben; next; revive Ben")
    assert three.turns(2) == ["Ana", "Ben"]


def test_an_unused_delay_lapses(three):
    three("effect Ana Braced turns=0; delay; next")
    assert three.effects("Ana") == ["Braced"]
    assert "lapses" in three.text("next")
    assert three.effects("Ana") == []
    three.refused("act Ana", "impossible")


@pytest.mark.parametrize(
    ("timing", "setup", "turns"),
    [
        ("turns=0", "", 1),
        ("until=start", "", 1),
        ("until=end", "", 2),
        ("turns=2", "", 5),
        ("turns=2 until=start", "", 4),
        ("until=end of=Ana", "", 4),
        ("until=end of=Cy", "defeat Cy", 2),
        ("until=start of=Cy turns=5", "remove Cy", 2),
        ("of=Keg", "", 3),
    ],
)
def test_how_many_turns_an_effect_lasts(three, timing, setup, turns):
    three(f"add Keg object; effect Ben Dazed {timing}; {setup}")
    three.turns(turns - 1)
    assert three.effects("Ben") == ["Dazed"]
    three("next")
    assert three.effects("Ben") == []


def test_an_effect_is_renewed_not_doubled(three):
    three("effect Ben Dazed until=start; effect Ben dazed; next")
    assert [effect.name for effect in three.fight.effects.values()] == ["dazed"]


def test_after_the_end_only_start_goes_on(three):
    three.refused("start", "impossible")
    three("next; end")
    three.refused("next", "impossible")
    assert three("start") == {"round": 1, "active": "Ana"}


def test_copies_share_a_roll_and_never_a_number(gm):
    gm("add Imp vit=2 init=3; action Imp claw; wound Imp 1")
    assert gm("add imp x2 vit=1 init=1d20 faces=17")["added"] == ["imp 2", "imp 3"]
    assert [who["init"] for who in gm("show")["combatants"]] == [17, 17, 3]
    assert gm("remove imp2,imp3; add Imp")["added"] == ["Imp 4"]
    assert (gm.dice("imp4"), gm("show imp4")["actions"]) == ({"ad": 2}, ["claw"])


def test_secret_copies_leave_no_gap_in_the_public_numbers(gm):
    assert gm("add Imp vit=1; add Imp x2 secret")["added"] == ["Imp s1", "Imp s2"]
    assert gm("add Imp; reveal imps2; show")["order"] == ["Imp 1", "Imp s1", "Imp 3", "Imp 2"]


def test_undo_and_redo_say_what_they_did_and_keep_their_place(three):
    three("pay Ana 1; pay Ana 2")
    assert "pays 2" in three.text("undo")
    assert "pays 1" in three.text("undo")
    assert "pays 1" in three.text("redo")
    assert "pays 1" in three.text("undo")
    three("redo; redo")
    assert three.dice("Ana") == {"used": 3}
    three.refused("redo", "impossible")
    three("undo; heal Ana 1")
    three.refused("redo", "impossible")
