"""Every cell that an eye sees, found in one sweep whose cost follows the cells that are seen.

The answers are exactly those of `sight.sees`. The method is shadow casting:

- The directions round the eye are split into sectors, four on squares and six on hexes. A sector is swept
  one row at a time, moving away from the eye.
- A direction is a slope: the distance to the side divided by the distance ahead. A beam is a range of slopes
  that nothing has blocked yet. A cell is seen if the slope of its centre is in a beam, ends included.
- Each wall, thin wall and screen in a row casts a shadow, which is cut out of the beams for the later rows.
  A shadow does not include its ends, because a line that only grazes a corner is not blocked.
- Where two shadows touch, a single ray is left between them. The rules for corners decide whether it gets
  through, so `sees` is asked about the cells on that ray. The same goes for the four diagonals on squares,
  where a line enters every cell by a corner.

Slopes are floats, but each is one division of two small whole numbers, so they compare exactly.
"""

from bisect import bisect_left
from collections.abc import Container, Iterator
from math import ceil, copysign, floor, inf
from typing import NamedTuple

from tracker.core.grid.board import WALL, Board
from tracker.core.grid.cells import NO_COLUMNS, Block, Cell, Rows, only_in
from tracker.core.grid.sight import Eye, sees

Slopes = tuple[float, float]
"""The lowest and highest slope of a beam or a shadow."""
Pair = tuple[int, int]

SQUARE_STEPS = ((2, 0), (0, 1), (-2, 0), (0, -1))
HEX_STEPS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
"""The steps to a cell's neighbours, clockwise. Each is in half cells across and rows down."""


class Sector(NamedTuple):
    """One sector, turned so that it lies ahead of the eye. A point is (to the side, ahead), in whole numbers."""

    row_step: Pair
    column_step: Pair
    """The steps on the map that lead to the next row and to the next column."""
    origin: Pair
    """The centre of the eye's cell, which is column 0 of row 0, measured from the eye."""
    cell_width: int
    row_height: int
    row_shift: int
    """How far each row is shifted sideways from the one before it."""
    widest_slope: float
    corners: tuple[Pair, ...]
    """A cell's corners, measured from its centre, from the near left round the far side to the near right."""
    exits: tuple[Pair, ...]
    """The rows and columns to the neighbour that lies between each corner and the next."""

    def row_centre(self, row: int) -> Pair:
        """The centre of column 0 in a row."""
        return self.origin[0] + row * self.row_shift, self.origin[1] + row * self.row_height


def square_sectors(eye: Eye) -> Iterator[Sector]:
    half = eye.parts
    corners = ((-half, -half), (-half, half), (half, half), (half, -half))
    right, down = half - 2 * eye.x, half - 2 * eye.y
    to_centre = (right, down, -right, -down)
    for way, step in enumerate(SQUARE_STEPS):
        origin = (to_centre[way - 1], to_centre[way])
        yield Sector(step, SQUARE_STEPS[way - 1], origin, 2 * half, 2 * half, 0, 1, corners, ((0, -1), (1, 0), (0, 1)))


def _hex_sectors() -> Iterator[Sector]:
    corners = ((-1, -1), (-1, 1), (0, 2), (1, 1), (1, -1))
    for way, step in enumerate(HEX_STEPS):
        yield Sector(step, HEX_STEPS[way - 1], (0, 0), 2, 3, 1, 1 / 3, corners, ((0, -1), (1, -1), (1, 0), (0, 1)))


def field_of_view(board: Board, cell: Cell, radius: int | None = None, diagonal: str = "1") -> set[Cell]:
    """The cells seen from the centre of `cell`, out to `radius` if there is one. Wall cells are never included."""
    if radius is None:
        return seen_in(board, Eye(cell), board.bounds.rows())
    home = Block.square(cell)
    seen = seen_in(board, Eye(cell), home.grown(radius).clipped(board.bounds).rows())
    return only_in(board.within(home, radius, diagonal), seen)


def seen_in(board: Board, eye: Eye, region: Rows, screens: Container[int] = ()) -> set[Cell]:
    """The cells of `region` that the eye sees. `screens` are cells, by index, that are seen but not seen past.

    The region must be on the map. The sweep stops at its edge, so a cell may be missed if the line to it
    leaves the region. That never happens in a block that holds the eye.
    """
    if board.ground[board.index(eye.cell)] == WALL:
        return set()
    seen = {eye.cell}
    ends = (Cell(x, y) for y, columns in region.items() for x in (columns[0], columns[-1]))
    last_row = int(max((board.distance(eye.cell, end, "1") for end in ends), default=0))
    for sector in _hex_sectors() if board.is_hex else square_sectors(eye):
        seen.update(Sweep(board, eye, region, screens, sector, last_row).cells())
    return seen if board.is_hex else _without_blocked_starts(board, eye, seen)


class Sweep:
    """The sweep of one sector."""

    def __init__(
        self, board: Board, eye: Eye, region: Rows, screens: Container[int], sector: Sector, last_row: int
    ) -> None:
        self.board, self.eye, self.region, self.screens, self.sector = board, eye, region, screens, sector
        self.eye_halves = 2 * eye.cell.x + (eye.cell.y % 2 if board.is_hex else 0)
        self.last_row = last_row
        self.seen: list[Cell] = []

    def cells(self) -> list[Cell]:
        self.follow_beams()
        if not self.board.is_hex:
            self._follow_ray(1, -1)
            self._follow_ray(1, 1)
        return self.seen

    def follow_beams(self) -> None:
        beams, row = [(-self.sector.widest_slope, self.sector.widest_slope)], 0
        while beams and row <= self.last_row:
            remaining = [part for beam in beams for part in _unshaded(beam, self._scan(row, beam))]
            row += 1
            beams = [(low, high) for low, high in remaining if low < high]
            for low, high in remaining:
                if low == high:
                    self._follow_ray(row, low)

    def _place(self, row: int, column: int) -> Pair:
        """Where a cell of the sector is on the map, in half cells across and rows down."""
        row_step, column_step = self.sector.row_step, self.sector.column_step
        return (
            self.eye_halves + row * row_step[0] + column * column_step[0],
            self.eye.cell.y + row * row_step[1] + column * column_step[1],
        )

    def _cell(self, row: int, column: int) -> Cell:
        halves, y = self._place(row, column)
        return Cell(halves // 2, y)

    def _scan(self, row: int, beam: Slopes) -> list[Slopes]:
        """Notes the cells of a row that a beam lights, and returns the shadows that the row casts."""
        sector, region, screens, seen = self.sector, self.region, self.screens, self.seen
        ground, stride, beside_thin_wall = self.board.ground, self.board.stride, self.board.beside_thin_wall
        (low, high), width, (step_across, step_down) = beam, sector.cell_width, sector.column_step
        middle, ahead = sector.row_centre(row)
        near, far = max(ahead + sector.corners[0][1], 0), ahead + sector.corners[2][1]
        if not far:
            # The eye is on the far side of its own row, so none of the row is ahead of it.
            return []
        first = ceil((min(low * near, low * far) - middle) / width - 0.5)
        last = floor((max(high * near, high * far) - middle) / width + 0.5)
        halves, y = self._place(row, first)
        shadows = []
        for column in range(first, last + 1):
            x, aside = halves // 2, middle + column * width
            index = (y + 1) * stride + x + 1
            is_solid = x not in region.get(y, NO_COLUMNS) or ground[index] == WALL
            # Cells on a diagonal are left to `_follow_ray`.
            if row and not is_solid and low <= aside / ahead <= high and abs(aside) != ahead:
                # This builds the Cell in about half the time that its own constructor takes.
                seen.append(tuple.__new__(Cell, (x, y)))
            if (is_solid or index in screens) and (row or column):
                slopes = self._corner_slopes(aside, ahead)
                shadows.append((min(slopes), max(slopes)))
            elif index in beside_thin_wall:
                shadows += self._thin_wall_shadows(row, column, index, self._corner_slopes(aside, ahead))
            halves, y = halves + step_across, y + step_down
        return shadows

    def _corner_slopes(self, aside: int, ahead: int) -> list[float]:
        return [_slope(aside + x, ahead + y) for x, y in self.sector.corners]

    def _thin_wall_shadows(self, row: int, column: int, index: int, slopes: list[float]) -> Iterator[Slopes]:
        """The shadows of the thin walls on those sides of a cell by which a line can leave it."""
        for side, (rows, columns) in enumerate(self.sector.exits):
            if slopes[side] < slopes[side + 1]:
                neighbour = self.board.index(self._cell(row + rows, column + columns))
                if (index, neighbour) in self.board.opaque:
                    yield slopes[side], slopes[side + 1]

    def _follow_ray(self, first_row: int, slope: float) -> None:
        """Notes the cells that are seen along a single ray. Once one is hidden, so are all the later ones."""
        on_ray: list[Cell] = []
        width = self.sector.cell_width
        middle, ahead = self.sector.row_centre(first_row)
        for row in range(first_row, self.last_row + 1):
            column = round((slope * ahead - middle) / width)
            if (middle + column * width) / ahead == slope:
                cell = self._cell(row, column)
                if cell.x not in self.region.get(cell.y, NO_COLUMNS) or (not on_ray and self._is_hidden(cell)):
                    break
                on_ray.append(cell)
            middle, ahead = middle + self.sector.row_shift, ahead + self.sector.row_height
        self.seen += on_ray[: bisect_left(on_ray, True, key=self._is_hidden)]

    def _is_hidden(self, cell: Cell) -> bool:
        return not sees(self.board, self.eye, cell, self.screens)


def _slope(aside: int, ahead: int) -> float:
    if ahead > 0:
        return aside / ahead
    return copysign(inf, aside) if aside else 0


def _unshaded(beam: Slopes, shadows: list[Slopes]) -> Iterator[Slopes]:
    """The parts of a beam that are left between the shadows."""
    low, high = beam
    for start, end in sorted(shadows):
        if start >= high:
            break
        if start >= low:
            yield low, start
        low = max(low, end)
    if low <= high:
        yield low, high


def _without_blocked_starts(board: Board, eye: Eye, seen: set[Cell]) -> set[Cell]:
    """Drops the cells hidden by a side or corner that the eye is exactly on, which casts no shadow in the sweep."""
    outward = {0: -1, eye.parts: 1}
    across, down = outward.get(eye.x, 0), outward.get(eye.y, 0)
    x, y = eye.cell
    first_steps = {(across, 0), (0, down), (across, down)} - {(0, 0)}
    blocked = {step for step in first_steps if not sees(board, eye, Cell(x + step[0], y + step[1]))}
    if not blocked:
        return seen

    def first_step(cell: Cell) -> Pair:
        return across if (cell.x - x) * across > 0 else 0, down if (cell.y - y) * down > 0 else 0

    return {cell for cell in seen if first_step(cell) not in blocked}
