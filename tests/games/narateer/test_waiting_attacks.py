import pytest

from tracker.games.narateer.defences import defence_hint
from tracker.visibility.view import seen_by


@pytest.fixture
def pack(gm):
    gm("add Mira pc vit=9 init=1; add Wolf x2 vit=6 init=12; seat ana Mira; start")
    return gm


def waiting(gm, seat=""):
    return [(each["attacker"], each["dots"]) for each in gm(f"{seat} show Mira")["waiting_attacks"]]


def players_hint(gm):
    seat = gm.fight.seat("ana")
    return defence_hint(seen_by(gm.fight, gm.table.game, seat), seat)


def test_attacks_wait_in_view_and_are_answered_once(pack):
    assert "Wolf 1's attack on Mira (2 dots) waits" in pack.text("attack wolf1 Mira faces=2; next")
    pack("attack wolf2 Mira faces=1")
    assert waiting(pack) == waiting(pack, "@ana") == [("Wolf 1", 2), ("Wolf 2", 1)]
    assert "2 attacks waiting" in pack.text("show Mira")
    assert "?2" in pack.text("show")
    assert players_hint(pack).purpose == "for Mira to defend against 1 dot (1 more attack waits)"
    assert pack("defend Mira from=wolf1 faces=0")["margin"] == 2
    pack.refused("defend Mira from=wolf1", "impossible")
    assert pack("next; @ana defend faces=0")["margin"] == 1
    assert "already answered" in pack.refused("defend Mira", "impossible")


def test_wounds_end_the_reminders_of_their_own_attack_only(pack):
    pack("attack wolf1 Mira faces=2; attack wolf2 Mira faces=1; defend faces=0; wound Mira 3")
    assert waiting(pack) == [("Wolf 1", 2)]
    pack("check Mira v2 faces=0; wound failed 1")
    assert waiting(pack) == [("Wolf 1", 2)]
    assert "attack" not in pack.text("wound Mira 1; next")


@pytest.mark.parametrize("since", ["say nothing", "defeat wolf1", "remove wolf1"])
def test_an_attack_lapses(pack, since):
    assert "waits" in pack.text(f"attack wolf1 Mira faces=2; next; {since}; next")
    assert "lapses" in pack.text("next")
    pack.refused("defend Mira", "impossible")


def test_an_attack_before_the_start_waits_for_the_first_turn_of_its_attacker(gm):
    assert "waits" in gm.text("add Mira pc vit=4 init=9; add Orc vit=4; attack Orc Mira; start")
    assert "lapses" in gm.text("next")


def test_rerolls_amend_the_right_one_of_two_attacks_by_one_attacker(pack):
    pack("attack wolf1 Mira faces=2; attack wolf1 Mira faces=0; defend faces=0; defend faces=1")
    assert pack("reroll wolf1 1 faces=1")["margin"] == 1
    assert pack("reroll Mira 1 faces=0")["margin"] == 2


def test_a_secret_attack_stays_secret_and_outlasts_a_players_defence(pack):
    pack("add Ghost vit=4 secret; attack wolf1 Mira faces=1; attack Ghost Mira faces=2; next")
    assert pack("@ana defend faces=0")["margin"] == 1
    assert (waiting(pack), waiting(pack, "@ana"), players_hint(pack)) == ([("Ghost", 2)], [], None)
    pack("remove Ghost; next")
    pack.refused("@ana defend Mira", "impossible")
    assert pack("defend Mira faces=0")["margin"] == 2
    heard = [event.text for entry in pack.table.seat_log("ana").backwards() for event in entry.events]
    assert not any("Ghost" in text or "removed" in text for text in heard)


def test_applied_wounds_follow_each_reroll(pack):
    pack("rule harm apply; attack wolf1 Mira +1 faces=2,0; defend faces=0")
    assert (pack.offers, pack.dice("Mira")) == ([], {"ad": 6, "used": 1, "wounded": 2})
    pack("reroll wolf1 2 faces=1")
    assert pack.dice("Mira") == {"ad": 5, "used": 1, "wounded": 3}
    pack("@ana reroll Mira 1 faces=2")
    assert pack.dice("Mira") == {"ad": 7, "used": 1, "wounded": 1}


def test_applied_wounds_wait_for_a_choice(pack):
    assert pack("rule harm apply; trance Mira 3; attack wolf1 Mira faces=2; defend faces=0")["pending"] == 2
    assert pack("reroll Mira 1 faces=1")["pending"] == 1
    pack("take Mira md; reroll wolf1 1 faces=0")
    assert pack.offers == ["heal Mira 1"]


def test_wound_and_heal_take_dice(pack):
    assert pack("wound wolf1 2d4 faces=4,4") == {"pending": 0, "amount": 8, "over": 2}
    assert pack("wound wolf2 1d3-1 faces=1")["amount"] == 0
    assert "amount" not in pack("wound wolf* 1")
    assert pack("defeat wolf2; heal wolf2 1d3 faces=3") == {"amount": 3, "over": 2}
    assert "still out" in pack.reply.text
    assert pack("add Keg object hp=1 resist=fire; wound Keg 9 type=fire half") == {"amount": 2, "over": 1}
