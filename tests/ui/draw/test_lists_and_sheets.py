"""The initiative list, the log and the sheet, as lines of text."""

import pytest
from rich.cells import cell_len

from tracker.core.event import Event
from tracker.core.structs import replace
from tracker.core.words import plain, printable
from tracker.ui.draw import initiative, sheet
from tracker.ui.draw.log import event_rows, main_event_index
from tracker.ui.draw.view import View
from tracker.ui.initiative_rows import DEFEATED, initiative_rows
from tracker.ui.selection import INITIATIVE, SCENE, Selection


def texts(rows):
    return [" ".join(printable(plain(row)).split()) for row in rows]


def listed(gm, fight=None, columns=60, room=20, unfolded=frozenset()):
    fight = fight or gm.fight
    return texts(initiative.rows(View(fight, gm.table.game), initiative_rows(fight, unfolded, room), columns))


def named(fight, name):
    return next(who for who in fight.roster() if who.name == name)


@pytest.fixture
def fight(gm):
    gm("game plain; link Yard Gate; add Goblin x4 hp=7 init=12 at=Yard squad; add Ana pc hp=9 init=5 at=Gate")
    gm("action gob* knife hit=+2 damage=1d4; wound gob2 3; defeat gob4; place gob3 Gate; effect gob1 Prone; start")
    return gm.fight


def test_a_folded_squad_is_one_row(gm, fight):
    assert listed(gm, fight) == [">12 - ▶ Goblins ■▪■× 3 of 4 Yard +1 Prone ×1", "5 @ Ana ■■■■■ 9/9 Gate"]
    assert initiative.rows_wanted(View(fight, gm.table.game)) == 2


def test_everyone_who_acts_is_marked_in_an_unfolded_squad(gm, fight):
    rows = listed(gm, fight, unfolded=set(fight.squads))
    assert rows[0] == ">12 - ▼ Goblins 3 of 4"
    assert [row.startswith(">") for row in rows[1:]] == [True, True, True, False, False]


def test_the_selection_steps_over_a_folded_squad_and_through_an_unfolded_one(fight):
    selection = Selection(SCENE)
    selection.follow(fight)
    selection.step(fight, 1, 20)
    assert selection.who(fight).name == "Ana"
    selection.step(fight, -1, 20)
    assert selection.squad(fight).name == "Goblins"
    selection.unfold(fight, 20)
    selection.step(fight, 1, 20)
    assert (selection.who(fight).name, selection.squad(fight)) == ("Goblin 2", None)
    selection.fold(fight, 20)
    assert selection.squad(fight).name == "Goblins"


@pytest.mark.parametrize(("pane", "stays_unfolded"), [(SCENE, False), (INITIATIVE, True)])
def test_a_member_picked_on_the_map_is_selected_alone_until_the_turn_passes(fight, pane, stays_unfolded):
    selection = Selection(SCENE)
    selection.follow(fight)
    selection.pick(fight, pane, named(fight, "Goblin 3").id)
    selection.follow(fight)
    assert (selection.who(fight).name, selection.squad(fight)) == ("Goblin 3", None)
    selection.follow(replace(fight, turns=replace(fight.turns, round=2)))
    assert bool(selection.unfolded) == stays_unfolded


def test_a_squads_sheet_has_each_member_and_what_they_share(gm, fight):
    rows = texts(sheet.squad_rows(View(fight, gm.table.game), fight.squad_of(fight.active), 60))
    assert rows[:2] == ["Goblin 1 ■■■■■ 7/7 Yard Prone", "Goblin 2 ■■■□□ 4/7 Yard"]
    assert sum("knife" in row for row in rows) == 1
    assert not any("Hit points" in row for row in rows)


def test_the_defeated_fold_only_when_the_list_is_too_short(gm):
    gm("game plain; add Rat x4 hp=2; add Ana pc hp=9; defeat rat1,rat2,rat3")
    assert len(listed(gm, room=5)) == 5
    assert listed(gm, room=4)[2:] == ["▶ 3 defeated Rat 1, Rat 2 and Rat 3"]
    assert len(listed(gm, room=4, unfolded={DEFEATED})) == 6


@pytest.mark.parametrize("columns", range(20, 50, 3))
def test_names_outlast_everything_else(gm, columns):
    gm('game saga; add "Drowned Sailor" x2 str=5; add Teo pc str=5; effect Teo Blessed turns=3')
    rows = initiative.rows(View(gm.fight, gm.table.game), gm.fight.roster(), columns)
    assert all(who.name in plain(row) for who, row in zip(gm.fight.roster(), rows, strict=True))
    assert max(cell_len(plain(row)) for row in rows) <= columns


def test_turns_do_not_look_like_a_value(gm):
    gm("game plain; add Ana pc; add Ben pc; effect Ana Blessed turns=3; effect Ben Blessed value=3")
    assert listed(gm) == ["@ Ana Blessed (3 turns)", "@ Ben Blessed 3"]


@pytest.mark.parametrize("columns", range(27, 70))
def test_a_roll_is_never_wrapped_if_it_fits_a_row(columns):
    event = Event("roll", "Mira attacks the Reeve with 2d6+3", faces=("4", "5"), result="= 12 vs 10, a success")
    rows = event_rows(event, {}, columns)
    assert any("[4][5] = 12 vs 10, a success" in plain(row) for row in rows) == (columns >= 28)
    assert max(cell_len(plain(row)) for row in rows) <= columns


def test_the_main_event_is_the_one_with_an_outcome():
    events = [Event("roll", "Defends", faces=("3",)), Event("attack", "Hits", success=True), Event("dice", "Pays")]
    assert main_event_index(events) == 1


def test_the_odds_stop_at_the_best_skill(gm):
    gm("add Mira pc vit=7 skills=blades:2,dodge:1")
    rows = texts(gm.table.game.odds(gm.fight, named(gm.fight, "Mira")))
    assert "v2 needs 2 dots" in rows[0]
    assert [row.split()[0] for row in rows[2:]] == ["+0", "+1", "+2"]


@pytest.mark.parametrize("columns", range(20, 50))
def test_a_stat_stays_with_its_number(gm, columns):
    gm("game saga; add Marit pc str=7 armor=3")
    rows = texts(sheet.rows(View(gm.fight, gm.table.game), named(gm.fight, "Marit"), columns, 20))
    assert any("Luck " in row for row in rows)


def test_a_number_stays_with_its_word_before_a_roll():
    event = Event("roll", "Mira checks blades, Boost 2", faces=("•", " ", " "), result="1 vs 2, failure")
    assert texts(event_rows(event, {}, 42)) == ["Mira checks blades,", "Boost 2: [•][ ][ ] 1 vs 2, failure"]


def test_a_sheet_with_no_weapon_names_the_key_that_stores_one(gm):
    gm("add Mira pc vit=7")
    rows = sheet.rows(View(gm.fight, gm.table.game), named(gm.fight, "Mira"), 40, 20, "W")
    assert "» store a weapon: press W" in texts(rows)
