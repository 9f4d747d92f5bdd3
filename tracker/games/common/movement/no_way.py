"""Says why a move on the grid has no path."""

from math import inf

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.grid.board import Board, board_of, edge_key
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.memory import light_at
from tracker.core.grid.paths import Pathfinder
from tracker.core.grid.spaces import span_of
from tracker.core.map import Edge
from tracker.games.common.movement.positions import cell_of


def why_no_way(step: Step, who: Combatant, goal: Cell) -> str:
    """A player's map cannot tell unexplored ground from rock, so they hear only that no way is known."""
    board, start, span = board_of(step.fight), cell_of(who), span_of(who)
    no_way = f"There is no way from {start.name} to {goal.name}"
    unknown = f"No way from {start.name} to {goal.name} is known"
    light = light_at(step.fight.known_ground, goal)
    if board.at(goal) == "wall":
        if step.is_gm or light != "dark":
            return f"{no_way}: that is a wall"
        door = _door_toward(board, start, goal)
        return f"{unknown}. In that direction, {_is_shut(door)}" if door else unknown
    is_known = step.is_gm or light != "dark" or not step.fight.known_ground
    if not board.with_doors_open.is_clear(Block.square(goal, span)):
        return f"{no_way}: {who.name} does not fit there" if is_known else unknown
    opening = no_way if step.is_gm else unknown
    if door := _door_in_the_way(board, start, goal, span):
        return f"{opening}: {_is_shut(door)}"
    return f"{opening}: walls cut it off" if is_known else unknown


def _is_shut(door: Edge) -> str:
    return f"the {'secret door' if door.secret else 'door'} between {door.one.name} and {door.other.name} is shut"


def _door_in_the_way(board: Board, start: Cell, goal: Cell, span: int) -> Edge | None:
    """Finds the first door that must be opened, if doors are all that cut the goal off."""
    doors = board.shut_doors
    path = Pathfinder(board.with_doors_open, "none", span).path(start, goal) if doors else None
    if path is None:
        return None
    reached = Pathfinder(board, "none", span).within(start, inf)
    last = max(at for at, cell in enumerate(path.cells[:-1]) if cell in reached)
    here, there = path.cells[last : last + 2]
    if span == 1:
        return board.edges.get(edge_key(here, there))
    space = Block.square(there, span)
    return next((door for door in doors if space.holds(door.one) and space.holds(door.other)), None)


def _door_toward(board: Board, start: Cell, goal: Cell) -> Edge | None:
    """Finds the shut door nearest the goal that can be walked up to, and that leads that way."""

    def distance(cell: Cell) -> float:
        return board.distance(cell, goal, "exact")

    doors = board.shut_doors
    reached = Pathfinder(board, "none").within(start, inf) if doors else {}
    beyond = {
        far: door
        for door in doors
        for near, far in ((door.one, door.other), (door.other, door.one))
        if near in reached and far not in reached and distance(far) < distance(start)
    }
    return beyond[min(beyond, key=distance)] if beyond else None
