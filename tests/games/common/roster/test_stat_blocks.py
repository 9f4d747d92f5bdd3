import pytest

from tests.support.gm import GM
from tracker.language.scripting import as_script


@pytest.fixture
def imp(gm):
    gm('game plain; add Imp hp=10 temp=3 ac=13 scores=dex:-1 resist=cold,acid immune=fire weak=acid note="A spy"')
    return gm


def fields(gm, who, *names):
    return [gm(f"show {who}")[name] for name in names]


@pytest.mark.parametrize(
    ("words", "amount", "over", "left"),
    [
        ("2", 2, 0, [10, 1]),
        ("5 type=Cold", 2, 0, [10, 1]),
        ("5 type=acid", 5, 0, [8, 0]),
        ("9 type=fire", 0, 0, [10, 3]),
        ("2d6[fire] + 1d6 type=cold faces=6,6,5", 2, 0, [10, 1]),
        ("(1d6[fire]+1d6[holy])*2 faces=6,2", 4, 0, [9, 0]),
        ("1d6[holy]+1d6[dark] half faces=3,3", 3, 0, [10, 0]),
        ("55", 55, 42, [0, 0]),
    ],
)
def test_damage_meets_resistances_and_then_temporary_points(imp, words, amount, over, left):
    assert imp(f"wound Imp {words}") == {"amount": amount, "over": over}
    assert fields(imp, "Imp", "hp", "temp") == left


def test_healing_stops_at_the_maximum_and_revives_nobody(imp):
    assert imp("wound Imp 7; defeat Imp; heal Imp 2d4 faces=3,3") == {"amount": 6, "over": 2}
    assert "still out" in imp.reply.text


def test_a_signed_number_changes_the_hit_points(imp):
    imp("set Imp hp=-4; set Imp hp=+1")
    assert fields(imp, "Imp", "hp", "max_hp", "temp") == [7, 10, 3]


def test_hit_dice_are_rolled_for_every_copy_and_kept_in_the_bestiary(imp):
    imp("add Rat x2 hp=1d6+@con scores=con:2 faces=1,5; add Rat faces=3; keep rat1; remove rat*; add Rat faces=6")
    assert fields(imp, "added", "hp") == [8]
    imp("undo; undo")
    assert [fields(imp, f"rat{number}", "max_hp") for number in (1, 2, 3)] == [[3], [7], [5]]


def test_a_stat_block_outlasts_other_changes_and_a_script(imp):
    imp("set Imp move=4; set Imp scores=DEX:2 weak=none")
    again = GM()
    again(as_script(imp.fight))
    assert fields(again, "Imp", "scores", "resist", "weak", "note", "temp") == [
        {"DEX": 2, "ac": 13}, ["cold", "acid"], [], "A spy", 3
    ]  # fmt: skip


def test_the_note_is_the_gms_alone(imp):
    imp("add Ana pc note=doomed; seat ana Ana; rule foe-dice open; start; set Ana note=cursed")
    assert imp("@ana show Imp")["scores"] == {"dex": -1, "ac": 13}
    heard = [event.text + event.working for entry in imp.table.seat_log("ana").backwards() for event in entry.events]
    assert not any(word in str([imp("@ana show"), heard]) for word in ("spy", "doomed", "cursed"))


def test_an_action_is_shown_in_words(imp):
    told = imp.text("action Imp sting ranged range=30ft hit=+4 damage=1d4 type=poison; show Imp")
    assert "sting: ranged, range 30ft, +4 to hit, 1d4 damage, poison" in told


def test_a_signed_number_changes_armour_and_temporary_points_too(imp):
    imp("set Imp ac=+2 temp=+1")
    assert fields(imp, "Imp", "scores", "temp") == [{"dex": -1, "ac": 15}, 4]


def test_initiative_can_use_a_score(imp):
    imp("add Bat x2 scores=dex:3 init=1d20+@dex faces=4")
    assert [fields(imp, name, "init") for name in ("bat1", "bat2")] == [[7], [7]]


def test_a_copy_starts_a_counter_where_it_began(imp):
    imp("counter Imp Fails 0/3; gain Imp Fails; counter Imp Slots 2; spend Imp Slots 2")
    again = GM()
    again(as_script(imp.fight))
    assert fields(again, "Imp", "counters") == [{"Fails": 1, "Slots": 0}]
    again("add Imp")
    assert fields(again, "added", "counters") == [{"Fails": 0, "Slots": 2}]
