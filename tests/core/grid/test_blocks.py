"""Questions about big creatures, against trying every cell or pair of cells."""

from itertools import product
from random import Random

import pytest

from tests.support.boards import CLUTTER, any_cell, random_board
from tracker.core.grid.cells import Block, hex_steps
from tracker.core.grid.sight import Eye, clear_line, sees


def cases(is_hex):
    for seed, (walls, thin) in product(range(40), CLUTTER):
        random = Random(f"{seed} {walls} {thin}")
        board = random_board(random, walls, thin, is_hex=is_hex)
        one, other = (Block.square(any_cell(random, board), random.randint(1, 5)) for _ in range(2))
        yield board, one.clipped(board.bounds), other.clipped(board.bounds)


@pytest.mark.parametrize("is_hex", [False, True])
def test_a_clear_line_is_the_nearest_or_else_the_first_between_the_rims(is_hex):
    for board, one, other in cases(is_hex):
        pairs = [board.facing(one, other), *product(one.rim(), other.rim())]
        first = next((pair for pair in pairs if sees(board, Eye(pair[0]), pair[1])), None)
        assert clear_line(board, one, other) == first


def test_blocks_on_hexes_face_each_other_by_their_nearest_cells():
    for board, one, other in cases(is_hex=True):
        if not one.meets(other):
            assert board.facing(one, other) == min(product(one.rim(), other.rim()), key=lambda pair: hex_steps(*pair))


@pytest.mark.parametrize("is_hex", [False, True])
def test_a_block_is_clear_unless_a_wall_is_inside_it(is_hex):
    for board, block, _ in cases(is_hex):
        solid = any(board.at(cell) == "wall" for cell in block.cells())
        thin = any(
            edge.kind != "open" and block.holds(edge.one) and block.holds(edge.other) for edge in board.edges.values()
        )
        assert board.is_clear(block) == (not solid and not thin)
