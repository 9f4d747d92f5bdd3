"""Ways in which a secret could slip out through what a player is rightly told."""

import pytest

from tracker.games.zone_rules.melee import melee_received
from tracker.visibility.view import seen_by


@pytest.fixture
def gate(gm):
    gm("""
        link Gate Yard; add Ana pc vit=8 init=9 at=Gate; add Ben pc vit=8 init=8 at=Gate
        add Orc vit=5 init=1 at=Gate; add Spy vit=5 secret init=5 at=Gate; seat ana Ana; start
    """)
    return gm


def heard(gm):
    entries = gm.table.seat_log("ana").backwards()
    return " ".join(f"{event.text} {event.working}" for entry in entries for event in entry.events)


def test_placing_the_seen_with_the_unseen_does_not_give_the_cell_of_either(gm):
    gm("game plain; grid 9x9; zone Den cells=C3:D3; add Ana pc at=A1; add Orc; add Spy secret; seat ana Ana")
    gm("start")
    before = heard(gm)
    gm("place Spy,Orc Den")
    assert gm("show Spy")["at"] not in heard(gm).removesuffix(before)


def test_a_secret_door_stays_secret_when_it_is_shut(gm):
    gm("game plain; grid 9x9; add Ana pc at=A1; seat ana Ana; start; door C3 D3 secret; shut C3 D3")
    assert "door" not in heard(gm)
    gm("open C3 D3")
    assert "door" in heard(gm)


def test_an_area_declared_in_a_secret_zone_is_not_listed(gate):
    gate("zone Crypt secret; area burst at=Crypt size=10m name=Gas; area burst at=Yard size=10m name=Fog")
    assert gate("@ana show")["declared"] == ["Fog"]


def test_a_closed_foes_speed_is_not_in_the_working_of_its_move(gm):
    gm("game lur-asko; link A B; add Ana pc spd=8 at=B; add Orc spd=17 at=A; seat ana Ana; start")
    assert "17" in gm.text("move Orc B faces=2")
    assert "17" not in heard(gm)


def test_an_action_shared_with_a_closed_foe_is_not_described(gate):
    gate("action Ana,Orc harpoon ranged range=73m")
    assert "harpoon" not in heard(gate)


def test_a_secret_attack_counts_toward_the_melee_cap_for_the_gm_alone(gm):
    gm("game lur-asko; zone A; add Ana pc spd=8 at=A; add Spy spd=7 secret at=A; seat ana Ana")
    gm("start; attack Spy Ana")
    view = seen_by(gm.fight, gm.table.game, gm.fight.seat("ana"))
    (ana,) = gm.fight.seat("ana").plays
    assert [melee_received(fight, fight.combatants[ana]) for fight in (gm.fight, view)] == [1, 0]


def test_a_group_with_one_visible_member_is_not_announced(gate):
    gate("group Orc,Spy")
    assert "Group" not in heard(gate)
    gate("group Ana,Ben")
    assert "Group" in heard(gate)


def test_acting_during_a_secret_turn_becomes_a_request(gate):
    gate("seat ana Ana,Ben; delay; next")
    assert gate.fight.active.name == "Spy"
    gate("@ana act Ana")
    assert gate.fight.active.name == "Spy"
    assert [each.verb for each in gate.table.requests.waiting] == ["act"]
