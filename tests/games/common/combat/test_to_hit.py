import pytest
from icepool import d4, d6, d8, d20

from tracker.core.dice.notation import read_notation
from tracker.games.common.combat.hit_odds import TargetNumber, hit_odds, mean_damage
from tracker.games.common.roster.speed_sheet import SpeedSheet


@pytest.fixture
def duel(gm):
    gm("""
        game plain; add Ana pc hp=20 ac=14 scores=str:3; add Orc x2 hp=30 ac=15 resist=cold scores=dex:2
        action Ana axe hit=+5 damage=1d8+@str; seat ana Ana
    """)
    return gm


def hp(gm, who):
    return gm(f"show {who}")["hp"]


@pytest.mark.parametrize(
    ("options", "hit", "damage"),
    [
        ("faces=10,4", True, 7),
        ("faces=9", False, 0),
        ("faces=20,2,6 vs=99", True, 11),
        ("faces=1 vs=2", False, 0),
        ("adv faces=3,12,1", True, 4),
        ("dis faces=3,12", False, 0),
        ("adv dis faces=10,1", True, 4),
        ("under vs=8 faces=3,1", True, 4),
        ("under adv vs=8 faces=20,3,1", True, 4),
        ("hit=2d6 vs=dex faces=1,1,1", True, 4),
        ("type=cold faces=10,4", True, 3),
        ("damage=1d6[cold]+1d4 type=fire faces=10,5,3", True, 5),
        ("total=15,9", True, 9),
        ("total=25 faces=1,1", True, 5),
    ],
)
def test_an_attack_from_the_roll_to_the_harm(duel, options, hit, damage):
    data = duel(f"rule harm apply; use Ana axe orc1 {options}")
    assert (data["hit"], data["damage"], hp(duel, "orc1")) == (hit, damage, 30 - damage)


def test_harm_is_offered_once_resisted_and_not_resisted_again(duel):
    duel("use Ana axe orc1 type=cold faces=10,5")
    (offer,) = duel.offers
    assert hp(duel, "orc1") == 30
    duel(offer)
    assert hp(duel, "orc1") == 26


def test_criticals_follow_the_rule(duel):
    assert duel("rule crit none; use Ana axe orc1 faces=20,2")["critical"] is False
    assert duel("use Ana axe orc1 vs=6 faces=1,2")["hit"] is True


@pytest.mark.parametrize(("game", "top"), [("kleptonomicon", 10), ("lur-asko", 20)])
def test_a_bonus_goes_on_the_games_own_die(gm, game, top):
    gm(f"game {game}; add Ana pc; add Imp hp=9 ac=5")
    assert gm(f"attack Ana Imp hit=+1 damage=1d4 faces={top},1")["critical"] is False
    gm.refused(f"attack Ana Imp hit=+1 faces={top + 1}", "invalid")


def test_with_no_score_to_meet_the_gm_decides_even_under_apply(duel):
    assert duel("rule harm apply; use Ana axe orc1 vs=ward faces=10,4")["hit"] is None
    assert (duel.offers, hp(duel, "orc1")) == (['wound "Orc 1" 7'], 30)


def test_an_attack_with_no_roll_only_declares(duel):
    assert "hit" not in duel("attack Ana orc1")
    duel.refused("attack Ana orc1 adv", "invalid")
    assert "no score wis" in duel.refused("attack Ana orc1 hit=+1 damage=@wis", "invalid")


def test_several_attacks_are_one_change(duel):
    data = duel("rule harm apply; action Ana flurry hit=+5 damage=2 times=3; use Ana flurry orc1 faces=10,2,11")
    assert (data["attacks"], data["hits"], data["dealt"]) == (3, ["Ana", "Ana"], {"Orc 1": 4})
    duel("undo")
    assert hp(duel, "orc1") == 30


def test_a_flag_is_a_name_when_nothing_else_is_the_target(duel):
    assert duel("add Displacer hp=9 ac=1; use Ana axe dis faces=5,1")["dealt"] == {"Displacer": 4}


def test_a_player_learns_nothing_of_a_closed_foe_before_rolling(duel):
    assert "55% to hit" in duel.table.preview("use Ana axe orc1").text
    assert not any(word in duel.table.preview("@ana use Ana axe orc1").text for word in ("%", "15"))
    # A refusal for the spare face would say that it missed, at no cost.
    assert duel("@ana use Ana axe orc1 faces=2,4")["hit"] is False
    assert duel("rule harm apply; @ana use Ana axe orc1 type=cold faces=10,5")["damage"] == 8
    assert not any(word in duel.reply.text for word in ("resist", "26", " 4"))
    assert hp(duel, "orc1") == 26


def test_a_players_hit_comes_to_the_gm_as_an_offer(duel):
    duel("@ana use Ana axe orc1 faces=10,5")
    assert [each.line for each in duel.table.requests.waiting] == ['wound "Orc 1" 8']


def test_only_the_pcs_are_asked_for_real_dice(duel):
    assert duel("rule dice players; attack orc1 Ana hit=+2 damage=1d6")["total"] >= 3
    assert "Add faces=" in duel.refused("use Ana axe orc1", "invalid")
    assert "Add 1 more face" in duel.refused("use Ana axe orc1 faces=12", "invalid")
    assert duel("use Ana axe orc1 faces=12,2")["damage"] == 5
    assert "Ana" in duel("check Ana,orc1 v20 faces=20")["passed"]
    assert duel("check orc1 faces=7")["total"] == 7


@pytest.mark.parametrize(("dice", "natural"), [("1d20", d20), ("1d20 adv", d20.highest(2))])
@pytest.mark.parametrize("armour", [2, 17, 40])
def test_the_odds_agree_with_icepool(dice, natural, armour):
    def dealt(face, blessing):
        if face == 1 or (face != 20 and face + blessing + 3 < armour):
            return 0
        rolls = 2 if face == 20 else 1
        return (rolls @ d6) // 2 + rolls @ d8 + 2

    oracle = natural.map(lambda face: d4.map(lambda blessing: dealt(face, blessing)))
    roll = read_notation(dice.replace("d20", "d20+1d4+3"), {}).expression
    chances = hit_odds(roll, TargetNumber(armour, is_under=False, has_crits=True))
    damage = read_notation("1d6[cold]+1d8+2", {}).expression
    assert chances.hit == pytest.approx(float(oracle.probability(">", 0)))
    assert mean_damage(chances, damage, None, SpeedSheet(resist=("cold",))) == pytest.approx(float(oracle.mean()))


def test_an_action_spends_its_counter_once_for_each_use(duel):
    duel("counter Ana Ki 1; action Ana flurry hit=+5 times=2 spends=ki; @ana use Ana flurry orc1")
    assert duel("show Ana")["counters"] == {"Ki": 0}
    duel.refused("use Ana flurry orc1", "impossible")


def test_a_bonus_with_dice_is_added_to_the_d20_and_to_the_damage(duel):
    data = duel("use Ana axe orc1 hit=+5+1d4 damage=+1d6 faces=8,2,1,6")
    assert (data["total"], data["damage"]) == (15, 10)


def test_one_total_cannot_stand_for_two_types(duel):
    assert "several types" in duel.refused("use Ana axe orc1 damage=1d8+2d6[fire] total=19,15", "invalid")


def test_damage_with_no_roll_to_hit_is_only_offered(duel):
    duel("rule harm apply; attack Ana orc1 damage=1d8+@str faces=2")
    assert (duel.offers, hp(duel, "orc1")) == (['wound "Orc 1" 5'], 30)


@pytest.mark.parametrize("face", [2, 19])
def test_a_wrong_damage_face_is_refused_alike_for_a_hit_and_a_miss(duel, face):
    assert "never 9" in duel.refused(f"@ana use Ana axe orc1 faces={face},9", "invalid")


def test_players_do_not_hear_a_closed_foes_total(duel):
    duel("check orc1 dex v5 faces=10; attack orc1 Ana hit=+7 faces=10")
    heard = [event.result for entry in duel.table.seat_log("ana").backwards() for event in entry.events]
    assert heard[:2] == ["hit", "pass"]


def test_the_gm_is_told_of_a_secret_effect_that_a_players_roll_left_out(duel):
    assert "Cursed" not in duel.text("effect Ana Cursed secret; @ana use Ana axe orc1")
    assert "Cursed on Ana" in next(duel.table.journal.backwards()).events[-1].text
