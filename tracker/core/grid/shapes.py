"""What an area's template covers: cells on the ground, and heights above each."""

from collections.abc import Callable, Container
from math import inf, sqrt

from msgspec import Struct

from tracker.core.fight import Template
from tracker.core.grid import figures
from tracker.core.grid.board import WALL, Board
from tracker.core.grid.cells import Block, Cell, slant
from tracker.core.grid.figures import HAIR, along, centre
from tracker.core.grid.sight import Eye, sees

Heights = Callable[[Cell], tuple[float, float]]
"""From a cell to how low and how high the shape goes there."""


class Coverage(Struct, frozen=True):
    cells: frozenset[Cell]
    heights: Heights
    contact: bool

    def catches(self, space: Block, low: float, high: float) -> bool:
        margin = HAIR if self.contact else -HAIR
        spans = (self.heights(cell) for cell in space.cells() if cell in self.cells)
        return any(bottom - margin < high and low < top + margin for bottom, top in spans)


def cover(board: Board, template: Template, diagonal: str, *, contact: bool, screens: Container[int] = ()) -> Coverage:
    """Unless it is True, a shape has only the cells that it reaches in a straight line from its origin."""
    if template.shape == "burst":
        cells, eye, heights = _burst(board, template, diagonal)
        contact = False
    else:
        maker = {"cone": _ray, "line": _ray, "cube": _cube}.get(template.shape, _round)
        cells, eye, heights = maker(board, template, contact)
    if template.shape in ("cone", "line", "cube"):
        home = Block.square(template.origin, template.span)
        cells = [cell for cell in cells if not home.holds(cell)]
    else:
        home = None
    if template.true:
        reached = [cell for cell in cells if board.ground[board.index(cell)] != WALL]
    elif template.shape == "burst" and template.span > 1:
        source = Block.square(template.origin, template.span)
        reached = [cell for cell in cells if sees(board, Eye(source.nearest(cell)), cell, screens)]
    else:
        reached = [cell for cell in cells if sees(board, eye, cell, screens)]
    own = set(home.cells()) if home and template.with_origin else set()
    return Coverage(frozenset(reached) | own, lambda cell: (-inf, inf) if cell in own else heights(cell), contact)


def _burst(board: Board, template: Template, diagonal: str) -> tuple[list[Cell], Eye, Heights]:
    home, radius = Block.square(template.origin, template.span), int(template.size)
    first, last = Cell(home.left - radius, home.top - radius), Cell(home.right + radius, home.bottom + radius)
    near = Block.between(board.bounds.nearest(first), board.bounds.nearest(last))

    def away(cell: Cell) -> float:
        return board.distance(template.origin if template.span == 1 else home.nearest(cell), cell, diagonal)

    def heights(cell: Cell) -> tuple[float, float]:
        rise = max(rise for rise in range(radius + 1) if slant(away(cell), rise, diagonal) <= radius + HAIR)
        return template.up - rise, template.up + rise + template.span

    return [cell for cell in near.cells() if away(cell) <= radius + HAIR], Eye(template.origin), heights


def _round(board: Board, template: Template, contact: bool) -> tuple[list[Cell], Eye, Heights]:
    radius, origin = template.size / 2, template.origin
    on_corner = template.size % 2 == 0 and not board.is_hex
    middle = centre(board, origin) - (0.5 + 0.5j) * on_corner
    reach = radius + (HAIR if contact else -HAIR)
    near = figures.around(board, [middle - radius * (1 + 1j), middle + radius * (1 + 1j)])
    cells = [cell for cell in near.cells() if figures.gap(board, middle, cell) < reach]

    def heights(cell: Cell) -> tuple[float, float]:
        if template.shape == "cylinder":
            top = template.up or template.height
            return top - template.height, top
        level = template.up + 0.5 * (not on_corner)
        rise = sqrt(max(radius**2 - figures.gap(board, middle, cell) ** 2, 0))
        return level - rise, level + rise

    return cells, Eye(origin, 0, 0) if on_corner else Eye(origin), heights


def _ray(board: Board, template: Template, contact: bool) -> tuple[list[Cell], Eye, Heights]:
    """A cone or a line, which starts where its aim leaves the caster's space."""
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

    return figures.touching(board, polygon, contact=contact), eye, heights


def _rim_eye(home: Block, span: int, toward: Cell) -> Eye:
    """The same point as `exit_point` on squares, but exact."""
    across, down = 2 * (toward.x - home.left) + 1 - span, 2 * (toward.y - home.top) + 1 - span
    longer = max(abs(across), abs(down))
    x, y, parts = span * (longer + across), span * (longer + down), 2 * longer
    column, row = min(x // parts, span - 1), min(y // parts, span - 1)
    return Eye(Cell(home.left + column, home.top + row), x - column * parts, y - row * parts, parts)


def _cube(board: Board, template: Template, contact: bool) -> tuple[list[Cell], Eye, Heights]:
    """It lies square to the map, on whichever side of its origin is most nearly toward its aim."""
    assert template.toward
    size, origin = max(template.size, 1), centre(board, template.origin)
    reach = centre(board, template.toward) - origin
    forward = max((1, -1, 1j, -1j), key=lambda way: along(reach, way))
    sideways = 1j if forward.real else 1
    face = origin + forward / 2 + sideways * (template.shift - 0.5 * (size % 2 == 0))
    corners = [
        face + sideways * side * size / 2 + forward * depth for side, depth in ((-1, 0), (1, 0), (1, size), (-1, size))
    ]
    cells = figures.touching(board, corners, contact=contact)
    eye = Eye(template.origin, 1 + int(forward.real), 1 + int(forward.imag))
    return cells, eye, lambda cell: (template.up, template.up + size)
