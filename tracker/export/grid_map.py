"""The grid as inline SVG."""

from tracker.core.fight import Combatant, Edge, Fight
from tracker.core.grid import figures
from tracker.core.grid.board import Board, board_of
from tracker.core.grid.cells import Block, Cell, column_name
from tracker.core.grid.memory import Light
from tracker.core.grid.spaces import space_of
from tracker.core.labels import labels
from tracker.export.markup import ViewBox, circle, escaped, polygon, polyline, svg, text
from tracker.ui.draw.lighting import GridLight
from tracker.ui.draw.view import UNSEEN

CELL_SIZE = 28
SURROUNDINGS = 12 + 12j
"""How far the picture reaches past the combatants, in cells across and down."""
EMPTY_SIZE = 30 + 30j
"""How much is drawn of a grid that has nobody on it."""
PLAYERS_VEILS = {"remembered": "veil", "dark": "darkness"}
GMS_VEILS = {"remembered": "veil", "dark": "veil thick"}
"""The CSS classes of what covers a cell in each light."""


def _shown(board: Board, people: list[Combatant]) -> Block:
    """Returns the part of the grid that is worth drawing."""
    centres = [figures.centre(board, cell) for who in people for cell in space_of(who).block.rim()]
    points = [centre + way for centre in centres for way in (-SURROUNDINGS, SURROUNDINGS)]
    return figures.around(board, points or [0, EMPTY_SIZE])


def _middle(board: Board, cell: Cell) -> complex:
    return figures.centre(board, cell) * CELL_SIZE


def _terrain(board: Board, cell: Cell) -> str:
    middle = _middle(board, cell)
    return polygon((middle + corner * CELL_SIZE for corner in figures.outline(board)), f"cell {board.at(cell)}")


def _ground(board: Board, shown: Block, light: GridLight, *, is_player: bool) -> list[str]:
    """Draws the cells, with a veil over those that are out of sight. A player's dark cells have no terrain."""
    parts = []
    for cell in shown.cells():
        if not (is_player and light[cell] == "dark"):
            parts.append(_terrain(board, cell))
        if light[cell] != "in sight":
            corners = (_middle(board, cell) + corner * CELL_SIZE for corner in figures.outline(board))
            parts.append(polygon(corners, (PLAYERS_VEILS if is_player else GMS_VEILS)[light[cell]]))
    return parts


def _fog_key(lights: set[Light], people: list[Combatant], *, is_player: bool) -> str:
    notes = []
    if "remembered" in lights:
        notes.append("Shaded ground is remembered, but out of sight.")
    if "dark" in lights:
        notes.append("Black is unknown." if is_player else "The party has never seen the darkest ground.")
    if any(who.unseen for who in people):
        notes.append(f"{UNSEEN} marks those whom the party cannot see.")
    return f'<p class="muted">{" ".join(notes)}</p>' if notes else ""


def _coordinates(board: Board, shown: Block) -> list[str]:
    """Writes the columns' letters along the top, and the rows' numbers down the left."""
    parts = []
    for x in range(shown.left, shown.right + 1):
        parts.append(text(_middle(board, Cell(x, shown.top)) - 21j, column_name(x), "muted mid"))
    for y in range(shown.top, shown.bottom + 1):
        at = complex((shown.left - 1) * CELL_SIZE, _middle(board, Cell(0, y)).imag + 4)
        parts.append(text(at, y + 1, "muted mid"))
    return parts


def _edge(board: Board, edge: Edge) -> str:
    """Draws a thin wall, a window or a door along the side that two cells share."""
    one, other = _middle(board, edge.one), _middle(board, edge.other)
    between = (one + other) / 2
    # Multiplying by j turns the line between their centres through a right angle.
    half_side = (one - other) * (0.29j if board.is_hex else 0.5j)
    return polyline((between - half_side, between + half_side), f"edge {edge.kind}")


def _token(board: Board, who: Combatant, label: str) -> str:
    space = space_of(who)
    far_corner = Cell(space.block.right, space.block.bottom)
    centre = (_middle(board, space.corner) + _middle(board, far_corner)) / 2
    disc = circle(centre, space.span * CELL_SIZE / 2 - 2, "gone" if who.defeated else who.side)
    return disc + text(centre + 4j, label, "token mid")


def grid_map(fight: Fight, *, is_player: bool = False) -> str:
    """Draws the grid round the combatants, with a key to their tokens. The defeated are drawn under the standing."""
    board, tokens = board_of(fight), labels(fight)
    people = [who for who in sorted(fight.roster(), key=lambda who: not who.defeated) if who.cell]
    shown = _shown(board, people)
    light = GridLight(fight, is_player=is_player)
    parts = _ground(board, shown, light, is_player=is_player)
    parts += _coordinates(board, shown)
    parts += [_edge(board, edge) for edge in fight.edges.values() if shown.holds(edge.one)]
    parts += [_token(board, who, tokens[who.id]) for who in people]
    top_left = _middle(board, Cell(shown.left, shown.top)) - CELL_SIZE * (1 + 0.6j)
    bottom_right = _middle(board, Cell(shown.right, shown.bottom)) + CELL_SIZE / 2
    key = ", ".join(
        f"<b>{escaped(tokens[who.id])}</b> {UNSEEN if who.unseen else ''}{escaped(who.name)}" for who in people
    )
    picture = svg("The grid", ViewBox.around([top_left, bottom_right], 18), parts)
    return f'{picture}<p class="muted">{key}</p>' + _fog_key(set(light.values()), people, is_player=is_player)
