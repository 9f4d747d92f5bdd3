import pytest

from tests.support.gm import GM
from tracker.language.scripting import as_script
from tracker.visibility.view import seen_by


@pytest.fixture
def gm():
    gm = GM()
    gm("game plain; rule harm apply; link Gate Hall; add Lune pc hp=14 init=15 at=Gate")
    gm("add Berit pc hp=24 init=12 at=Gate resist=fire; add Rat hp=9 ac=1 init=5 at=Hall; seat ana Lune")
    return gm


def known_to_player(gm):
    view = seen_by(gm.fight, gm.table.game, gm.fight.seat("ana"))
    return str((view, list(gm.table.seat_log("ana").backwards())))


def test_a_turn_starts_with_what_its_owner_bears(gm):
    assert "bears" not in gm.text("effect Berit Bleeding value=2 held=Lune; effect Berit Prone; start")
    assert "Berit bears Bleeding 2 and Prone" in gm.text("next")
    assert gm.effects("Berit") == ["Bleeding", "Prone"]


def test_replacing_an_effect_gives_the_old_timing(gm):
    assert "replaces Slow 1, which was to last for 3 more" in gm.text(
        "effect Rat Slow value=1 turns=3; effect Rat Slow"
    )
    assert len(gm.fight.effects) == 1


def test_replacing_a_held_effect_leaves_its_other_bearers(gm):
    gm("effect Berit,Rat Slow held=Lune; effect Rat Slow; defeat Lune")
    assert (gm.effects("Berit"), gm.effects("Rat")) == ([], ["Slow"])


def test_a_secret_effect_never_reaches_a_player(gm):
    gm("start; effect Lune,Rat Cursed secret damage=1d4 held=Rat; effect Gate Cursed secret turns=1 damage=1")
    gm("effect Lune Prone; effect Berit Cursed secret turns=1; effect Berit Cursed secret turns=1")
    assert "Cursed" not in gm.text("@ana attack Lune Rat ranged hit=+5 damage=1 faces=10")
    assert "holding Cursed" in str(gm.table.journal.last.events)
    assert "Cursed" in gm.text("@ana next; next; next")
    assert "Cursed" not in known_to_player(gm) + gm.refused("@ana clear Lune Nothing", "invalid")
    gm("defeat Rat; undo; clear Lune Cursed")
    assert "Cursed" not in known_to_player(gm)
    assert "Lune takes" in known_to_player(gm)


def test_a_secret_effect_leaves_a_known_one_of_its_name(gm):
    gm("effect Rat Marked value=1")
    before = known_to_player(gm)
    gm("effect Rat Marked value=2 secret")
    assert known_to_player(gm) == before


def test_an_effect_is_hidden_and_revealed(gm):
    assert gm("effect Rat Cursed; hide Rat Cursed; @ana show Rat")["effects"] == []
    assert gm("reveal Rat Cursed; @ana show Rat")["effects"] == ["Cursed"]


@pytest.mark.parametrize("line", ["clear Lune Blessed", "@ana clear Berit Blessed", "defeat Lune", "remove Lune"])
def test_a_held_effect_ends_for_all(gm, line):
    gm(f"effect Berit,Rat Blessed held=Lune; effect Hall Blessed held=Lune; clear Hall Blessed; {line}")
    assert not gm.fight.effects


def test_one_bearer_is_freed_of_a_held_effect(gm):
    gm("effect Berit,Rat Bound held=Lune; clear Rat Bound")
    assert (gm.effects("Berit"), gm.effects("Rat")) == (["Bound"], [])
    gm("clear Berit Bound")
    assert not gm.fight.effects


def test_only_harm_to_the_holder_brings_a_reminder(gm):
    gm("effect Berit Blessed held=Lune; set Lune temp=3")
    assert "holding Blessed" in gm.text("wound Lune 2")
    assert "holding Blessed" in gm.text("wound Lune 4")
    assert "Blessed" not in gm.text("heal Lune 1") + gm.text("wound Berit 1")


def test_in_narateer_a_casting_outlasts_defeat_and_a_held_effect_does_not():
    gm = GM()
    gm("add Mira pc vit=6 md=2; add Orc vit=3; cast Mira Ward md=1 ongoing; effect Orc Bound held=Mira damage=1")
    assert "holding Bound" in gm.text("wound Mira 1 take=ad")
    gm("rule harm apply; start; next; defeat Mira")
    assert (gm.effects("Mira"), gm.dice("Orc")["wounded"]) == (["Ward"], 1)
    gm.refused("hide Mira Ward", "impossible")


def test_damage_meets_resistance_and_takes_real_dice(gm):
    gm("effect Berit Burning damage=2d6 type=fire; effect Berit Bleeding damage=1d4; rule dice table; start")
    assert "faces=" in gm.refused("next", "invalid")
    assert "Add 1 more face" in gm.refused("next faces=4,5", "invalid")
    assert gm("next faces=4,5,2") == {"round": 1, "active": "Berit"}
    assert gm("show Berit")["hp"] == 18


def test_damage_is_offered_to_the_gm_whoever_passes_the_turn(gm):
    gm("rule harm offer; effect Berit Bleeding damage=3; start; next")
    assert gm.offers == ["wound Berit 3"]
    gm("undo; @ana next")
    assert [request.line for request in gm.table.requests.waiting] == ["wound Berit 3"]
    assert gm("show Berit")["hp"] == 24


@pytest.mark.parametrize("options", ["damage=0", "damage=1d6+@str", "type=fire", "damage=lots", "held=Nobody"])
def test_bad_options_are_refused(gm, options):
    gm.refused(f"effect Rat Burning {options}", "invalid")


def test_a_zone_harms_whoever_starts_a_turn_there(gm):
    gm("effect Hall Burning damage=2 turns=2; start; next")
    assert gm("@ana show Hall")["effects"] == ["Burning"]
    assert "Hall (Burning)" in gm.text("show")
    assert "Rat bears Burning in Hall" in gm.text("next")
    gm.turns(6)
    assert [each["hp"] for each in gm("show")["combatants"]] == [14, 24, 5]
    assert not gm.fight.effects


def test_on_a_grid_any_cell_in_the_zone_counts(gm):
    gm("grid 9x9; zone Pit cells=B2:C3; place Lune A1; set Lune size=large; effect Pit Acid damage=3; start")
    assert gm("show Lune")["hp"] == 11


def test_removing_a_zone_ends_its_effects(gm):
    gm("zone Loft; effect Loft Smoke held=Lune; remove Loft")
    assert not gm.fight.effects


def test_a_secret_zones_effect_is_secret(gm):
    gm("hide Hall; effect Hall Burning damage=1 turns=1; start; next; next; next")
    assert "Burning" not in known_to_player(gm)


def test_a_script_keeps_the_options(gm):
    gm("effect Rat Cursed secret value=0 damage=1d4+1 type=acid; effect Hall Smoke turns=2")
    again = GM()
    again(as_script(gm.fight))
    assert [again.text(f"show {name}") for name in ("Rat", "Hall")] == [gm.text("show Rat"), gm.text("show Hall")]
