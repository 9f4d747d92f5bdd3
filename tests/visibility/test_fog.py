"""What a player sees under fog, and what they remember."""

from random import Random

import pytest

from tests.support.gm import GM
from tracker.core.grid.cells import Cell, cell_named
from tracker.core.grid.memory import light_at
from tracker.visibility.view import seen_by

TOMB = """game plain; rule fog party; grid 12x5; paint wall E1:E2,E4:E5; door D3 E3; paint difficult H3
add Vex pc hp=20 move=9 init=9 at=C3; add Lich hp=90 init=1 at=K3; seat ana Vex"""


def view(gm, seat="ana"):
    return seen_by(gm.fight, gm.table.game, gm.fight.seat(seat))


def seen(gm, seat="ana"):
    return gm(f"@{seat} show")["order"]


def light(gm, cell, seat="ana"):
    return light_at(view(gm, seat).known_ground, cell_named(cell))


def test_a_door_hides_a_room_and_the_ground_is_remembered_once_it_is_shut_again(gm):
    gm(TOMB)
    assert (seen(gm), light(gm, "E1"), light(gm, "H3")) == (["Vex"], "in sight", "dark")
    assert "~" not in "".join(view(gm).terrain.values())
    gm("open D3 E3")
    assert (seen(gm), light(gm, "H3")) == (["Vex", "Lich"], "in sight")
    gm("shut D3 E3")
    assert (seen(gm), light(gm, "H3")) == (["Vex"], "remembered")
    gm.refused("@ana range Vex Lich", "invalid")


def test_remembered_ground_stays_as_it_was_last_seen(gm):
    gm(f"{TOMB}; open D3 E3; shut D3 E3")
    before = view(gm)
    gm("paint wall H3; wall I3 J3")
    assert view(gm) == before
    gm("open D3 E3")
    assert view(gm).terrain[2][7] == "#"


def test_what_is_known_is_saved(tmp_path):
    gm = GM(tmp_path / "a.jsonl")
    gm(f"{TOMB}; open D3 E3; shut D3 E3; zone Nave cells=A1:D5")
    gm.table.journal.close()
    again = GM(tmp_path / "a.jsonl")
    assert again.fight == gm.fight
    again.table.journal.close()


def test_each_sees_for_themselves_under_own_and_a_spectator_has_the_partys_sight(gm):
    gm("game plain; rule fog own; link Lane Mill blind; add Vex pc at=Lane; add Lyra pc at=Mill; add Wolf at=Mill")
    gm("add Bear; add Flood event; seat ana Vex; seat ben Lyra; seat guest")
    assert seen(gm) == ["Vex", "Lyra", "Flood"]
    assert seen(gm, "ben") == seen(gm, "guest") == ["Vex", "Lyra", "Wolf", "Flood"]
    gm("mode story")
    assert "Bear" in seen(gm)


def test_zones_are_unknown_until_seen_and_then_stay_as_they_were(gm):
    gm("game plain; rule fog party; link Hall Crypt shut; zone Crypt rough; add Vex pc at=Hall; seat ana Vex")
    assert gm("@ana show")["zones"] == ["Hall"]
    gm("open Hall Crypt; shut Hall Crypt; zone Crypt easy; feature Crypt Pit")
    assert gm("@ana show Crypt")["traits"] == ["rough"]
    assert not view(gm).features


def test_a_hidden_feature_hides_those_inside(gm):
    gm("game plain; rule fog party; zone Hall; feature Hall Hut hidden; add Vex pc at=Hall; add Imp at=Hut")
    gm("seat ana Vex")
    assert seen(gm) == ["Vex"]
    gm("set Vex vision=special")
    assert seen(gm) == ["Vex", "Imp"]


@pytest.mark.parametrize("seed", range(6))
def test_a_foe_is_seen_exactly_when_range_says_that_there_is_sight(gm, seed):
    random = Random(seed)
    cells = [Cell(x, y).name for x in range(14) for y in range(14)]
    gm(f"game {'kleptonomicon' if seed % 3 == 0 else 'plain'}; rule fog party; grid 14x14 {'hex' if seed % 2 else ''}")
    gm(f"paint wall {','.join(random.sample(cells, 25))}")
    for name in ["Vex pc", "Lyra pc size=large", *["Orc"] * 14, *["Ogre size=large", "Crate object"] * 3]:
        while not gm.table.run(f"add {name} at={random.choice(cells)}").ok:
            pass
    gm("seat ana Vex")
    others = [who.name for who in gm.fight.roster() if who.side == "foe"]
    in_sight = {name for name in others if any(gm(f'range {pc} "{name}"')["sight"] for pc in ("Vex", "Lyra"))}
    assert {who.name for who in view(gm).roster()} == {"Vex", "Lyra", *in_sight}


def test_a_walk_into_the_unseen_stops_where_a_foe_comes_into_sight(gm):
    gm(f"{TOMB}; place Lich F1; open D3 E3; start")
    assert seen(gm) == ["Vex"]
    assert gm("@ana move Vex J3")["at"] == "F3"
    assert "a foe comes into sight" in gm.reply.text
    assert seen(gm) == ["Vex", "Lich"]


def test_a_walk_into_the_unseen_stops_before_a_wall_that_was_not_known(gm):
    gm(f"{TOMB}; remove Lich; paint wall F1; place Vex A3; open D3 E3; start")
    assert light(gm, "F1") == "dark"
    assert gm("@ana move Vex F1")["at"] != "F1"
    assert "the way is blocked" in gm.reply.text


def test_undoing_a_move_that_showed_something_new_is_the_gms_call(gm):
    gm(f"{TOMB}; remove Lich; start; @ana move Vex C2; @ana undo; open D3 E3; @ana move Vex G3; @ana undo")
    assert gm("show Vex")["at"] == "G3"
    assert "something new" in gm.table.requests.waiting[0].reason


def test_turning_the_fog_off_shows_everyone(gm):
    gm(f"{TOMB}; rule fog off")
    assert seen(gm) == ["Vex", "Lich"]
    assert not any(who.unseen for who in gm.fight.roster())


def test_a_known_zone_shows_its_exits_and_not_what_lies_beyond(gm):
    gm("game plain; link Hall Crypt shut; link Hall Vault shut secret; link Hall Den shut; zone Den secret")
    gm("zone Crypt unexplored; zone Vault unexplored; add Vex pc at=Hall; seat ana Vex")
    shown = gm("@ana show Hall")
    assert (shown["links"], shown["exits"]) == ([], ["shut"])
    assert "shut" in gm.reply.text
    assert "Crypt" not in gm.reply.text + gm.refused("@ana move Vex ?1", "impossible")
    gm.refused("@ana area burst by=Vex at=?1 size=10m", "invalid")


@pytest.mark.parametrize(("game", "stats"), [("plain", ""), ("narateer", "vit=5 bm=10"), ("lur-asko", "spd=20")])
def test_a_player_walks_through_an_open_exit(gm, game, stats):
    gm(f"game {game}; rule fog party; link Lane Mill blind; add Vex pc {stats} at=Lane; add Wolf {stats} at=Mill")
    gm("seat ana Vex; start")
    assert gm("@ana move Vex ?1")["at"] == gm("show Vex")["at"] == "Mill"
    assert (seen(gm), gm("@ana show")["zones"]) == (["Vex", "Wolf"], ["Lane", "Mill"])
    assert len(gm.fight.zones) == 2


def test_a_move_in_zones_stops_where_a_foe_comes_into_sight_or_at_a_door_that_has_since_been_shut(gm):
    gm("game plain; rule fog party; link A B C blind; add Vex pc at=C; place Vex B; place Vex A; seat ana Vex; start")
    gm("shut B C")
    assert gm("@ana move Vex C run")["at"] == "B"
    gm("open B C; place Vex A; add Wolf at=B")
    assert gm("@ana move Vex C run")["at"] == "B"


def test_the_start_of_a_rules_name_is_enough_where_the_value_settles_it(gm):
    assert gm("rule fo open; rule fo own")["rules"].items() >= {"foe-dice": "open", "fog": "own"}.items()
    gm.refused("rule fo maybe", "invalid")
