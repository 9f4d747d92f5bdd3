from tests.support.samples import dungeon, file


def test_a_dungeon_opens_up_to_the_players_as_they_go(gm):
    figures = gm(f"import {file(dungeon())}")
    assert [figures[key] for key in ("width", "height", "rooms", "doors", "secret_doors")] == [18, 3, 3, 5, 1]
    assert gm("add Ana pc vit=9; seat ana Ana; @ana show")["zones"] == []
    assert gm("place Ana Room 1; @ana show")["zones"] == ["Room 1"]
    assert ["straw" in gm.text(f"{seat} show Room 1") for seat in ("", "@ana")] == [True, False]
    assert gm("mode grid; @ana path Ana J2")["cost"] is None
    assert gm("open E2 F2; @ana move Ana G2; @ana show")["zones"] == ["Room 1", "Room 2", "Corridor 1"]
    assert gm("@ana move Ana K2; @ana path Ana L2")["cost"] is None
    assert "Corridor 2" in gm('open "Room 2" "Corridor 2"; @ana show')["zones"]
    assert gm("@ana path Ana N2")["cost"] == 3
