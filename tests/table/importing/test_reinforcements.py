import pytest

from tests.support.samples import SCRIPT, dungeon, file


def test_a_script_comes_in_as_reinforcements(gm):
    gm(f"import {file(SCRIPT)}; title Mine; script again.fight")
    assert gm("import again.fight")["added"] == ["Eel 3", "Eel 4", "Old Zoë 2"]
    assert (gm("show")["title"], gm("show eel4")["actions"]) == ("Mine", ["bite"])
    gm.refused("script again.fight", "ruling")


@pytest.mark.parametrize("name", ['"Eel 1"', "Eel 1", "eel1"])
def test_a_script_s_names_follow_its_own_copies(gm, name):
    script = f"add Eel x2 vit=3\nwound {name} 2\nhide ee*\nadd Rat vit=5\nwound Rat 1\n"
    gm(f"add Eel x2 vit=3; add Rat vit=5; import {file(script)}")
    shown = {who["name"]: (who["dice"]["wounded"], who["secret"]) for who in gm("show")["combatants"]}
    assert {name: state for name, state in shown.items() if state != (0, False)} == {
        "Eel 3": (2, True), "Eel 4": (0, True), "Rat 2": (1, False),
    }  # fmt: skip


def test_reinforcements_leave_the_live_map_and_the_party_alone(gm):
    gm(f"import {file(dungeon())}; add Ana pc vit=3 at=B2; action Ana bow; add Orc vit=3 at=I2; script d.fight")
    gm('open "Room 1" "Corridor 1"; start; rule dice table')
    before = gm.fight
    assert gm("import d.fight")["added"] == ["Orc 2"]
    for part in ("setup", "zones", "links", "edges", "terrain"):
        assert getattr(gm.fight, part) == getattr(before, part)


@pytest.mark.parametrize("script", ["mode story\n", "grid 9x9\nadd Eel vit=1 at=B2\n"])
def test_a_fight_on_a_map_keeps_its_mode(gm, script):
    assert gm(f"link Gate Yard; add Ana vit=3; import {file(script)}; show")["mode"] == "zones"


def test_a_wildcard_with_brackets_names_only_the_script_s_own_copies(gm):
    script = 'add "Orc [a]" vit=3\nwound "Orc [a]*" 1\n'
    gm(f'add "Orc [a]" vit=3; import {file(script)}')
    assert [who["dice"]["wounded"] for who in gm("show")["combatants"]] == [0, 1]
