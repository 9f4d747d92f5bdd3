"""Seeded random boards, from open ground to a maze."""

from tracker.core.grid.board import Board, edge_key
from tracker.core.grid.cells import Cell
from tracker.core.map import Edge, Grid

CLUTTER = [(0, 0), (0.02, 0), (0.1, 0), (0.3, 0), (0, 0.05), (0, 0.4), (0.04, 0.04), (0.15, 0.2)]
"""The share of cells that are wall, and the number of thin walls and doors for each cell."""


def any_cell(random, board):
    return Cell(random.randint(0, board.bounds.right), random.randint(0, board.bounds.bottom))


def random_board(random, walls, thin, *, is_hex, largest=24):
    grid = Grid(random.randint(2, largest), random.randint(2, largest), is_hex)
    terrain = {
        y: "".join("#" if random.random() < walls else "." for _ in range(grid.width)) for y in range(grid.height)
    }
    bare, edges = Board(grid, terrain, {}), {}
    for _ in range(int(thin * grid.width * grid.height)):
        one = any_cell(random, bare)
        other = random.choice(bare.sides(one))
        edges[edge_key(one, other)] = Edge(one, other, random.choice(["wall", "wall", "shut", "open"]))
    return Board(grid, terrain, edges)


def random_screens(random, board):
    share = random.choice([0, 0, 0.03, 0.2])
    return {board.index(cell) for cell in board.bounds.cells() if random.random() < share}
