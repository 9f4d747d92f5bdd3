"""Convex figures on the plane, where neighbouring cells have centres one apart. A point is a complex number."""

from cmath import pi, rect
from collections.abc import Sequence
from math import ceil, floor, sqrt

from tracker.core.grid.board import Board
from tracker.core.grid.cells import Block, Cell

HAIR = 1e-9
HEX_ROW = sqrt(3) / 2
SQUARE = (-0.5 - 0.5j, 0.5 - 0.5j, 0.5 + 0.5j, -0.5 + 0.5j)
HEX = tuple(rect(1 / sqrt(3), pi / 6 + side * pi / 3) for side in range(6))
Polygon = Sequence[complex]


def centre(board: Board, cell: Cell) -> complex:
    return complex(cell.x + cell.y % 2 / 2, cell.y * HEX_ROW) if board.is_hex else complex(cell.x, cell.y)


def outline(board: Board) -> Polygon:
    """Of a cell whose centre is 0."""
    return HEX if board.is_hex else SQUARE


def around(board: Board, points: Polygon) -> Block:
    """The cells that a figure with these extremes might touch."""
    rise = HEX_ROW if board.is_hex else 1
    xs, ys = [point.real for point in points], [point.imag / rise for point in points]
    first, last = Cell(floor(min(xs)) - 1, floor(min(ys)) - 1), Cell(ceil(max(xs)) + 1, ceil(max(ys)) + 1)
    return Block.between(board.bounds.nearest(first), board.bounds.nearest(last))


def along(point: complex, direction: complex) -> float:
    return point.real * direction.real + point.imag * direction.imag


def _edges(polygon: Polygon) -> list[tuple[complex, complex]]:
    return list(zip(polygon, (*polygon[1:], polygon[0]), strict=True))


def _normals(polygon: Polygon) -> list[complex]:
    return [(end - start) * 1j / abs(end - start) for start, end in _edges(polygon)]


def touching(board: Board, polygon: Polygon, *, contact: bool) -> list[Cell]:
    """The cells that it covers part of, or with `contact` so much as touches. No axis separates those."""
    tile, slabs = outline(board), []
    margin = HAIR if contact else -HAIR
    for axis in _normals(polygon) + _normals(tile)[: len(tile) // 2]:
        reach = max(along(corner, axis) for corner in tile) + margin
        shadow = [along(corner, axis) for corner in polygon]
        slabs.append((axis, min(shadow) - reach, max(shadow) + reach))
    cells = ((cell, centre(board, cell)) for cell in around(board, polygon).cells())
    return [cell for cell, point in cells if all(low < along(point, axis) < high for axis, low, high in slabs)]


def gap(board: Board, point: complex, cell: Cell) -> float:
    """From a point to the nearest part of a cell."""
    point -= centre(board, cell)
    if not board.is_hex:
        return abs(complex(max(abs(point.real) - 0.5, 0), max(abs(point.imag) - 0.5, 0)))
    if abs(point) < 0.5:
        return 0
    shares = ((start, end - start) for start, end in _edges(HEX))
    return min(
        abs(start + side * min(max(along(point - start, side) / abs(side) ** 2, 0), 1) - point)
        for start, side in shares
    )


def exit_point(board: Board, middle: complex, span: int, aim: complex) -> complex:
    """Where a ray from the middle of a creature's space leaves it."""
    return middle + aim * (span / 2) / max(along(aim, normal) for normal in _normals(outline(board)))
