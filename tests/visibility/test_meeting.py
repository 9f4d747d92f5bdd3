"""Meeting combatants, losing sight of them, and being attacked by the unseen."""

import pytest

from tests.support.gm import GM
from tracker.core.structs import replace
from tracker.visibility.view import seen_by

MAP = "game plain; zone Hall; zone Crypt unexplored; add Mira pc hp=9 init=5 at=Hall"
CRYPT = f"{MAP}; seat ana Mira; start"
FOG = "rule fog party; link Hall Crypt blind; add Mira pc {} init=5 at=Hall; seat ana Mira"
STATS = {"plain": "hp=20", "lur-asko": "hp=20", "kleptonomicon": "hp=20", "saga": "str=5 end=5", "narateer": "vit=9"}


def heard(gm, seat="ana"):
    return [event.text for entry in reversed(list(gm.table.seat_log(seat).backwards())) for event in entry.events]


def view(gm, seat="ana"):
    return seen_by(gm.fight, gm.table.game, gm.fight.seat(seat))


def seen(gm, seat="ana"):
    return sorted(gm(f"@{seat} show")["order"])


def played(*scripts):
    gm = GM()
    gm("; ".join(scripts))
    return gm


def test_copies_are_met_in_order_and_only_the_gm_hears_of_the_swap(gm):
    assert gm(f"{CRYPT}; add Orc x3 hp=5 at=Crypt")["added"] == ["Orc 1", "Orc 2", "Orc 3"]
    assert "Orc 3 is now Orc 1; Orc 1 is now Orc 3" in gm.text("place orc3 Hall")
    assert heard(gm)[-1] == "Orc 1 comes into view at Hall"
    assert heard(gm) == heard(played(CRYPT, "add Orc x2 hp=5 at=Crypt; place orc1 Hall"))
    gm("undo; remove orc1; place orc3 Hall; remove orc1; place orc2 Hall")
    assert seen(gm) == ["Mira", "Orc 2"]


def test_a_player_whose_own_move_finds_a_copy_does_not_hear_of_the_swap(gm):
    gm("game plain; " + FOG.format("hp=9") + "; rule fog own; add Odo pc at=Hall; seat ben Odo; zone Pit")
    gm("place Mira Crypt; place Mira Hall; add Orc x3 at=Pit; place orc3 Crypt; start; @ana move Mira Crypt")
    assert heard(gm)[-1] == "Orc 1 comes into view at Crypt"
    assert "Orc 3" not in gm.reply.text
    assert not gm.reply.events[-1].working


@pytest.mark.parametrize("first", ["", "add Orc hp=5 at=Hall", "add Orc x2 hp=5 at=Hall"])
@pytest.mark.parametrize(
    "then",
    [
        "add Orc hp=5 init=1d1 at=Hall",
        "add Orc x2 hp=5 squad at=Hall",
        "add Orc hp=5 secret at=Hall; reveal added",
        "add Orc hp=5 ambush init=1 at=Hall; next",
    ],
)
def test_a_visible_newcomer_is_named_as_if_there_were_no_unseen_copies(first, then):
    one, other = played(CRYPT, first, then), played(CRYPT, first, "add Orc x3 hp=5 at=Crypt", then)
    assert one.reply.data == other.reply.data
    assert (heard(one), seen(one)) == (heard(other), seen(other))


def test_a_lone_copy_keeps_its_name_until_a_second_is_met(gm):
    gm(f"{CRYPT}; add Orc hp=5 at=Hall; add Orc x3 at=Crypt")
    assert seen(gm) == ["Mira", "Orc"]
    gm('wound "Orc 1" 1; wound orc1 1; wound Orc 1 1; wound Orc 1; show orc1; place orc4 Hall')
    assert heard(gm)[-2:] == ["Orc is now Orc 1", "Orc 2 comes into view at Hall"]
    assert [who.hp.now for who in gm.fight.roster() if who.name == "Orc 1"] == [1]


def test_numbers_are_swapped_only_from_the_first_seat_on(gm):
    gm(f"{MAP}; add Orc x3 hp=5 at=Crypt; place orc3 Hall; add Imp x3 at=Hall; remove imp1")
    assert gm("show orc3")["at"] == "Hall"
    gm("seat ana Mira")
    assert seen(gm) == ["Imp 2", "Imp 3", "Mira", "Orc 1"]


def test_a_number_of_the_gms_own_choosing_is_kept(gm):
    gm(f'{CRYPT}; add "Agent 47" at=Crypt; place Agent Hall')
    assert seen(gm) == ["Agent 47", "Mira"]
    for name in ("Orc 1", "Orc 5", "Orc 2"):
        assert gm(f'add "{name}" at=Hall')["added"] == [name]


def test_in_an_older_save_whoever_is_visible_counts_as_met(gm):
    fight = played(MAP, "add Orc x3 at=Crypt; place orc2 Hall").fight
    gm.table.fight = replace(fight, seats={99: replace(played(CRYPT).fight.seat("ana"), id=99)})
    gm("place orc1 Hall")
    assert seen(gm) == ["Mira", "Orc 2", "Orc 3"]


def test_squads_are_met_in_order(gm):
    gm(f"{CRYPT}; add Orc x4 at=Crypt; squad orc1,orc2; squad orc3,orc4; place orc3,orc4 Hall")
    assert [squad.name for squad in view(gm).squads.values()] == ["Orcs"]


def test_a_waiting_offer_follows_a_swap(gm):
    gm(f"{CRYPT}; add Orc hp=5 ac=1 at=Hall; add Orc at=Crypt")
    gm("@ana attack Mira Orc hit=1d4+9 damage=2; place orc2 Hall")
    assert gm.table.requests.waiting[0].line == 'wound "Orc 1" 2'


def test_each_seat_hears_of_what_it_gains_and_loses(gm):
    gm("game plain")
    gm(FOG.format("hp=9") + "; rule fog own; add Odo pc at=Crypt; seat ben Odo; add Orc at=Crypt; start; move Orc Hall")
    assert heard(gm)[-1] == "Orc comes into view at Hall"
    assert heard(gm, "ben")[-1] == "Orc is out of sight"
    before = heard(gm, "ben")
    gm("add Imp at=Hall; remove Imp")
    assert heard(gm, "ben") == before


@pytest.mark.parametrize("game", STATS)
def test_an_attack_from_the_unseen_reaches_its_target(game):
    roll = {"narateer": "", "saga": "skill=guns damage=30"}.get(game, "hit=1d4+9 vs=1 damage=3")
    logs = []
    for name in ("Orc", "Lich"):
        gm = played(f"game {game}; rule harm apply", FOG.format(STATS[game]), f"add {name} {STATS[game]} at=Crypt")
        gm(f"start; action {name} {name}bow ranged {roll}; use {name} {name}bow Mira force")
        logs.append([entry.events for entry in gm.table.seat_log("ana").backwards()])
        assert "Something unseen shoots at Mira" in heard(gm)
    assert logs[0] == logs[1]


def test_unseen_attacks_can_be_defended_and_do_not_show_how_many_made_them():
    start = FOG.format("vit=9") + "; add Orc x2 vit=9 at=Crypt; start; attack orc1 Mira ranged force faces=2"
    gm, other = (played(start, f"attack {who} Mira ranged force faces=1") for who in ("orc1", "orc2"))
    assert view(gm) == view(other)
    assert "something unseen (2 dots)" in gm.text("@ana show Mira")
    assert gm("@ana defend faces=0")["margin"] == 1
    assert gm("@ana reroll Mira 1 faces=1")["margin"] == 0
    assert gm("@ana defend faces=0")["margin"] == 2
    assert "Orc" not in str(heard(gm))


def test_a_casting_and_an_area_from_the_unseen_are_told(gm):
    gm(FOG.format("vit=9") + "; add Orc vit=9 md=3 at=Crypt; start; cast Orc Hex md=1 on=Mira force")
    assert heard(gm)[-1] == "Something unseen casts a spell on Mira"
    gm("area burst by=Orc at=Hall size=10m force")
    assert heard(gm)[-1] == "An area from something unseen catches Mira"


def test_a_turn_that_only_another_seat_sees_is_secret_until_the_foe_comes_into_view(gm):
    gm("game plain; " + FOG.format("hp=9") + "; rule fog own; add Odo pc init=7 at=Crypt; seat ben Odo")
    gm("add Orc init=9 at=Crypt; start; next; next; next")
    assert gm("@ana show").items() >= {"round": 1, "active": "Mira"}.items()
    assert gm("@ben show").items() >= {"round": 2, "active": "Orc"}.items()
    assert "Round 2" not in heard(gm)
    gm("move Orc Hall")
    assert gm("@ana show").items() >= {"round": 2, "active": "Orc"}.items()
    assert heard(gm)[-2:] == ["Round 2", "Orc comes into view at Hall"]
    gm("place Orc Crypt")
    assert gm("@ana show")["round"] == 2


def test_a_seat_that_sees_one_of_a_squad_does_not_hear_of_the_squad(gm):
    gm("game plain; " + FOG.format("hp=9") + "; rule fog own; add Odo pc at=Crypt; seat ben Odo")
    gm("add Orc x3 init=1 squad at=Crypt; place orc1 Hall; start; next")
    assert (heard(gm)[-1], heard(gm, "ben")[-1]) == ("Orc 1's turn", "Orcs' turn: Orc 2 and Orc 3")
