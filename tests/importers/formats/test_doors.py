"""How each kind of door in a map file is read, and how the map is explored through it."""

import json

import pytest

from tests.support.samples import file


def two_rooms(door_type):
    rects = [{"x": x, "y": y, "w": side, "h": side} for x, y, side in ((0, 0, 3), (3, 1, 1), (4, 0, 3))]
    doors = [{"x": 3, "y": 1, "dir": {"x": 1, "y": 0}, "type": door_type}]
    return file(json.dumps({"rects": rects, "doors": doors}), "rooms.json")


def unexplored(gm):
    return [zone.name for zone in gm.fight.zones.values() if zone.unexplored]


@pytest.mark.parametrize(("door_type", "is_shut"), [(0, False), (1, True), (2, False), (5, True), (9, True)])
def test_one_page_dungeon_doors(gm, door_type, is_shut):
    gm(f"import {two_rooms(door_type)}")
    assert [link.shut for link in gm.fight.links.values()] == [is_shut]
    assert bool(gm.fight.edges) == is_shut


@pytest.mark.parametrize(("ending", "kind"), [("dd2vtt", "window"), ("uvtt", "open")])
def test_a_portal_that_is_not_closed(gm, ending, kind):
    portal = {"position": {"x": 2, "y": 1.5}, "bounds": [{"x": 2, "y": 1}, {"x": 2, "y": 2}], "closed": False}
    text = json.dumps({"resolution": {"map_size": {"x": 4, "y": 4}}, "line_of_sight": [], "portals": [portal]})
    assert gm(f"import {file(text, f'hut.{ending}')}")["doors"] == 1
    assert [edge.kind for edge in gm.fight.edges.values()] == [kind]


@pytest.mark.parametrize("mode", ["zones", "grid"])
def test_a_door_reveals_a_room_with_no_link_across_a_cell_in_no_zone(gm, mode):
    gm(f'game plain; import {two_rooms(1)}; unlink "Room 1" "Room 2"')
    gm(f'zone "Room 1" cells=A1:C3; mode {mode}; add Vex pc at=A1')
    assert unexplored(gm) == ["Room 2"]
    gm("open D2 E2")
    assert unexplored(gm) == []


def test_a_room_that_is_seen_through_a_window_is_revealed(gm):
    gm(f"game plain; import {two_rooms(1)}; mode grid; add Vex pc at=A2")
    assert unexplored(gm) == ["Room 2"]
    gm("wall D2 E2 window")
    assert unexplored(gm) == []


@pytest.mark.parametrize("fog", ["off", "party"])
def test_a_player_cannot_tell_unexplored_ground_from_rock(gm, fog):
    gm(f"game plain; import {two_rooms(1)}; mode grid; rule fog {fog}; paint wall G1; add Vex pc at=A2; seat ana Vex")
    room, rock = (gm.refused(f"@ana move Vex {cell}", "impossible").replace(cell, "") for cell in ("G3", "G1"))
    assert room == rock
    assert "is known" in room
    assert "door between D2 and E2 is shut" in room
    assert "that is a wall" in gm.refused("move Vex G1", "impossible")
    assert "door between D2 and E2 is shut" in gm.refused("move Vex G3", "impossible")
