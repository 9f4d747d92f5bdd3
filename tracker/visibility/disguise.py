"""The grid with its secrets disguised: a secret room or passage is rock, and a secret door is a wall."""

from collections.abc import Container, Iterable
from functools import lru_cache

from tracker.core.fight import Fight
from tracker.core.grid.board import BOARDS_KEPT, Board, board_of, painted
from tracker.core.grid.cells import Block, Cell
from tracker.core.map import Edge, Zone

Ground = tuple[dict[int, str], dict[int, Edge]]
"""A fight's terrain and edges."""


def disguised(fight: Fight, hidden_zones: Iterable[Zone]) -> Ground:
    """The same objects come back while the map is unchanged, so the board that is built from them is used again."""
    if fight.grid is None:
        return fight.terrain, fight.edges
    board = board_of(fight)
    rooms = (zone for zone in hidden_zones if zone.cells and (zone.unexplored or _is_walled(board, zone.cells[0])))
    return _disguised(board, tuple(block for zone in rooms for block in zone.cells))


@lru_cache(maxsize=BOARDS_KEPT)
def _disguised(board: Board, rooms: tuple[Block, ...]) -> Ground:
    secret_doors = [edge for edge in board.edges.values() if edge.secret]
    edges = {key: _edge(edge) for key, edge in board.edges.items()}
    if not (rooms or secret_doors):
        return board.terrain, board.edges if edges == board.edges else edges
    # In a dungeon a door has a cell to itself. Left as floor, it would show as a niche in the wall.
    niches = [door.one for door in secret_doors if _walls_among(board, board.sides(door.one)) == 2]
    mouths = {door.one for door in secret_doors}
    passages = [cell for door in secret_doors for cell in _secret_passage(board, door, mouths)]
    terrain = painted(board.terrain, [*rooms, *map(Block.square, niches + passages)], "wall")
    known = Board(board.grid, terrain, {})
    return terrain, {key: edge for key, edge in edges.items() if _stands_out(known, edge)}


def _edge(edge: Edge) -> Edge:
    return Edge(edge.one, edge.other, "wall" if edge.secret else edge.kind)


def _walls_among(board: Board, cells: Iterable[Cell]) -> int:
    return sum(board.at(cell) == "wall" for cell in cells)


def _is_walled(board: Board, room: Block) -> bool:
    """Whether a room is mostly ringed by rock. Rock in the middle of open ground would give a secret away."""
    ring = room.grown(1).rim()
    return 2 * _walls_among(board, ring) > len(ring)


def _secret_passage(board: Board, door: Edge, mouths: Container[Cell]) -> list[Cell]:
    """Lists the cells of the corridor behind a secret door, if it is one cell wide and ends at another such door."""
    cells = [door.other, door.one]
    while True:
        onward = [cell for cell in board.sides(cells[-1]) if cell != cells[-2] and board.at(cell) != "wall"]
        if len(onward) != 1 or onward[0] in cells:
            return []
        cells.append(onward[0])
        if onward[0] in mouths:
            return cells[1:]


def _stands_out(board: Board, edge: Edge) -> bool:
    """A door or window shows if either side is floor. A thin wall needs floor on both, or rock would cover it."""
    walls = _walls_among(board, (edge.one, edge.other))
    return walls == 0 if edge.kind == "wall" else walls < 2
