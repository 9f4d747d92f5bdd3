"""Which cells and zones are in sight, which are remembered, and which are dark, for whoever is looking."""

from tracker.core.fight import PARTY, Fight, Sight
from tracker.core.grid.board import TERRAIN, board_of
from tracker.core.grid.cells import Cell
from tracker.core.grid.memory import Light, light_at, rows_known_to
from tracker.core.map import KnownPlaces
from tracker.core.state import Id

LIGHTS: tuple[Light, ...] = ("dark", "remembered", "in sight")
"""They are listed darkest first."""
SOLID_ROCK = TERRAIN["wall"].encode() * 3


def has_fog(fight: Fight) -> bool:
    return bool(fight.sights)


def zone_light(fight: Fight, zone: Id) -> Light:
    """A player's view has no `known_places`, and every zone in it has been seen."""
    if not has_fog(fight) or zone in fight.sights.get(PARTY, Sight()).zones:
        return "in sight"
    known = fight.known_places.get(PARTY, KnownPlaces()).zones
    return "remembered" if not fight.known_places or any(each.id == zone for each in known) else "dark"


class GridLight(dict[Cell, Light]):
    """The light on each cell, worked out when it is first asked for.

    Without fog, a player is sent unexplored ground as rock. So for them, all rock that borders no floor is dark.
    """

    def __init__(self, fight: Fight, *, is_player: bool) -> None:
        self._board, self._is_player = board_of(fight), is_player
        self._rows = rows_known_to(fight, PARTY) if has_fog(fight) else None

    def __missing__(self, cell: Cell) -> Light:
        light: Light
        if not self._board.bounds.holds(cell):
            light = "dark"
        elif self._rows is not None:
            light = light_at(self._rows, cell)
        else:
            light = "dark" if self._is_player and self._is_buried(cell) else "in sight"
        self[cell] = light
        return light

    def _is_buried(self, cell: Cell) -> bool:
        board = self._board
        left = board.index(cell) - 1
        return all(board.ground.startswith(SOLID_ROCK, left + row) for row in (0, -board.stride, board.stride))
