"""Where one move can end: as far toward someone as it goes, or away from everyone."""

from collections.abc import Callable, Container, Sequence
from math import inf

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Fight
from tracker.core.game import Game
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import TOLERANCE, Cell
from tracker.core.grid.spaces import between, in_the_way, space_of
from tracker.core.map import Feature, Zone
from tracker.core.measuring.distance import Distance
from tracker.core.measuring.measures import Pace
from tracker.core.words import number
from tracker.core.zones.routes import enemy_zones, on_foot, routes_from
from tracker.games.common.combat.gaps import recorded
from tracker.games.common.movement.approach import DETOUR
from tracker.games.common.movement.grid_moves import blocked_positions, costs_within
from tracker.games.common.movement.positions import cell_of, zone_of
from tracker.games.common.tactics.ways import Way, path_to_contact

UNCHECKED_WALK = 6
"""How many cells someone with no speed on their sheet backs away."""


def usable_paces(step: Step, who: Combatant) -> Sequence[Pace]:
    """A walk, and a run if the game has one. A sprint is a gamble that is left to the GM."""
    return step.game.measures.paces(step.fight, who)[:2]


def move_to(who: Combatant, place: Cell | Zone | Feature | Combatant, *, is_run: bool = False) -> Suggestion:
    return Suggestion("move", (who.name,), (place.name,), options=(("pace", "run"),) if is_run else ())


def furthest_stop(
    step: Step,
    who: Combatant,
    other: Combatant,
    way: Way,
    allowance: int | None,
    is_far_enough: Callable[[Cell | Zone], bool],
) -> tuple[Cell | Zone, float] | None:
    """Follows the way for as long as one move lasts. Returns the last place to stand on, and its cost."""
    fight = step.fight
    if not way.stops:
        return None
    if step.mode.has_cells:
        blocked, board = blocked_positions(fight, step.game, who), board_of(fight)
        way = _round_others(step, who, other, way, blocked)
    held = set() if step.mode.has_cells else enemy_zones(fight, who)
    found = None
    for stop, cost in zip(way.stops[1:], way.costs[1:], strict=True):
        if allowance is not None and cost > allowance + TOLERANCE:
            break
        if isinstance(stop, Cell) and board.index(stop) in blocked:
            break
        if isinstance(stop, Cell) and in_the_way(fight, who, stop):
            continue
        found = stop, cost
        if (isinstance(stop, Zone) and stop.id in held) or is_far_enough(stop):
            break
    return found


def _round_others(step: Step, who: Combatant, other: Combatant, way: Way, blocked: Container[int]) -> Way:
    """Finds a way to a free cell beside the other, if the plain way is blocked or ends on someone."""
    fight, board = step.fight, board_of(step.fight)

    def is_free(cell: Cell) -> bool:
        return not in_the_way(fight, who, cell)

    cells = [stop for stop in way.stops if isinstance(stop, Cell)]
    if (
        way.door
        or way.length == inf
        or (is_free(cells[-1]) and not any(board.index(cell) in blocked for cell in cells))
    ):
        return way
    limit = 2 * way.length + DETOUR
    path = path_to_contact(fight, who, other, board, blocked=blocked, limit=limit, is_free=is_free)
    return Way(path.cells, path.costs, path.cost) if path else way


def partial_approach(step: Step, who: Combatant, other: Combatant, reach: Distance | None) -> Suggestion | None:
    """In story mode, gives the `apart` for one move's worth of a gap that is too wide to close."""
    gap, allowance = recorded(step, who, other), usable_paces(step, who)[0].allowance
    if gap is None or not allowance:
        return None
    one_cell = step.game.measures.scale.metres(step.fight)
    wanted, left = reach.metres if reach and reach.metres else one_cell, gap.metres - allowance * one_cell
    if gap.metres <= wanted or (left <= wanted and reach is None):
        return None
    return Suggestion("apart", (who.name,), (other.name, f"{number(max(left, wanted))}m"))


def firing_position(
    fight: Fight, game: Game, who: Combatant, allowance: int, is_in_reach: Callable[[Cell], bool]
) -> Cell | None:
    """Finds the nearest free cell within one move from which a shot can be made."""
    board, costs = board_of(fight), costs_within(fight, game, who, allowance)
    for cell in sorted(costs, key=lambda cell: (costs[cell], board.distance(cell_of(who), cell, "exact"))):
        if is_in_reach(cell) and not in_the_way(fight, who, cell):
            return cell
    return None


def retreats(step: Step, who: Combatant, enemies: Sequence[Combatant], allowance: int | None) -> list[Cell | Zone]:
    """Lists the places within the allowance that are further from the enemies than this one, safest first."""
    fight = step.fight
    if step.mode.has_cells:

        def safety(cell: Cell) -> float:
            own = space_of(who, cell)
            return min((between(fight, own, space_of(each)) for each in enemies if each.cell), default=inf)

        walks = costs_within(fight, step.game, who, UNCHECKED_WALK if allowance is None else allowance)
        here = safety(cell_of(who))
        safer = [cell for cell in walks if safety(cell) > here and not in_the_way(fight, who, cell)]
        return [*sorted(safer, key=safety, reverse=True)]
    held = {each.zone for each in enemies if each.zone}
    routes = routes_from(fight, zone_of(who), on_foot, stops=held)
    links = {key: len(route) - 1 for key, route in routes.items() if key not in held and len(route) > 1}
    within = [key for key in links if links[key] <= (1 if allowance is None else allowance)]
    return [fight.zones[key] for key in sorted(within, key=links.__getitem__, reverse=True)]
