"""Laying an area's template on the grid."""

from tracker.core.commands.refusal import Incomplete, Invalid
from tracker.core.commands.step import Step
from tracker.core.fight import Combatant, Fight, Template
from tracker.core.game import Game
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell
from tracker.core.grid.shapes import cover
from tracker.core.grid.spaces import Space, on_grid, space_of, span_of
from tracker.core.house_rules import DIAGONAL, choice_rule
from tracker.core.measuring.places import Place
from tracker.games.common.combat.area_options import RAYS, Area
from tracker.games.common.movement.positions import cell_of

TOUCH = choice_rule(
    "touch", "overlap: a shape must cover part of a cell; contact: an edge is enough", "overlap", "contact"
)


def _middle(aim: Place | Combatant | None) -> Space | None:
    if isinstance(aim, Combatant):
        corner, half = cell_of(aim), span_of(aim) // 2
        return Space(Cell(corner.x + half, corner.y + half), 1, aim.up)
    return Space(aim) if isinstance(aim, Cell) else None


def _size(step: Step, area: Area) -> float:
    if area.shape != "burst":
        if area.diameter is None:
            raise Incomplete(f"A {area.shape} needs a size: add size=")
        return float(area.size.cells if area.size else 2 * area.radius.cells if area.radius else 0)
    if area.radius:
        return int(area.radius.cells)
    if area.size is None:
        raise Incomplete("A burst needs a size: add radius= or size=")
    return step.game.measures.bursts.get(area.size.text, int(area.size.cells / 2))


def lay(step: Step, by: Combatant | None, area: Area) -> Template:
    at, toward, shape = _middle(area.at), _middle(area.toward), area.shape
    if shape in RAYS and by:
        cell_of(by)
        origin, toward = space_of(by), toward or at
    elif shape == "burst" and isinstance(centre := area.at or by, Combatant):
        origin = space_of(centre, cell_of(centre))
    elif shape == "cube" and by and toward and not at:
        origin = Space(space_of(by, cell_of(by)).block.nearest(toward.corner), 1, by.up)
    elif found := at or _middle(by):
        origin = found
    else:
        raise Incomplete(f"A {shape} needs an origin: add {'by=WHO' if shape in RAYS else 'at=CELL'}")
    if shape in (*RAYS, "cube"):
        if toward is None:
            raise Incomplete(f"A {shape} needs an aim: add toward=CELL")
        if origin.block.holds(toward.corner):
            raise Invalid(f"{toward.corner.name} is where the {shape} starts. Aim toward another cell")
    size = _size(step, area)
    if size <= 0 and shape != "burst":
        raise Invalid(f"A {shape} needs a size above nothing")
    up, height = float(origin.up if area.up is None else area.up), 0.0
    if shape in RAYS and toward:
        up, height = origin.up, toward.up if area.up is None else area.up
    elif shape == "cylinder":
        up, height = area.up or 0, float(area.height.cells) if area.height else size
    elif shape == "cube" and not -((size + 1) // 2) < area.shift <= size // 2 and area.shift:
        step.ruling(f"shift={area.shift} slides the cube off its origin")
    return Template(
        shape,
        origin.corner,
        size,
        origin.span,
        toward.corner if toward else None,
        up,
        height,
        area.shift,
        area.true,
        area.origin,
    )


def under(fight: Fight, game: Game, template: Template) -> tuple[frozenset[Cell], list[Combatant]]:
    """The cells that it covers now, and who is caught in them."""
    board = board_of(fight)
    present = [(who, space_of(who)) for who in on_grid(fight)]
    objects = [space for who, space in present if who.kind == "object" and who.size not in ("tiny", "small")]
    screens = {board.index(cell) for space in objects if not space.up for cell in space.block.cells()}
    screens = screens if game.measures.objects_stop_shapes else set()
    coverage = cover(board, template, DIAGONAL.of(fight), contact=TOUCH.of(fight) == "contact", screens=screens)
    return coverage.cells, [
        who for who, space in present if coverage.catches(space.block, space.up, space.up + space.span)
    ]
