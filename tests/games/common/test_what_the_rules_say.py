"""Outlooks, offers and log lines that sum up what several combatants do."""

import pytest

from tests.support.gm import GM
from tracker.core.grid.board import board_of
from tracker.core.labels import FLAGS, labels
from tracker.games import GAMES
from tracker.table.seat_log import SeatLog
from tracker.ui.draw.log import main_event_index

FIELD = "game plain; grid 30x5; add Mira pc hp=50 ac=10 move=6sp at=A3; add Orc hp=50 ac=10 at=G3"
AMBUSH = "game plain; add Aria pc hp=50 ac=10; add Rat x3 hp=5 squad; action rat* bite hit=+0 damage=4; seat ana Aria"


@pytest.fixture
def gm():
    return GM()


def texts(gm):
    return [event.text for event in gm.reply.events]


def heard(gm):
    return [event.text for event in next(SeatLog(gm.table.journal, "ana").backwards()).events]


def away(gm, line):
    return gm.table.preview(line).outlook.away


def offer(gm, line):
    suggestion = gm.table.run(line).refusal.offer
    return suggestion.line if suggestion else None


def test_the_outlook_of_closing_gives_the_distance_however_many_attacks_follow(gm):
    gm(f"{FIELD}; action Mira maul hit=+1 damage=1d6 times=2")
    assert away(gm, "use Mira maul Orc close") == "walk 5 cells first"


def test_a_long_detour_is_mentioned(gm):
    gm("game plain; grid 9x7; add Mira pc move=20sp at=A1; add Orc x6 at=B1:B6")
    assert away(gm, "move Mira C1").endswith(" cells round enemies")


def test_a_target_that_is_walled_off_still_has_a_distance(gm):
    gm(f"{FIELD}; paint wall D1:D5")
    assert {away(gm, line) for line in ("attack Mira Orc close", "move Mira Orc", "move Mira G3")} == {"6 cells"}


def test_too_far_to_close_offers_part_of_the_way(gm):
    gm(f"{FIELD}; place Orc Z3")
    assert "(try close)" in gm.refused("attack Mira Orc", "ruling")
    assert offer(gm, "move Mira Y3") is None
    assert offer(gm, "attack Mira Orc close") == offer(gm, "move Mira Orc")
    assert gm(offer(gm, "move Mira Orc"))["cost"] == 6
    assert gm(offer(gm, "attack Mira Orc close run"))["cost"] == 12


@pytest.mark.parametrize("game", ["plain", "lur-asko"])
def test_a_squad_is_offered_one_move_in_zones(gm, game):
    gm(f"game {game}; link Lane Mill Loft Roof; add Mira pc at=Roof; add Rat x2 squad at=Lane")
    gm("set rat* spd=6" if game == "lur-asko" else "show Mira")
    assert offer(gm, "attack Rats Mira close") == offer(gm, "move Rats Mira") == 'move "Rat 1","Rat 2" Mill'


def test_several_attacks_end_with_a_summary_that_is_the_main_event(gm):
    gm(f"{AMBUSH}; use Rats Aria faces=15,2,15")
    assert texts(gm)[main_event_index(gm.reply.events)] == texts(gm)[-1] == "2 of 3 hit Aria: 8 damage"
    gm("use rat1 Aria faces=15")
    assert not any(" of " in text for text in texts(gm))


def test_a_summary_tells_nothing_of_resistances_or_of_a_hidden_attacker(gm):
    gm(f"{AMBUSH}; set rat1 ac=5 resist=fire; action Aria torch hit=+0 damage=4 type=fire times=2")
    gm("use Aria rat1 faces=15,15")
    assert (texts(gm)[-1], heard(gm)[-1]) == ("2 of 2 hit Rat 1: 4 damage", "2 of 2 hit Rat 1")
    gm("hide rat3; use Rats Aria faces=15,2,15")
    assert not any("of 3" in text for text in heard(gm))


def test_defending_against_each_ends_with_a_summary(gm):
    gm("add Aria pc vit=7; add Rat x2 vit=3; attack rat* Aria; defend Aria each")
    assert " of 2 hit Aria: " in texts(gm)[-1]


@pytest.mark.parametrize(("verb", "state"), [("defeat", "defeated"), ("remove", "removed")])
def test_one_line_tells_of_many_and_gives_no_hidden_one_away(gm, verb, state):
    gm(f"{AMBUSH}; start; {verb} rat*")
    assert texts(gm) == [f"Rat 1, Rat 2 and Rat 3 are {state}"]
    gm(f"undo; hide rat2,rat3; {verb} rat*")
    assert heard(gm) == [f"Rat 1 is {state}"]


def test_a_squads_turn_sounds_the_same_with_a_hidden_member(gm):
    gm(f"{AMBUSH}; start; next")
    assert texts(gm) == heard(gm) == ["Rats' turn"]
    gm("undo; hide rat3; next")
    assert texts(gm) == heard(gm) == ["Rats' turn"]


def test_the_gms_call_is_logged_once(gm):
    gm(f"{FIELD}; action Mira maul hit=+1 times=2; use Mira Orc force")
    assert sum(event.topic == "ruling" for event in gm.reply.events) == 1


def test_a_word_that_could_be_a_cell_or_a_name_is_explained(gm):
    gm("game plain; grid 9x9; add Mira pc at=A1; add Goblin x3 at=A2:B2,B1")
    assert "g3 is the cell; for Goblin 3 type 3g" in gm.text("range Mira g3")
    assert "g3 is Goblin 3 here, not the cell" in gm.text("use Mira g3")
    assert "the cell" not in gm.text("attack Mira gob3")


def test_a_label_never_settles_a_word_that_is_ambiguous(gm):
    gm("game plain; add Berit pc; add Bert pc")
    assert list(labels(gm.fight).values()) == ["Br", "Bt"]
    assert "Berit or Bert" in gm.refused("remove be", "invalid")


def test_no_label_is_a_flag_of_any_command():
    commands = [command for game in GAMES.values() for command in game.commands.values()]
    options = [param for command in commands for param in command.options.values()]
    assert {param.key for param in options if param.kind.implied and len(param.key) == 2} <= set(FLAGS)


def test_a_plural_name_makes_a_squad_of_that_name(gm):
    gm("game plain; add Guards x2 squad; add Boss x2 squad; add Guards x2 squad")
    assert {squad.name for squad in gm.fight.squads.values()} == {"Guards", "Bosses"}


def test_nobody_moves_to_themselves_in_story_mode(gm):
    gm("game plain; add Berit pc")
    assert "is the one who moves" in gm.refused("move Berit Berit", "invalid")


def test_grid_auto_draws_a_feature_under_its_occupants(gm):
    gm("game lur-asko; link Gate Court; feature Court Tower fortified; add Sniper spd=7 at=Tower")
    answer = gm.text("grid auto")
    (sniper,) = gm.fight.roster()
    assert f"Tower is cover at {sniper.cell.name}, with Sniper" in answer
    assert board_of(gm.fight).at(sniper.cell) == "cover"
