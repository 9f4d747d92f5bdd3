import pytest

from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Block
from tracker.core.structs import replace
from tracker.visibility.map import KnownMap


def known_floor(fight):
    known = KnownMap(fight, {key for key, zone in fight.zones.items() if zone.secret}, None)
    board = board_of(replace(fight, terrain=known.terrain, edges=known.edges))
    return {cell for cell in board.bounds.cells() if board.at(cell) != "wall"}, known.edges


@pytest.mark.parametrize("kind", ["", "shut", "blind", "gap", "secret", "shut secret"])
def test_a_secret_room_and_the_way_to_it_are_rock_to_players(gm, kind):
    gm(f"link Hall Crypt {kind}; zone Crypt secret; grid auto")
    hall = next(iter(gm.fight.zones.values()))
    assert known_floor(gm.fight) == (set(hall.cells[0].cells()), {})


@pytest.mark.parametrize("spot", ["1,0", "1,1"])
def test_a_secret_passage_between_known_rooms_is_rock_to_players(gm, spot):
    gm(f"zone Hall spot=0,0; zone Crypt spot={spot}; link Hall Crypt shut secret; grid auto")
    rooms = {cell for zone in gm.fight.zones.values() for cell in Block.cells(zone.cells[0])}
    assert known_floor(gm.fight) == (rooms, {})
