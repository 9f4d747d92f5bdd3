import pytest

from tests.support.gm import GM
from tracker.games import GAMES
from tracker.language.scripting import as_script


@pytest.fixture
def gm():
    gm = GM()
    gm("game plain; add Ana pc hp=9 init=9; add Orc hp=9 init=5; seat ana Ana; counter Ana,Orc Slots 2/3 reset=rest")
    return gm


@pytest.mark.parametrize("game", GAMES)
def test_a_counter_refills_as_its_owners_turn_starts(game):
    gm = GM()
    gm(f"game {game}; add Ana pc {GAMES[game].sample_stats}")
    gm("counter Ana Tricks 3 reset=turn; counter Ana Slots 1/2 reset=rest; start")
    assert gm("spend Ana tri 2") == {"left": 1}
    gm.refused("spend Ana Tricks 2", "impossible")
    assert gm("next; show Ana")["counters"] == {"Tricks": 3, "Slots": 1}


def test_a_recharge_is_rolled_only_while_something_is_spent(gm):
    gm("counter Orc Breath 1 recharge=5; rule dice table; start; next; spend Orc Breath; next")
    assert "faces=" in gm.refused("next", "invalid")
    assert gm("next faces=4; show Orc")["counters"]["Breath"] == 0
    assert gm("next; next faces=5; show Orc")["counters"]["Breath"] == 1


def test_gaining_stops_at_the_maximum_if_there_is_one(gm):
    assert gm("counter Ana Fails 0/3; gain Ana Fails") == {"left": 1}
    assert gm("gain Ana Fails 5") == {"left": 3}
    assert gm("counter Ana Kills 0; gain Ana Kills 5") == {"left": 5}


def test_a_counter_is_replaced_or_removed(gm):
    assert gm("counter Ana slots 5; show Ana")["counters"] == {"slots": 5}
    assert gm("counter Ana Slots none; show Ana")["counters"] == {}


@pytest.mark.parametrize("words", ["4/3", "-1", "x", "0 reset=turn", "1 recharge=7", "1 reset=turn recharge=5", "none"])
def test_bad_counters_are_refused(gm, words):
    gm.refused(f"counter Ana Luck {words}", "invalid")


def test_players_spend_their_own_and_know_nothing_of_a_closed_foes(gm):
    assert gm("@ana spend Ana Slots") == {"left": 1}
    gm.refused("@ana spend Orc Slots", "forbidden")
    gm.refused("@ana gain Ana Slots", "forbidden")
    gm("counter Orc Breath 1 recharge=1; start; spend Orc Breath; @ana next")
    assert gm("@ana show Orc")["counters"] == {}
    assert "Breath" not in str(list(gm.table.seat_log("ana").backwards()))


def test_copies_and_the_bestiary_get_them_full(gm):
    assert gm("add Orc; show orc2")["counters"] == {"Slots": 3}
    assert gm("keep orc1; remove Orc*; add Orc; show added")["counters"] == {"Slots": 3}


def test_a_script_keeps_them_as_they_are(gm):
    gm("counter Ana Kills 0; gain Ana Kills 2; counter Ana Breath 0/1 recharge=5")
    again = GM()
    again(as_script(gm.fight))
    assert list(again.fight.sheets.values()) == list(gm.fight.sheets.values())


def test_an_imported_party_keeps_them(tmp_path):
    old = GM(tmp_path / "old.jsonl")
    old("game plain; add Ana pc hp=9; counter Ana Slots 1/3")
    old.table.journal.close()
    assert GM()(f"import {tmp_path / 'old.jsonl'} party; show Ana")["counters"] == {"Slots": 1}
