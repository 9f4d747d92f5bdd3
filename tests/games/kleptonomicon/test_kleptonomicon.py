import pytest


@pytest.fixture
def vault(gm):
    gm("game kleptonomicon; grid 15x15; add Ana pc hp=9 at=H8; add Imp hp=2 at=K8")
    return gm


@pytest.mark.parametrize(
    ("distance", "units", "metres", "band"),
    [
        ("15ft", 3, 4.5, "spitting"),
        ("24m", 16, 24, "shooting"),
        ("101u", 101, 151.5, None),
        ("tiny", 0.25, 0.375, "swinging"),
    ],
)
def test_measure(vault, distance, units, metres, band):
    assert vault(f"measure {distance}") == {"units": units, "feet": 5 * units, "metres": metres, "band": band}


def test_with_no_map_range_goes_by_what_was_said(gm):
    gm("game kleptonomicon; add Ana pc; add Imp x2; apart Ana imp1 throwing; apart Ana imp2 10ft")
    assert [gm(f"range Ana imp1 {reach}")["legal"] for reach in ("spitting", "throwing", "any")] == [False, True, True]
    assert "portal" in gm.reply.text
    gm.refused("attack Ana imp2", "ruling")
    assert gm("area cone by=Ana toward=imp1 size=spitting")["caught"] == ["Imp 2"]


def test_with_no_map_moving_escapes_a_declared_shape(gm):
    gm("game kleptonomicon; add Imp x2 at=hall; area sphere at=hall size=huge name=Fog; move imp1 the stairs")
    assert gm("resolve fog")["caught"] == ["Imp 2"]
    gm.refused("resolve fog", "invalid")


def test_a_modifier_is_only_a_label(vault):
    shown = vault('set Imp size="large long"; show Imp')
    assert (shown["size"], shown["size_modifier"], vault("range Imp N8")["distance"]) == ("large", "long", 2)


def test_even_foes_pass_when_two_sizes_apart(gm):
    gm("game kleptonomicon; grid 9x2; add Ana pc size=small at=A1; add Ox size=large at=B1")
    assert gm("move Ana D1")["cost"] == 3
    gm("set Ana size=medium")
    gm.refused("move Ana A1", "ruling")


@pytest.mark.parametrize(
    ("options", "cells"),
    [
        ("toward=O8 size=3u", "I7:K9"),
        ("toward=H1 size=large", "G6:H7"),
        ("toward=A8 size=large shift=1", "F8:G9"),
        ("toward=H15 size=medium origin", "H8:H9"),
    ],
)
def test_where_a_cube_lies(vault, options, cells):
    vault(f"paint cover {cells}")
    expected = vault.reply.highlight.cells
    vault(f"area cube at=H8 {options}")
    assert vault.reply.highlight.cells == expected


@pytest.mark.parametrize(
    ("shape", "up", "is_caught"),
    [
        ("sphere at=K8 size=huge", 1, True),
        ("sphere at=K8 size=huge", 2, False),
        ("sphere at=K8 size=huge up=3", 2, True),
        ("cylinder at=K8 size=large height=2u up=6", 4, True),
        ("cylinder at=K8 size=large height=2u up=6", 3, False),
        ("cube at=J8 toward=O8 size=large", 2, False),
        ("line toward=O8 size=throwing", 1, False),
        ("line toward=Imp size=throwing", 1, True),
        ("cone toward=O8 size=throwing", 1, True),
        ("cone toward=O8 size=throwing", 3, False),
    ],
)
def test_shapes_have_height(vault, shape, up, is_caught):
    assert ("Imp" in vault(f"set Imp up={up}; area {shape} by=Ana")["caught"]) is is_caught


def test_an_object_stops_a_shape_unless_it_is_true(vault):
    vault("add Crate object at=J8; action Ana Bolt shape=line size=throwing")
    assert [vault(f"use Ana bolt O8 {true}")["caught"] for true in ("", "true")] == [["Crate"], ["Imp", "Crate"]]


def test_a_declared_shape_stays_where_it_was_aimed(vault):
    vault("area line by=Ana toward=O8 size=throwing name=Bolt; move Ana H5; add Rat at=M8; paint wall L8")
    assert vault("resolve Bolt")["caught"] == ["Imp"]


def test_a_cone_at_several_targets_stops_at_its_length(gm):
    gm("game kleptonomicon; add Ana pc; add Imp x2; apart Ana imp1 spearing; apart Ana imp2 shooting")
    assert gm("area cone by=Ana toward=imp1,imp2 size=spitting")["caught"] == ["Imp 1"]


def test_leaving_a_foes_place_in_zones_invites_a_reaction(gm):
    gm("game kleptonomicon; link Hall Yard; add Ana pc at=Hall; add Imp at=Hall; add Ogre at=Yard")
    assert gm("move Ana Yard")["reactions"] == ["Imp"]
