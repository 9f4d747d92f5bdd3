"""Lines of sight, in whole numbers so that they are exact and the same from either end.

A line is stopped by the inside of a wall, a thin wall or a shut door. Where it runs exactly through a
corner, or along the side of a hex, it is stopped only if there is something on both sides of it.
"""

from collections.abc import Container, Iterator

from msgspec import Struct

from tracker.core.grid.board import WALL, Board
from tracker.core.grid.cells import Block, Cell

HEX_CORNERS = ((1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2))
HEX_SIDES = ((2, 0), (1, 3), (-1, 3), (-2, 0), (-1, -3), (1, -3))
"""Both clockwise, on a lattice where hexes have whole coordinates. Side n runs from corner n to the next."""
Leg = tuple[int, int, int]
"""The next cell that a line goes through, and the cells that it touches to left and right on the way, or 0."""


class Eye(Struct, frozen=True):
    """A point in a cell: `x` and `y` parts in `parts` from its top-left corner. On hexes, always the centre."""

    cell: Cell
    x: int = 1
    y: int = 1
    parts: int = 2


def _square_legs(board: Board, eye: Eye, target: Cell) -> Iterator[Leg]:
    size = 2 * eye.parts
    across = (target.x - eye.cell.x) * size + eye.parts - 2 * eye.x
    down = (target.y - eye.cell.y) * size + eye.parts - 2 * eye.y
    step_x, step_y = (1 if across > 0 else -1), (board.stride if down > 0 else -board.stride)
    # How long until the next upright and the next level border, both times |across × down|.
    upright = (size - 2 * eye.x if across > 0 else 2 * eye.x) * abs(down)
    level = (size - 2 * eye.y if down > 0 else 2 * eye.y) * abs(across)
    each_upright, each_level = size * abs(down), size * abs(across)
    here, end = board.index(eye.cell), board.index(target)
    while here != end:
        if not down or (across and upright < level):
            here, upright = here + step_x, upright + each_upright
            yield here, 0, 0
        elif not across or level < upright:
            here, level = here + step_y, level + each_level
            yield here, 0, 0
        else:
            yield here + step_x + step_y, here + step_x, here + step_y
            here, upright, level = here + step_x + step_y, upright + each_upright, level + each_level


def _hex_legs(board: Board, start: Cell, target: Cell) -> Iterator[Leg]:
    across, down = 2 * (target.x - start.x) + target.y % 2 - start.y % 2, 3 * (target.y - start.y)
    corners = [across * y - down * x for x, y in (*HEX_CORNERS, HEX_CORNERS[0])]
    # The line can leave only by the sides that face along it, and the corners between those decide which.
    ahead = sorted((corners[side + 1], side) for side in range(6) if corners[side] < corners[side + 1])
    ways = [(corner, side, across * HEX_SIDES[side][1] - down * HEX_SIDES[side][0]) for corner, side in ahead]
    stride, offsets = board.stride, board.hex_rows

    def leave(here: int, aside: int, nudge: int) -> tuple[int, int, bool]:
        """`aside` is how far the hex's centre is from the line, and `nudge` shifts the line by a hair."""
        for corner, side, shift in ways:
            if aside + corner >= nudge:
                return here + offsets[here // stride % 2][side], aside + shift, aside + corner == 0
        raise AssertionError("the line is not in this hex")

    here, aside, end = board.index(start), 0, board.index(target)
    while here != end:
        left, left_aside, on_corner = leave(here, aside, 0)
        if not on_corner:
            here, aside = left, left_aside
            yield here, 0, 0
            continue
        right, right_aside, _ = leave(here, aside, 1)
        onward, onward_aside, _ = leave(left, left_aside, 0)
        if onward == right:
            here, aside, touched = right, right_aside, (left, 0)
        elif leave(right, right_aside, 1)[0] == left:
            here, aside, touched = left, left_aside, (0, right)
        else:
            here, aside, touched = onward, onward_aside, (left, right)
        yield here, *touched


def _legs(board: Board, eye: Eye, target: Cell) -> Iterator[Leg]:
    return _hex_legs(board, eye.cell, target) if board.is_hex else _square_legs(board, eye, target)


def sees(board: Board, eye: Eye, target: Cell, screens: Container[int] = ()) -> bool:
    """Whether the centre of `target` is in view. `screens` are cells that are seen, but not seen past."""
    ground, barred, here = board.ground, board.barred, board.index(eye.cell)
    start = here
    for there, left, right in _legs(board, eye, target):
        if ground[there] == WALL or (here in screens and here != start):
            return False
        if left or right:
            if _is_pinched(board, here, left, right, there):
                return False
        elif barred and (here, there) in barred:
            return False
        here = there
    return ground[start] != WALL


def _is_pinched(board: Board, here: int, left: int, right: int, there: int) -> bool:
    (left_in, left_out), (right_in, right_out) = (_stops(board, here, side, there) for side in (left, right))
    if board.is_hex and left and right and (left, right) not in board.barred:
        # Along the side of a hex the two ends are different points, unless a thin wall joins them.
        return (left_in and right_in) or (left_out and right_out)
    return (left_in or left_out) and (right_in or right_out)


def _stops(board: Board, here: int, by_way_of: int, there: int) -> tuple[bool, bool]:
    """Whether a line just to one side is stopped on its way into the cell there, and on its way out."""
    if not by_way_of:
        return (here, there) in board.barred, False
    # The border round the map is not a wall that anyone painted.
    is_wall = board.ground[by_way_of] == WALL and board.bounds.holds(board.cell(by_way_of))
    return is_wall or (here, by_way_of) in board.barred, is_wall or (by_way_of, there) in board.barred


def crossed(board: Board, start: Cell, target: Cell) -> list[Cell]:
    """The cells on the line, ends included, for drawing it."""
    return [start, *(board.cell(index) for index, _, _ in _legs(board, Eye(start), target))]


def clear_line(board: Board, one: Block, other: Block) -> tuple[Cell, Cell] | None:
    """A cell of each from which the two see one another, the nearest if they will do."""
    nearest = board.facing(one, other)
    if sees(board, Eye(nearest[0]), nearest[1]):
        return nearest
    pairs = ((mine, theirs) for mine in one.rim() for theirs in other.rim())
    return next((pair for pair in pairs if sees(board, Eye(pair[0]), pair[1])), None)
