"""Which zones can be walked straight into from a cell, going by the grid and not by links."""

from functools import lru_cache

from tracker.core.grid.board import BOARDS_KEPT, Board
from tracker.core.grid.cells import Block, Cell
from tracker.core.state import Id

Areas = tuple[tuple[Id, tuple[Block, ...]], ...]
"""Each zone's id and cells. Where two overlap, the later one has the cell."""


class Openings:
    def __init__(self, board: Board, areas: Areas) -> None:
        self._board = board
        self._owners = {cell: key for key, blocks in areas for block in blocks for cell in block.cells()}
        self._found: dict[Cell, frozenset[Id]] = {}

    def from_cell(self, start: Cell) -> frozenset[Id]:
        """The zones that a walk reaches by way of only the cell's own zone and ground that is in no zone."""
        if start not in self._found:
            self._search(start)
        return self._found[start]

    def _search(self, start: Cell) -> None:
        board, home = self._board, self._owners.get(start)
        queue, visited, zones = [start], {start}, set[Id]()
        for here in queue:
            for there in board.sides(here):
                is_barred = (board.index(here), board.index(there)) in board.barred
                if there in visited or is_barred or board.at(there) == "wall":
                    continue
                visited.add(there)
                owner = self._owners.get(there)
                if owner is None or owner == home:
                    queue.append(there)
                else:
                    zones.add(owner)
        # The answer is the same from every cell of this zone that was reached.
        self._found |= dict.fromkeys((cell for cell in queue if self._owners.get(cell) == home), frozenset(zones))


@lru_cache(maxsize=BOARDS_KEPT)
def openings_of(board: Board, areas: Areas) -> Openings:
    return Openings(board, areas)
