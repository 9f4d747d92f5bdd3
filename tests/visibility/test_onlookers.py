"""A seat's log has no change to something that it cannot see."""

import pytest

from tests.support.seats import played, told_of

ROOMS = """game plain; grid 12x5; paint wall E1:E2,E4:E5; door D3 E3; door H1 H2; wall J1 J2
add Vex pc hp=20 init=9 at=C3; seat ana Vex"""
HIDINGS = ["zone Crypt cells=F1:L5 unexplored", "rule fog party", "rule fog own"]
LANE = """game plain; rule fog party; link Lane Mill Loft blind; feature Mill Wheel
add Vex pc hp=9 init=9 at=Loft; seat ana Vex; place Vex Mill; place Vex Lane; start"""


@pytest.mark.parametrize("hiding", HIDINGS)
@pytest.mark.parametrize(
    "line",
    ["paint difficult H3", "paint wall H4", "wall G2 G3", "door G2 G3", "unwall J1 J2", "open H1 H2", "shut H1 H2"],
)
def test_a_change_to_unseen_cells_is_not_told(hiding, line):
    assert told_of(played(f"{ROOMS}; {hiding}; start"), f"{line}; undo") == []


@pytest.mark.parametrize("hiding", HIDINGS)
@pytest.mark.parametrize("line", ["paint difficult B2", "wall A1 A2", "open D3 E3", "unwall D3 E3", "paint wall B1:B5"])
def test_a_change_in_sight_is_told(hiding, line):
    gm = played(f"{ROOMS}; {hiding}; start")
    assert told_of(gm, line)[0] == gm.reply.events[0].text


@pytest.mark.parametrize("hiding", HIDINGS)
def test_a_stroke_is_told_as_far_as_it_is_seen(hiding):
    gm = played(f"{ROOMS}; {hiding}; start")
    assert told_of(gm, "paint cover A1:B2,H3:J4") == ["Cover: A1:B2"]
    assert gm.reply.text == "Cover: A1:B2 and H3:J4"
    assert told_of(gm, "wall A4,K4 A5,K5") == ["A thin wall at A4:A5"]


def test_a_wall_round_an_unexplored_room_is_not_told():
    assert told_of(played(f"{ROOMS}; zone Crypt cells=J3:K4 unexplored; start"), "wall J3:K4") == []


def test_under_own_fog_only_the_seat_that_sees_it_is_told():
    gm = played(f"{ROOMS}; rule fog own; add Lyra pc at=H4; seat ben Lyra; seat cy; start")
    assert [told_of(gm, "paint cover H5", seat) for seat in ("ana", "ben", "cy")] == [[], ["Cover: H5"], ["Cover: H5"]]
    assert [told_of(gm, "paint cover A1,H5", seat) for seat in ("ana", "ben")] == [["Cover: A1"], ["Cover: H5"]]


@pytest.mark.parametrize(
    "line",
    [
        "zone Mill rough",
        "feature Mill Wheel fortified",
        "feature Mill Sacks",
        "shut Mill Loft",
        "unlink Mill Loft",
        "link Mill Loft gap",
        "rename Mill Ruin",
        "remove Wheel",
        "effect Mill Burning",
        "nudge Lane left",
        "arrange",
    ],
)
def test_a_change_to_a_remembered_place_is_not_told(line):
    assert told_of(played(LANE), line) == []
    assert told_of(played(f"{LANE}; rule fog off"), line)


@pytest.mark.parametrize("line", ["zone Lane rough", "shut Mill Lane", "feature Lane Cart", "place Vex Mill"])
def test_a_change_to_a_zone_in_sight_or_to_its_exit_is_told(line):
    assert told_of(played(LANE), line)


@pytest.mark.parametrize(
    "line",
    [
        "zone Hall note=trap",
        "set Orc note=coward",
        "set Vex note=cursed",
        "set Orc ac=19 resist=fire hp=2d6 temp=1d4",
        "feature Hall Roof vantage=Crypt",
        "group Orc,Imp,Spy",
        "group Orc,Spy; ungroup Orc",
    ],
)
def test_notes_closed_sheets_and_secret_company_are_not_told(line):
    gm = played("""game plain; link Hall Crypt; hide Crypt; add Vex pc init=9 at=Hall; seat ana Vex
        add Orc hp=9 at=Hall; add Imp at=Hall; add Spy secret at=Hall; start""")
    assert told_of(gm, line) == []


def test_a_group_is_told_only_to_the_seat_that_sees_all_of_it():
    script = f"{LANE}; rule fog own; add Lyra pc at=Mill; add Wolf at=Mill; seat ben Lyra"
    assert [len(told_of(played(script), "group Lyra,Wolf", seat)) for seat in ("ana", "ben")] == [0, 1]


def test_laying_out_a_map_that_is_all_secret_is_not_told():
    assert told_of(played("game plain; zone Crypt secret; add Vex pc; seat ana Vex; start"), "arrange") == []
