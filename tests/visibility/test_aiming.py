from tests.support.seats import played
from tracker.core.commands.highlight import Highlight
from tracker.core.grid.cells import Cell
from tracker.visibility.aiming import aim_seen_in
from tracker.visibility.view import seen_by

NEAR, BEYOND_THE_WALL = Cell(1, 1), Cell(7, 1)


def seen_by_ben(script):
    gm = played("game plain; grid 9x4; paint wall E1:E4; add Vex pc hp=9 at=A1; add Lyra pc hp=9 at=A2")
    gm(f"seat ana Vex; seat ben Lyra; {script}")
    view = seen_by(gm.fight, gm.table.game, gm.fight.seat("ben"))
    return aim_seen_in(view, gm.fight.seat("ana"), Highlight(cells=frozenset([NEAR, BEYOND_THE_WALL]))).cells


def test_a_seat_sees_only_the_part_of_an_aim_that_is_in_its_sight():
    assert seen_by_ben("rule fog off") == {NEAR, BEYOND_THE_WALL}
    assert seen_by_ben("place Vex I1; rule fog own") == {NEAR}


def test_a_hidden_characters_aim_is_not_shown():
    assert not seen_by_ben("hide Vex")
