"""A window is seen and shot through, and not walked or reached through."""

from tracker.export.html.picture import Moment
from tracker.export.html.scenes import Scenes
from tracker.games.saga.engagement import are_engaged
from tracker.visibility.view import seen_by

HOUSE = """game plain; grid 8x5; wall C1:C4 D1:D4; wall C2 D2 window
add Vex pc hp=9 move=20 at=C2; add Orc hp=9 at=D2"""


def test_shots_and_areas_pass_and_melee_does_not(gm):
    gm(HOUSE)
    assert "window" in gm.refused("attack Vex Orc", "ruling")
    gm("attack Vex Orc ranged")
    assert gm("area burst at=B2 radius=5m")["caught"] == ["Vex", "Orc"]
    gm("unwall C2 D2; attack Vex Orc")


def test_a_walk_goes_round_it(gm):
    gm(HOUSE)
    assert "C5" in gm("path C2 E2")["route"]
    gm("move Vex Orc")
    assert gm.fight.roster()[0].cell.x >= 3


def test_nobody_stands_astride_it_and_it_is_no_door(gm):
    gm("game plain; grid 8x5; wall C2 D2 window; add Ogre size=large at=A1")
    gm.refused("place Ogre C2", "impossible")
    gm.refused("open C2 D2", "impossible")
    gm("shut C2 D2")
    assert [edge.kind for edge in gm.fight.edges.values()] == ["window"]


def test_players_see_it_and_through_it_under_fog(gm):
    gm(f"{HOUSE}; place Orc H2; rule fog party; seat ana Vex")
    assert gm("@ana show")["order"] == ["Vex", "Orc"]
    scenes, view = Scenes(), seen_by(gm.fight, gm.table.game, gm.fight.seat("ana"))
    scenes.of(Moment(view, gm.table.game, is_player=True)).still()
    assert "edge window" in scenes.shared_parts()


def test_saga_does_not_engage_through_it(gm):
    gm("game saga; grid 8x5; wall C2 D2 window; add Vex pc at=C2; add Orc at=D2")
    assert not are_engaged(gm.fight, *gm.fight.roster())
    gm("unwall C2 D2")
    assert are_engaged(gm.fight, *gm.fight.roster())
