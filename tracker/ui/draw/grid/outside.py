"""Works out which cells are outside the rooms of a map that has only thin walls. It changes only how they look."""

from functools import lru_cache
from typing import NamedTuple

from tracker.core.fight import Fight
from tracker.core.grid.board import TERRAIN, Board, board_of
from tracker.core.grid.cells import Cell

FEWEST_WALLS = 40
"""A map with fewer pieces of thin wall than this is taken for open ground with something built on it."""
SOLID_ROCK = TERRAIN["wall"] * 8
"""A map that has this in a row shows its own rock."""


class _Region(NamedTuple):
    """Cells that no wall or door parts from one another."""

    cells: frozenset[Cell]
    doors: int
    border: int
    """How many of its cells are on the edge of the map."""


@lru_cache(maxsize=4)
def _unused_regions(board: Board) -> list[frozenset[Cell]]:
    """Lists the regions that look like no part of the building: what surrounds it, and pockets that have no door."""
    regions = _regions(board)
    rim = len(board.bounds.rim())
    surroundings = [each for each in regions if 2 * each.border > rim or (each.border and not each.doors)]
    inner = [each for each in regions if each not in surroundings]
    if not inner:
        return []
    pockets = [each for each in inner if not each.doors] if any(each.doors for each in inner) else []
    return [each.cells for each in surroundings + pockets]


def _regions(board: Board) -> list[_Region]:
    doors = [(board.index(each.one), board.index(each.other)) for each in board.edges.values() if each.kind != "wall"]
    parted = board.barred | {*doors, *((other, one) for one, other in doors)}
    beside_door = {index for door in doors for index in door}
    rim = set(board.bounds.rim())
    unseen = {board.index(cell) for cell in board.bounds.cells()}
    regions = []
    while unseen:
        found = [unseen.pop()]
        for here in found:
            for there in (here + 1, here - 1, here + board.stride, here - board.stride):
                if there in unseen and (here, there) not in parted:
                    unseen.remove(there)
                    found.append(there)
        cells = frozenset(map(board.cell, found))
        regions.append(_Region(cells, len(beside_door.intersection(found)), len(cells & rim)))
    return regions


@lru_cache(maxsize=4)
def _joined(regions: tuple[frozenset[Cell], ...]) -> frozenset[Cell]:
    return frozenset[Cell]().union(*regions)


def outside_of(fight: Fight) -> frozenset[Cell]:
    """Returns the cells to draw as outside. A region that somebody stands in is in play, and so is drawn as floor."""
    board = board_of(fight)
    if board.is_hex or len(fight.edges) < FEWEST_WALLS or any(SOLID_ROCK in row for row in fight.terrain.values()):
        return frozenset()
    occupied = {who.cell for who in fight.combatants.values() if who.cell}
    return _joined(tuple(region for region in _unused_regions(board) if region.isdisjoint(occupied)))
