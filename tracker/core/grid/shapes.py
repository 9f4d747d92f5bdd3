"""What an area's template covers: cells on the ground, and heights above each."""

from collections.abc import Callable, Container, Iterator
from math import inf, sqrt
from typing import NamedTuple

from msgspec import Struct

from tracker.core.grid import figures
from tracker.core.grid.board import WALL, Board
from tracker.core.grid.cells import TOLERANCE, Block, Cell, Rows, cells_in, only_in, reach_across, rows_where
from tracker.core.grid.field_of_view import seen_in
from tracker.core.grid.figures import along, centre
from tracker.core.grid.sight import Eye, sees
from tracker.core.map import FROM_CASTER, Template

FEW_CELLS = 170
"""Up to this many cells, tracing a line to each is quicker than computing a field of view."""
Heights = Callable[[Cell], tuple[float, float]]
"""Gives the lowest and highest point of a shape above a cell."""


class Coverage(Struct, frozen=True):
    cells: frozenset[Cell]
    heights: Heights
    contact: bool
    """Whether merely touching the shape counts as being in it."""

    def catches(self, space: Block, low: float, high: float) -> bool:
        """Whether the shape reaches a creature that fills `space` between these two heights."""
        margin = _margin(self.contact)
        spans = (self.heights(cell) for cell in space.cells() if cell in self.cells)
        return any(bottom - margin < high and low < top + margin for bottom, top in spans)


class _Outline(NamedTuple):
    """A shape as it would lie on a map with no walls."""

    rows: Rows
    eye: Eye
    heights: Heights
    polygon: figures.Polygon = ()
    """The corners of a cone or a line."""


def _margin(contact: bool) -> float:
    return TOLERANCE if contact else -TOLERANCE


def cover(board: Board, template: Template, diagonal: str, *, contact: bool, screens: Container[int] = ()) -> Coverage:
    """What a template covers. Unless it is `true`, that is only the cells in a straight line from its origin."""
    if template.shape == "burst":
        outline, contact = _burst(board, template, diagonal), False
    else:
        maker = {"cone": _cone_or_line, "line": _cone_or_line, "cube": _cube}.get(template.shape, _sphere_or_cylinder)
        outline = maker(board, template, contact)
    reached = _reached(board, template, outline, screens)
    own: set[Cell] = set()
    if template.toward and template.shape in FROM_CASTER:
        home = set(Block.square(template.origin, template.span).cells())
        reached -= home
        if template.with_origin:
            own = home
            reached |= own
    heights = outline.heights
    return Coverage(frozenset(reached), lambda cell: (-inf, inf) if cell in own else heights(cell), contact)


def _reached(board: Board, template: Template, outline: _Outline, screens: Container[int]) -> set[Cell]:
    """The cells of an outline that no wall keeps the shape from."""
    rows, eye = outline.rows, outline.eye
    if template.true:
        return {cell for cell in cells_in(rows) if board.ground[board.index(cell)] != WALL}
    cell_count = sum(map(len, rows.values()))
    if template.shape == "burst" and template.span > 1:
        home = Block.square(template.origin, template.span)
        # Every cell of the creature's rim needs its own field of view, so tracing stays quicker for longer.
        if cell_count <= FEW_CELLS * template.span:
            return {cell for cell in cells_in(rows) if sees(board, Eye(home.nearest(cell)), cell, screens)}
        return only_in(rows, _seen_from_nearest(board, home, _bounding_block(rows, eye.cell), screens))
    if cell_count <= FEW_CELLS:
        return {cell for cell in cells_in(rows) if sees(board, eye, cell, screens)}
    region = _sight_region(board, outline)
    seen = seen_in(board, eye, region, screens)
    return seen if region == rows else only_in(rows, seen)


def _sight_region(board: Board, outline: _Outline) -> Rows:
    """A region that holds the line from the eye to each cell of the outline, and little else."""
    if outline.polygon:
        # The eye and the centre of every covered cell are less than 1 from the polygon, and so are the lines between.
        return figures.touching(board, outline.polygon, 1)
    return _bounding_block(outline.rows, outline.eye.cell).rows()


def _bounding_block(rows: Rows, cell: Cell) -> Block:
    """The smallest block that holds the rows and the cell."""
    xs = [cell.x, *(x for columns in rows.values() for x in (columns[0], columns[-1]))]
    return Block(min(xs), min(cell.y, *rows), max(xs), max(cell.y, *rows))


def _seen_from_nearest(board: Board, home: Block, near: Block, screens: Container[int]) -> Iterator[Cell]:
    """The cells of `near` that are seen from whichever cell of `home` is nearest to them."""
    for cell in home.clipped(board.bounds).cells():
        # A cell on the rim is the nearest for everything that lies outward from it.
        share = Block(
            near.left if cell.x == home.left else cell.x,
            near.top if cell.y == home.top else cell.y,
            near.right if cell.x == home.right else cell.x,
            near.bottom if cell.y == home.bottom else cell.y,
        )
        if share != Block.square(cell):
            yield from seen_in(board, Eye(cell), share.rows(), screens)
        elif board.ground[board.index(cell)] != WALL:
            yield cell


def _burst(board: Board, template: Template, diagonal: str) -> _Outline:
    home, radius = Block.square(template.origin, template.span), int(template.size)

    def heights(cell: Cell) -> tuple[float, float]:
        rise = reach_across(board.distance(home.nearest(cell), cell, diagonal), radius, diagonal)
        return template.up - rise, template.up + rise + template.span

    return _Outline(board.within(home, radius, diagonal), Eye(template.origin), heights)


def _sphere_or_cylinder(board: Board, template: Template, contact: bool) -> _Outline:
    """On squares, an even diameter is centred on the origin's top-left corner, so that it fits whole cells."""
    radius, origin = template.size / 2, template.origin
    middle, eye, level = centre(board, origin), Eye(origin), template.up + 0.5
    if template.size % 2 == 0 and not board.is_hex:
        middle, eye, level = middle - (0.5 + 0.5j), Eye(origin, 0, 0), template.up
    reach = radius + _margin(contact)
    near = figures.around(board, [middle - radius * (1 + 1j), middle + radius * (1 + 1j)])

    def heights(cell: Cell) -> tuple[float, float]:
        if template.shape == "cylinder":
            return _upright(template, template.height)
        rise = sqrt(max(radius**2 - figures.gap(board, middle, cell) ** 2, 0))
        return level - rise, level + rise

    return _Outline(rows_where(near, origin.x, lambda cell: figures.gap(board, middle, cell) < reach), eye, heights)


def _upright(template: Template, height: float) -> tuple[float, float]:
    """The bottom and top of a shape that rises from its origin, or hangs from it. From the ground it can only rise."""
    if template.rises or not template.up:
        return template.up, template.up + height
    return template.up - height, template.up


def _cone_or_line(board: Board, template: Template, contact: bool) -> _Outline:
    """A cone or a line starts where its aim leaves the caster's space."""
    assert template.toward
    span, length, home = template.span, template.size, Block.square(template.origin, template.span)
    if board.is_hex:
        eye = Eye(board.facing(home, Block.square(template.toward))[0])
        middle, span = centre(board, eye.cell), 1
    else:
        eye = _rim_eye(home, span, template.toward)
        middle = centre(board, template.origin) + (span - 1) * (0.5 + 0.5j)
    reach = centre(board, template.toward) - middle
    aim = reach / abs(reach)
    start = figures.exit_point(board, middle, span, aim)
    end, aside = start + aim * length, aim * 0.5j
    is_cone = template.shape == "cone"
    if is_cone:
        polygon = [start, end - aside * length, end + aside * length]
    else:
        polygon = [start - aside, end - aside, end + aside, start + aside]

    def heights(cell: Cell) -> tuple[float, float]:
        point = centre(board, cell)
        level = template.up + 0.5 + (template.height - template.up) * along(point - middle, aim) / abs(reach)
        half = min(along(point - start, aim) + 0.5, length) / 2 if is_cone else 0.5
        return level - half, level + half

    return _Outline(figures.touching(board, polygon, _margin(contact)), eye, heights, polygon)


def _rim_eye(home: Block, span: int, toward: Cell) -> Eye:
    """The point that `exit_point` gives on squares, in whole numbers so that sight from it is exact."""
    across, down = 2 * (toward.x - home.left) + 1 - span, 2 * (toward.y - home.top) + 1 - span
    longer = max(abs(across), abs(down))
    x, y, parts = span * (longer + across), span * (longer + down), 2 * longer
    column, row = min(x // parts, span - 1), min(y // parts, span - 1)
    return Eye(Cell(home.left + column, home.top + row), x - column * parts, y - row * parts, parts)


def _cube(board: Board, template: Template, contact: bool) -> _Outline:
    """A cube lines up with the grid, on the side of its origin that faces most nearly toward its aim."""
    if template.toward is None:
        return _upright_cube(board, template, contact)
    size, origin = max(template.size, 1), centre(board, template.origin)
    reach = centre(board, template.toward) - origin
    forward = max((1, -1, 1j, -1j), key=lambda way: along(reach, way))
    sideways = 1j if forward.real else 1
    # An even side cannot be centred on the origin and still fit whole cells.
    shift = template.shift - 0.5 if size % 2 == 0 else template.shift
    face = origin + forward / 2 + sideways * shift
    corners = [
        face + sideways * side * size / 2 + forward * depth for side, depth in ((-1, 0), (1, 0), (1, size), (-1, size))
    ]
    rows = figures.touching(board, corners, _margin(contact))
    eye = Eye(template.origin, 1 + int(forward.real), 1 + int(forward.imag))
    return _Outline(rows, eye, lambda cell: (template.up, template.up + size))


def _upright_cube(board: Board, template: Template, contact: bool) -> _Outline:
    """A cube whose origin is in the middle of its bottom or top face. It is centred as a sphere is."""
    size, middle, eye = max(template.size, 1), centre(board, template.origin), Eye(template.origin)
    if size % 2 == 0 and not board.is_hex:
        middle, eye = middle - (0.5 + 0.5j), Eye(template.origin, 0, 0)
    corners = [middle + template.shift + corner * size for corner in figures.SQUARE]
    return _Outline(figures.touching(board, corners, _margin(contact)), eye, lambda cell: _upright(template, size))
