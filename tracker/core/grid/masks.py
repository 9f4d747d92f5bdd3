"""Sets of cells as one whole number for each row, so that they are quick to join and to compare."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import zip_longest

from tracker.core.grid.cells import Block, Cell

Masks = dict[int, int]
"""For each row that has any of the cells, a number whose bit X is set if column X is one of them."""


def masks_of(cells: Iterable[Cell]) -> Masks:
    masks: Masks = {}
    for x, y in cells:
        masks[y] = masks.get(y, 0) | 1 << x
    return masks


def masks_of_block(block: Block) -> Masks:
    return dict.fromkeys(range(block.top, block.bottom + 1), _columns(block))


def _columns(block: Block) -> int:
    return (1 << block.right + 1) - (1 << block.left)


def intersection(one: Masks, other: Masks) -> Masks:
    return {y: both for y, mask in one.items() if (both := mask & other.get(y, 0))}


def difference(one: Masks, other: Masks) -> Masks:
    return {y: left for y, mask in one.items() if (left := mask & ~other.get(y, 0))}


def columns_that_differ(row: str, other: str, blank: str) -> int:
    """Compares two rows that have a character for each cell. The shorter is filled out with `blank`."""
    pairs = zip_longest(row, other, fillvalue=blank)
    return sum(1 << x for x, (mark, other_mark) in enumerate(pairs) if mark != other_mark)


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
    columns = _columns(block)
    rows = [y for y in range(block.top, block.bottom + 1) if masks.get(y, 0) & columns]
    if not rows:
        return None
    used = 0
    for y in rows:
        used |= masks[y] & columns
    return Block((used & -used).bit_length() - 1, rows[0], used.bit_length() - 1, rows[-1])


@lru_cache(maxsize=1024)
def runs(mask: int) -> tuple[tuple[int, int], ...]:
    """Gives the first column of each unbroken run, and the column after its last."""
    return tuple(run.span() for run in re.finditer("1+", f"{mask:b}"[::-1]))


def common_cells(one: Masks, other: Masks) -> Iterator[Cell]:
    for y, mask in one.items():
        for start, end in runs(mask & other.get(y, 0)):
            for x in range(start, end):
                yield Cell(x, y)


def grown(masks: Masks) -> Masks:
    """Adds the eight neighbours of each cell, some of which may be off the map."""
    found: Masks = {}
    for y, mask in masks.items():
        wider = mask | mask << 1 | mask >> 1
        for row in (y - 1, y, y + 1):
            found[row] = found.get(row, 0) | wider
    return found


def blocks_of(cells: Masks) -> list[Block]:
    """Covers the cells with blocks, by joining each run to one of the same columns in the row above."""
    found: dict[tuple[int, int, int], Block] = {}
    for y in sorted(cells):
        for start, end in runs(cells[y]):
            above = found.pop((start, end, y - 1), None)
            found[start, end, y] = Block(start, above.top if above else y, end - 1, y)
    return sorted(found.values(), key=lambda block: (block.top, block.left))
