"""Cells, their names, and straight distances between them."""

import re
from collections.abc import Iterator
from math import hypot
from string import ascii_uppercase
from typing import NamedTuple

WRITTEN = re.compile(r"([A-Za-z]{1,2})([0-9]{1,4})")
DIAGONALS = ("1", "alternate", "exact", "none")


class Cell(NamedTuple):
    """From 0, though the names count rows from 1."""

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

    def cells(self) -> Iterator[Cell]:
        return (Cell(x, y) for y in range(self.top, self.bottom + 1) for x in range(self.left, self.right + 1))

    def rim(self) -> list[Cell]:
        return [cell for cell in self.cells() if cell.x in (self.left, self.right) or cell.y in (self.top, self.bottom)]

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
    """The distance covered by going so far along each of two axes."""
    long, short = (one, other) if one > other else (other, one)
    if diagonal == "1":
        return long
    if diagonal == "alternate":
        return long + short // 2
    return hypot(long, short) if diagonal == "exact" else long + short


def hex_steps(one: Cell, other: Cell) -> int:
    """Rows 2, 4 and so on are shifted half a cell to the right."""
    rows, halves = abs(one.y - other.y), abs(2 * (one.x - other.x) + one.y % 2 - other.y % 2)
    return rows + max(halves - rows, 0) // 2
