"""Sets of cells as one whole number for each row, so that they are quick to join and to compare."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from tracker.core.grid.board import WALL, Board
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.field_of_view import field_of_view

Masks = dict[int, int]
"""For each row that has any of the cells, a number whose bit X is set if column X is one of them."""
VIEWS_KEPT = 64
_WALLS_AS_ONES = bytes(ord("1" if mark == WALL else "0") for mark in range(256))


def masks_of(cells: Iterable[Cell]) -> Masks:
    masks: Masks = {}
    for x, y in cells:
        masks[y] = masks.get(y, 0) | 1 << x
    return masks


def union(several: Iterable[Masks]) -> Masks:
    joined: Masks = {}
    for masks in several:
        for y, mask in masks.items():
            joined[y] = joined.get(y, 0) | mask
    return joined


def holds(masks: Masks, cell: Cell) -> bool:
    return bool(masks.get(cell.y, 0) >> cell.x & 1)


def part_of(block: Block, masks: Masks) -> Block | None:
    """Returns the smallest block round those of the cells that are inside `block`, or None if none is."""
    columns = (1 << block.right + 1) - (1 << block.left)
    rows = [y for y in range(block.top, block.bottom + 1) if masks.get(y, 0) & columns]
    if not rows:
        return None
    used = 0
    for y in rows:
        used |= masks[y] & columns
    return Block((used & -used).bit_length() - 1, rows[0], used.bit_length() - 1, rows[-1])


def runs(mask: int) -> Iterator[tuple[int, int]]:
    """Yields the first column of each unbroken run, and the column after its last."""
    return (run.span() for run in re.finditer("1+", f"{mask:b}"[::-1]))


@lru_cache(maxsize=VIEWS_KEPT)
def seen_from(board: Board, space: Block) -> Masks:
    """The cells that a creature in this space sees. A big one looks from every cell of its rim, as `range` has it."""
    return masks_of(cell for eye in space.clipped(board.bounds).rim() for cell in field_of_view(board, eye))


def with_walls(board: Board, floor: Masks) -> Masks:
    """Adds the wall cells that border the floor. A wall that is behind a thin wall or a shut door is left out."""
    shielded = _beside_thin_walls(board)
    near: Masks = {}
    for y, mask in floor.items():
        free = mask & ~shielded.get(y, 0)
        for row in (y - 1, y, y + 1):
            near[row] = near.get(row, 0) | free | free << 1 | free >> 1
        for start, end in runs(mask & ~free):
            for cell in (Cell(x, y) for x in range(start, end)):
                for side in board.sides(cell):
                    if (board.index(cell), board.index(side)) not in board.barred:
                        near[side.y] |= 1 << side.x
    walls = {y: mask & _walls_in_row(board, y) for y, mask in near.items() if 0 <= y < board.grid.height}
    return union([floor, {y: mask for y, mask in walls.items() if mask}])


def _walls_in_row(board: Board, y: int) -> int:
    start = board.index(Cell(0, y))
    return int(board.ground[start : start + board.grid.width].translate(_WALLS_AS_ONES)[::-1], 2)


@lru_cache(maxsize=4)
def _beside_thin_walls(board: Board) -> Masks:
    return masks_of(map(board.cell, board.beside_thin_wall))
