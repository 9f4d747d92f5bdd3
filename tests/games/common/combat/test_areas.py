import pytest


@pytest.mark.parametrize(("scene", "place"), [("mode story", "hall"), ("zone Hall", "Hall"), ("grid 9x9", "D4:E5")])
def test_a_burst_from_the_caster_spares_her(gm, scene, place):
    gm(f"{scene}; add Ana pc vit=8 md=2 at={place}; add Orc vit=3 at={place}")
    assert gm("area burst by=Ana radius=5m")["caught"] == ["Orc"]
    assert gm("cast Ana Boom md=1 radius=5m")["caught"] == ["Orc"]
    assert gm("area burst by=Ana radius=5m name=Quake; resolve Quake")["caught"] == ["Orc"]
    assert gm("area burst by=Ana radius=5m origin")["caught"] == ["Ana", "Orc"]
    assert gm("area burst by=Ana at=Ana radius=5m")["caught"] == ["Ana", "Orc"]


@pytest.mark.parametrize(
    ("options", "is_allowed"),
    [
        ("size=30m spill=Yard,Hall", True),
        ("size=20m spill=Yard,Hall", False),
        ("size=30m spill=Yard,Hall,Keep", False),
        ("size=40m spill=Yard,Hall,Keep", True),
        ("size=40m spill=Hall", False),
        ("size=90m spill=Yard,Vault", False),
        ("size=15m spill=Yard,Well", True),
    ],
)
def test_how_far_a_large_area_spills(gm, options, is_allowed):
    gm("link Well Gate Yard Hall Keep; link Yard Vault shut")
    reply = gm.table.run(f"area burst at=Gate {options}")
    assert (reply.refusal and reply.refusal.kind) == (None if is_allowed else "ruling")


@pytest.mark.parametrize("targets", ["gob1,gob2", "gob*"])
def test_in_story_mode_an_area_can_be_aimed_at_several(gm, targets):
    gm("add Ana pc vit=6 md=2; add Goblin x2 vit=3; add Orc vit=3; action Ana Fire md=2 size=10m")
    assert gm(f"use Ana Fire {targets}")["caught"] == ["Goblin 1", "Goblin 2"]
    assert gm(f"area cone by=Ana toward={targets} size=5m")["caught"] == ["Goblin 1", "Goblin 2"]


def test_in_story_mode_a_mistyped_list_spends_nothing_but_a_place_may_have_a_comma(gm):
    gm('add Ana pc vit=6 md=2; add Goblin x2 vit=3 at="left, by the door"; action Ana Fire md=2 size=10m')
    gm.refused("use Ana Fire gob1,gbo2", "invalid")
    assert gm('use Ana Fire "left, by the door"')["caught"] == ["Goblin 1", "Goblin 2"]


def test_an_area_names_those_in_and_behind_cover(gm):
    gm("grid 9x9; paint cover E3,G5; add Ana vit=1 at=E3; add Ben vit=1 at=H5; add Cy vit=1 at=E7")
    assert "in cover: Ana; behind cover: Ben; what" in gm.text("area burst at=E5 radius=4sp")
    gm("zone Yard; feature Yard Wall fortified; place Cy Wall")
    assert "in cover: Cy" in gm.text("area burst at=Yard size=10m")


def test_our_thresholds_and_radii_are_marked(gm):
    assert "is medium†" in gm.text("zone Yard; area burst at=Yard size=10m")
    assert "radius 5 Spaces†" in gm.text("grid 9x9; area burst at=E5 size=medium")
    assert "†" not in gm.text("area burst at=E5 radius=5sp")
