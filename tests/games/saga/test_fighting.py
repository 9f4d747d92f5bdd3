import pytest

from tests.support.examples import begin
from tests.support.gm import GM
from tracker import paths
from tracker.core.words import plain
from tracker.language.scripting import bestiary_entry

SWING = "attack Ana Thug skill=melee damage=4"
"""Ana adds 8 to her dice, and the Thug 6 to his."""


@pytest.fixture
def duel(gm):
    gm("game saga; rule harm apply; rule ap 9; add Ana pc str=6 skills=melee:2,guns:3; add Thug str=5 dex=7 per=6")
    gm("set Thug armor=3; start; engage Ana Thug")
    return gm


@pytest.fixture
def seated(duel):
    duel("add Ben pc str=5; seat ana Ana; seat ben Ben")
    return duel


def state(gm, who, *fields):
    shown = gm(f"show {who}")
    return tuple(shown[field] for field in fields)


def heard(gm, seat):
    return [event for entry in gm.table.seat_log(seat).backwards() for event in entry.events]


def test_a_check_by_several_sorts_them(duel):
    assert duel("check Ana,Thug str dr=10 faces=4,4") == {"passed": ["Ana"], "failed": ["Thug"]}
    duel("luck Thug faces=9,1")
    assert len(duel.fight.latest.passed) == 2


def test_a_real_total_is_taken_if_the_dice_can_give_it(duel):
    assert duel("check Ana str melee dr=10 total=15")["margin"] == 5
    assert "cannot come to 19" in duel.refused("check Ana str melee total=19", "invalid")
    assert duel(f"defend Thug total=10; {SWING} total=15")["damage"] == 6


def test_one_die_defends_for_the_round(duel):
    assert duel("defend Thug faces=4") == {"defense": 10, "willpower": 9}
    assert duel("defend Thug resist faces=2") == {"defense": 10, "willpower": 9}
    assert duel("defend Thug parry=2")["defense"] == 12
    duel.refused("defend Thug dodge", "ruling")
    duel.refused("defend Thug dodge parry=1", "invalid")
    assert duel(f"{SWING} vs=willpower faces=1")["margin"] == 0
    assert duel("next; next; defend Thug dodge resist faces=1,2,3") == {"defense": 8, "willpower": 8}


@pytest.mark.parametrize(
    ("options", "damage"),
    [("", 6), ("pierce=9", 9), ("ignores", 9), ("type=fire", 3), ("type=cold", 0), ("type=acid", 12), ("mod=-6", 0)],
)
def test_armour_comes_off_before_types(duel, options, damage):
    duel("set Thug resist=fire immune=cold weak=acid")
    assert duel(f"{SWING} {options} faces=4,7")["damage"] == damage
    assert state(duel, "Thug", "wound_total") == (damage,)


def test_resisted_fatigue_is_still_fatigue(duel):
    duel(f"set Thug resist=fat; {SWING} type=fat faces=4,7")
    assert state(duel, "Thug", "fatigue", "wound_total") == (3, 3)


def test_only_the_first_hit_of_automatic_fire_is_critical(duel):
    duel("rule harm offer; attack Ana Thug ranged skill=guns damage=@str-2 auto=3 faces=1,9,2")
    assert duel.offers == ["wound Thug 11 grave then=6"]


def test_an_attack_with_no_skill_only_declares(duel):
    assert "hit" not in duel("attack Ana Thug")
    assert state(duel, "Ana", "ap") == (9,)


@pytest.mark.parametrize("options", ["damage=1d6", "damage=@wit", "damage=1/0", "stat=luck", "vs=ac", "boons=21"])
def test_bad_options_are_refused(duel, options):
    duel.refused(f"attack Ana Thug skill=melee {options}", "invalid")


def test_hit_points_and_the_full_sheet_can_fight(duel):
    duel("add Rat hp=20; engage Ana Rat; attack Ana Rat skill=melee damage=1 faces=1,9")
    assert state(duel, "Rat", "hp") == (8,)
    assert duel("luck Ana faces=1,2; show Rat")["hp"] == 15
    assert duel("attack Rat Ana skill=bite damage=2 faces=1,6; show Ana")["wound_total"] == 4
    assert "wound_total" not in duel("effect Rat Bleeding; next; next; next; show Rat")
    assert state(duel, "Rat", "hp") == (15,)


def test_an_object_has_no_defence(duel):
    assert duel("add Door object hp=9; attack Ana Door skill=melee damage=3 faces=5")["hit"] is None
    assert duel.offers == ["wound Door 3"]
    assert duel("attack Ana Door skill=melee damage=3 dr=11 faces=5; show Door")["hp"] == 4


def test_luck_takes_back_the_harm_and_the_stun(duel):
    duel(f"{SWING} stun faces=8,10")
    assert state(duel, "Thug", "wound_total", "effects") == (5, ["Stunned"])
    assert duel("luck Ana faces=1,2")["hit"] is False
    assert state(duel, "Thug", "wound_total", "effects") == (0, [])
    assert duel("luck Ana faces=1,5,5")["damage"] == 5
    assert state(duel, "Ana", "luck", "ap") == (3, 8)


@pytest.mark.parametrize("is_accepted", [True, False])
def test_luck_replaces_an_offer(duel, is_accepted):
    duel(f"rule harm offer; {SWING} faces=4,7")
    if is_accepted:
        duel(duel.offers[0])
    duel("luck Ana faces=8,1")
    assert duel.offers == ["wound Thug 7"]
    assert state(duel, "Thug", "wound_total") == (0,)


def test_luck_does_not_erase_a_later_wound(duel):
    duel(f"{SWING} faces=4,7; wound Thug 1")
    duel.refused("luck Ana", "ruling")
    duel("luck Ana force faces=8,1")
    assert duel.offers == ["wound Thug 7"]
    assert state(duel, "Thug", "wound_total") == (7,)


def test_luck_needs_a_test_and_a_point(duel):
    duel.refused("luck Ana", "impossible")
    duel("check Ana str; set Ana luck=0")
    duel.refused("luck Ana", "impossible")


def test_death_offers_defeat_and_luck_can_avert_it(duel):
    duel("set Thug wounds=19 dying=2; next; next faces=1")
    assert duel.offers == ["defeat Thug"]
    duel.refused("move Thug away", "ruling")
    duel("luck Thug faces=9,9")
    assert state(duel, "Thug", "dying", "dead", "ap") == (1, False, 1)


def test_there_is_no_test_for_dying_at_a_target_of_0(duel):
    duel("wound Thug 10; next")
    duel.refused("next faces=1", "invalid")


def test_healing_takes_fatigue_first_and_leaves_dying(duel):
    duel("wound Thug 2 type=fat; wound Thug 3; wound Thug 6; heal Thug 4")
    assert state(duel, "Thug", "fatigue", "wound_total", "grave", "dying") == (0, 7, 1, 1)


@pytest.mark.parametrize(
    ("setup", "line", "total"),
    [
        ("effect Ana Bolstered", "check Ana int", 14),
        ("effect Ana Dazed", "check Ana int", 7),
        ("effect Ana Hindered", "check Ana spd", 7),
        ("effect Ana Hindered", f"{SWING} stat=dex dr=30", 9),
        ("effect Ana Hidden", f"{SWING} dr=30", 17),
        ("effect Ana Prone", f"{SWING} dr=30", 10),
        ("effect Thug Prone", f"{SWING} dr=30", 17),
        ("effect Thug Prone", f"{SWING} ranged dr=30", 9),
        ("wound Ana 11 type=fat", "check Ana end", 7),
    ],
)
def test_a_condition_gives_one_boon_or_bane(duel, setup, line, total):
    assert duel(f"{setup}; {line} faces=2,9")["total"] == total


def test_conditions_that_do_not_bear_on_a_test_leave_it_alone(duel):
    duel("effect Ana Hindered; effect Ana Prone; effect Ana Hidden; wound Ana 11 type=fat")
    assert duel("check Ana int faces=3")["total"] == 8


@pytest.mark.parametrize(("effect", "defense"), [("Dazed", 8), ("Hidden", 15)])
def test_conditions_on_the_defence_roll(duel, effect, defense):
    assert duel(f"effect Thug {effect}; defend Thug faces=2,9")["defense"] == defense


def test_an_attack_ends_bolstered_and_hidden(duel):
    duel(f"effect Ana Bolstered; effect Ana Hidden; {SWING}")
    assert duel.effects("Ana") == []


def test_conditions_on_move_and_ap(duel):
    assert state(duel, "Ana", "move", "ap") == (5, 9)
    duel("effect Ana Prone; effect Ana Disabled")
    assert state(duel, "Ana", "move", "ap") == (2, 8)
    duel.refused("move Ana away distance=3m", "ruling")
    assert duel("wound Ana 11 type=fat; show Ana")["move"] == 1


def test_bleeding_ignores_armour(duel):
    duel("effect Thug Bleeding value=2; effect Ana Bleeding; next; next")
    assert [duel(f"show {who}")["wound_total"] for who in ("Ana", "Thug")] == [1, 2]


@pytest.mark.parametrize("line", [SWING, "attack Ana Thug", "move Ana away", "disengage Ana", "defend Ana dodge"])
def test_acting_while_stunned_is_a_ruling(duel, line):
    duel("effect Ana Stunned")
    assert "Stunned" in duel.refused(line, "ruling")


def test_the_preview_averages_over_a_defence_that_is_not_rolled(duel):
    assert "72% to hit, 3.6 damage on average" in duel.table.preview(SWING).text
    duel("defend Thug faces=10")
    assert "30% to hit, 0.6 damage on average" in duel.table.preview(SWING).text


def test_a_player_learns_nothing_of_a_closed_foe(seated):
    assert "%" not in seated.table.preview(f"@ana {SWING}").text
    assert seated(f"@ana {SWING} faces=10")["hit"] is True
    told = seated.reply.text + seated.text("@ana luck Ana faces=9,9") + seated.text("@ana show Thug")
    assert not any(word in told for word in ("Armor", "Defense", "against", "Dying"))
    seated("set Thug dying=0")
    seated("attack Thug Ana skill=melee faces=1,10")
    assert next(event.result for event in heard(seated, "ben") if event.topic == "attack") == "critical hit"


def test_only_the_owner_and_the_gm_see_the_defence_die(seated):
    seated("@ana attack Ana Ben ranged skill=guns faces=5")
    assert not any("Defense" in event.result for seat in ("ana", "ben") for event in heard(seated, seat))
    assert seated("@ana show Ben")["defense_target"] is None
    assert seated("@ben show Ben")["defense_target"] == seated("show Ben")["defense_target"] > 5
    assert seated("@ana defend Ana faces=3")["defense"] == 8
    assert not any("Defense" in event.result for event in heard(seated, "ben"))


def test_a_player_cannot_enter_a_foes_defence_die(seated):
    seated.refused(f"@ana {SWING} faces=5,1", "forbidden")


def test_with_real_dice_the_gm_rolls_a_foes_defence_first(seated):
    seated("rule dice table")
    assert "defend Thug" in seated.refused(f"@ana {SWING} faces=7", "impossible")
    assert seated(f"defend Thug faces=4; @ana {SWING} faces=7")["margin"] == 5


def test_the_stats_of_a_sheet_make_it_again(duel):
    duel("wound Ana 2; wound Ana 3 grave; wound Ana 4 grave; wound Ana 1 type=fat; set Ana dying=1 luck=2 armor=1")
    ana = duel.fight.roster()[0]
    sheet, copy = duel.fight.sheets[ana.id], GM()
    copy("game saga; add Ana " + " ".join(f"{key}={value}" for key, value in sheet.stats().items() if value))
    assert list(copy.fight.sheets.values()) == [sheet.carried({})]
    kept = bestiary_entry(duel.fight, ana, "Ana").stats
    assert (kept["str"], kept["luck"], kept.keys() & {"wounds", "grave", "fatigue", "dying"}) == ("6", "5", set())


def test_the_stat_block_fits_the_sheet(duel):
    duel("defend Ana; set Ana wounds=12 grave=10,11 fatigue=12 dying=2 armor=10; effect Ana Prone")
    lines = duel.table.game.readout(duel.fight, duel.fight.roster()[0])
    assert max(len(plain(line)) for line in lines) <= 46


@pytest.mark.parametrize("seed", range(3))
def test_the_example_can_be_fought_to_its_end_with_stored_actions(seed):
    gm = begin(paths.shipped("saves") / "last-ferry.fight", seed=seed)
    for _ in range(200):
        who = gm.fight.active
        foes = [each for each in gm.fight.roster() if each.is_standing and each.opposes(who)]
        if not foes:
            break
        if who.is_standing and not gm.fight.is_down(who):
            action = gm.fight.actions[who.id][0]
            if "ranged" not in action.options and foes[0].name not in gm(f'show "{who.name}"')["engaged"]:
                gm(f'engage "{who.name}" "{foes[0].name}"')
            if gm(f'show "{who.name}"')["ap"]:
                gm(f'use "{who.name}" {action.name} "{foes[0].name}"')
                accept_offers(gm)
        gm("next")
        accept_offers(gm)
    assert len({who.side for who in gm.fight.roster() if who.is_standing}) == 1


def accept_offers(gm):
    for line in gm.offers:
        gm(line)
        accept_offers(gm)


def test_further_wounds_are_dealt_one_after_another(gm):
    gm("game saga; add Ana pc str=20 end=20; add Ben pc str=20 end=20")
    gm("wound Ana 4 then=3g,2; wound Ben 4; wound Ben 3 grave; wound Ben 2")
    assert gm("show Ana") == gm("show Ben") | {"name": "Ana"}
