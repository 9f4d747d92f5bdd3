"""Cells, their names, and straight distances between them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from math import hypot
from string import ascii_uppercase
from typing import NamedTuple

WRITTEN = re.compile(r"([A-Za-z]{1,2})([0-9]{1,4})")
DIAGONALS = ("1", "alternate", "exact", "none")
TOLERANCE = 1e-9
"""Lengths that differ by less than this are equal, and the difference is rounding error."""
Rows = dict[int, range]
"""A region of the map, as the columns that it takes in each row. No row is empty."""
NO_COLUMNS = range(0)


class Cell(NamedTuple):
    """Coordinates count from 0, though a cell's name counts rows from 1."""

    x: int
    y: int

    @property
    def name(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"


class Block(NamedTuple):
    """A rectangle of cells, ends included."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def between(cls, one: Cell, other: Cell) -> "Block":
        return cls(min(one.x, other.x), min(one.y, other.y), max(one.x, other.x), max(one.y, other.y))

    @classmethod
    def square(cls, corner: Cell, span: int = 1) -> "Block":
        return cls(corner.x, corner.y, corner.x + span - 1, corner.y + span - 1)

    @property
    def name(self) -> str:
        first, last = Cell(self.left, self.top), Cell(self.right, self.bottom)
        return first.name if first == last else f"{first.name}:{last.name}"

    @property
    def area(self) -> int:
        return (self.right - self.left + 1) * (self.bottom - self.top + 1)

    def union(self, other: "Block") -> "Block":
        """The smallest block that holds both."""
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Block(left, top, max(self.right, other.right), max(self.bottom, other.bottom))

    def cells(self) -> Iterator[Cell]:
        return (Cell(x, y) for y in range(self.top, self.bottom + 1) for x in range(self.left, self.right + 1))

    def rows(self) -> Rows:
        return dict.fromkeys(range(self.top, self.bottom + 1), range(self.left, self.right + 1))

    def rim(self) -> list[Cell]:
        """The cells round its edge, in reading order."""
        whole, ends = range(self.left, self.right + 1), sorted({self.left, self.right})
        rows = range(self.top, self.bottom + 1)
        return [Cell(x, y) for y in rows for x in (whole if y in (self.top, self.bottom) else ends)]

    def grown(self, by: int) -> "Block":
        return Block(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def clipped(self, bounds: "Block") -> "Block":
        """The part of it that is inside `bounds`, or the nearest edge of `bounds` if no part is."""
        return Block(*bounds.nearest(Cell(self.left, self.top)), *bounds.nearest(Cell(self.right, self.bottom)))

    def holds(self, cell: Cell) -> bool:
        return self.left <= cell.x <= self.right and self.top <= cell.y <= self.bottom

    def meets(self, other: "Block") -> bool:
        return (
            self.left <= other.right
            and other.left <= self.right
            and self.top <= other.bottom
            and other.top <= self.bottom
        )

    def nearest(self, cell: Cell) -> Cell:
        return Cell(min(max(cell.x, self.left), self.right), min(max(cell.y, self.top), self.bottom))


def rows_where(block: Block, middle: int, is_inside: Callable[[Cell], bool]) -> Rows:
    """The cells of a block that are inside a round shape, found without testing each one.

    In every row, the shape must be one unbroken run that includes the column `middle`, or be absent.
    """
    middle = min(max(middle, block.left), block.right)

    def run_length(y: int, columns: range) -> int:
        return bisect_left(columns, True, key=lambda x: not is_inside(Cell(x, y)))

    leftward, rightward = range(middle - 1, block.left - 1, -1), range(middle + 1, block.right + 1)
    return {
        y: range(middle - run_length(y, leftward), middle + run_length(y, rightward) + 1)
        for y in range(block.top, block.bottom + 1)
        if is_inside(Cell(middle, y))
    }


def cells_in(rows: Rows) -> list[Cell]:
    return [Cell(x, y) for y, columns in rows.items() for x in columns]


def only_in(rows: Rows, cells: Iterable[Cell]) -> set[Cell]:
    return {cell for cell in cells if cell.x in rows.get(cell.y, NO_COLUMNS)}


def column_name(x: int) -> str:
    return (ascii_uppercase[x // 26 - 1] if x >= 26 else "") + ascii_uppercase[x % 26]


def cell_named(text: str) -> Cell | None:
    written = WRITTEN.fullmatch(text)
    if not written:
        return None
    column = 0
    for letter in written[1].upper():
        column = column * 26 + ascii_uppercase.index(letter) + 1
    return Cell(column - 1, int(written[2]) - 1)


def slant(one: float, other: float, diagonal: str) -> float:
    """The distance to a point that is `one` away on one axis and `other` on another, under a diagonal rule."""
    long, short = (one, other) if one > other else (other, one)
    if diagonal == "1":
        return long
    if diagonal == "alternate":
        return long + short // 2
    return hypot(long, short) if diagonal == "exact" else long + short


def reach_across(away: float, radius: int, diagonal: str) -> int:
    """How many whole cells a radius reaches along one axis, after going `away` along another."""
    if diagonal == "1":
        return radius
    limit = radius + TOLERANCE
    return bisect_right(range(radius + 1), limit, key=lambda across: slant(away, across, diagonal)) - 1


def hex_steps(one: Cell, other: Cell) -> int:
    """The distance between two hexes. Rows 2, 4 and so on are shifted half a cell to the right."""
    rows, halves = abs(one.y - other.y), abs(2 * (one.x - other.x) + one.y % 2 - other.y % 2)
    return rows + max(halves - rows, 0) // 2
