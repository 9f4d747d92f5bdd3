"""Convex figures on the plane, where neighbouring cells have centres one apart. A point is a complex number."""

from cmath import pi, rect
from collections.abc import Sequence
from math import ceil, floor, sqrt

from tracker.core.grid.board import Board
from tracker.core.grid.cells import Block, Cell, Rows

HEX_ROW = sqrt(3) / 2
SQUARE = (-0.5 - 0.5j, 0.5 - 0.5j, 0.5 + 0.5j, -0.5 + 0.5j)
HEX = tuple(rect(1 / sqrt(3), pi / 6 + side * pi / 3) for side in range(6))
Polygon = Sequence[complex]


def centre(board: Board, cell: Cell) -> complex:
    return complex(cell.x + cell.y % 2 / 2, cell.y * HEX_ROW) if board.is_hex else complex(cell.x, cell.y)


def outline(board: Board) -> Polygon:
    """The corners of a cell whose centre is at 0."""
    return HEX if board.is_hex else SQUARE


def around(board: Board, points: Polygon) -> Block:
    """A block of the map that holds every cell touched by a figure with these outermost points."""
    rise = HEX_ROW if board.is_hex else 1
    xs, ys = [point.real for point in points], [point.imag / rise for point in points]
    first, last = Cell(floor(min(xs)) - 1, floor(min(ys)) - 1), Cell(ceil(max(xs)) + 1, ceil(max(ys)) + 1)
    return Block.between(board.bounds.nearest(first), board.bounds.nearest(last))


def along(point: complex, direction: complex) -> float:
    """How far a point lies in a direction of length 1: the dot product."""
    return point.real * direction.real + point.imag * direction.imag


def _edges(polygon: Polygon) -> list[tuple[complex, complex]]:
    return list(zip(polygon, (*polygon[1:], polygon[0]), strict=True))


def _normals(polygon: Polygon) -> list[complex]:
    return [(end - start) * 1j / abs(end - start) for start, end in _edges(polygon)]


def touching(board: Board, polygon: Polygon, margin: float) -> Rows:
    """The cells that overlap a polygon once its sides are moved outward by `margin`.

    Two convex figures overlap unless an axis at right angles to one of their sides separates them. So each
    axis allows a band of cell centres, and a row's cells are those that lie in every band.
    """
    tile, bands = outline(board), []
    for axis in _normals(polygon) + _normals(tile)[: len(tile) // 2]:
        reach = max(along(corner, axis) for corner in tile) + margin
        extent = [along(corner, axis) for corner in polygon]
        bands.append((axis, min(extent) - reach, max(extent) + reach))
    near, rows = around(board, polygon).grown(ceil(margin)).clipped(board.bounds), {}
    for y in range(near.top, near.bottom + 1):
        first_centre = centre(board, Cell(0, y))
        # The cells of the row lie strictly between these two columns.
        after, before = near.left - 1.0, near.right + 1.0
        for axis, low, high in bands:
            offset = along(first_centre, axis)
            if axis.real:
                one, other = sorted(((low - offset) / axis.real, (high - offset) / axis.real))
                after, before = max(after, one), min(before, other)
            elif not low < offset < high:
                before = after
        if columns := range(floor(after) + 1, ceil(before)):
            rows[y] = columns
    return rows


def gap(board: Board, point: complex, cell: Cell) -> float:
    """The distance from a point to the nearest part of a cell."""
    point -= centre(board, cell)
    if not board.is_hex:
        return abs(complex(max(abs(point.real) - 0.5, 0), max(abs(point.imag) - 0.5, 0)))
    if abs(point) < 0.5:
        return 0
    sides = ((start, end - start) for start, end in _edges(HEX))
    return min(
        abs(start + side * min(max(along(point - start, side) / abs(side) ** 2, 0), 1) - point) for start, side in sides
    )


def exit_point(board: Board, middle: complex, span: int, aim: complex) -> complex:
    """The point where a ray from the middle of a creature's space leaves that space."""
    return middle + aim * (span / 2) / max(along(aim, normal) for normal in _normals(outline(board)))
