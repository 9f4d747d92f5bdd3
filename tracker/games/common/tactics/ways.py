"""How far it is to walk to someone, and which doors must be opened on the way."""

from collections.abc import Callable, Container
from itertools import pairwise
from math import inf

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Fight
from tracker.core.grid.board import Board, board_of
from tracker.core.grid.cells import TOLERANCE, Block, Cell
from tracker.core.grid.paths import Path, Pathfinder
from tracker.core.grid.sight import can_touch
from tracker.core.grid.spaces import Space, between, space_of, span_of
from tracker.core.house_rules import DIAGONAL
from tracker.core.map import Link, Zone
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.zones.routes import link_between, on_foot, routes_from
from tracker.games.common.movement.positions import cell_of, zone_of
from tracker.games.common.tactics.positions import doors_key

DOOR_DETOUR = {"grid": 3, "zones": 1}
"""An open way is taken if it is at most this much longer than the one through doors."""


class Way(Struct, frozen=True):
    stops: tuple[Zone | Cell, ...] = ()
    """From where they stand, as far as the other combatant or the first shut door."""
    costs: tuple[float, ...] = ()
    """The cost of getting to each stop."""
    length: float = inf
    """The cost of the whole way, with every door open. It is infinite if there is no way."""
    door: Suggestion | None = None
    """The command that opens the door at the last stop."""


def find_way(fight: Fight, who: Combatant, other: Combatant, *, knows_secret_ways: bool) -> Way:
    """Both must be on the map. It takes no notice of who else is in the way."""
    find = _on_grid if fight.setup.mode == "grid" else _in_zones
    open_way = find(fight, who, other, opens_doors=False, knows_secret_ways=knows_secret_ways)
    if not doors_key(fight):
        return open_way
    by_doors = find(fight, who, other, opens_doors=True, knows_secret_ways=knows_secret_ways)
    return open_way if open_way.length <= by_doors.length + DOOR_DETOUR[fight.setup.mode] else by_doors


def _in_zones(fight: Fight, who: Combatant, other: Combatant, *, opens_doors: bool, knows_secret_ways: bool) -> Way:
    def can_cross(link: Link, origin: Id) -> bool:
        is_known = knows_secret_ways or not link.secret
        return is_known and on_foot(replace(link, shut=False) if opens_doors else link, origin)

    route = routes_from(fight, zone_of(who), can_cross).get(zone_of(other))
    if route is None:
        return Way()
    stops, door = [fight.zones[route[0]]], None
    for zone in (fight.zones[key] for key in route[1:]):
        if (link := link_between(fight, stops[-1].id, zone.id)) and link.shut:
            door = Suggestion("open", words=(stops[-1].name, zone.name))
            break
        stops.append(zone)
    return Way(tuple(stops), tuple(range(len(stops))), len(route) - 1, door)


def _on_grid(fight: Fight, who: Combatant, other: Combatant, *, opens_doors: bool, knows_secret_ways: bool) -> Way:
    board = board_of(fight) if knows_secret_ways else board_of(fight).with_secret_doors_walled
    path = path_to_contact(fight, who, other, board.with_doors_open if opens_doors else board)
    if path is None:
        return Way()
    as_it_is = Pathfinder(board, DIAGONAL.of(fight), span_of(who))
    for at, (here, there) in enumerate(pairwise(path.cells), 1):
        if opens_doors and as_it_is.step_cost(here, there) is None:
            swept = Block.between(here, there)
            ground = swept._replace(right=swept.right + span_of(who) - 1, bottom=swept.bottom + span_of(who) - 1)
            return Way(path.cells[:at], path.costs[:at], path.cost, _door_within(board, ground))
    last = Block.between(path.cells[-1], space_of(other).block.nearest(path.cells[-1]))
    is_parted = opens_doors and not can_touch(board, space_of(who, path.cells[-1]).block, space_of(other).block)
    return Way(path.cells, path.costs, path.cost, _door_within(board, last) if is_parted else None)


def _door_within(board: Board, ground: Block) -> Suggestion | None:
    doors = (edge for edge in board.edges.values() if edge.kind == "shut")
    door = next((edge for edge in doors if ground.holds(edge.one) and ground.holds(edge.other)), None)
    return Suggestion("open", words=(door.one.name, door.other.name)) if door else None


def path_to_contact(
    fight: Fight,
    who: Combatant,
    other: Combatant,
    board: Board,
    *,
    blocked: Container[int] = (),
    limit: float = inf,
    is_free: Callable[[Cell], bool] = lambda cell: True,
) -> Path | None:
    """Finds the cheapest path to any cell that is next to the other. Crossing an obstacle would need a ruling."""
    span, theirs = span_of(who), Space(cell_of(other), span_of(other))
    around = theirs.block.grown(span)

    def is_goal(cell: Cell) -> bool:
        if not around.holds(cell):
            return False
        own = Space(cell, span)
        is_near = between(fight, own, theirs) <= 1 + TOLERANCE
        return is_near and can_touch(board, own.block, theirs.block) and is_free(cell)

    finder = Pathfinder(board, DIAGONAL.of(fight), span, blocked, shuns_obstacles=True)
    return finder.nearest(cell_of(who), theirs.corner, 2 * max(span, theirs.span) - 1, is_goal, limit)
