"""Moving next to someone."""

import pytest

from tests.support.gm import GM


@pytest.fixture
def gm():
    return GM()


@pytest.mark.parametrize(
    ("game", "stats"),
    [("narateer", "vit=5 bm=12"), ("plain", "move=6sp"), ("lur-asko", "spd=12"), ("kleptonomicon", ""), ("saga", "")],
)
def test_every_game_moves_next_to_someone_in_every_mode(gm, game, stats):
    gm(f"game {game}; add Mira pc {stats}; add Orc {stats}; place Orc by the well")
    assert gm("move Mira Orc")["at"] == "by the well"
    gm("undo; link Lane Mill; place Mira Lane; place Orc Mill")
    assert gm("move Mira Orc")["at"] == "Mill"
    gm("undo; grid 9x1; place Mira A1; place Orc E1")
    assert gm("move Mira orc")["at"] == "D1"


def test_several_take_different_cells_until_there_are_none(gm):
    gm("game plain; grid 6x2; add Mira pc at=F1; add Rat x4 move=9sp at=A1:B2")
    assert "no free cell" in gm.refused("move rat* Mira", "impossible")
    gm("defeat rat4; move rat* Mira")
    assert {gm(f"show rat{n}")["at"] for n in (1, 2, 3)} == {"E1", "E2", "F2"}


def test_sizes_walls_and_hexes_count(gm):
    gm("game plain; grid 9x3; add Mira pc at=F1; add Ogre size=large move=9sp at=A1")
    assert gm("move Ogre Mira")["at"] == "D1"
    gm("undo; set Ogre size=medium; paint wall E1:E2")
    assert gm("move Ogre Mira")["at"] == "F2"
    hexes = GM()
    hexes("game plain; grid 9x5 hex; add Mira pc at=G4; add Orc move=9sp at=A1; move Orc Mira")
    assert hexes("range Orc Mira")["distance"] == 1


def test_a_word_that_names_a_place_still_does(gm):
    gm("game plain; add Mira pc; add Orc at=gate; add Barbarian at=gate")
    assert gm("move Mira bar")["at"] == "bar"
    gm("link Lane Orchard; place Mira,Orc Lane")
    assert gm("move Mira Orc")["at"] == "Orchard"


def test_a_faster_pace_is_the_remedy(gm):
    gm("grid 20x1; add Mira pc vit=5 bm=8 at=A1")
    assert [gm.table.run(f"move Mira {cell}").refusal.remedy for cell in ("H1", "L1", "T1")] == ["run", "sprint", ""]


def test_in_saga_it_engages_a_foe_and_minds_a_recorded_gap(gm):
    gm("game saga; add Mira pc spd=5 end=5 det=5; add Orc; apart Mira Orc 20m")
    gm.refused("move Mira Orc", "ruling")
    assert gm("apart Mira Orc 4m; move Mira Orc")["intercept"] == ["Orc"]
    assert gm("show Mira")["engaged"] == ["Orc"]
