import re

from tests.support.samples import ROSTER, file, table_text


def test_a_roster_says_what_became_what(gm):
    assert gm(f"import {file(table_text(ROSTER))}")["added"] == ["Zoë", 'Al "Red" 1', 'Al "Red" 2']
    assert re.search("VIT → vit.*ignored: Notes", gm.reply.text)
    shown = gm("show zoë")
    assert [shown[key] for key in ("side", "init", "vit", "bm", "skills")] == [
        "pc",
        17,
        7,
        13.5,
        {"blades": 3, "dodge": 2},
    ]
    assert gm("undo; show")["order"] == []


def test_stats_that_change_the_rules_are_read_only_when_asked_for(gm, tmp_path):
    (foes := tmp_path / "foes.csv").write_text('Name,Str,Armor,AC,Resistances\nThug,6,2,12,"Fire, cold"\n')
    assert "add stats" in gm.text(f'game saga; import "{foes}"')
    assert gm("show Thug")["scores"] == {"ac": 12}
    thug = gm(f'undo; import "{foes}" stats; show Thug')
    assert (thug["health"], thug["scores"], thug["resist"]) == (11, {"ac": 12}, ["fire", "cold"])
