"""Laying an area's template on the grid, and finding who is under it."""

from functools import cache, lru_cache

from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Incomplete, Invalid
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.game import Game
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell
from tracker.core.grid.shapes import Coverage, cover
from tracker.core.grid.spaces import Space, on_grid, space_of, span_of
from tracker.core.house_rules import DIAGONAL, choice_rule
from tracker.core.map import Template
from tracker.core.measuring.places import Place, name_of
from tracker.core.words import quote
from tracker.games.common.combat.area_options import RAYS, Area
from tracker.games.common.combat.obstructions import encloses, objects_on_grid, screens_of, shields, stands_in
from tracker.games.common.movement.positions import cell_of

TOUCH = choice_rule(
    "touch", "overlap: a shape must cover part of a cell; contact: an edge is enough", "overlap", "contact"
)


def _middle(aim: Place | Combatant | None) -> Space | None:
    """The one cell that stands for an aim: itself, or the middle of a combatant."""
    if isinstance(aim, Combatant):
        corner, half = cell_of(aim), span_of(aim) // 2
        return Space(Cell(corner.x + half, corner.y + half), 1, aim.up)
    return Space(aim) if isinstance(aim, Cell) else None


def size_in_cells(step: Step, area: Area) -> float:
    """A burst's radius, and any other shape's length or diameter, in cells."""
    if area.shape == "burst":
        if area.radius:
            return int(area.radius.cells)
        if area.size is None:
            raise Incomplete("A burst needs a size: add radius= or size=")
        return step.game.measures.bursts.get(area.size.size_word or "", int(area.size.cells / 2))
    if area.size:
        size = area.size.cells
    elif area.radius:
        size = 2 * area.radius.cells
    else:
        raise Incomplete(f"A {area.shape} needs a size: add size=")
    if size <= 0:
        raise Invalid(f"A {area.shape} needs a size above nothing")
    return float(size)


def _origin_and_aim(by: Combatant | None, area: Area) -> tuple[Space, Space | None]:
    at, toward, shape = _middle(area.at), _middle(area.toward), area.shape
    if shape in RAYS and by:
        if at and toward:
            raise starts_at_caster(by, area)
        return space_of(by, cell_of(by)), toward or at
    if shape == "burst" and isinstance(centre := area.at or by, Combatant):
        return space_of(centre, cell_of(centre)), toward
    if shape == "cube" and by and toward and not at:
        return Space(space_of(by, cell_of(by)).block.nearest(toward.corner), 1, by.up), toward
    if origin := at or _middle(by):
        return origin, toward
    raise Incomplete(f"A {shape} needs an origin: add {'by=WHO' if shape in RAYS else 'at=CELL'}")


def starts_at_caster(by: Combatant, area: Area) -> Invalid:
    """The refusal for a cone or a line that is given both a caster and another origin."""
    aim = area.toward or area.at
    toward = quote(name_of(aim)) if aim else "CELL"
    return Invalid(f"A {area.shape} starts from {by.name}, so leave out at=. Aim it with toward={toward}")


def _require_aim(area: Area, origin: Space, toward: Space | None) -> None:
    if area.rises or area.hangs:
        _require_upright(area, origin, toward)
    elif area.shape in (*RAYS, "cube"):
        if toward is None:
            upright = ", or rises or hangs" if area.shape == "cube" else ""
            raise Incomplete(f"A {area.shape} needs an aim: add toward=CELL{upright}")
        if origin.block.holds(toward.corner):
            raise Invalid(f"{toward.corner.name} is where the {area.shape} starts. Aim toward another cell")


def _require_upright(area: Area, origin: Space, toward: Space | None) -> None:
    if area.shape not in ("cube", "cylinder"):
        raise Invalid(f"Only a cube or a cylinder rises or hangs, not a {area.shape}")
    if (area.rises and area.hangs) or (area.shape == "cube" and toward):
        raise Invalid(f"A {area.shape} goes one way: give only one of rises, hangs and toward=")
    if area.hangs and not _level(area, origin):
        raise Incomplete(f"A {area.shape} that hangs needs a height to hang from: add up=N")


def _level(area: Area, origin: Space) -> int:
    return origin.up if area.up is None else area.up


def _up_and_height(area: Area, size: float, origin: Space, toward: Space | None) -> tuple[float, float]:
    if area.shape in RAYS and toward:
        return origin.up, _level(area, toward)
    if area.shape != "cylinder":
        return _level(area, origin), 0
    # A cylinder that is aimed at a flier stands on the ground beneath them, unless it is told otherwise.
    up = _level(area, origin) if area.rises or area.hangs else area.up or 0
    return up, float(area.height.cells) if area.height else size


def lay(step: Step, by: Combatant | None, area: Area) -> Template:
    origin, toward = _origin_and_aim(by, area)
    _require_aim(area, origin, toward)
    size = size_in_cells(step, area)
    if area.shape == "cube" and area.shift and not -((size + 1) // 2) < area.shift <= size // 2:
        step.ruling(f"shift={area.shift} slides the cube off its origin")
    up, height = _up_and_height(area, size, origin, toward)
    return Template(
        shape=area.shape,
        origin=origin.corner,
        size=size,
        span=origin.span,
        toward=toward.corner if toward else None,
        up=up,
        height=height,
        shift=area.shift,
        true=area.true,
        with_origin=area.origin,
        rises=area.rises,
    )


def origin_of(template: Template) -> Space:
    return Space(template.origin, template.span, int(template.up))


def _objects_in_the_flow(fight: Fight, game: Game, template: Template) -> list[Combatant]:
    """The objects that are at the height at which the shape spreads, in a game where objects obstruct."""
    if not game.measures.objects_obstruct:
        return []
    start = end = origin_of(template)
    if template.shape in RAYS and template.toward:
        end = Space(template.toward, up=int(template.height))
    return [thing for thing in objects_on_grid(fight) if stands_in(thing, start, end)]


# A declared area is drawn again on every turn, and a previewed one is worked out again on Enter.
_cover = lru_cache(maxsize=8)(cover)


def under(fight: Fight, game: Game, template: Template) -> tuple[frozenset[Cell], list[Combatant]]:
    """Returns the cells that the template covers now, and who is caught in them."""
    objects, diagonal, contact = _objects_in_the_flow(fight, game, template), DIAGONAL.of(fight), TOUCH.of(fight)

    @cache
    def for_size(size: str) -> Coverage:
        screens = frozenset(screens_of(fight, (thing for thing in objects if shields(thing, size))))
        return _cover(board_of(fight), template, diagonal, contact=contact == "contact", screens=screens)

    def is_caught(who: Combatant) -> bool:
        space = space_of(who)
        if not template.true and any(
            each != who and encloses(each, space) and not encloses(each, origin_of(template)) for each in objects
        ):
            return False
        return for_size(who.size).catches(space.block, space.up, space.up + space.span)

    return for_size("medium").cells, list(filter(is_caught, on_grid(fight)))
