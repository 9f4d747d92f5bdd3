"""The quick sweep that fog uses gives exactly the answers of a line of sight."""

from random import Random

import pytest

from tracker.core.grid.board import Board, edge_key
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.masks import masks_of
from tracker.core.grid.seen_cells import seen_from
from tracker.core.grid.sight import Eye, sees
from tracker.core.map import Edge, Grid


@pytest.mark.parametrize("seed", range(60))
def test_it_agrees_with_a_line_to_each_cell(seed):
    random = Random(seed)
    grid, rock, thin = Grid(random.randint(1, 22), random.randint(1, 22)), *random.choices((0, 0.03, 0.2), k=2)
    terrain = {y: "".join(random.choices("#.", (rock, 1 - rock), k=grid.width)) for y in range(grid.height)}
    bare = Board(grid, terrain, {})
    cells = list(bare.bounds.cells())
    pairs = [(cell, side) for cell in cells for side in bare.sides(cell) if random.random() < thin / 2]
    edges = {edge_key(*pair): Edge(*pair, random.choice(("wall", "window", "shut", "open"))) for pair in pairs}
    board = Board(grid, terrain, edges)
    for eye in (Cell(0, 0), cells[-1], *random.choices(cells, k=6)):
        expected = masks_of(cell for cell in cells if sees(board, Eye(eye), cell))
        assert seen_from(board, Block.square(eye)) == expected, eye
