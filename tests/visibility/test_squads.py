"""A squad tells players nothing of its hidden members."""

import pytest

from tests.support.gm import GM
from tracker.core.labels import labels
from tracker.visibility.view import seen_by

START = "game plain; add Ana pc hp=9 init=15; add Ogre hp=9 init=5; seat ana Ana"


def known(script):
    """What the seat is shown after each turn, and all that it hears."""
    gm = GM()
    gm(f"{START}; {script}; effect foes Blessed turns=1; start")
    shown = [gm(f"{line}; @ana show") for line in ("@ana next", "delay", "act Goblin*", "next")]
    log = [event.text for entry in gm.table.seat_log("ana").backwards() for event in entry.events]
    return shown, log


def test_a_hidden_first_member_changes_nothing():
    with_spy = known("add Spy init=10 secret; add Goblin x2 init=10; squad Spy,gob*")
    assert with_spy == known("add Goblin x2 init=10; squad gob*")


def test_one_visible_member_seems_to_be_alone():
    assert known("add Spy init=10 secret; add Goblin init=10; squad Spy,Goblin") == known("add Goblin init=10")


def test_a_hidden_squad_gives_up_its_name(gm):
    gm(f"{START}; add Goblin x2 secret squad; add Goblin x2; squad gob1,gob2")
    assert gm("@ana show")["squads"] == {"Goblins": ["Goblin 1", "Goblin 2"]}


def test_a_squad_seems_to_keep_the_turn_during_a_hidden_one(gm):
    gm(f"{START}; add Goblin x2 init=10 squad; add Spy init=7 secret; start; next")
    before = gm("@ana show")
    assert gm("next; @ana show") == before


@pytest.mark.parametrize("script", ["squad Hound,Ana", "squad Hound,Ana; hide Hound"])
def test_a_player_of_any_member_ends_the_turn(gm, script):
    gm(f"{START}; add Hound ally init=20; start; {script}; next; next; next")
    assert gm.fight.turns.sharing
    assert gm("@ana next")["active"] == "Ogre"


def test_labels_come_from_the_players_own_view(gm):
    gm(f"{START}; add Ghoul x2 secret; add Goblin x2; add Anka secret")
    view = seen_by(gm.fight, gm.table.game, gm.fight.seat("ana"))
    assert list(labels(view).values()) == ["An", "og", "1g", "2g"]
    assert gm("show 1g")["name"] == gm("@ana show 1g")["name"] == "Goblin 1"
    assert gm("start; @ana delay; @ana act an")["active"] == "Ana"
