import pytest

from tests.support.seats import played, told_of


def scores(gm):
    return [(who.name, who.init) for who in gm.fight.roster()]


def order(gm):
    return gm("show")["order"]


def test_init_rolls_for_those_with_dice_and_no_score():
    gm = played("game plain; add Vex pc init-dice=+2; add Orc x2 init-dice=1d6; add Imp init=4 init-dice=1d6; add Rat")
    assert gm("init faces=1,5")["initiative"] == {"Vex": 3, "Orc 1": 5, "Orc 2": 5}
    assert order(gm) == ["Orc 1", "Orc 2", "Imp", "Vex", "Rat"]
    gm.refused("init", "impossible")
    assert "no initiative dice" in gm.refused("init Rat", "invalid")
    assert gm("init Imp faces=6")["initiative"] == {"Imp": 6}
    assert gm("init Orc 2 12.5")["initiative"] == {"Orc 2": 12.5}
    assert gm("init +1 faces=2")["initiative"] == {"Rat": 3}


def test_copies_added_apart_roll_apart_and_a_squad_rolls_once():
    gm = played("game plain; add Orc init-dice=1d6; add Orc; add Boss; add Imp init-dice=1d8; squad Boss,Imp Gang")
    gm("init faces=1,2,8")
    assert scores(gm) == [("Boss", 8), ("Imp", 8), ("Orc 2", 2), ("Orc 1", 1)]
    gm("init Imp 0")
    assert scores(gm)[2:] == [("Boss", 0), ("Imp", 0)]


def test_a_line_that_is_for_nobody_is_explained():
    gm = played("game plain; add Vex pc; add Lyra pc; add Cask object")
    assert "whose" in gm.refused("init 12", "invalid")
    assert "object" in gm.refused("init Cask 3", "impossible")
    assert "Vex" in gm.refused("init Vexx 3", "invalid")


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("rule order low", "Rat Orc Vex Imp Bat"),
        ("rule ties party", "Vex Orc Imp Rat Bat"),
        ("rule ties foes", "Orc Imp Vex Rat Bat"),
        ("rule ties foes; rule ties added", "Orc Vex Imp Rat Bat"),
        ("order Bat before Orc; rule order high", "Bat Orc Vex Imp Rat"),
    ],
)
def test_changing_a_rule_sorts_afresh(rules, expected):
    gm = played(f"game plain; add Bat; add Orc init=5; add Vex pc init=5; add Imp init=5; add Rat init=1; {rules}")
    assert order(gm) == expected.split()


def test_fast_and_slow_come_before_scores():
    gm = played("game saga; add Ana pc turn=slow init=1; add Orc init=5; add Ben pc init=9; rule order low")
    assert order(gm) == ["Ben", "Orc", "Ana"]


def test_rolling_each_round_gives_everyone_one_turn():
    gm = played("game plain; rule init round; add Orc x2 init=1d20 squad; add Vex pc init=+2; add Imp init=10; start")
    turns = []
    while gm.fight.turns.round <= 8:
        turns.append(gm.fight.active.name)
        gm("next")
    rounds = [tuple(turns[at : at + 3]) for at in range(0, len(turns), 3)]
    assert [sorted(each) for each in rounds] == [["Imp", "Orc 1", "Vex"]] * 8
    assert len(set(rounds)) > 1


def test_a_new_round_takes_real_dice():
    gm = played("game plain; rule init round; rule dice players; add Vex pc init=+2 faces=1; add Imp init=10; start")
    gm("next")
    assert "Initiative for Vex" in gm.refused("next", "invalid")
    assert gm("next faces=18") == {"round": 2, "active": "Vex"}


def test_a_player_gives_their_own_until_it_has_had_a_turn():
    gm = played("game plain; add Orc init=9; add Spy secret init=5; add Vex pc; seat ana Vex; seat eye; start")
    gm.refused("@ana init Orc 1", "forbidden")
    gm.refused("@eye init 1", "forbidden")
    assert gm("@ana init 7") == {"initiative": {"Vex": 7}}
    assert order(gm) == ["Orc", "Vex", "Spy"]
    gm("add Bat secret init=1; @ana undo; allow")
    assert order(gm) == ["Orc", "Spy", "Bat", "Vex"]
    gm("@ana init 7; next")
    gm.refused("@ana init 20", "forbidden")


def test_a_newcomer_who_waits_for_the_next_round_has_not_had_a_turn():
    gm = played("game plain; add Orc init=9; start; add Vex pc init=20; seat ana Vex")
    assert gm("@ana init 3")["initiative"] == {"Vex": 3}


@pytest.mark.parametrize(("foe_dice", "foes_told"), [("closed", []), ("open", ["Initiative for Orc 1, 1d20+7"])])
def test_players_hear_nothing_of_hidden_rolls_or_a_closed_bonus(foe_dice, foes_told):
    gm = played(f"game plain; rule foe-dice {foe_dice}; add Vex pc init-dice=+2; add Orc x2 init-dice=+7; hide orc2")
    gm("add Spy secret init-dice=+3; seat ana Vex; start")
    assert told_of(gm, "init") == ["Initiative for Vex, 1d20+2", *foes_told]


def test_start_waits_only_when_it_is_told_to_ask():
    setup = "game plain; add Vex pc; add Orc init-dice=1d6; seat ana Vex"
    gm = played(f"{setup}; start")
    assert (gm.fight.turns.round, scores(gm)) == (1, [("Vex", None), ("Orc", None)])
    gm = played(setup)
    assert told_of(gm, "start ask faces=4") == ["The GM asks for initiative (init) from Vex"]
    assert (gm.fight.turns.round, scores(gm)) == (0, [("Orc", 4), ("Vex", None)])
    assert gm("@ana init 5; start ask") == {"round": 1, "active": "Vex"}
