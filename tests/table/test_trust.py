"""`rule trust own`."""

import pytest

from tests.support.seats import played
from tracker.games import GAMES
from tracker.language.complete import complete

PARTY = "game plain; add Vex pc hp=20 init=9; add Orc hp=9; seat ana Vex; seat cy; start; rule trust own"
OWN = (
    "wound Vex 3; heal Vex 1; effect Vex Prone; clear Vex Prone; "
    "counter Vex Ki 1/3; gain Vex Ki; action Vex bow ranged; forget Vex bow"
)


def test_players_keep_their_own_sheets_only_under_the_rule():
    gm = played(PARTY)
    for line in OWN.split("; "):
        gm.refused(f"@cy {line}", "forbidden")
        gm("rule trust ask")
        gm.refused(f"@ana {line}", "forbidden")
        gm(f"rule trust own; @ana {line}")
    assert gm("show Vex")["hp"] == 18


@pytest.mark.parametrize(
    "line",
    [
        "wound Orc 1",
        "heal Vex,Orc 1",
        "effect Vex Hex secret",
        "effect Vex Hex held=Orc",
        "effect Hall Fire",
        "set Vex hp=99",
    ],
)
def test_the_rest_stays_the_gms(line):
    played(f"{PARTY}; zone Hall").refused(f"@ana {line}", "forbidden")


def test_help_and_completion_follow_the_rule():
    gm = played(PARTY)
    for rule, verbs in (("own", ["wound"]), ("ask", [])):
        assert ("wound" in gm.text(f"rule trust {rule}; @ana help")) == bool(verbs)
        assert complete("wou", gm.fight, GAMES, gm.fight.seat("ana")).candidates == verbs
    assert complete("ask wound V", gm.fight, GAMES, gm.fight.seat("ana")).candidates == ["Vex"]


def test_a_door_on_the_grid_must_be_at_hand_and_a_secret_one_is_a_wall():
    gm = played(f"{PARTY}; grid 9x9; place Vex C4; door C4 D4; door G4 H4; wall C4 B4")
    gm("@ana open C4 D4; @ana shut D4 C4")
    gm.refused("@ana open G4 H4", "forbidden")
    as_wall = gm.refused("@ana open C4 B4", "impossible")
    gm("door C4 B4 secret")
    assert gm.refused("@ana open C4 B4", "impossible") == as_wall


def test_a_shut_exit_opens_into_the_fog():
    gm = played(f"{PARTY}; link Hall Crypt shut; link Crypt Pit shut; place Vex Hall; place Orc Crypt; rule fog party")
    assert "Orc comes into view" in gm.text("@ana open Hall ?1")
    gm.refused("@ana open Crypt ?2", "forbidden")


def test_asking_for_a_shut_exit_names_the_room_only_to_the_gm():
    gm = played(f"{PARTY}; rule trust ask; link Hall Crypt shut; place Vex Hall; rule fog party")
    assert "Crypt" not in gm.text("@ana ask open Hall ?1")
    assert gm.table.requests.waiting[0].line == "open Hall Crypt"


def test_a_player_cannot_end_or_replace_what_a_foe_holds_on_them():
    gm = played(f"{PARTY}; effect Vex Charmed held=Orc")
    gm.refused("@ana clear Vex Charmed", "forbidden")
    gm.refused("@ana effect Vex Charmed turns=0", "forbidden")
