"""Finding free cells for many combatants, one after another, without searching afresh for each."""

from collections import Counter
from collections.abc import Sequence

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.spaces import on_grid, space_of, span_of, takes_up_room


class Vacancies:
    def __init__(self, fight: Fight, cells: Sequence[Cell]) -> None:
        """`cells` are the positions to choose from, best first."""
        self._board, self._cells = board_of(fight), cells
        self._ranks = {cell: rank for rank, cell in reversed(list(enumerate(cells)))}
        self._blocks = {who.id: space_of(who).block for who in on_grid(fight)}
        self._occupants = Counter(cell for block in self._blocks.values() for cell in block.cells())
        self._first_untried: dict[int, int] = {}
        """For each span of creature, the rank before which there is known to be no room."""

    def claim(self, who: Combatant) -> Cell | None:
        """Gives them the best position with room. If all are taken, they share the best that has no wall."""
        self._vacate(who)
        span = span_of(who)
        cell = self._first_free(span) or next((each for each in self._cells if self._fits(each, span)), None)
        if cell and takes_up_room(who):
            self._blocks[who.id] = Block.square(cell, span)
            self._occupants.update(self._blocks[who.id].cells())
        return cell

    def _fits(self, cell: Cell, span: int) -> bool:
        return self._board.is_clear(Block.square(cell, span))

    def _first_free(self, span: int) -> Cell | None:
        for rank in range(self._first_untried.get(span, 0), len(self._cells)):
            cell = self._cells[rank]
            self._first_untried[span] = rank
            if not any(self._occupants[each] for each in Block.square(cell, span).cells()) and self._fits(cell, span):
                return cell
        return None

    def _vacate(self, who: Combatant) -> None:
        """Frees the cells that they stand on. Positions that overlap those must be tried again."""
        if block := self._blocks.pop(who.id, None):
            self._occupants.subtract(block.cells())
            for span, untried in self._first_untried.items():
                overlapping = block._replace(left=block.left - span + 1, top=block.top - span + 1)
                self._first_untried[span] = min(
                    untried, *(self._ranks.get(cell, untried) for cell in overlapping.cells())
                )
