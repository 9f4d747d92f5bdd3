import pytest


@pytest.fixture
def hall(gm):
    gm("game kleptonomicon; grid 30x5; add Ana pc hp=9 at=A3; add Imp hp=2 at=G3")
    return gm


@pytest.mark.parametrize(("kind", "last", "beyond"), [("", "B3", "C3"), ("ranged", "Q3", "R3"), ("magic", "I3", "J3")])
def test_each_attack_has_its_own_reach(hall, kind, last, beyond):
    hall(f"action Ana hit {kind}; place Imp {last}; use Ana hit Imp; place Imp {beyond}")
    hall.refused("use Ana hit Imp", "ruling")
    hall(f"attack Ana Imp {kind} range=sniping")


@pytest.mark.parametrize(
    ("thing", "target", "is_shielded"),
    [
        ("medium", "large", True),
        ("small", "medium", False),
        ("small", "small", True),
        ("small", "tiny", True),
        ("tiny", "small", False),
        ("tiny", "tiny", True),
    ],
)
def test_who_an_object_shields_from_shots_and_shapes(hall, thing, target, is_shielded):
    hall(f"add Crate x5 object size={thing} at=D1:D5; set Imp size={target}")
    assert hall("range Ana Imp shooting")["legal"] is not is_shielded
    assert ("Imp" in hall("area line by=Ana toward=M3 size=throwing")["caught"]) is not is_shielded
    assert hall("range Ana Imp shooting true")["legal"]


def test_an_object_is_named_and_does_not_shield_itself(hall):
    hall("add Vault object size=large at=C3")
    assert "Vault is in the way" in hall.refused("attack Ana Imp ranged", "ruling")
    hall("attack Ana Vault ranged")


def test_a_shot_or_a_shape_passes_over_or_under_an_object(hall):
    hall("add Crate object at=D3; set Imp up=6; attack Ana Imp ranged")
    assert "Imp" in hall("area sphere at=C3 size=gargantuan up=6")["caught"]
    hall("set Imp up=0; set Crate up=3; attack Ana Imp ranged")


def test_a_big_shooter_can_shoot_round_an_object(hall):
    hall("add Crate object at=F3; add Ox pc size=huge at=B1; place Ana A5; attack Ox Imp ranged")
    assert "Crate" not in hall.reply.text


@pytest.mark.parametrize(("size", "is_blocked"), [("small", False), ("medium", True), ("gargantuan", True)])
def test_walking_through_an_object(gm, size, is_blocked):
    gm("game kleptonomicon; grid 20x16; add Ana pc move=20 at=A1; paint wall A2:A16")
    gm(f"add Thing object size={size} at=B1" + ("" if size == "gargantuan" else "; paint wall B2:B16"))
    assert gm.table.run("move Ana S1").ok is not is_blocked


def test_a_cone_from_a_caster_has_no_other_origin(hall):
    assert "toward=N3" in hall.refused("area cone by=Ana at=N3 size=spitting", "invalid")
    assert hall("area cone at=D3 toward=N3 size=spitting")["caught"] == ["Imp"]


@pytest.mark.parametrize(
    ("shape", "heights"),
    [
        ("cylinder size=large height=2u up=3 rises", [3, 4]),
        ("cylinder size=large height=2u up=3", [1, 2]),
        ("cube size=large up=3 rises", [3, 4]),
        ("cube size=large rises", [0, 1]),
        ("cube size=3u up=4 hangs", [1, 2, 3]),
    ],
)
def test_shapes_that_rise_or_hang(hall, shape, heights):
    assert [up for up in range(7) if hall(f"set Imp up={up}; area {shape} at=G3")["caught"]] == heights


@pytest.mark.parametrize("options", ["sphere rises", "cube hangs", "cube rises toward=A1", "cylinder rises hangs up=2"])
def test_a_shape_goes_one_way(hall, options):
    hall.refused(f"area {options} at=G3 size=large", "invalid")


def test_leaving_swinging_distance_invites_a_reaction(hall):
    assert hall("place Ana F3; move Ana G2")["reactions"] == []
    assert hall("move Ana D2")["reactions"] == ["Imp"]
    assert "Imp may take a melee Reaction" in hall.reply.text
    assert hall("move Ana J2 run")["reactions"] == ["Imp"]


def test_with_no_map_the_reaction_goes_by_apart(gm):
    gm("game kleptonomicon; add Ana pc; add Imp x2; apart Ana imp1 swinging; apart Ana imp2 spitting")
    assert gm("move Ana the door")["reactions"] == ["Imp 1"]


def test_the_usual_walk_is_marked_as_ours(hall):
    assert "4 units†" in hall.text("move Ana B3")
    assert "†" not in hall.text("set Ana move=4; move Ana A3")


def test_a_creature_inside_an_object_is_shielded_from_outside(hall):
    hall("add Vault object size=huge at=F1 force")
    assert "Vault is in the way" in hall.refused("attack Ana Imp ranged", "ruling")
    assert "Imp" not in hall("area line by=Ana toward=M3 size=throwing")["caught"]
    assert "Imp" in hall("area line by=Ana toward=M3 size=throwing true")["caught"]


def test_the_height_of_an_origin_counts_toward_its_range(hall):
    hall("area sphere by=Ana at=H3 size=large range=throwing")
    hall.refused("area sphere by=Ana at=H3 up=12 size=large range=throwing", "ruling")


def test_the_gm_is_told_when_a_player_shoots_through_a_secret_object(hall):
    hall("add Vault object size=large secret at=C3; seat ana Ana")
    assert "Vault" not in hall.text("@ana attack Ana Imp ranged")
    assert "runs into Vault" in next(hall.table.journal.backwards()).events[-1].text
