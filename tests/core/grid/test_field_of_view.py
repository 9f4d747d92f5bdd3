"""The field of view, and the shapes that use it, against tracing a line to each cell."""

from random import Random

import pytest

from tests.support.boards import CLUTTER, any_cell, random_board, random_screens
from tracker.core.grid import shapes
from tracker.core.grid.board import Board
from tracker.core.grid.cells import DIAGONALS, Block, Cell
from tracker.core.grid.field_of_view import field_of_view, seen_in
from tracker.core.grid.sight import Eye, sees
from tracker.core.map import Grid, Template

on_every_kind_of_map = pytest.mark.parametrize(
    ("is_hex", "walls", "thin"), [(is_hex, *clutter) for is_hex in (False, True) for clutter in CLUTTER]
)


@on_every_kind_of_map
def test_an_eye_anywhere_in_its_cell_sees_what_tracing_sees(is_hex, walls, thin):
    for seed in range(60):
        random = Random(seed)
        board = random_board(random, walls, thin, is_hex=is_hex)
        screens, parts = random_screens(random, board), random.choice([1, 2, 2, 4, 6, 14])
        eye = Eye(any_cell(random, board), random.randint(0, parts), random.randint(0, parts), parts)
        traced = {cell for cell in board.bounds.cells() if sees(board, eye, cell, screens)}
        assert seen_in(board, eye, board.bounds.rows(), screens) == traced, seed


@on_every_kind_of_map
def test_a_radius_limits_the_view(is_hex, walls, thin):
    for seed in range(20):
        random = Random(seed)
        board = random_board(random, walls, thin, is_hex=is_hex)
        home, radius, rule = any_cell(random, board), random.randint(0, 15), random.choice(DIAGONALS)
        traced = {cell for cell in board.bounds.cells() if sees(board, Eye(home), cell)}
        near = {cell for cell in traced if board.distance(home, cell, rule) <= radius}
        assert field_of_view(board, home) == traced, seed
        assert field_of_view(board, home, radius, rule) == near, seed


@on_every_kind_of_map
def test_every_shape_covers_what_tracing_covers(is_hex, walls, thin, monkeypatch):
    for seed in range(100):
        random = Random(seed)
        board = random_board(random, walls, thin, is_hex=is_hex)
        shape = random.choice(["burst", "cone", "line", "cube", "sphere", "cylinder"])
        span = random.choice([1, 2, 3, 16]) if shape in ("burst", "cone", "line") else 1
        span = min(span, board.grid.width - 1, board.grid.height)
        origin = Cell(random.randint(0, board.grid.width - span), random.randint(0, board.grid.height - span))
        toward = random.choice([cell for cell in board.bounds.cells() if not Block.square(origin, span).holds(cell)])
        size = random.choice([1, 2, 3, 4.5, 8, 13, 30, 1_000_000])
        template = Template(shape, origin, size, span, toward, shift=random.choice([0, 0, -2, 7]))
        options = {"contact": random.random() < 0.5, "screens": random_screens(random, board)}
        rule, covered = random.choice(DIAGONALS), []
        for few_cells in (0, 1_000_000):
            monkeypatch.setattr(shapes, "FEW_CELLS", few_cells)
            covered.append(shapes.cover(board, template, rule, **options).cells)
        assert covered[0] == covered[1], seed


@pytest.mark.parametrize(("rule", "rise"), [("1", 1_000_000), ("exact", 999_999), ("none", 999_993)])
def test_a_burst_far_bigger_than_the_map_covers_it_and_keeps_its_height(rule, rise):
    board = Board(Grid(20, 20), {}, {})
    coverage = shapes.cover(board, Template("burst", Cell(0, 0), 1_000_000, 1), rule, contact=False)
    assert coverage.cells == set(board.bounds.cells())
    assert coverage.heights(Cell(3, 4)) == (-rise, rise + 1)
