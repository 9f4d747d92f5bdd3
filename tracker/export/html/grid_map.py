"""The grid as inline SVG: the ground, then what the turn marked on it, then the tokens."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from tracker.core.combatant import Combatant
from tracker.core.grid.board import Board, board_of
from tracker.core.grid.cells import Cell
from tracker.core.grid.masks import masks_of, runs
from tracker.core.grid.memory import Light
from tracker.core.grid.spaces import space_of
from tracker.core.labels import labels
from tracker.core.map import Edge
from tracker.core.state import Id
from tracker.export.html.ground import CELL_SIZE, RULER, Ground, extent, middle
from tracker.export.html.markup import ViewBox, circle, escaped, polyline, text
from tracker.export.html.picture import Moment, Picture
from tracker.ui.draw.view import UNSEEN, shown_name

MARGIN = 2 * CELL_SIZE + RULER
EDGE_BAND = 16
"""Thin walls and doors are drawn in bands of this many rows, so that opening a door redraws few of them."""


def _fog_key(lights: set[Light], people: list[Combatant], *, is_player: bool) -> str:
    notes = []
    if "remembered" in lights:
        notes.append("Shaded ground is remembered, but out of sight.")
    if "dark" in lights:
        notes.append("Black is unknown." if is_player else "The party has never seen the darkest ground.")
    if any(who.unseen for who in people):
        notes.append(f"{UNSEEN} marks those whom the party cannot see.")
    return " ".join(notes)


def _edges(board: Board, edges: Iterable[Edge]) -> Iterator[str]:
    """Draws each thin wall, window and door along the side that two cells share."""
    strokes: dict[tuple[int, str], list[str]] = defaultdict(list)
    for edge in edges:
        one, other = middle(board, edge.one), middle(board, edge.other)
        # Multiplying by j turns the line between their centres through a right angle.
        side = (one - other) * (0.58j if board.is_hex else 1j)
        start = (one + other - side) / 2
        stroke = f"M{start.real:.0f} {start.imag:.0f}l{side.real:.0f} {side.imag:.0f}"
        strokes[edge.one.y // EDGE_BAND, edge.kind].append(stroke)
    return (f'<path d="{"".join(each)}" class="edge {kind}"/>' for (_, kind), each in strokes.items())


def _centre(board: Board, who: Combatant, at: Cell | None = None) -> complex:
    block = space_of(who, at).block
    return (middle(board, Cell(block.left, block.top)) + middle(board, Cell(block.right, block.bottom))) / 2


def _radius(who: Combatant) -> float:
    return space_of(who).span * CELL_SIZE / 2 - 2


def _token(board: Board, who: Combatant, label: str) -> str:
    centre, classes = _centre(board, who), "gone" if who.defeated else who.side
    disc = circle(centre, _radius(who), f"disc {classes} faint" if who.unseen or who.secret else f"disc {classes}")
    return f"<title>{escaped(shown_name(who))}</title>{disc}{text(centre + 4j, label, 'token')}"


def _attack(start: complex, end: complex, target: Combatant) -> str:
    """The arrow stops at the target's token, which is ringed."""
    ring = circle(end, _radius(target) + 2, "target")
    if start == end:
        return ring
    way = (end - start) / abs(end - start)
    return ring + polyline((start + way * 9, end - way * (_radius(target) - 3)), "attack")


def _moves_and_attacks(board: Board, moment: Moment) -> tuple[list[str], list[str], list[complex]]:
    """Returns the paths, the attacks, and the points that they reach.

    The turn is read backwards, so that an attack that came before a move is drawn from where it was made.
    """
    people = {key: who for key, who in moment.fight.combatants.items() if who.cell}
    cells: dict[Id, Cell | None] = {key: who.cell for key, who in people.items()}
    paths, attacks, reached = [], [], []
    for marks in reversed(moment.marks):
        for by, target in marks.attacks:
            if by in people and target in people:
                start, end = (_centre(board, people[key], cells[key]) for key in (by, target))
                attacks.append(_attack(start, end, people[target]))
                reached += [start, end]
        if len(marks.path) > 1:
            arrivals = (who for key, who in people.items() if cells[key] == marks.path[-1])
            mover = min(arrivals, key=lambda who: who.defeated, default=None)
            points = [_centre(board, mover, cell) if mover else middle(board, cell) for cell in marks.path]
            paths.append(polyline(points, "path") + circle(points[0], 5, "set-off"))
            reached += points
            if mover:
                cells[mover.id] = marks.path[0]
    for was, who in moment.as_they_were():
        if was.cell and who.cell and was.cell != cells[who.id]:
            points = [_centre(board, who, was.cell), _centre(board, who, cells[who.id])]
            paths.append(polyline(points, "path direct") + circle(points[0], 5, "set-off"))
            reached += points
    return paths, attacks, reached


def _area(board: Board, ground: Ground, cells: frozenset[Cell], classes: str) -> str:
    rows = sorted(masks_of(cells).items())
    return ground.filled(board, [(start, y, end - start) for y, mask in rows for start, end in runs(mask)], classes)


def grid_map(moment: Moment, ground: Ground) -> Picture:
    """The defeated are drawn under the standing."""
    fight, game = moment.fight, moment.game
    board, tokens = board_of(fight), labels(fight)
    people = [who for who in sorted(fight.roster(), key=lambda who: not who.defeated) if who.cell]
    layers, lights = ground.layers(fight, is_player=moment.is_player)
    layers += _edges(board, fight.edges.values())
    for declared in fight.declared.values():
        if declared.template:
            cells, _ = game.map_rules.under(fight, game, declared.template)
            layers.append(_area(board, ground, cells, "declared-cells"))
    paths, attacks, action = _moves_and_attacks(board, moment)
    for marks in moment.marks:
        if marks.area:
            layers.append(_area(board, ground, marks.cells, "area-cells"))
            action += [middle(board, Cell(*corner)) for block in marks.area for corner in (block[:2], block[2:])]
    layers += paths
    for who in fight.acting:
        if who.cell:
            layers.append(circle(_centre(board, who), _radius(who) + 4, "halo"))
            action.append(_centre(board, who))
    layers += [_token(board, who, tokens[who.id]) for who in people]
    layers += attacks
    action = action or [_centre(board, who) for who in people] or [0j]
    key = _fog_key(lights, people, is_player=moment.is_player)
    return Picture("The grid", layers, extent(board), ViewBox.around(action, MARGIN), ground.rulers(board), key)
