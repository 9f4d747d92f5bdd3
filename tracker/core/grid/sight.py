"""Lines of sight, in whole numbers so that they are exact and the same from either end.

A line is stopped by the inside of a wall, a thin wall or a shut door, and not by a window. Where it runs exactly
through a corner, or along the side of a hex, it is stopped only if there is something on both sides of it.
"""

from collections.abc import Container, Iterator

from msgspec import Struct

from tracker.core.grid.board import WALL, Board
from tracker.core.grid.cells import Block, Cell

HEX_CORNERS = ((1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2))
HEX_SIDES = ((2, 0), (1, 3), (-1, 3), (-2, 0), (-1, -3), (1, -3))
"""The offsets from a hex's centre to its corners, and to the neighbour across each side, both clockwise.

Hexes are stretched here so that all of these are whole numbers. Side n runs from corner n to the next.
"""
SQUARE_CORNERS = ((1, -1), (1, 1), (-1, 1), (-1, -1))
SQUARE_SIDES = ((2, 0), (0, 2), (-2, 0), (0, -2))
"""The same offsets for a square that is 2 wide."""
Leg = tuple[int, int, int]
"""One step of a line, as indexes: the cell that it enters, then the cells that it grazes to left and right (or 0)."""
Point = tuple[int, int]
Segment = tuple[Point, Point]


class Eye(Struct, frozen=True):
    """A point in a cell, `x / parts` across and `y / parts` down from its top-left corner. On hexes, the centre."""

    cell: Cell
    x: int = 1
    y: int = 1
    parts: int = 2


def _square_legs(board: Board, eye: Eye, target: Cell) -> Iterator[Leg]:
    size = 2 * eye.parts
    across = (target.x - eye.cell.x) * size + eye.parts - 2 * eye.x
    down = (target.y - eye.cell.y) * size + eye.parts - 2 * eye.y
    step_x, step_y = (1 if across > 0 else -1), (board.stride if down > 0 else -board.stride)
    # How far along the line the next vertical and horizontal borders are, scaled to stay whole numbers.
    to_column = (size - 2 * eye.x if across > 0 else 2 * eye.x) * abs(down)
    to_row = (size - 2 * eye.y if down > 0 else 2 * eye.y) * abs(across)
    column_gap, row_gap = size * abs(down), size * abs(across)
    here, end = board.index(eye.cell), board.index(target)
    while here != end:
        if not down or (across and to_column < to_row):
            here, to_column = here + step_x, to_column + column_gap
            yield here, 0, 0
        elif not across or to_row < to_column:
            here, to_row = here + step_y, to_row + row_gap
            yield here, 0, 0
        else:
            yield here + step_x + step_y, here + step_x, here + step_y
            here, to_column, to_row = here + step_x + step_y, to_column + column_gap, to_row + row_gap


def _hex_legs(board: Board, start: Cell, target: Cell) -> Iterator[Leg]:
    across, down = 2 * (target.x - start.x) + target.y % 2 - start.y % 2, 3 * (target.y - start.y)
    corners = [across * y - down * x for x, y in (*HEX_CORNERS, HEX_CORNERS[0])]
    # The line leaves a hex by a side that faces forward. Which one depends on how it passes their corners.
    ahead = sorted((corners[side + 1], side) for side in range(6) if corners[side] < corners[side + 1])
    ways = [(corner, side, across * HEX_SIDES[side][1] - down * HEX_SIDES[side][0]) for corner, side in ahead]
    stride, offsets = board.stride, board.hex_rows

    def leave(here: int, aside: int, nudge: int) -> tuple[int, int, bool]:
        """Returns the next hex, its `aside`, and whether the line leaves exactly through a corner.

        `aside` is how far a hex's centre is from the line. At a corner, `nudge` picks the left (0) or right (1) hex.
        """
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
    return _blocked_step(board, eye, target, screens) is None


def _blocked_step(board: Board, eye: Eye, target: Cell, screens: Container[int] = ()) -> tuple[int, int] | None:
    """The first step of the line that is blocked, as the indexes of the cells before and after it."""
    ground, opaque, here = board.ground, board.opaque, board.index(eye.cell)
    start = here
    if ground[start] == WALL:
        return start, start
    for there, left, right in _legs(board, eye, target):
        if ground[there] == WALL or (here in screens and here != start):
            return here, there
        if left or right:
            if _is_pinched(board, here, left, right, there):
                return here, there
        elif opaque and (here, there) in opaque:
            return here, there
        here = there
    return None


def _is_pinched(board: Board, here: int, left: int, right: int, there: int) -> bool:
    """Whether a line through a corner, or along the side of a hex, has something on both sides of it."""
    (left_in, left_out), (right_in, right_out) = (_stops(board, here, side, there) for side in (left, right))
    if board.is_hex and left and right and (left, right) not in board.opaque:
        # Along the side of a hex, both obstacles must be at the same end, unless a thin wall joins the ends.
        return (left_in and right_in) or (left_out and right_out)
    return (left_in or left_out) and (right_in or right_out)


def _stops(board: Board, here: int, by_way_of: int, there: int) -> tuple[bool, bool]:
    """Whether a line moved slightly into the cell `by_way_of` is stopped as it enters, and as it leaves."""
    if not by_way_of:
        return (here, there) in board.opaque, False
    # The border round the map is not a wall that anyone painted.
    is_wall = board.ground[by_way_of] == WALL and board.bounds.holds(board.cell(by_way_of))
    return is_wall or (here, by_way_of) in board.opaque, is_wall or (by_way_of, there) in board.opaque


def crossed(board: Board, start: Cell, target: Cell) -> list[Cell]:
    """The cells that the line between two centres passes through, in order, ends included. Walls are ignored."""
    return [start, *(board.cell(index) for index, _, _ in _legs(board, Eye(start), target))]


def clear_line(board: Board, one: Block, other: Block, screens: Container[int] = ()) -> tuple[Cell, Cell] | None:
    """A cell of each block such that the two cells see each other. The nearest pair is tried first."""
    nearest = board.facing(one, other)
    if sees(board, Eye(nearest[0]), nearest[1], screens):
        return nearest
    # A wall that stops one line usually stops many, and testing against it is far cheaper than tracing a line.
    walls: list[Segment] = []
    targets = [(cell, _centre(board, cell)) for cell in other.rim()]
    for mine in one.rim():
        start = _centre(board, mine)
        for theirs, end in targets:
            known = next((at for at, wall in enumerate(walls) if _cross((start, end), wall)), None)
            if known is not None:
                walls.insert(0, walls.pop(known))
                continue
            step = _blocked_step(board, Eye(mine), theirs, screens)
            if step is None:
                return mine, theirs
            if wall := _wall_between(board, *step):
                walls.insert(0, wall)
    return None


def can_touch(board: Board, one: Block, other: Block) -> bool:
    """Whether a hand or a blade could pass between the two blocks. Unlike sight, it is stopped by a window."""
    return clear_line(board.with_windows_walled, one, other) is not None


def _centre(board: Board, cell: Cell) -> Point:
    """A cell's centre, on a lattice where its corners also have whole coordinates."""
    return (2 * cell.x + cell.y % 2, 3 * cell.y) if board.is_hex else (2 * cell.x, 2 * cell.y)


def _wall_between(board: Board, here: int, there: int) -> Segment | None:
    """The side that two cells share, if they share one and no line can cross it."""
    if board.ground[there] != WALL and (here, there) not in board.opaque:
        return None
    (x, y), (next_x, next_y) = _centre(board, board.cell(here)), _centre(board, board.cell(there))
    corners, sides = (HEX_CORNERS, HEX_SIDES) if board.is_hex else (SQUARE_CORNERS, SQUARE_SIDES)
    if (next_x - x, next_y - y) not in sides:
        return None
    side = sides.index((next_x - x, next_y - y))
    first, last = corners[side], corners[(side + 1) % len(corners)]
    return (x + first[0], y + first[1]), (x + last[0], y + last[1])


def _cross(one: Segment, other: Segment) -> bool:
    """Whether two segments cross at a point that is not an end of either."""
    return _separates(one, other) and _separates(other, one)


def _separates(line: Segment, ends: Segment) -> bool:
    (x, y), (far_x, far_y) = line
    (one_x, one_y), (other_x, other_y) = ends
    across, down = far_x - x, far_y - y
    return (across * (one_y - y) - down * (one_x - x)) * (across * (other_y - y) - down * (other_x - x)) < 0
