"""Finding a way across the grid: round enemies and obstacles if that is short enough, and through if not."""

from itertools import pairwise
from math import inf

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Aim, OneCell
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.game import Game
from tracker.core.grid.board import OBSTACLE, board_of
from tracker.core.grid.cells import TOLERANCE, Cell
from tracker.core.grid.paths import Path, Pathfinder, entered
from tracker.core.grid.spaces import on_grid, space_of, span_of
from tracker.core.house_rules import DIAGONAL, FixedRule
from tracker.core.words import listing, tidy
from tracker.games.common.movement.no_way import why_no_way
from tracker.games.common.movement.positions import cell_of
from tracker.games.common.movement.zone_moves import mark_blocking

OBJECTS_BLOCK = FixedRule("walking through an object of Medium size or more is a ruling")
LONG_DETOUR = 3
"""How many more cells than the direct way make a detour worth a mention."""


def blocked_positions(fight: Fight, game: Game, who: Combatant) -> dict[int, Combatant]:
    """Maps each position that would overlap someone whom the mover cannot pass to that combatant."""
    board, own = board_of(fight), space_of(who)
    found: dict[int, Combatant] = {}
    for other in on_grid(fight):
        space = space_of(other)
        if other.id != who.id and game.measures.blocks(who, other) and not (own.rise_to(space) or own.meets(space)):
            left, top = max(space.corner.x - own.span + 1, 0), max(space.corner.y - own.span + 1, 0)
            found |= dict.fromkeys(map(board.index, space.block._replace(left=left, top=top).cells()), other)
    return found


def obstacles_on(fight: Fight, who: Combatant, path: Path) -> list[int]:
    """The numbers of the steps that enter an obstacle."""
    board, steps = board_of(fight), enumerate(pairwise(path.cells), 1)
    return [at for at, pair in steps if any(board.has(strip, OBSTACLE) for strip in entered(*pair, span_of(who)))]


def find_path(step: Step, who: Combatant, goal: Cell, allowance: int | None) -> tuple[Path, bool]:
    """Finds the way, and says whether it is a long detour round enemies. It objects if the way passes any.

    The caller judges obstacles, the distance and the end.
    """
    fight, start = step.fight, cell_of(who)
    board, diagonal, span = board_of(fight), DIAGONAL.of(fight), span_of(who)
    direct = Pathfinder(board, diagonal, span).path(start, goal)
    if direct is None:
        raise Impossible(why_no_way(step, who, goal))
    blocked = blocked_positions(fight, step.game, who)
    blocked.pop(board.index(goal), None)

    def passed(path: Path) -> list[Combatant]:
        return [*{other.id: other for cell in path.cells if (other := blocked.get(board.index(cell)))}.values()]

    path, limit = direct, inf if allowance is None else allowance
    if passed(direct) or obstacles_on(fight, who, direct):
        round_enemies = Pathfinder(board, diagonal, span, blocked)
        if direct.cost > limit + TOLERANCE:
            # Even the direct way is too far, but the answer should still give the true cost of going round.
            path = round_enemies.path(start, goal) or direct
        else:
            round_everything = Pathfinder(board, diagonal, span, blocked, shuns_obstacles=True)
            path = round_everything.path(start, goal, limit) or round_enemies.path(start, goal, limit) or direct
    if blockers := passed(path):
        reason = f"{who.name} would have to pass {listing(other.name for other in blockers)}"
        has_object = any(other.kind == "object" for other in blockers)
        step.ruling(OBJECTS_BLOCK.marked(reason) if has_object else mark_blocking(step, reason), who, *blockers)
    return path, bool(passed(direct)) and path.cost >= direct.cost + LONG_DETOUR


def costs_within(fight: Fight, game: Game, who: Combatant, allowance: int) -> dict[Cell, float]:
    """Gives the cost of each cell that a move can get to without a ruling."""
    blocked = blocked_positions(fight, game, who)
    finder = Pathfinder(board_of(fight), DIAGONAL.of(fight), span_of(who), blocked, shuns_obstacles=True)
    return finder.within(cell_of(who), allowance)


def reach(fight: Fight, game: Game, who: Combatant) -> dict[Cell, int]:
    limits = [pace.allowance for pace in game.measures.paces(fight, who) if pace.allowance is not None][:2]
    if not (who.cell and limits and who.is_standing):
        return {}
    return {
        cell: 1 if cost > limits[0] + TOLERANCE else 0
        for cell, cost in costs_within(fight, game, who, max(limits)).items()
    }


class PathResult(Result, frozen=True):
    cost: float | None
    route: list[str]


@command("Ask what the cheapest path costs", "path Mira H4", "path A1 H4", rights="anyone")
def path(step: Step, start: Aim, end: OneCell) -> None:
    """From a combatant, it allows for their size and goes round whoever blocks them."""
    fight = step.fight
    if fight.setup.mode != "grid" or not isinstance(start, Cell | Combatant):
        raise Impossible("Paths are found on the grid. Change to it: mode grid")
    board, diagonal = board_of(fight), DIAGONAL.of(fight)
    if isinstance(start, Cell):
        found = Pathfinder(board, diagonal).path(start, end) if board.at(start) != "wall" else None
    else:
        origin = cell_of(start)
        blocked = blocked_positions(fight, step.game, start).keys() - {board.index(end)}
        found = Pathfinder(board, diagonal, span_of(start), blocked).path(origin, end)
    step.report(PathResult(tidy(found.cost), [cell.name for cell in found.cells]) if found else PathResult(None, []))
    step.highlight_map(path=found.cells if found else (), aim=end)
    if found:
        step.answer(
            f"{start.name} to {end.name} costs {step.game.measures.scale.told(found.cost, step.fight)}",
            "" if board.is_hex else DIAGONAL.marked(f"diagonal rule: {diagonal}"),
        )
    else:
        step.answer(f"No way is open from {start.name} to {end.name}")
