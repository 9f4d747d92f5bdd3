import pytest

from tracker.core.fight import Effect
from tracker.core.structs import replace


@pytest.fixture
def duel(gm):
    gm("""
        add Ana pc vit=8 bm=10 init=9 skills=archery:2,arcana:2 scores=nerve:2
        add Orc vit=5 init=5 scores=nerve:3
        start
    """)
    return gm


def test_boost_and_boost_md_share_the_cap(duel):
    duel("trance Ana 3")
    assert "arcana level of 2" in duel.refused("cast Ana Zap arca md=1 +1 boost-md=2", "ruling")
    assert "GM's call" in duel.text("cast Ana Zap arca md=1 +1 boost-md=2 force")


def test_a_skill_is_found_by_its_start_or_is_level_0(duel):
    assert "archery or arcana" in duel.refused("check Ana arc", "invalid")
    assert "level of 0" in duel.refused("check Ana swimming +1", "ruling")


def test_with_no_skill_named_the_best_one_caps_the_boost(gm):
    gm("add Ana vit=10 skills=dodge:1,blades:2")
    assert "best skill, blades 2" in gm.refused("check Ana +3", "ruling")
    assert "capped by the best skill, blades 2" in gm.text("check Ana +2")
    assert "GM's call" in gm.text("check Ana +3 force")


@pytest.mark.parametrize(
    "line", ["attack Ana Orc +3", "defend Ana +3", "cast Ana Zap md=1 +2 boost-md=1", "move Ana away sprint +3"]
)
def test_the_best_skill_caps_every_kind_of_check(duel, line):
    duel("trance Ana 2; attack Orc Ana")
    assert "best skill" in duel.refused(line, "ruling")


def test_with_no_skills_the_cap_is_not_checked(duel):
    assert "cap was not checked" in duel.text("check Orc +3")


def test_magic_dice_can_be_paid_with_no_roll(duel):
    assert duel("trance Ana 2; pay Ana 1 md") == {"paid": 1}
    assert duel.dice("Ana") == {"ad": 6, "md": 1, "used": 1}
    assert "trance Ana 1" in duel.refused("pay Ana 2 md", "impossible")
    assert "pays 1 MD and 1 AD" in duel.text("effect Ana Slowed; pay Ana 1 md")
    assert duel.dice("Ana") == {"ad": 5, "used": 3}


def test_several_checks_each_pay_their_own_cost_and_keep_their_own_roll(gm):
    gm("add Imp x3 vit=3; effect imp2 Slowed; pay imp3 3")
    assert gm("check imp* v1 faces=0,1") == {"passed": ["Imp 2"], "failed": ["Imp 1", "Imp 3"]}
    assert [gm.dice(f"imp{n}")["used"] for n in (1, 2, 3)] == [1, 2, 3]
    assert gm("reroll imp1 1 faces=2")["passed"] == ["Imp 1", "Imp 2"]


def test_a_rerolled_spell_from_a_friend_still_asks_for_no_defence(duel):
    duel("add Ben pc vit=2; trance Ana 1; cast Ana Mend md=1 on=Ben faces=0; reroll 1 faces=1")
    assert duel.table.game.hint(duel.fight, None) is None


def test_the_impossible_outranks_a_ruling(duel):
    duel.refused("check Ana archery +9", "impossible")


def test_slowed_raises_each_payment_but_not_trance(duel):
    duel("effect Ana slowed; rule slowed 2")
    assert [duel(line)["paid"] for line in ("trance Ana 1", "pay Ana 0", "pay Ana 1", "cast Ana Zap md=1")] == [
        1,
        0,
        3,
        3,
    ]


def test_a_spell_that_slows_does_not_slow_its_caster(duel):
    duel("trance Ana 1; cast Ana Slowed md=1 on=Orc ongoing")
    assert (duel("pay Ana 1")["paid"], duel("pay Orc 1")["paid"]) == (1, 2)
    duel("clear Orc slow")
    assert (duel.effects("Ana"), duel.dice("Ana")) == ([], {"ad": 6, "used": 2})


def test_a_timed_spell_frees_its_dice_in_time_to_refresh(duel):
    duel("trance Ana 2; cast Ana Ward md=2 ongoing until=start; next; next")
    assert duel.dice("Ana") == {"ad": 8}


def test_removing_a_caster_ends_what_they_hold(duel):
    duel("trance Ana 1; cast Ana Bind md=1 on=Orc ongoing; remove Ana")
    assert duel.effects("Orc") == []


def test_the_victim_chooses_between_held_spells(gm):
    gm("add Ana vit=3; trance Ana 3; cast Ana Ward md=1 ongoing; cast Ana Ward md=2 ongoing; wound Ana 1")
    assert [answer.suggestion.line for answer in gm.table.game.choice(gm.fight, gm.fight.roster()[0]).answers] == [
        "take Ana Ward",
        'take Ana "Ward 2"',
    ]
    gm('take Ana "Ward 2"')
    assert (gm.effects("Ana"), gm.dice("Ana")) == (["Ward"], {"committed": 1, "used": 1, "wounded": 1})


def test_waiting_wounds_hold_up_the_turn_and_the_dice(duel):
    duel("trance Ana 3; wound Ana 3; take Ana md")
    assert duel("show Ana")["pending"] == 2
    duel.refused("heal Ana 1", "impossible")
    duel.refused("take Ana ad,ad,ad", "invalid")
    for line in ("next", "delay"):
        duel.refused(line, "ruling")
    duel("next force")
    assert duel.dice("Ana") == {"ad": 3, "md": 2, "wounded": 3}


@pytest.mark.parametrize(
    ("rule", "lean", "faces", "final"),
    [
        ("manual", "adv", "0,1,0", [0, 1, 0]),
        ("one", "adv", "0,1,0,2", [2, 1, 0]),
        ("all", "adv", "0,1,0,2,0", [2, 1, 0]),
        ("one", "dis", "1,2,0,0", [1, 0, 0]),
        ("all", "dis", "1,2,0,0,1", [1, 0, 0]),
        ("all", "adv dis", "0,1,0", [0, 1, 0]),
    ],
)
def test_advantage(duel, rule, lean, faces, final):
    assert duel(f"rule advantage {rule}; check Ana +2 {lean} faces={faces}")["faces"] == final


def test_the_exchange_offers_wounds_and_applies_none(duel):
    duel("action Ana bow ranged skill=archery +1; use Ana bow Orc faces=2,1")
    assert duel("defend faces=1")["margin"] == 2
    assert (duel.offers, duel.dice("Orc")) == (["wound Orc 2"], {"ad": 4, "used": 1})


def test_a_reroll_offers_only_the_wounds_still_owed(duel):
    duel("attack Ana Orc +1 faces=1,0; defend Orc faces=0; wound Orc 1")
    assert duel("reroll Ana misses faces=2")["margin"] == 3
    assert duel.offers == ["wound Orc 2"]


def test_the_defender_can_reroll_too(duel):
    duel("attack Ana Orc faces=2; defend Orc faces=0")
    amended = duel("reroll 1 faces=2")
    assert (amended["margin"], amended["success"]) == (0, True)


def test_defending_needs_an_attack_and_dice(duel):
    duel.refused("defend Orc", "impossible")
    duel("pay Orc 5; attack Ana Orc faces=2")
    assert "wound Orc 2" in duel.refused("defend Orc", "impossible")


def test_a_stored_rating_is_read_from_each_target(duel):
    duel("action Ana glare dr=nerve +1")
    assert "2 vs 3" in duel.text("use Ana glare Orc faces=1,1")
    assert "nerve" in duel.refused("check Ana dr=orc.nevre", "invalid")


def test_an_action_is_checked_when_it_is_stored(duel):
    duel.refused("action Ana bow range=30", "invalid")
    assert "ongoing" in duel.refused("action Ana bomb ongoing", "invalid")


def test_a_reroll_to_failure_ends_the_spell(duel):
    duel("trance Ana 1; cast Ana Bind md=1 on=Orc ongoing v1 faces=1; reroll 1 faces=0")
    assert (duel.effects("Orc"), duel.dice("Ana")) == ([], {"ad": 7, "used": 1})


@pytest.mark.parametrize("since", ["pay Ana 1", "next", "wound Ana 1", "pay Ana 1; refresh Ana 1"])
def test_a_late_reroll_is_impossible(duel, since):
    duel(f"check Ana faces=0; {since}")
    duel.refused("reroll Ana 1", "impossible")


def test_a_refresh_can_be_rerolled_after_its_effect_has_ended(duel):
    duel("pay Orc 2; effect Orc Weakened until=refresh; next faces=1,1; reroll 2 faces=0")
    assert duel.dice("Orc") == {"ad": 4, "used": 1}


def test_an_area_spell_leads_to_checks_and_then_wounds(gm):
    gm("link Near Far; add Ana pc vit=4 md=2 at=Near; add Imp x3 vit=2 at=Far; pay imp2 2")
    gm("action Ana Blaze md=2 size=10m range=10m; use Ana bl Far faces=1,1")
    assert gm.offers == ["check caught v2"]
    assert gm("check caught v2 faces=2,1") == {"passed": ["Imp 1"], "failed": ["Imp 2", "Imp 3"]}
    assert gm.offers == ["wound failed 1"]
    assert gm("reroll imp3 1 faces=2")["failed"] == ["Imp 2"]


def test_changing_vitality_keeps_the_wounds(duel):
    duel("wound Orc 2; pay Orc 1; set Orc vit=3")
    assert duel.dice("Orc") == {"used": 1, "wounded": 2}
    duel("set Orc vit=30")
    assert duel.dice("Orc") == {"ad": 7, "used": 1, "wounded": 2}


def test_objects_and_events_need_no_body(gm):
    gm("add Keg object hp=3; add Rockfall event init=20; wound Keg 2")
    assert (gm("show Keg")["hp"], gm("show")["order"]) == (1, ["Rockfall"])
    gm.refused("wound Rockfall 1", "impossible")


@pytest.mark.parametrize(
    ("line", "words"),
    [("effect Ana Weakend", "Weakened"), ("check Ana archry", "archery"), ("check Ana v1c", "Difficulty Rating")],
)
def test_a_slip_that_would_drop_a_rule_is_caught(duel, line, words):
    assert words in duel.refused(line, "invalid")


def test_faces_may_be_parted_by_spaces(duel):
    assert duel("check Ana +2 faces=2 1, 0 v3")["success"]


def test_a_held_effect_with_no_dice_takes_no_wound_and_frees_none(duel):
    ana = duel.fight.active.id
    duel.table.fight = replace(duel.fight, effects={99: Effect(99, "Watch", (ana,), holder=ana)})
    duel("trance Ana 1; cast Ana Ward md=1 ongoing; pay Ana 7")
    duel.refused("wound Ana 1 take=Watch", "invalid")
    duel("wound Ana 1 take=wa; clear Ana Watch")
    assert (duel.effects("Ana"), duel.dice("Ana")) == ([], {"used": 7, "wounded": 1})
