"""The field of view over a whole grid of squares, which fog needs after every move.

It gives the answers of `field_of_view`, by the same sweep. But it lights a whole stretch of a row at once, and looks
only at the cells that cast shadows, so open ground costs next to nothing.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import ceil, floor

from tracker.core.grid.board import BOARDS_KEPT, WALL, Board
from tracker.core.grid.cells import Cell
from tracker.core.grid.field_of_view import Sector, Slopes, Sweep, square_sectors
from tracker.core.grid.sight import Eye, sees

LIT, UNLIT = b"1", b"0"


def lit_from(board: Board, cell: Cell) -> bytearray:
    """Has LIT at the index of each cell that is seen from `cell`. Some walls are lit too, and should be ignored."""
    lit = bytearray(UNLIT * len(board.ground))
    if board.at(cell) == "wall":
        return lit
    seen = [cell]
    for sector in square_sectors(Eye(cell)):
        sweep = _StretchSweep(board, cell, sector, lit)
        sweep.follow_beams()
        seen += sweep.seen
    for each in seen:
        lit[board.index(each)] = LIT[0]
    for across, down in product((1, -1), (board.stride, -board.stride)):
        _light_diagonal(board, board.index(cell), across, down, lit)
    return lit


@lru_cache(maxsize=BOARDS_KEPT)
def _shadow_casters(board: Board) -> bytes:
    """Has 1 at the index of each wall, and of each cell that has a thin wall or a shut door on a side."""
    casters = bytearray(mark == WALL for mark in board.ground)
    for index, _ in board.opaque:
        casters[index] = 1
    return bytes(casters)


def _light_diagonal(board: Board, here: int, across: int, down: int, lit: bytearray) -> None:
    """A diagonal passes through the centre of each cell, so it can be followed one step at a time."""
    casters = _shadow_casters(board)
    while board.ground[there := here + across + down] != WALL:
        is_open = not (casters[here + across] and casters[here + down])
        if not (is_open or sees(board, Eye(board.cell(here)), board.cell(there))):
            return
        lit[there], here = LIT[0], there


class _StretchSweep(Sweep):
    def __init__(self, board: Board, cell: Cell, sector: Sector, lit: bytearray) -> None:
        width, height = board.grid.width, board.grid.height
        super().__init__(board, Eye(cell), board.bounds.rows(), (), sector, max(width, height))
        self._lit, self._casters, self._home = lit, _shadow_casters(board), board.index(cell)
        self._row_offset, self._column_offset = (
            halves // 2 + rows * board.stride for halves, rows in (sector.row_step, sector.column_step)
        )
        at, size = (cell.x, width) if abs(self._column_offset) == 1 else (cell.y, height)
        behind = at if self._column_offset > 0 else size - 1 - at
        self._borders = (-behind - 1, size - behind)
        """The columns of the sector in which the border round the map lies."""

    def _stretch(self, row: int, first: int, last: int) -> slice:
        """The indexes of some columns of a row, lowest index first."""
        middle, step = self._home + row * self._row_offset, self._column_offset
        if step > 0:
            return slice(middle + first * step, middle + last * step + 1, step)
        return slice(middle + last * step, middle + first * step + 1, -step)

    def _scan(self, row: int, beam: Slopes) -> list[Slopes]:
        (low, high), near, far = beam, max(row - 0.5, 0), row + 0.5
        first = max(ceil(min(low * near, low * far) - 0.5), self._borders[0])
        last = min(floor(max(high * near, high * far) + 0.5), self._borders[1])
        if row:
            self._light(row, beam)
        stretch = self._stretch(row, first, last)
        casters, shadows = self._casters[stretch], []
        at = casters.find(1)
        while at >= 0:
            column = first + at if self._column_offset > 0 else last - at
            index = stretch.start + at * stretch.step
            slopes = self._corner_slopes(column * self.sector.cell_width, row * self.sector.row_height)
            if self.board.ground[index] == WALL:
                shadows.append((min(slopes), max(slopes)))
            else:
                shadows += self._thin_wall_shadows(row, column, index, slopes)
            at = casters.find(1, at + 1)
        return shadows

    def _thin_wall_shadows(self, row: int, column: int, index: int, slopes: list[float]) -> Iterator[Slopes]:
        for side, offset in enumerate((-self._column_offset, self._row_offset, self._column_offset)):
            if (index, index + offset) in self.board.opaque and slopes[side] < slopes[side + 1]:
                yield slopes[side], slopes[side + 1]

    def _light(self, row: int, beam: Slopes) -> None:
        """Lights the cells whose centres are in the beam, other than those on the diagonals."""
        low, high = beam
        # Slopes compare exactly only as quotients, so each end is rounded and then checked.
        first, last = round(low * row), round(high * row)
        if first / row < low:
            first += 1
        if last / row > high:
            last -= 1
        first, last = max(first, 1 - row, self._borders[0]), min(last, row - 1, self._borders[1])
        if first <= last:
            self._lit[self._stretch(row, first, last)] = LIT * (last - first + 1)
