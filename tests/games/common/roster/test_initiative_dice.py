import pytest

from tests.support.gm import GM
from tests.support.samples import file
from tracker.language.scripting import as_script


def dice_of(gm):
    return {who.name: gm.fight.sheets[who.id].init_dice for who in gm.fight.roster()}


@pytest.mark.parametrize(
    ("given", "score"),
    [("12.5", 12.5), ("12.0", 12), ("-0.5", -0.5), ("0.0", 0), ("-1", -1), ("+2 faces=10", 12), ("+1d4 faces=3", 3)],
)
def test_a_score_is_a_number_or_a_roll(gm, given, score):
    shown = gm(f"game plain; add Vex init={given}; show Vex")["init"]
    assert (shown, type(shown)) == (score, type(score))


def test_decimals_break_ties_and_are_saved(tmp_path):
    gm = GM(tmp_path / "fight.jsonl")
    gm("game plain; add Vex init=12; add Lyra init=12.5")
    gm.table.journal.close()
    again = GM(tmp_path / "fight.jsonl")
    assert [(who["name"], str(who["init"])) for who in again("show")["combatants"]] == [("Lyra", "12.5"), ("Vex", "12")]
    again.table.journal.close()


def test_bad_initiative_is_explained(gm):
    gm("game plain")
    assert "decimals" in gm.refused("add Vex init=1.23456", "invalid")
    assert "limit" in gm.refused("add Vex init=99999999.5", "invalid")
    assert "no dice" in gm.refused("add Vex init-dice=4", "invalid")


def test_dice_stay_on_the_sheet_until_they_are_cleared(gm):
    gm("game plain; add Orc hp=5 init=+2; add Orc; set Orc* init=3")
    assert dice_of(gm) == {"Orc 1": "1d20+2", "Orc 2": "1d20+2"}
    gm("set orc1 init-dice=none; set orc2 init=1d6")
    assert dice_of(gm) == {"Orc 1": "", "Orc 2": "1d6"}


def test_the_bestiary_rolls_the_dice_unless_a_score_is_given(gm):
    gm("game plain; add Orc hp=5 init=+2; keep Orc; remove Orc")
    assert gm("add Orc faces=7; show added")["init"] == 9
    assert gm("remove added; add Orc init=4; show added")["init"] == 4
    assert list(dice_of(gm).values()) == ["1d20+2"]


def test_a_script_keeps_the_score_and_the_dice(gm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gm("game plain; add Orc init=+2 faces=7; add Vex pc init-dice=1d6")
    again = GM()
    again(f"import {file(as_script(gm.fight))}")
    assert [who.init for who in again.fight.roster()] == [9, None]
    assert dice_of(again) == {"Orc": "1d20+2", "Vex": "1d6"}
