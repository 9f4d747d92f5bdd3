"""Views that are built together are the same as those that are built alone."""

from itertools import permutations

import pytest

from tests.support.gm import GM
from tracker.visibility.view import Views, seen_by

FIGHT = """
link Hall Yard Cellar
add Mira pc vit=7 at=Hall init=9
add Odo pc vit=6 at=Cellar init=8
add Orc vit=5 at=Yard init=7
add Spy pc vit=4 at=Hall secret init=6
seat ana Mira; seat ben Odo,Orc; seat cy; seat di Spy; seat boss gm
start
"""


@pytest.mark.parametrize("fog", ["off", "party", "own"])
def test_no_seat_gets_anything_from_a_view_that_was_built_before_its_own(fog):
    gm = GM()
    for line in (*FIGHT.strip().splitlines(), f"rule fog {fog}", "action Orc Bite +1", "@ana check Mira v10", "next"):
        gm(line)
    fight, game = gm.fight, gm.table.game
    alone = {seat.name: seen_by(fight, game, seat) for seat in fight.seats.values()}
    assert all(one != other for one, other in permutations(alone.values(), 2))
    for seats in permutations(fight.seats.values(), 3):
        views = Views(fight, game)
        together = {seat.name: views.of(seat) for seat in seats}
        assert together == {name: alone[name] for name in together}
