"""Automatic turns."""

import pytest

from tests.support.gm import GM
from tests.support.skirmishes import skirmish
from tracker.core.tactics import Played

AXE, BOW = "axe hit=+4 damage=1d8", "bow ranged range=30ft hit=+4 damage=1d6"
BREATH = "Breath shape=cone size=15ft save=dex dr=12 damage=4d6 spends=Breath"


def table(script):
    gm = GM()
    gm(script)
    return gm


def plain(ground, *people):
    """Each person is the rest of an `add` line. Everyone has 20 hit points, AC 12 and a move of 4."""
    return table(f"game plain; {ground}; " + "; ".join(f"add {each} hp=20 ac=12 move=4" for each in people))


def lines(gm, who=""):
    return gm(f"auto {who}")["lines"]


def heard(gm):
    return [event.text for entry in reversed(list(gm.table.seat_log("ana").backwards())) for event in entry.events]


def test_it_closes_and_attacks_as_one_change_that_passes_no_turn():
    gm = plain("link A B", "Ana pc at=A init=1", "Orc at=B init=2")
    gm(f"action Orc {AXE}; start")
    before, entries = gm.fight, len(gm.table.journal)
    assert lines(gm) == ["move Orc A", "use Orc axe Ana"]
    assert (len(gm.table.journal), gm.fight.active.name) == (entries + 1, "Orc")
    gm("undo")
    assert gm.fight == before


def test_the_preview_gives_each_line_with_its_reason_and_rolls_nothing():
    gm = plain("link A B", "Ana pc at=A", "Ben pc at=A", "Orc at=B")
    gm(f"action Orc {AXE}; wound Ben 3")
    dice = gm.table.random.getstate()
    played = gm.table.preview("auto Orc").results.get(Played)
    assert played.lines == ["move Orc A", "use Orc axe Ben"]
    assert played.reasons[1] == "nearest, and already hurt; 65% to hit"
    assert gm.table.random.getstate() == dice


@pytest.mark.parametrize(
    ("tactic", "expected"),
    [
        ("nearest", ["use Orc axe Ana"]),
        ("weakest", ["move Orc B", "use Orc axe Ben"]),
        ("skirmish", ["use Orc bow Ana", "move Orc C"]),
    ],
)
def test_tactics(tactic, expected):
    gm = plain("link C A B", "Ana pc at=A", "Ben pc at=B", "Orc at=A")
    gm(f"action Orc {AXE}; action Orc {BOW}; wound Ben 10; set Orc tactic={tactic}")
    assert lines(gm, "Orc") == expected


def test_one_who_holds_waits_and_saves_nothing():
    gm = plain("link A B", "Ana pc at=A", "Orc at=B tactic=hold")
    gm(f"action Orc {AXE}")
    assert (lines(gm, "Orc"), gm.reply.entry) == ([], None)
    assert "nobody is in reach" in gm.reply.text


def test_the_weakest_is_found_in_a_crowd():
    gm = plain("grid 20x9", "Imp x9 pc at=B1:B9", "Runt pc at=F5", "Orc at=A5 tactic=weakest")
    gm(f"action Orc {BOW}; wound Runt 19")
    assert lines(gm, "Orc") == ["use Orc bow Runt"]


def test_a_tactic_is_checked_copied_and_kept_from_players():
    gm = plain("rule foe-dice open", "Ana pc", "Orc tactic=hold")
    assert "skirmish" in gm.refused("set Orc tactic=dance", "invalid")
    gm("seat ana Ana; start; add Orc; set orc1 tactic=weakest")
    assert (gm("show orc2")["tactic"], gm("@ana show orc1")["tactic"]) == ("hold", "")
    assert "weakest" not in repr(list(gm.table.seat_log("ana").backwards()))


def test_an_archer_comes_only_as_near_as_its_range_needs():
    gm = plain("grid 20x3", "Ana pc at=A2", "Orc at=J2")
    gm(f"action Orc {BOW}; action Orc knife hit=+1 damage=1d4")
    assert lines(gm, "Orc") == ["move Orc G2", "use Orc bow Ana"]
    assert lines(gm, "Orc") == ["use Orc bow Ana"]


def test_a_run_is_the_whole_turn_with_hit_points():
    gm = plain("grid 20x1", "Ana pc at=A1", "Orc at=H1")
    gm(f"action Orc {AXE}")
    assert lines(gm, "Orc") == ["move Orc B1 pace=run"]


def test_one_who_has_moved_by_hand_does_not_move_again():
    gm = plain("link A B C D", "Ana pc at=A init=1", "Orc at=C init=2")
    gm(f"action Orc {AXE}; start; move Orc B")
    assert lines(gm) == []


@pytest.mark.parametrize(
    ("ground", "ana", "orc", "expected"),
    [
        ("link A B shut", "A", "B", ["open B A", "move Orc A", "use Orc axe Ana"]),
        ("grid 6x2; wall C1:C2 D1:D2; door C1 D1", "C1", "E1", ["move Orc D1", "open C1 D1", "use Orc axe Ana"]),
    ],
)
def test_it_opens_doors(ground, ana, orc, expected):
    gm = plain(ground, f"Ana pc at={ana}", f"Orc at={orc}")
    gm(f"action Orc {AXE}")
    assert lines(gm, "Orc") == expected


def test_a_move_goes_on_after_a_door():
    gm = plain("grid 9x3; wall D1:D3 E1:E3; door D2 E2", "Ana pc at=B2", "Orc at=F2")
    gm(f"action Orc {AXE}")
    assert lines(gm, "Orc") == ["move Orc E2", "open D2 E2", "move Orc C2", "use Orc axe Ana"]


def test_a_skirmisher_has_only_the_rest_of_its_move_after_a_door():
    gm = plain("grid 12x1; door C1 D1", "Ana pc at=B1", "Orc at=G1 tactic=skirmish")
    gm(f"action Orc {BOW}")
    assert lines(gm, "Orc") == ["move Orc D1", "open C1 D1", "use Orc bow Ana", "move Orc E1"]


def test_it_says_when_the_fallen_are_in_the_way():
    gm = plain("grid 9x1", "Ana pc at=A1", "Ben pc at=C1", "Orc at=D1")
    gm(f"action Orc {AXE}; wound Ben 20")
    assert lines(gm, "Orc") == []
    assert "defeat Ben" in gm.reply.text


def test_one_too_big_for_a_door_opens_it_to_shoot():
    gm = plain("grid 12x6; wall F1:F6 G1:G6; door F3 G3", "Ana pc at=B3", "Ogre size=large at=G3")
    gm(f"action Ogre {BOW}")
    assert lines(gm, "Ogre") == ["open F3 G3", "use Ogre bow Ana"]


@pytest.mark.parametrize(
    ("ground", "ana", "orc", "move"),
    [
        ("grid 20x1; paint obstacle C1", "A1", "T1", "L1 pace=run"),
        ("link A B gap; link B C D E F", "A", "F", "D pace=run"),
    ],
)
def test_an_archer_sets_out_for_a_shot_at_someone_who_cannot_be_reached(ground, ana, orc, move):
    gm = plain(ground, f"Ana pc at={ana}", f"Orc at={orc}")
    gm(f"action Orc {BOW}")
    assert lines(gm, "Orc") == [f"move Orc {move}"]


def test_a_flyer_comes_down_to_attack():
    gm = plain("grid 9x3", "Ana pc at=B2", "Harpy flying up=2 at=E2")
    gm(f"action Harpy {AXE}")
    assert lines(gm, "Harpy") == ["set Harpy up=0", "move Harpy C2", "use Harpy axe Ana"]


def test_a_brute_throws_and_comes_on():
    gm = plain("grid 24x1", "Ana pc at=A1", "Ogre at=K1")
    gm("action Ogre club hit=+6 damage=4d8; action Ogre pebble ranged hit=+0 damage=1")
    assert lines(gm, "Ogre") == ["use Ogre pebble Ana", "move Ogre G1"]


def test_the_immune_are_passed_over_and_legendary_actions_kept():
    gm = plain("mode story", "Ana pc immune=fire", "Ben pc", "Imp")
    gm('action Imp burn hit=+4 damage=1d6 type=fire; action Imp "Wing (Costs 2 Actions)" hit=+9 damage=9d6')
    assert lines(gm, "Imp") == ["use Imp burn Ben"]


def test_every_part_of_a_combo_must_reach():
    gm = plain("grid 20x1", "Ana pc at=A1", "Orc at=F1 tactic=hold")
    gm(f"action Orc {BOW}; action Orc dart ranged range=10ft damage=9; action Orc Both combo=bow,dart")
    assert lines(gm, "Orc") == ["use Orc bow Ana"]


def test_a_declared_area_lands_even_if_it_has_been_dodged():
    gm = plain("grid 9x5", "Ana pc at=A3", "Golem at=F3")
    gm("action Golem Beam shape=line size=40ft damage=2d6; use Golem Beam A3 name=Beam; move Ana A1")
    assert lines(gm, "Golem") == ["resolve Beam"]


def test_the_party_takes_no_secret_way():
    gm = plain("link A B secret blind; link B C", "Ana pc at=A", "Orc at=C")
    gm(f"action Ana {BOW}")
    assert lines(gm, "Ana") == []


def test_it_picks_what_gets_through_and_spends_counters_while_they_last():
    gm = plain("mode story", "Ana pc immune=fire", "Orc")
    gm(f"action Orc torch hit=+9 damage=5d6 type=fire; action Orc {AXE}; counter Orc Rage 1")
    gm("action Orc smash hit=+4 damage=2d8 spends=Rage")
    assert [lines(gm, "Orc"), lines(gm, "Orc")] == [["use Orc smash Ana"], ["use Orc axe Ana"]]


def test_a_combo_counts_for_all_its_parts():
    gm = plain("mode story", "Ana pc", "Orc")
    gm(f"action Orc {AXE}; action Orc claw hit=+4 damage=1d6; action Orc Flurry combo=claw:2")
    assert lines(gm, "Orc") == ["use Orc Flurry Ana"]


def test_an_area_is_aimed_to_spare_a_friend():
    gm = plain("grid 12x9", "Ana pc at=E5", "Ben pc at=E6", "Imp at=F5", "Mage at=L5")
    gm("action Mage Blast radius=2sp range=60ft save=dex dr=12 damage=3d6")
    lines(gm, "Mage")
    assert {gm.fight.combatants[key].name for key in gm.fight.latest.caught} == {"Ana", "Ben"}


def test_an_area_that_must_catch_a_friend_is_not_used():
    gm = plain("link A B", "Ana pc at=A", "Imp at=A", "Mage at=B")
    gm(f"action Mage Blast size=10m damage=6d6; action Mage {BOW}")
    assert lines(gm, "Mage") == ["use Mage bow Ana"]


def test_a_caster_with_no_safe_aim_says_so_or_takes_up_a_weapon():
    gm = plain("link A B", "Ana pc at=A", "Imp at=A", "Mage at=B")
    gm("action Mage Blast size=10m damage=6d6")
    assert lines(gm, "Mage") == []
    assert "would catch a friend" in gm.reply.text
    gm(f"link B C D; place Mage D; action Mage {AXE}")
    assert lines(gm, "Mage") == ["move Mage B pace=run"]


def test_it_closes_and_then_breathes():
    gm = plain("grid 12x5", "Ana pc at=A3", "Ben pc at=B3", "Wyrm at=G3")
    gm(f"counter Wyrm Breath 1; action Wyrm {AXE}; action Wyrm {BREATH}")
    move, breath = lines(gm, "Wyrm")
    assert (move.split()[0], breath.split()[:3]) == ("move", ["use", "Wyrm", "Breath"])
    assert gm("show Wyrm")["counters"] == {"Breath": 0}


def test_a_squad_acts_together_and_its_harm_is_one_offer():
    gm = plain("mode story", "Ana pc init=1", "Imp x3 squad init=2")
    gm("action imp* stab hit=+99 damage=2; rule crit none; start")
    assert lines(gm) == [f'use "Imp {number}" stab Ana' for number in (1, 2, 3)]
    assert gm.offers == ["wound Ana 6"]


@pytest.mark.parametrize("harm", ["offer", "apply"])
def test_a_squad_moves_on_from_a_target_that_has_fallen(harm):
    gm = plain(f"rule harm {harm}", "Ana pc init=1", "Ben pc init=1", "Imp x2 squad init=2")
    gm("action imp* stab hit=+99 damage=5; rule crit none; wound Ana 16; start")
    assert [line.split()[-1] for line in lines(gm)] == ["Ana", "Ben"]


def test_it_says_what_would_need_a_ruling():
    gm = plain("zone A; feature A Tower access=climb", "Ana pc at=Tower", "Orc at=A")
    gm(f"action Orc {AXE}")
    assert lines(gm, "Orc") == []
    assert "takes a climb" in gm.reply.text


def test_someone_with_no_action_closes_and_declares():
    assert lines(plain("link A B", "Ana pc at=A", "Orc at=B"), "Orc") == ["move Orc A", "attack Orc Ana"]


@pytest.mark.parametrize(
    "hiding",
    ["rule fog party; link A B blind", "rule fog own; shut A B", "hide Ana", "feature A Bush hidden; place Ana Bush"],
)
def test_a_foe_does_not_act_on_what_it_cannot_see(hiding):
    gm = plain("link A B", "Ana pc at=A", "Orc at=B")
    gm(f"action Orc {AXE}; {hiding}")
    assert lines(gm, "Orc") == []


def test_under_fog_it_goes_to_help_a_friend_who_sees_someone():
    gm = plain("rule fog party; link A B; link B C blind", "Ana pc at=A", "Imp at=B", "Orc at=C")
    gm(f"action Orc {BOW}")
    assert lines(gm, "Orc") == ["move Orc B", "use Orc bow Ana"]


def test_players_hear_neither_the_reasons_nor_of_a_hidden_turn():
    gm = plain("rule fog party; link A B; link B C blind; link C D E", "Ana pc at=A", "Orc at=B", "Imp at=E")
    gm(f"action foes {AXE}; seat ana Ana; start; set Imp tactic=nearest; auto Orc; auto Imp")
    sent = repr(list(gm.table.seat_log("ana").backwards()))
    assert "Orc attacks Ana" in sent
    assert [word for word in ("Automatic", "known enemy", "Imp", "to hit") if word in sent] == []
    gm.refused("@ana auto Ana", "forbidden")


def test_under_fog_players_see_a_foe_come_in_before_it_attacks():
    gm = plain("rule fog party; link A B shut", "Ana pc at=A", "Imp at=A", "Orc at=B")
    gm(f"action Orc {AXE}; seat ana Ana; start; auto Orc")
    assert "Orc attacks Ana with axe" in heard(gm)


def test_what_cannot_play_is_refused():
    gm = plain("add Rockfall event", "Orc")
    assert "auto WHO" in gm.refused("auto", "impossible")
    gm.refused("auto Rockfall", "impossible")


def test_real_dice_are_asked_for_and_used():
    gm = plain("rule dice table", "Ana pc", "Orc")
    gm(f"action Orc {AXE}")
    assert "faces=" in gm.refused("auto Orc", "invalid")
    gm("auto Orc faces=15,7")
    assert gm.offers == ["wound Ana 7"]
    gm.refused("auto Orc faces=2,7", "invalid")


def test_a_wide_gap_in_story_mode_takes_several_turns():
    gm = table("game saga; add Ana pc str=5; add Orc str=5; action Orc club skill=melee damage=1; apart Ana Orc 14m")
    assert lines(gm, "Orc") == ["pay Orc 1", "apart Orc Ana 9m", "pay Orc 1", "apart Orc Ana 4m"]
    gm("order Orc before Ana; start; next; next")
    assert lines(gm) == ["engage Orc Ana", "use Orc club Ana"]


def test_saga_spends_every_ap():
    gm = table("game saga; add Ana pc str=9 end=9; add Orc str=5; action Orc gun ranged skill=guns damage=1")
    assert lines(gm, "Orc") == ["use Orc gun Ana"] * 2
    assert (lines(gm, "Orc"), gm("show Orc")["ap"]) == ([], 0)


def test_a_failed_lur_asko_move_makes_no_attack():
    gm = table(f"game lur-asko; link A B; add Ana pc hp=9 ac=1 at=A; add Orc hp=9 spd=5 at=B; action Orc {AXE}")
    assert gm("auto Orc faces=12")["lines"] == ["move Orc A"]


def narateer(pcs=1, orc="vit=4"):
    return table(
        f"add Ana x{pcs} pc vit=6 skills=blades:3 init=1; add Orc {orc} skills=axes:3,dodge:2 init=2;"
        "action Orc axe skill=axes"
    )


def test_boost_gives_way_to_defence_when_outnumbered():
    def boost(gm):
        return int(lines(gm, "Orc")[0].partition("boost=")[2] or 0)

    assert boost(narateer(orc="vit=10")) == 3
    assert boost(narateer(pcs=3)) < boost(narateer(pcs=1))


def test_secret_enemies_do_not_change_a_defence():
    def defence(extra):
        gm = narateer(orc="vit=3")
        gm(f"{extra}; attack Ana Orc faces=2")
        return lines(gm, "Orc")

    assert defence("add Spy x5 pc vit=3 secret") == defence("") != defence("add Spy x5 pc vit=3")


def test_out_of_turn_it_only_defends():
    gm = narateer(orc="vit=5 md=1")
    gm("rule harm apply; start; next; attack Ana Orc +3 faces=2,2,2,2")
    assert gm("auto Orc faces=2,2,2")["lines"] == ["defend Orc dodge boost=2"]
    assert gm("show Orc")["pending"] == 0


def test_a_wound_takes_a_magic_die_before_an_action_die():
    gm = narateer(orc="vit=5 md=2")
    gm("wound Orc 1")
    assert lines(gm, "Orc") == ["take Orc md"]


def test_a_caster_goes_into_trance_and_never_aims_a_help_at_an_enemy():
    gm = table("add Ana pc vit=6; add Mage vit=6; action Mage Mend md=1; action Mage Bolt md=2 range=20m")
    assert lines(gm, "Mage") == ["trance Mage 2", "use Mage Bolt Ana"]


@pytest.mark.parametrize("seed", range(2000, 2060, 10))
def test_the_lines_typed_one_by_one_do_the_same(seed):
    played = 0
    for number in range(seed, seed + 10):
        gm, typist = skirmish(number), skirmish(number)
        for each in (gm, typist):
            each(f"rule harm {'apply' if number % 2 else 'offer'}; seat ana Ana; start")
        for _ in range(8):
            for line in lines(gm):
                assert typist.table.run(line).ok, line
                played += 1
            assert (gm.fight.combatants, gm.fight.sheets) == (typist.fight.combatants, typist.fight.sheets)
            if number % 2:
                assert heard(gm) == heard(typist)
            for each in (gm, typist):
                each("next force")
    assert played > 20
