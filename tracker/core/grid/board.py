"""A fight's grid, in the form that searches want: one flat array with a border of wall."""

from collections.abc import Iterable, Iterator

from tracker.core.fight import Edge, Fight, Grid
from tracker.core.grid.cells import Block, Cell, hex_steps, slant

TERRAIN = {"floor": ".", "wall": "#", "difficult": "~", "obstacle": "^", "cover": "%"}
"""How each is written in a saved row."""
WALL, DIFFICULT, OBSTACLE = (ord(TERRAIN[name]) for name in ("wall", "difficult", "obstacle"))


def edge_key(one: Cell, other: Cell) -> int:
    low, high = sorted(cell.y * 256 + cell.x for cell in (one, other))
    return low * 256 * 256 + high


def painted(terrain: dict[int, str], blocks: Iterable[Block], name: str) -> dict[int, str]:
    rows = dict(terrain)
    for block in blocks:
        for y in range(block.top, block.bottom + 1):
            row = rows.get(y, "").ljust(block.right + 1, ".")
            rows[y] = row[: block.left] + TERRAIN[name] * (block.right - block.left + 1) + row[block.right + 1 :]
    return {y: kept for y, row in sorted(rows.items()) if (kept := row.rstrip("."))}


class Board:
    def __init__(self, grid: Grid, terrain: dict[int, str], edges: dict[int, Edge]) -> None:
        self.grid, self.terrain, self.edges = grid, terrain, edges
        self.is_hex = grid.hex
        self.bounds = Block(0, 0, grid.width - 1, grid.height - 1)
        self.stride = stride = grid.width + 2
        rows = (terrain.get(y, "").ljust(grid.width, ".") for y in range(grid.height))
        self.ground = ("#" * (stride + 1) + "##".join(rows) + "#" * (stride + 1)).encode()
        self.hex_rows = [(1, stride + by, stride + by - 1, -1, -stride + by - 1, -stride + by) for by in (1, 0)]
        """To a hex's six neighbours, clockwise from the right, for even and odd rows of `ground`."""
        self.barred: set[tuple[int, int]] = set()
        """Steps that a thin wall or a shut door stops, both ways, diagonals past its ends included."""
        for edge in edges.values():
            if edge.kind != "open":
                for one, other in self._steps_across(self.index(edge.one), self.index(edge.other)):
                    self.barred |= {(one, other), (other, one)}

    def _steps_across(self, one: int, other: int) -> Iterator[tuple[int, int]]:
        yield one, other
        if not self.is_hex:
            along = self.stride if abs(one - other) == 1 else 1
            for side in (along, -along):
                yield from ((one, other + side), (one + side, other))

    def index(self, cell: Cell) -> int:
        return (cell.y + 1) * self.stride + cell.x + 1

    def cell(self, index: int) -> Cell:
        y, x = divmod(index, self.stride)
        return Cell(x - 1, y - 1)

    def at(self, cell: Cell) -> str:
        """The name of its terrain."""
        mark = chr(self.ground[self.index(cell)])
        return next(name for name, written in TERRAIN.items() if written == mark)

    def sides(self, cell: Cell) -> list[Cell]:
        """The cells that share an edge with it."""
        index = self.index(cell)
        offsets = self.hex_rows[index // self.stride % 2] if self.is_hex else (1, self.stride, -1, -self.stride)
        return [each for offset in offsets if self.bounds.holds(each := self.cell(index + offset))]

    def has(self, block: Block, mark: int) -> bool:
        first, width = self.index(Cell(block.left, block.top)), block.right - block.left + 1
        starts = range(first, first + (block.bottom - block.top + 1) * self.stride, self.stride)
        return any(mark in self.ground[start : start + width] for start in starts)

    def is_clear(self, block: Block) -> bool:
        """It is on the map, with no wall of any kind inside it."""
        if block.left < 0 or block.top < 0 or block.right > self.bounds.right or block.bottom > self.bounds.bottom:
            return False
        if self.has(block, WALL):
            return False
        inner = ((cell, side) for cell in block.cells() for side in self.sides(cell) if block.holds(side))
        return not (self.barred and any((self.index(one), self.index(other)) in self.barred for one, other in inner))

    def distance(self, one: Cell, other: Cell, diagonal: str) -> float:
        return hex_steps(one, other) if self.is_hex else slant(abs(one.x - other.x), abs(one.y - other.y), diagonal)

    def facing(self, one: Block, other: Block) -> tuple[Cell, Cell]:
        """The nearest cell of each to the other."""
        if self.is_hex and not one.meets(other):
            return min(
                ((mine, theirs) for mine in one.rim() for theirs in other.rim()), key=lambda pair: hex_steps(*pair)
            )
        mine = one.nearest(other.nearest(Cell(one.left, one.top)))
        return mine, other.nearest(mine)


_latest: list[Board] = []


def board_of(fight: Fight) -> Board:
    """The fight must have a grid. The last board is reused, since terrain seldom changes."""
    assert fight.grid
    for board in _latest:
        if board.grid is fight.grid and board.terrain is fight.terrain and board.edges is fight.edges:
            return board
    _latest[:] = [board := Board(fight.grid, fight.terrain, fight.edges)]
    return board
