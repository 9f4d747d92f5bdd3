import pytest

from tests.support.examples import EXAMPLES, begin
from tests.support.forecasts import SKIRMISH
from tracker.core.commands.refusal import Invalid
from tracker.core.initiative import sharing_rolls, unrolled_npcs
from tracker.forecast.copies import all_copies, find_copies, numbers_around, widened
from tracker.forecast.playout import Playouts, as_forecast
from tracker.forecast.varying import with_copies
from tracker.games import GAMES
from tracker.store.snapshots import require_consistent


def varied(gm, name, number):
    """Returns the varied fight, and those who are new in it."""
    fight = require_consistent(with_copies(gm.fight, GAMES, find_copies(name, gm.fight, GAMES), number, seed=1), GAMES)
    return fight, [who for who in fight.roster() if who.id not in gm.fight.combatants]


@pytest.mark.parametrize(
    ("word", "name", "number"),
    [
        *((word, "Goblin", 2) for word in ("Goblin", "gob", "GOBLINS", "Goblin 2", "gob1")),
        ("Goblin Boss", "Goblin Boss", 1),
        ("Wolves", "Wolf", 3),
        ("wolv", "Wolf", 3),
        ("giant r", "Giant Rat", 1),
    ],
)
def test_a_series_is_found(gm, word, name, number):
    gm(f'{SKIRMISH}; add Wolf x3 hp=5 squad; add "Giant Rat" hp=2')
    if name == "Goblin Boss":
        gm('add "Goblin Boss" hp=9')
    copies = find_copies(word, gm.fight, GAMES)
    assert (copies.name, len(copies.standing)) == (name, number)


@pytest.mark.parametrize(
    ("word", "fault"), [("Gobiln", "Did you mean Goblin"), ("G", "could be Goblin or Ghoul"), ("Mob", "mixed squad")]
)
def test_a_bad_name_is_refused(gm, word, fault):
    gm(f"{SKIRMISH}; add Ghoul hp=5; squad gob1,Ghoul Mob")
    with pytest.raises(Invalid, match=fault):
        find_copies(word, gm.fight, GAMES)


def test_fewer_copies_drop_the_last_who_are_standing(gm):
    gm(f"{SKIRMISH}; add Goblin x2; defeat gob4; next; next")
    fight, _ = varied(gm, "Goblin", 1)
    assert [who.name for who in fight.roster()] == ["Ana", "Goblin 1", "Goblin 4"]
    assert fight.active.name == "Ana"


def test_more_copies_are_fresh_ones_of_the_last_who_is_standing(gm):
    gm(f"{SKIRMISH}; add Goblin hp=99; defeat gob3; place gob2 the stairs; apart gob2 Ana 60ft far")
    gm("counter gob2 Bombs 2; spend gob2 Bombs; set gob2 tactic=hold; wound gob2 3")
    fight, added = varied(gm, "Goblin", 4)
    assert len(added) == 2
    for who in added:
        sheet = fight.sheets[who.id]
        assert (who.hp.now, who.init, who.whereabouts, who.secret) == (5, 10, "the stairs", False)
        assert (sheet.tactic, sheet.counters[0].left, fight.actions[who.id][0].name) == ("hold", 2, "knife")
        assert [said.far for said in fight.apart.values() if who.id in said.pair] == [True]


def test_those_who_are_out_do_not_count_though_nobody_has_marked_them(gm):
    gm(f"{SKIRMISH}; add Goblin; wound gob3 5")
    assert gm("forecast runs=1 vary=Goblin=1")["copies"] == 2
    assert [who.hp.now for who in varied(gm, "Goblin", 3)[1]] == [5]
    assert [who.name for who in varied(gm, "Goblin", 1)[0].roster()] == ["Ana", "Goblin 1", "Goblin 3"]


def test_the_dying_do_not_count(gm):
    gm("game saga; add Ana pc; add Orc x2 str=2; set orc2 dying=1")
    assert [who.name for who in find_copies("Orc", gm.fight, GAMES).standing] == ["Orc 1"]


def test_before_the_start_copies_share_the_roll_for_initiative_of_their_model(gm):
    gm("game plain; add Ana pc hp=5 init=3; add Orc hp=5 init=1d20")
    fight, _ = varied(gm, "Orc", 3)
    rolling = sharing_rolls(fight, unrolled_npcs(as_forecast(fight)))
    assert [len(part) for part in rolling] == [3]


def test_a_lone_secret_foe_gets_secret_copies_in_its_zone(gm):
    gm(f"{SKIRMISH}; link Hall Yard; add Wolf hp=2d6 secret at=Yard; rule dice table")
    fight, added = varied(gm, "Wolf", 3)
    assert [(who.secret, fight.position(who)) for who in added] == [(True, "Yard")] * 2
    assert [who.hp for who in varied(gm, "Wolf", 5)[1]][:2] == [who.hp for who in added]


def test_copies_share_the_turn_that_their_squad_is_taking(gm):
    gm(f"{SKIRMISH}; squad gob*; next")
    fight, _ = varied(gm, "Goblins", 3)
    assert [who.name for who in fight.acting] == ["Goblin 1", "Goblin 2", "Goblin 3"]


def test_on_a_grid_copies_take_the_nearest_cells_on_their_own_side_of_a_wall(gm):
    gm(f"{SKIRMISH}; grid 8x1; wall C1 D1; place Ana A1; place gob1 E1; place gob2 D1")
    assert [who.cell.name for who in varied(gm, "Goblin", 4)[1]] == ["F1", "G1"]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_every_foe_of_the_examples_can_be_varied(example):
    gm = begin(example)
    for copies in (each for each in all_copies(gm.fight, GAMES) if not each.is_in_party):
        assert len(varied(gm, copies.name, len(copies.standing) + 2)[1]) == 2
    assert Playouts(varied(gm, copies.name, 3)[0], GAMES).play(1, 0).commands


@pytest.mark.parametrize(("present", "numbers"), [(1, range(1, 6)), (3, range(1, 8)), (20, range(4, 37, 4))])
def test_the_usual_range_lies_round_the_present_number(gm, present, numbers):
    gm(f"game plain; add Orc x{present}")
    copies = find_copies("Orc", gm.fight, GAMES)
    assert numbers_around(copies, gm.fight) == [*numbers]
    assert set(widened(numbers, copies, gm.fight)) > set(numbers)
