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
from tracker.core.grid.paths import Path, Pathfinder, swept
from tracker.core.grid.sight import can_touch
from tracker.core.grid.spaces import Space, between, space_of, span_of
from tracker.core.house_rules import DIAGONAL
from tracker.core.map import Edge, Link, Zone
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
    """The cost of the whole way, with every door open. It is infinite if the way only gets as near as it can."""
    door: Suggestion | None = None
    """The command that opens the door at the last stop."""
    is_door_secret: bool = False


def find_way(fight: Fight, who: Combatant, other: Combatant, *, knows_secret_ways: bool) -> Way:
    """Both must be on the map. It takes no notice of who else is in the way."""
    find = _on_grid if fight.setup.mode == "grid" else _in_zones
    open_way = find(fight, who, other, opens_doors=False, knows_secret_ways=knows_secret_ways)
    if not doors_key(fight):
        return open_way
    by_doors = find(fight, who, other, opens_doors=True, knows_secret_ways=knows_secret_ways)
    is_open_way_good = open_way.length < inf and open_way.length <= by_doors.length + DOOR_DETOUR[fight.setup.mode]
    return open_way if is_open_way_good else by_doors


def _in_zones(fight: Fight, who: Combatant, other: Combatant, *, opens_doors: bool, knows_secret_ways: bool) -> Way:
    def is_known(link: Link, origin: Id) -> bool:
        return knows_secret_ways or not link.secret

    def can_cross(link: Link, origin: Id) -> bool:
        return is_known(link, origin) and on_foot(replace(link, shut=False) if opens_doors else link, origin)

    routes, from_other = routes_from(fight, zone_of(who), can_cross), routes_from(fight, zone_of(other), is_known)
    nearest = min((zone for zone in routes if zone in from_other), key=lambda zone: len(from_other[zone]), default=None)
    if nearest is None:
        return Way()
    route = routes[nearest]
    length, stops = len(route) - 1 if nearest == other.zone else inf, [fight.zones[route[0]]]
    for zone in (fight.zones[key] for key in route[1:]):
        if (link := link_between(fight, stops[-1].id, zone.id)) and link.shut:
            door = Suggestion("open", words=(stops[-1].name, zone.name))
            return Way(tuple(stops), tuple(range(len(stops))), length, door, link.secret)
        stops.append(zone)
    return Way(tuple(stops), tuple(range(len(stops))), length)


def _on_grid(fight: Fight, who: Combatant, other: Combatant, *, opens_doors: bool, knows_secret_ways: bool) -> Way:
    board = board_of(fight) if knows_secret_ways else board_of(fight).with_secret_doors_walled
    searched = board.with_doors_open if opens_doors else board
    path = path_to_contact(fight, who, other, searched)
    length = path.cost if path else inf
    path = path or _path_toward(fight, who, other, searched)
    stops, door = _first_door(fight, who, other, board, path) if opens_doors else (len(path.cells), None)
    if door is None:
        return Way(path.cells[:stops], path.costs[:stops], length)
    opening = Suggestion("open", words=(door.one.name, door.other.name))
    return Way(path.cells[:stops], path.costs[:stops], length, opening, door.secret)


def _path_toward(fight: Fight, who: Combatant, other: Combatant, board: Board) -> Path:
    """Finds the path to the cell that is nearest to someone who cannot be reached."""
    finder, start = Pathfinder(board, DIAGONAL.of(fight), span_of(who), shuns_obstacles=True), cell_of(who)
    theirs = Space(cell_of(other), span_of(other))
    nearest = min(finder.within(start, inf), key=lambda cell: between(fight, Space(cell, span_of(who)), theirs))
    return finder.path(start, nearest) or Path((start,), (0,))


def _first_door(fight: Fight, who: Combatant, other: Combatant, board: Board, path: Path) -> tuple[int, Edge | None]:
    """Finds the first shut door on the path, or between its end and the other. Also counts the cells before it."""
    span = span_of(who)
    as_it_is = Pathfinder(board, DIAGONAL.of(fight), span)
    for at, (here, there) in enumerate(pairwise(path.cells), 1):
        if as_it_is.step_cost(here, there) is None:
            ground = swept(here, there, span)
            return at, next(
                (door for door in board.shut_doors if ground.holds(door.one) and ground.holds(door.other)), None
            )
    own, theirs = Block.square(path.cells[-1], span), space_of(other).block
    if can_touch(board, own, theirs):
        return len(path.cells), None
    at_hand = [door for door in board.shut_doors if own.holds(door.one) != own.holds(door.other)]
    return len(path.cells), min(
        at_hand, key=lambda door: board.distance(door.one, cell_of(other), "exact"), default=None
    )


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
