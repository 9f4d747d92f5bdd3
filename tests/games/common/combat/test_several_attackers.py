"""Several attackers in one command, and one offer for all their harm."""

import pytest

from tests.support.gm import GM
from tracker.clients.local import LocalClient
from tracker.language.compose import prefilled_start

GOBLINS = "game plain; add Berit pc hp=24 ac=14; add Goblin x3 hp=7; action gob* bow ranged hit=+4 damage=1d6"


@pytest.fixture
def gm():
    return GM()


def test_they_attack_in_turn_order_with_their_own_actions_and_one_offer(gm):
    gm(f"{GOBLINS}; forget gob3 bow; action gob3 torch hit=+0 damage=1d4 type=fire")
    data = gm("use gob3,gob1,gob2 Berit faces=10,3,9,15,4")
    assert (data["attacks"], data["hits"], data["dealt"]) == (3, ["Goblin 1", "Goblin 3"], {"Berit": 7})
    assert gm.offers == ["wound Berit 7"]


def test_applied_harm_is_dealt_once_and_the_defeated_are_passed_over(gm):
    gm(f"{GOBLINS}; rule harm apply; defeat gob1")
    assert gm.text("use gob* Berit faces=10,3,12,5").count("takes") == 1
    assert gm("show Berit")["hp"] == 16


def test_the_refusal_comes_before_the_dice_and_offers_the_line_for_those_who_can(gm):
    gm("link Lane Mill; add Mira pc vit=7 at=Mill; add Wolf x3 vit=3 bm=10 at=Mill; place wolf3 Lane")
    refusal = gm.table.preview("attack wolf* Mira +1").refusal
    assert (refusal.kind, refusal.remedy) == ("ruling", "close")
    assert gm(refusal.offer.line)["attacks"] == 2
    refusal = gm.table.run("use wolf* Mira +1 close").refusal
    assert (refusal.kind, refusal.offer.who) == ("impossible", ("Wolf 3",))


def test_saga_adds_wounds_only_while_the_sum_does_the_same(gm):
    gm("game saga; add Mira pc str=5 end=5; add Rat x4; action rat* bite ranged skill=bite damage=1 dr=10")
    gm("use rat* Mira total=12,12,12,12")
    assert gm.offers == ["wound Mira 9 then=3"]


def test_a_narateer_defender_answers_each_attack_with_one_offer(gm):
    gm("add Mira pc vit=9; add Wolf x5 vit=3; pay Mira 7; use wolf* Mira faces=2,0,1,2,1")
    line = prefilled_start(gm.table.game.commands["defend"], gm.fight, None)
    assert line == "defend Mira each "
    assert gm(line + "faces=1,2")["margin"] == 4
    assert gm.offers == ["wound Mira 4"]
    assert gm("wound Mira 4; show Mira")["waiting_attacks"] == []
    gm.refused("defend Mira each", "impossible")


def test_the_first_of_them_can_repeat_it(gm):
    gm(f"{GOBLINS}; defeat gob1; use gob* Berit")
    assert LocalClient(gm.table).last_action(gm.fight.roster()[2], "Goblins") == ("use Goblins Berit ", "")
