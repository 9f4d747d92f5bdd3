"""Finding a way across the grid: round enemies and obstacles if that is short enough, and through if not."""

from itertools import pairwise
from math import inf

from tracker.core.commands.arguments import Aim, OneCell
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.fight import Combatant, Fight
from tracker.core.game import Game
from tracker.core.grid.board import OBSTACLE, board_of
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.paths import SLACK, Path, Pathfinder, entered
from tracker.core.grid.spaces import on_grid, space_of, span_of
from tracker.core.house_rules import DIAGONAL
from tracker.core.words import listing, tidy
from tracker.games.common.movement.positions import cell_of


def _barring(fight: Fight, game: Game, who: Combatant) -> dict[int, Combatant]:
    """The positions that would bring them up against someone whom they cannot pass."""
    board, own = board_of(fight), space_of(who)
    found: dict[int, Combatant] = {}
    for other in on_grid(fight):
        space = space_of(other)
        if other.id != who.id and game.measures.blocks(who, other) and not (own.rise_to(space) or own.meets(space)):
            left, top = max(space.corner.x - own.span + 1, 0), max(space.corner.y - own.span + 1, 0)
            found |= dict.fromkeys(map(board.index, space.block._replace(left=left, top=top).cells()), other)
    return found


def obstacles_on(fight: Fight, who: Combatant, path: Path) -> list[int]:
    """The steps that enter one."""
    board, steps = board_of(fight), enumerate(pairwise(path.cells), 1)
    return [at for at, pair in steps if any(board.has(strip, OBSTACLE) for strip in entered(*pair, span_of(who)))]


def find_path(step: Step, who: Combatant, goal: Cell, allowance: int | None) -> Path:
    """Objects to passing enemies. Obstacles, the distance and where it ends are the caller's to judge."""
    fight, start = step.fight, cell_of(who)
    board, diagonal, span = board_of(fight), DIAGONAL.of(fight), span_of(who)
    direct = Pathfinder(board, diagonal, span).path(start, goal)
    if direct is None:
        why = "walls cut it off" if board.is_clear(Block.square(goal, span)) else f"{who.name} does not fit there"
        raise Impossible(f"There is no way from {start.name} to {goal.name}: {why}")
    barring = _barring(fight, step.game, who)
    barring.pop(board.index(goal), None)

    def passed(path: Path) -> list[Combatant]:
        return [*{other.id: other for cell in path.cells if (other := barring.get(board.index(cell)))}.values()]

    path, limit = direct, inf if allowance is None else allowance
    if passed(direct) or obstacles_on(fight, who, direct):
        # When even the direct way is too far, the answer should still give the honest cost of going round.
        most = limit if direct.cost <= limit + SLACK else inf
        walkers = (
            Pathfinder(board, diagonal, span, barring, shuns)
            for shuns in ((True, False) if most == limit else (False,))
        )
        path = next(filter(None, (walker.path(start, goal, most) for walker in walkers)), direct)
    if blockers := passed(path):
        step.ruling(f"{who.name} would have to pass {listing(other.name for other in blockers)}", who, *blockers)
    return path


def reach(fight: Fight, game: Game, who: Combatant) -> dict[Cell, int]:
    limits = [pace.allowance for pace in game.measures.paces(fight, who) if pace.allowance is not None][:2]
    if not (who.cell and limits and who.is_standing):
        return {}
    walker = Pathfinder(
        board_of(fight), DIAGONAL.of(fight), span_of(who), _barring(fight, game, who), shuns_obstacles=True
    )
    return {cell: int(cost > limits[0] + SLACK) for cell, cost in walker.within(who.cell, max(limits)).items()}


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
        barring = _barring(fight, step.game, start).keys() - {board.index(end)}
        found = Pathfinder(board, diagonal, span_of(start), barring).path(origin, end)
    step.report(PathResult(tidy(found.cost), [cell.name for cell in found.cells]) if found else PathResult(None, []))
    step.light(path=found.cells if found else (), aim=end)
    if found:
        step.answer(
            f"{start.name} to {end.name} costs {step.game.measures.scale.told(found.cost)}",
            f"diagonal rule: {diagonal}" * (not board.is_hex),
        )
    else:
        step.answer(f"No way is open from {start.name} to {end.name}")
