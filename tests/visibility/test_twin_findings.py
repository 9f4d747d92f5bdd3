"""Leaks that only a few of the generated twin fights would show."""

import pytest

from tests.support.seats import played, told_of
from tracker.visibility.view import seen_by

APART = """game plain; rule fog own; link Hall Cellar shut; add Mira pc hp=9 init=9 at=Hall
    add Odo pc hp=9 init=5 at=Cellar; add Ogre hp=9 init=2 at=Hall; add Bat hp=9 init=1 at=Cellar
    seat ana Mira; seat ben Odo; start"""


def view(gm):
    return seen_by(gm.fight, gm.table.game, gm.fight.seat("ana"))


def test_a_hidden_attack_leaves_a_seats_targets_alone():
    gm = played(f"{APART}; attack Ogre Mira")
    before = view(gm)
    assert before.latest.targets == gm.fight.seat("ana").plays
    gm("add Imp hp=1 secret at=Cellar; attack Imp Bat")
    assert view(gm) == before
    gm("next")
    assert not view(gm).latest.targets


def test_a_seat_that_sees_one_member_is_not_told_of_a_squad():
    gm = played(f"{APART}; add Imp hp=1 init=0 at=Cellar")
    assert told_of(gm, "squad Ogre,Bat,Imp Gang; rename Gang Mob; unsquad Ogre") == []
    assert told_of(gm, "rename Mob Pair", "ben") == ["Mob is now Pair"]


@pytest.mark.parametrize(
    ("seat", "line"), [("ana", "Odo bears Blessed"), ("ben", "Odo bears Blessed and Smoke in Cellar")]
)
def test_a_zones_effect_is_recalled_only_for_those_who_see_the_zone(seat, line):
    gm = played(f"{APART}; effect Odo Blessed; effect Cellar Smoke")
    assert told_of(gm, "next", seat) == ["Odo's turn", line]


def test_an_unseen_zone_does_not_move_one_that_is_seen():
    start = "rule fog party; link Cellar Hall Yard; link Hall Crypt shut; link Crypt Vault; add Mira pc vit=5 at=Hall"
    spots = []
    for secret in ("", "link Yard Vault secret; link Yard Pit secret; link Yard Den secret"):
        gm = played(f"{start}; seat ana Mira; {secret}; link Yard Room")
        spots.append({zone.name: zone.spot for zone in view(gm).zones.values()})
    assert "Room" in spots[0]
    assert spots[0] == spots[1]


@pytest.mark.parametrize("hiding", ["zone Cellar unexplored", "rule fog party"])
def test_newcomers_in_the_open_do_not_take_the_place_of_a_hidden_squad(hiding):
    start = f"game plain; link Hall Cellar shut; {hiding}; add Mira pc init=9 at=Hall; seat ana Mira"
    orders = []
    for secret in ("", "add Orc x2 init=20 at=Cellar squad"):
        gm = played(f"{start}; {secret}; add Orc x2 init=1 at=Hall squad")
        orders.append([who.name for who in view(gm).roster()])
    assert orders[0] == orders[1] == ["Mira", "Orc 1", "Orc 2"]
