from pathlib import Path

import pytest

from tests.support.stat_blocks import NAME, SAMPLES, typed, written
from tracker.core import limits
from tracker.games import GAMES
from tracker.importers.formats import plays_as_script
from tracker.importers.formats.stat_block_files import count_creatures
from tracker.importers.source import Source

ACTIONS = ["Multiattack", "Bite", "Claw", "Quill", "Ranged Quill", "Croak", "Stare", "Soot Breath"]


@pytest.mark.parametrize("then", ["", f'keep; add "{NAME}"'])
@pytest.mark.parametrize("sample", SAMPLES)
def test_every_format_gives_the_same_creature(gm, sample, then):
    newt = gm(f"game plain; import {written(SAMPLES[sample])} {then}; show newt")
    assert (newt["name"], newt["side"], newt["hp"], newt["move"], newt["span"]) == (NAME, "foe", 68, 8, 3)
    assert newt["scores"] == {"ac": 15, "str": 4, "dex": -1, "con": 5, "int": -4, "wis": 0, "cha": -2}
    assert (newt["resist"], newt["immune"], newt["actions"]) == (["cold"], ["fire"], ACTIONS)
    assert newt["counters"] == {"Soot Breath": 1, "Warm Skin": 2}
    assert newt["init"] is not None
    (sheet,) = gm.fight.sheets.values()
    assert sheet.init_dice == "1d20-1"
    assert sheet.note.startswith("Resists bludgeoning, piercing, and slashing from nonmagical attacks (apply by hand)")
    assert "dries whatever it touches" in sheet.note


@pytest.mark.parametrize("game", ["plain", "lur-asko", "kleptonomicon"])
@pytest.mark.parametrize(
    "places", ["mode story", "zone Hall; place newt,Mira Hall", "grid 20x20; place newt E5; place Mira D5"]
)
def test_every_action_can_be_used(gm, game, places):
    gm(f"game {game}; import {written(SAMPLES['typed'])}; add Mira pc hp=90 ac=12; {places}")
    for action in ACTIONS:
        assert "Mira" in gm.text(f'use newt "{action}" Mira')
        gm("undo")


def test_the_actions_do_what_the_text_says(gm):
    gm(f"game plain; rule harm apply; import {written(SAMPLES['strings'])}; add Mira pc hp=90 ac=12 immune=fire")
    assert gm("use newt Mira faces=10,5,6,10,1,2")["dealt"] == {"Mira": 14}
    assert gm("add Bo pc hp=20; use newt Stare Bo faces=4,1")["dealt"] == {"Bo": 4}
    gm("use newt soot Bo")
    assert "needs 1 Soot Breath" in gm.refused("use newt soot Bo", "impossible")


def test_the_answer_counts_what_could_not_be_used(gm):
    text = gm.text(f"game plain; import {written([typed(), {'name': 'Licence'}])}")
    for part in ("8 actions", "1 ability could not be used", "3 actions used in part", f"by hand: {NAME}"):
        assert part in text
    assert "passed over: Licence" in text


def test_a_long_note_is_shortened_so_that_a_script_can_hold_it(gm):
    traits = [{"name": f"Trait {number}", "desc": 'It says "boo". ' * 90} for number in range(20)]
    assert "note shortened" in gm.text(f"game plain; import {written(typed() | {'special_abilities': traits})}")
    before = gm("script out.fight; show newt")
    assert "Trait 19. It says" in gm.reply.text
    after = gm("remove newt; import out.fight; show newt")
    assert (after["actions"], after["counters"]) == (before["actions"], before["counters"])


def test_a_list_too_long_for_a_fight_fits_the_bestiary(gm):
    name = written([{"name": f"Mite {number}", "hp": 2} for number in range(limits.COMBATANTS + 1)])
    gm("game plain")
    assert "add: keep" in gm.refused(f"import {name}", "invalid")
    assert len(gm(f"import {name} keep")["kept"]) == limits.COMBATANTS + 1
    assert "replaces Mite 0" in gm.refused(f"import {name} keep", "ruling")


def test_a_repeated_name_is_reported(gm):
    name = written([{"name": "Mite", "hp": 2}, {"name": "mite", "hp": 3}])
    assert "the first is kept: Mite" in gm.text(f"game plain; import {name} keep")
    assert gm("add Mite; show Mite")["hp"] == 2


@pytest.mark.parametrize(("game", "cause"), [("narateer", "have no vit"), ("saga", "Saga Machine has other stats")])
def test_a_game_with_other_stats_refuses(gm, game, cause):
    gm(f"game {game}")
    assert cause in gm.refused(f"import {written(SAMPLES['typed'])} keep", "invalid")


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_file_can_be_told_without_importing_it(sample):
    source = Source(Path("any"), SAMPLES[sample].encode("utf-16"))
    assert count_creatures(source) == 1
    assert not plays_as_script(source, GAMES)
