"""Faults that were found by playing under fog."""

import pytest

from tracker.core.zones.exits import with_exits
from tracker.transcript import told
from tracker.visibility.view import seen_by

FOG = "game plain; rule fog party"
OWN = "game plain; rule fog own"
VEX = "add Vex pc hp=20 move=6 init=20"
TWO_ROOMS = f"{FOG}; grid 12x3; wall D1:D3 E1:E3; door D2 E2; {VEX} at=C2; add Orc hp=9 at=H2; seat ana Vex; start"
BOG = "game lur-asko; rule fog party; link Road Bog blind; zone Bog rough; add Mira pc spd=8 at=Road; seat ana Mira"


def view(gm, seat="ana"):
    return seen_by(gm.fight, gm.table.game, gm.fight.seat(seat))


def log(gm, seat="ana"):
    return "\n".join(told(event) for entry in gm.table.seat_log(seat).backwards() for event in entry.events)


def exits(gm, seat="ana"):
    mapped = with_exits(view(gm, seat))
    return {zone.name: gm.fight.zones[gm.fight.links[-key].end].name for key, zone in mapped.zones.items() if key < 0}


def test_an_area_on_unseen_ground_is_not_told(gm):
    gm(TWO_ROOMS)
    before = log(gm), view(gm)
    gm("area burst at=K2 radius=1sp name=Pit; area burst at=H2 radius=1sp damage=2d6")
    assert (log(gm), view(gm)) == before
    gm("resolve Pit damage=1d4; area burst at=K2 radius=1sp name=Pit; cancel Pit")
    assert (log(gm), view(gm)) == before


def test_an_area_is_told_where_its_ground_or_its_caster_is_seen(gm):
    gm(f"{TWO_ROOMS}; area burst at=K2 radius=1sp name=Pit; area burst at=A1 radius=1sp damage=2d6")
    assert "A burst at A1" in log(gm)
    assert "Damage 2d6" in log(gm)
    gm("area burst by=Vex at=K2 radius=1sp name=Web force")
    assert gm("@ana show")["declared"] == ["Web"]
    gm("open D2 E2")
    assert gm("@ana show")["declared"] == ["Pit", "Web"]


@pytest.mark.parametrize("size", ["2m", "10m"])
def test_an_area_in_a_zone_that_is_out_of_sight_is_not_told(gm, size):
    gm(f"{FOG}; link A B; {VEX} at=A; seat ana Vex; start; shut A B; rename B Lair")
    gm(f"area burst at=Lair size={size} name=Gas")
    assert "Lair" not in log(gm)
    assert "Gas" not in log(gm) + gm.refused("@ana cancel zz", "invalid")
    gm("open A Lair")
    assert gm("@ana show")["declared"] == ["Gas"]


def test_a_secret_ally_explores_nothing(gm):
    gm(f"game plain; link A B shut; link B C; zone B unexplored; zone C unexplored; {VEX} at=A; seat ana Vex")
    gm("add Spy ally secret at=B")
    assert gm("@ana show")["zones"] == ["A"]


@pytest.mark.parametrize(("link", "goal"), [("", "B"), ("blind", "?1")])
def test_a_players_move_in_zones_carries_to_the_grid_as_the_gms_does(gm, link, goal):
    gm(f"game plain; grid 12x3; zone A cells=A1:C3; zone B cells=G1:I3; mode zones; link A B {link}; rule fog party")
    gm(f"{VEX} at=A; add Bo ally at=A; add Crate object at=B; seat ana Vex; start; move Vex B")
    expected = gm.fight.active.cell
    gm(f"undo; @ana move Vex {goal}")
    assert gm.fight.active.cell == expected


def test_a_players_move_on_the_grid_carries_to_a_zone_that_they_had_not_seen(gm):
    gm(f"{FOG}; grid 8x3; paint wall C1:C2; zone Den cells=D1:E1; mode grid; {VEX} at=B1; seat ana Vex; start")
    gm("set Vex move=12; @ana move Vex D1; mode zones")
    assert gm("show Vex")["at"] == "Den"


def test_the_turn_does_not_go_back_when_its_taker_is_lost_from_sight(gm):
    gm(f"{FOG}; link A B; {VEX} at=A; add Orc hp=9 at=B init=10; add Bo pc hp=20 at=A init=2; seat ana Vex; start")
    assert gm("@ana next; shut A B; @ana show")["active"] is None
    assert gm("next; @ana show")["active"] == "Bo"


@pytest.mark.parametrize("fog", ["off", "party", "own"])
def test_an_exit_keeps_its_number_and_no_number_is_used_again(gm, fog):
    gm(f"game plain; rule fog {fog}; link A B shut; link A C shut; link B D shut")
    gm(f"zone B unexplored; zone C unexplored; zone D unexplored; {VEX} at=A; seat ana Vex; start")
    assert exits(gm) == {"?1": "B", "?2": "C"}
    gm("open A B")
    assert exits(gm) == {"?2": "C", "?3": "D"}


def test_preparation_leaves_no_gap_in_the_numbers_of_exits(gm):
    gm(f"{FOG}; link A B shut; link A C shut; {VEX} at=A; seat ana Vex; zone B secret")
    assert exits(gm) == {"?1": "C"}


def test_another_seat_is_not_told_an_exits_number(gm):
    gm(f"{OWN}; link A B blind; {VEX} at=A; add Bo pc at=A; seat ana Vex; seat ben Bo; start; @ana move Vex ?1")
    assert "Vex walks to ?1" in log(gm)
    assert "?1" not in log(gm, "ben")
    assert "Vex makes for an exit" in log(gm, "ben")


def test_the_tracker_rolls_the_real_die_for_an_unseen_zone(gm):
    gm(f"{BOG}; start")
    assert gm("@ana move Mira ?1")["die"] == 20


def test_typed_faces_are_for_the_default_die_and_the_gm_is_told(gm):
    gm(f"{BOG}; start")
    assert gm("@ana move Mira ?1 faces=11")["die"] == 12
    assert "not yet seen" in gm.reply.text
    assert "d20" not in log(gm)
    assert "calls for a d20" in gm.table.journal.last.events[-1].text


def test_a_move_stops_before_an_unseen_obstacle_and_says_how_far_it_got(gm):
    gm(f"{FOG}; grid 8x3; paint wall C1:C2; paint obstacle E1:E3; add Vex pc move=12 at=B1; seat ana Vex; start")
    assert gm("@ana move Vex G1")["at"].startswith("D")
    assert "obstacle" in gm.reply.text
    assert f"{gm.reply.data['cost']} of 7 cells toward G1" in gm.reply.text


def test_show_does_not_call_a_place_empty_unless_it_is_seen(gm):
    gm(f"{FOG}; link A B; zone C; feature A Hut hidden; feature A Well; {VEX} at=A; seat ana Vex; shut A B")
    assert gm.text("@ana show B").startswith("B: out of sight")
    assert gm.text("@ana show Hut").startswith("Hut: out of sight")
    assert gm.text("@ana show Well").startswith("Well: empty")
    assert gm.text("show B").startswith("B: empty")


def test_show_claims_nothing_of_a_zone_that_is_only_heard_of(gm):
    gm("game lur-asko; rule fog own; zone A; zone B rough; add Vex pc at=A; add Bo pc at=B; seat ana Vex")
    assert gm("@ana show B")["move_die"] is None
    assert gm.reply.text == "B: Bo; not yet seen"
    assert "B is not yet seen" in gm.text("@ana show")


def test_show_describes_an_exit(gm):
    gm(f"{FOG}; link Hall Crypt shut; {VEX} at=Hall; seat ana Vex")
    assert gm("@ana show Hall")["exits"] == ["shut"]
    text = gm.text("@ana show ?1")
    assert "an exit of Hall" in text
    assert "shut" in text


def test_the_gms_log_names_the_seat_that_reads_a_line(gm):
    gm(f"{OWN}; zone A; zone B; {VEX} at=A; add Bo pc at=B; add Orc at=A; add Imp; seat ana Vex; seat ben Bo; start")
    assert "(GM and ana only)" in gm.text("effect Orc Dazed")
    assert "(GM only)" in gm.text("effect Imp Dazed")


def test_copies_who_are_met_together_are_numbered_in_turn_order(gm):
    gm(f'{FOG}; link A B shut; {VEX} at=A; add Orc x4 init=5 at=B; seat ana Vex; start; place "Orc 4" A; open A B')
    assert gm("@ana show")["order"] == ["Vex", "Orc 2", "Orc 3", "Orc 4", "Orc 1"]


@pytest.mark.parametrize(("word", "is_told"), [("", True), ("secret", False)])
def test_a_foe_who_crosses_a_seats_sight_is_glimpsed(gm, word, is_told):
    gm(f"{FOG}; grid 6x9; paint wall D1:D4,D6:D9; {VEX} at=A5; add Orc move=9 {word} at=E1; seat ana Vex; start")
    gm("move Orc E9")
    assert ("Something passes at" in log(gm)) == is_told
    assert "Orc" not in log(gm)
