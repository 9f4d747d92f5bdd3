import pytest


@pytest.fixture
def hall(gm):
    gm("grid 30x5; add Ana pc vit=9 bm=7 at=A3; add Orc vit=3 at=K3")
    return gm


def test_spaces_are_counted_after_multiplying(hall):
    assert [hall(f"move Ana A3 {pace}")["allowance"] for pace in ("walk", "run", "sprint")] == [3, 7, 10]


def test_a_failed_sprint_stops_short_of_anyone_in_the_way(hall):
    assert hall("paint wall A1:Z2,A4:Z5; add Ben pc vit=1 at=H3; move Ana J3 sprint v1 faces=0")["at"] == "G3"
    assert hall("reroll 1 faces=1")["at"] == "J3"


def test_a_way_round_is_taken_when_it_fits(hall):
    hall("rule diagonal none; place Orc B3")
    assert "pass Orc" in hall.refused("move Ana C3", "ruling")
    assert hall("move Ana C3 run")["cost"] == 4
    assert hall("defeat Orc; move Ana B3")["at"] == "B3"


def test_range_with_no_clear_line_goes_round_the_walls(hall):
    hall("place Orc C3; paint wall B1:B4")
    assert [hall(f"range Ana Orc {true}")["distance"] for true in ("", "true")] == [6, 2]
    assert hall("paint wall B5; range Ana Orc")["in_range"] is False


@pytest.mark.parametrize(("size", "cells"), [("small", 15), ("medium", 30), ("large", 105), ("8m", 15)])
def test_the_sizes_of_burst(hall, size, cells):
    assert hall(f"area burst at=A3 size={size}")["cells"] == cells


def test_height_counts_in_range_and_in_a_burst(hall):
    hall("place Orc B3; set Orc up=4")
    assert hall("range Ana Orc")["distance"] == 4
    assert [hall(f"area burst at=A3 radius={radius}sp")["caught"] for radius in (3, 4)] == [["Ana"], ["Ana", "Orc"]]
    assert hall("move Ana B3")["at"] == "B3"


def test_melee_needs_the_next_cell_or_reach(hall):
    hall("place Orc C3")
    hall.refused("attack Ana Orc", "ruling")
    assert hall("attack Ana Orc reach")["received"] == 1


def test_positions_carry_between_tied_zones_and_cells(hall):
    hall("zone West cells=A1:E5; zone East cells=F1:Z5; link West East; mode zones")
    assert [hall(f"show {who}")["at"] for who in ("Ana", "Orc")] == ["West", "East"]
    hall("move Ana East; move Orc East; mode story; move Ana the roof; mode grid")
    assert [hall(f"show {who}")["at"] for who in ("Ana", "Orc")] == ["P3", "K3"]


def test_copies_spread_over_the_cells_given(hall):
    hall("add Imp x3 vit=1 at=J3:M3")
    assert {hall(f"show imp{n}")["at"] for n in (1, 2, 3)} == {"J3", "L3", "M3"}


@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        ("move Ana AE3", "invalid", "off the map, which is A1:AD5"),
        ("paint wall A0", "invalid", "off the map"),
        ("range Ana Orc 12", "invalid", "needs a unit"),
        ("area cone by=Ana size=4sp", "invalid", "toward="),
        ("area cube at=C3 size=4sp", "invalid", "toward="),
        ("area line by=Ana toward=A3 size=4sp", "invalid", "another cell"),
        ("sneak Ana", "invalid", "Saga Machine"),
        ("grid 257x5", "invalid", "256x256"),
        ("wall A1 C1", "invalid", "B1 or A2"),
        ("add Ox vit=5 size=large at=A5", "invalid", "stick out"),
        ("grid 5x5", "impossible", "Orc"),
        ("paint wall K1:K5", "impossible", "Orc"),
        ("open A1 B1", "impossible", "door A1 B1"),
    ],
)
def test_bad_input(hall, line, kind, words):
    assert words in hall.refused(line, kind)


def test_shrinking_the_grid_asks_before_it_loses_terrain(hall):
    hall("paint cover Z1; grid 26x6")
    hall.refused("grid 25x6", "ruling")


def test_a_big_creatures_areas_start_at_its_edge(gm):
    gm("game plain; grid 20x20; add Ogre size=huge at=H8; add Ann at=L9; add Bo at=G9")
    assert gm("area burst by=Ogre radius=1u") == {"cells": 36, "caught": ["Ann", "Bo"]}
    assert gm("area cube by=Ogre toward=Bo size=2u range=1u")["caught"] == ["Bo"]


def test_a_wall_can_go_all_round_a_room(hall):
    assert hall("wall C2:E4; path A1 D3")["cost"] is None
    hall.refused("grid 30x5 hex", "ruling")
