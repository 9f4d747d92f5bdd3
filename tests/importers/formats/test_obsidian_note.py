from pathlib import Path

import pytest

from tests.support.stat_blocks import written
from tracker.core.stat_block import PARAGRAPH_MARK

EEL = """```statblock
name: Eel
hp: 9
ac: 12
traits:
  - {name: Slimy, desc: It is hard to hold.}
actions:
  - {name: Multiattack, desc: It makes two nip attacks.}
  - {name: Nip, desc: "+3 to hit, 1d4 piercing"}
```
"""
ELDER = """```statblock
name: Elder
extends: Eel
actions-: [{name: Nip}, Tail]
traits-: [{name: Slimy}]
actions+: [{name: Jolt, desc: "+5 to hit, 1d8 lightning"}]
traits+: [{name: Old, desc: It remembers.}]
```
"""


def encounter(*creatures):
    return "```encounter\ncreatures:\n" + "".join(f"  - {each}\n" for each in creatures) + "```\n"


def note_of(gm, name):
    return next(gm.fight.sheets[who.id].note for who in gm.fight.roster() if who.name == name)


@pytest.fixture(params=["in the note", "in the bestiary"])
def eel(request, gm):
    """What a note must start with for the Eel to be known."""
    gm("game plain")
    if request.param == "in the note":
        return EEL
    gm(f"import {written(EEL)} keep")
    return ""


def test_a_note_is_added_to_the_kept_one(gm, eel):
    gm("import " + written(eel + "```statblock\nmonster: Eel\nlanguages: Bubbles\n```"))
    assert note_of(gm, "Eel").endswith(f"hold.{PARAGRAPH_MARK}Languages: Bubbles")


@pytest.mark.parametrize("ending", ["", encounter("Elder")])
def test_abilities_are_added_and_taken_away(gm, eel, ending):
    assert "not taken away: Tail from Elder" in gm.text(f"import {written(eel + ELDER + ending)}")
    assert gm("show Elder")["actions"] == ["Jolt"]
    assert "It remembers" in note_of(gm, "Elder")
    assert "Slimy" not in note_of(gm, "Elder")


@pytest.mark.parametrize(
    ("link", "name"),
    [
        ("[[Eel, Pit eel]]", "Pit eel"),
        ("[[Eel|the guards]]", "the guards"),
        ('"[[fish/Eel#Stats|Guard]]"', "Guard"),
        ("[[eel-b2|Eel]]", "Eel"),
    ],
)
def test_a_link_may_give_another_name(gm, eel, link, name):
    assert gm(f"import {written(eel + encounter(f'2: {link}'))}")["added"] == [f"{name} 1", f"{name} 2"]
    assert gm(f'show "{name} 2"')["hp"] == 9


def test_an_inline_encounter(gm, eel):
    Path("weir.md").write_text(eel + "Here lurk `encounter: 2: Eel, 1d1: [[Eel, Fang]], Imp, 4, ally`.", "utf-8")
    assert gm("import weir.md")["added"] == ["Eel 1", "Eel 2", "Fang", "Imp"]
    assert [gm("show Imp")[key] for key in ("hp", "side")] == [4, "ally"]


def test_empty_items_are_named(gm):
    answer = gm.text(f"game plain; import {written(encounter('Imp, 3', '', '2:') + encounter(''))}")
    assert "2 empty items of the encounter at line 1" in answer
    assert "the encounter at line 7, which has no creatures" in answer


def test_a_table_is_named(gm):
    note = "| Name | HP |\n|--|--|\n| Wren | 8 |\n\n" + EEL
    assert "passed over: the table at line 1" in gm.text(f"game plain; import {written(note)}")
