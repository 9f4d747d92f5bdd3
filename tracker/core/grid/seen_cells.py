"""The cells that are seen from a space, as masks."""

from functools import lru_cache

from tracker.core.grid.board import BOARDS_KEPT, WALL, Board
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.field_of_view import field_of_view
from tracker.core.grid.masks import Masks, common_cells, grown, masks_of, union
from tracker.core.grid.wide_view import lit_from

VIEWS_KEPT = 64
_WALLS_AS_ONES = bytes(ord("1" if mark == WALL else "0") for mark in range(256))


@lru_cache(maxsize=VIEWS_KEPT)
def seen_from(board: Board, space: Block) -> Masks:
    """The cells that a creature in this space sees. A big one looks from every cell of its rim, as `range` has it."""
    return union(_seen_from_cell(board, eye) for eye in space.clipped(board.bounds).rim())


def _seen_from_cell(board: Board, eye: Cell) -> Masks:
    if board.is_hex:
        return masks_of(field_of_view(board, eye))
    walls = _walls(board)
    if not (walls or board.opaque):
        return dict.fromkeys(range(board.grid.height), (1 << board.grid.width) - 1)
    lit = _rows_of(board, lit_from(board, eye))
    return {y: floor for y, mask in lit.items() if (floor := mask & ~walls.get(y, 0))}


def with_walls(board: Board, floor: Masks) -> Masks:
    """Adds the wall cells that border the floor. A wall that is behind a thin wall or a shut door is left out."""
    walls, shielded = _walls(board), _beside_thin_walls(board)
    if not walls:
        return floor
    near = grown({y: mask & ~shielded.get(y, 0) for y, mask in floor.items()})
    for cell in common_cells(floor, shielded):
        for side in board.sides(cell):
            if (board.index(cell), board.index(side)) not in board.opaque:
                near[side.y] |= 1 << side.x
    return union([floor, {y: seen for y, mask in near.items() if (seen := mask & walls.get(y, 0))}])


def _rows_of(board: Board, digits: bytes | bytearray) -> Masks:
    """`digits` has a "1" or a "0" for each index of the board."""
    starts = range(board.index(Cell(0, 0)), len(digits) - board.stride, board.stride)
    rows = (digits[start : start + board.grid.width] for start in starts)
    return {y: int(row[::-1], 2) for y, row in enumerate(rows) if b"1" in row}


@lru_cache(maxsize=BOARDS_KEPT)
def _walls(board: Board) -> Masks:
    return _rows_of(board, board.ground.translate(_WALLS_AS_ONES))


@lru_cache(maxsize=BOARDS_KEPT)
def _beside_thin_walls(board: Board) -> Masks:
    """The cells that are next to a wall cell, and that also have a thin wall or a shut door on a side."""
    beside = masks_of(board.cell(index) for index, _ in board.opaque)
    return masks_of(common_cells(beside, grown(_walls(board))))
