"""Sides, squads and labels as names."""

import pytest

from tracker.core.grid.cells import cell_named
from tracker.core.labels import labels
from tracker.core.names import find_several, find_things
from tracker.games import GAMES
from tracker.language.complete import complete


@pytest.fixture
def sides(gm):
    gm("add Mira pc vit=5; add Hound ally vit=3; add Wolf x2 vit=3 squad; add Rockfall event; add Cask object")
    return gm


def named(gm, word):
    return [who.name for who in find_several(word, gm.fight).members]


def test_sides_and_squads_are_names(sides):
    assert named(sides, "party") == ["Mira", "Hound"]
    assert named(sides, "foes") == named(sides, "wolv") == ["Wolf 1", "Wolf 2"]
    assert named(sides, "Wolves,PCS") == ["Wolf 1", "Wolf 2", "Mira"]
    assert len(sides("show party")["combatants"]) == 2


def test_they_are_completed(sides):
    assert {"Wolves", "party", "pcs", "foes"} <= set(complete("defeat ", sides.fight, GAMES).candidates)


def test_a_name_or_a_prefix_comes_before_a_side(sides):
    sides("add Foes vit=1; add Partygoer vit=1; zone Pcs")
    assert named(sides, "foes,party") == ["Foes", "Partygoer"]
    assert sides("show pcs")["zone"] == "Pcs"


def test_an_empty_side_is_refused(gm):
    assert "there is none" in gm.refused("defeat party", "invalid")


@pytest.mark.parametrize("word", ["wolf*", "foes", "Wolves"])
def test_those_who_act_leave_out_the_defeated(sides, word):
    assert sides(f"defeat wolf1; pay {word} 1")["paid"] == 1
    assert sides(f"pay {word},wolf1 1")["paid"] == 2
    sides("defeat wolf2")
    assert "defeated" in sides.refused(f"pay {word} 1", "impossible")
    assert sides(f"revive {word}; pay {word} 1")["paid"] == 2


def test_a_label_is_a_name_and_a_short_form_still_is(gm):
    gm("game plain; grid 9x9; add Goblin x3 at=A1,A2,A3; add Mira pc at=D3")
    assert list(labels(gm.fight).values()) == ["1g", "2g", "3g", "Mi"]
    assert named(gm, "3g") == named(gm, "g3") == ["Goblin 3"]
    assert gm("range mi 3g")["distance"] == 3


def test_every_label_names_its_owner_and_is_no_cell(gm):
    gm("game plain; zone Mill; zone 1st; add Mira pc; add Milo; add Mr; add Goblin x120; add Ghoul x3; add X; add V2")
    gm('add 鬼; add 鬼神; add ßa pc; add "2g unit"; add "3rd guard" x3; add Ghost x2 secret squad; add Pc; add ı pc')
    for key, label in labels(gm.fight).items():
        assert find_things(label, gm.fight) == (gm.fight.combatants[key],), label
        assert cell_named(label) is None
