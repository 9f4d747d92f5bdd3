"""A fight's grid as one flat array with a border of wall, so that a search needs no bounds checks."""

from collections.abc import Callable, Iterable
from functools import cached_property

from tracker.core.fight import Fight
from tracker.core.grid.cells import Block, Cell, Rows, hex_steps, reach_across, slant
from tracker.core.map import Edge, Grid
from tracker.core.structs import replace

TERRAIN = {"floor": ".", "wall": "#", "difficult": "~", "obstacle": "^", "cover": "%"}
"""The character that stands for each kind of terrain in a saved row."""
_TERRAIN_NAMES = {ord(mark): name for name, mark in TERRAIN.items()}
WALL, DIFFICULT, OBSTACLE = (ord(TERRAIN[name]) for name in ("wall", "difficult", "obstacle"))
BOARDS_KEPT = 4
"""The GM and the players can see different maps, so several boards are in use at once."""


def edge_key(one: Cell, other: Cell) -> int:
    """The key in `Fight.edges` of the edge between two cells, given in either order."""
    low, high = sorted(cell.y * 256 + cell.x for cell in (one, other))
    return low * 256 * 256 + high


def painted(terrain: dict[int, str], blocks: Iterable[Block], name: str) -> dict[int, str]:
    """A copy of the terrain with the blocks painted. Floor at the end of a row is not stored."""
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
        """The index offsets of a hex's neighbours, clockwise from the right, for even and odd rows of `ground`."""
        self.barred: set[tuple[int, int]] = set()
        """The pairs of indexes that have a thin wall, a window or a shut door between them, in both orders."""
        self.opaque: set[tuple[int, int]] = set()
        """Those of the barred pairs that also stop sight, which is all but the windows."""
        for edge in edges.values():
            if edge.kind != "open":
                one, other = self.index(edge.one), self.index(edge.other)
                self.barred.update(((one, other), (other, one)))
                if edge.kind != "window":
                    self.opaque.update(((one, other), (other, one)))
        self.beside_thin_wall = {index for index, _ in self.barred}
        """The indexes of the cells that have a thin wall, a window or a shut door on any side."""

    def changed(self, change: Callable[[Edge], Edge]) -> "Board":
        """Returns the board with each edge changed, or this same board if that alters none of them."""
        edges = {key: change(edge) for key, edge in self.edges.items()}
        return self if edges == self.edges else Board(self.grid, self.terrain, edges)

    @cached_property
    def with_windows_walled(self) -> "Board":
        return self.changed(lambda edge: replace(edge, kind="wall") if edge.kind == "window" else edge)

    @cached_property
    def with_secret_doors_walled(self) -> "Board":
        return self.changed(lambda edge: replace(edge, kind="wall") if edge.secret else edge)

    @cached_property
    def with_doors_open(self) -> "Board":
        return self.changed(lambda edge: replace(edge, kind="open") if edge.is_door else edge)

    @cached_property
    def shut_doors(self) -> list[Edge]:
        return [edge for edge in self.edges.values() if edge.kind == "shut"]

    def index(self, cell: Cell) -> int:
        return (cell.y + 1) * self.stride + cell.x + 1

    def cell(self, index: int) -> Cell:
        y, x = divmod(index, self.stride)
        return Cell(x - 1, y - 1)

    def at(self, cell: Cell) -> str:
        """The name of the cell's terrain."""
        return _TERRAIN_NAMES[self.ground[self.index(cell)]]

    def _side_offsets(self, index: int) -> tuple[int, ...]:
        return self.hex_rows[index // self.stride % 2] if self.is_hex else (1, self.stride, -1, -self.stride)

    def sides(self, cell: Cell) -> list[Cell]:
        """The cells that share an edge with this one."""
        index = self.index(cell)
        return [each for offset in self._side_offsets(index) if self.bounds.holds(each := self.cell(index + offset))]

    def _row_starts(self, block: Block) -> range:
        first = self.index(Cell(block.left, block.top))
        return range(first, first + (block.bottom - block.top + 1) * self.stride, self.stride)

    def has(self, block: Block, mark: int) -> bool:
        """Whether any cell of the block has this terrain."""
        width = block.right - block.left + 1
        return any(mark in self.ground[start : start + width] for start in self._row_starts(block))

    def is_clear(self, block: Block) -> bool:
        """Whether the block is on the map, with no wall of any kind inside it."""
        if block.left < 0 or block.top < 0 or block.right > self.bounds.right or block.bottom > self.bounds.bottom:
            return False
        return not self.has(block, WALL) and not (self.barred and self._has_thin_wall(block))

    def _has_thin_wall(self, block: Block) -> bool:
        width = block.right - block.left + 1
        suspects: set[int] = set()
        for start in self._row_starts(block):
            suspects |= self.beside_thin_wall.intersection(range(start, start + width))
        return any(
            index + offset in suspects and (index, index + offset) in self.barred
            for index in suspects
            for offset in self._side_offsets(index)
        )

    def bars_diagonal(self, here: int, across: int, down: int) -> bool:
        """Whether anything barred touches the corner passed by a diagonal step of these index offsets."""
        there = here + across + down
        return not self.barred.isdisjoint(
            ((here, here + across), (here, here + down), (here + across, there), (here + down, there))
        )

    def distance(self, one: Cell, other: Cell, diagonal: str) -> float:
        return hex_steps(one, other) if self.is_hex else slant(abs(one.x - other.x), abs(one.y - other.y), diagonal)

    def within(self, home: Block, radius: int, diagonal: str) -> Rows:
        """The cells that are no farther than `radius` from the nearest cell of `home`, walls or no walls."""
        rows = {}
        for y in range(max(home.top - radius, 0), min(home.bottom + radius, self.bounds.bottom) + 1):
            nearest = min(max(y, home.top), home.bottom)
            away = abs(y - nearest)
            if self.is_hex:
                halves, shift = 2 * radius - away, y % 2 - nearest % 2
                left, right = (halves + shift) // 2, (halves - shift) // 2
            else:
                left = right = reach_across(away, radius, diagonal)
            if columns := range(max(home.left - left, 0), min(home.right + right, self.bounds.right) + 1):
                rows[y] = columns
        return rows

    def facing(self, one: Block, other: Block) -> tuple[Cell, Cell]:
        """The cell of each block that is nearest to the other block."""
        if self.is_hex and not one.meets(other):
            mine = min(one.rim(), key=lambda cell: hex_steps(cell, other.nearest(cell)))
            return mine, min(other.rim(), key=lambda cell: hex_steps(mine, cell))
        mine = one.nearest(other.nearest(Cell(one.left, one.top)))
        return mine, other.nearest(mine)


_latest: list[Board] = []


def board_of(fight: Fight) -> Board:
    """The board of a fight that has a grid. Recent boards are reused, since terrain seldom changes."""
    assert fight.grid
    for board in _latest:
        if board.grid is fight.grid and board.terrain is fight.terrain and board.edges is fight.edges:
            return board
    board = Board(fight.grid, fight.terrain, fight.edges)
    _latest[:] = [board, *_latest[: BOARDS_KEPT - 1]]
    return board
