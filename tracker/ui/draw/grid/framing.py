"""Chooses the part of the grid to show. Each list of cells here has the most important first."""

from collections.abc import Sequence

from tracker.core.caching import remembering_latest
from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Block, Cell
from tracker.ui.draw.grid.outside import outside_of
from tracker.ui.draw.grid.picture import Picture
from tracker.ui.draw.lighting import GridLight
from tracker.ui.draw.view import View

MARGIN = 3
"""How many cells are shown beyond what matters, if there is room."""
MOST_CELLS = 40
"""No more cells than this are considered, so that a crowd does not slow the screen."""


def _cells_of(people: Sequence[Combatant | None]) -> list[Cell]:
    return [who.cell for who in people if who and who.cell]


@remembering_latest
def _corners(area: frozenset[Cell]) -> tuple[Cell, Cell]:
    """An area may have tens of thousands of cells, and is drawn again with every key."""
    xs, ys = {cell.x for cell in area}, {cell.y for cell in area}
    return Cell(min(xs), min(ys)), Cell(max(xs), max(ys))


def pointed_cells(view: View) -> list[Cell]:
    """Lists the aim of the previewed command, the ends of its line or path, and its area. Failing those, the cursor."""
    lit = view.highlight
    cells = [lit.aim] if lit.aim else []
    for run in (lit.line, lit.path):
        cells += [*run[-1:], *run[:1]]
    cells += _cells_of([view.fight.combatants.get(key) for key in lit.caught[:MOST_CELLS]])
    if lit.cells:
        cells += _corners(lit.cells)
    if cells and view.selected:
        cells += _cells_of([view.selected])
    return cells or ([view.cursor] if view.cursor else [])


def action_cells(before: Fight, fight: Fight) -> list[Cell]:
    """Lists where things happened between two states: moves, attacks, harm and declared areas."""
    everyone, latest = fight.combatants, fight.latest
    pairs = [(before.combatants.get(key), who) for key, who in everyone.items()]
    moved = [(old, who) for old, who in pairs if old is None or old.cell != who.cell]
    cells = _cells_of([who for _, who in moved])
    cells += [
        each.template.origin for key, each in fight.declared.items() if each.template and key not in before.declared
    ]
    if latest != before.latest:
        cells += _cells_of([everyone.get(key) for key in (*latest.targets, latest.roller or 0)])
    changed = [
        who
        for old, who in pairs
        if old and ((old.hp, old.defeated) != (who.hp, who.defeated) or before.sheets[who.id] != fight.sheets[who.id])
    ]
    return cells + _cells_of(changed) + _cells_of([old for old, _ in moved])


def opening_cells(view: View) -> list[Cell]:
    """Lists the selected combatant, a player's own, and then the nearest. With nobody, it gives the floor's middle."""
    fight = view.fight
    own = _cells_of([fight.combatants.get(key) for key in view.player.plays]) if view.player else []
    cells = _cells_of([view.selected]) + own + _cells_of([who for who in fight.roster() if not who.defeated])
    if cells:
        return sorted(cells, key=lambda cell: (cell not in (cells[0], *own), abs(complex(*cell) - complex(*cells[0]))))
    if not (fight.terrain or fight.edges):
        return [Cell(0, 0)]
    board, outside = board_of(fight), outside_of(fight)
    floor = [cell for cell in board.bounds.cells() if board.at(cell) != "wall" and cell not in outside]
    if view.player:
        light = GridLight(fight, is_player=True)
        floor = [cell for cell in floor if light[cell] != "dark"]
    middle = sum((complex(*cell) for cell in floor), 0j) / (len(floor) or 1)
    return [min(floor, key=lambda cell: abs(complex(*cell) - middle), default=Cell(0, 0))]


def corner_showing(picture: Picture, cells: Sequence[Cell], width: int, height: int, corner: Cell | None) -> Cell:
    """Returns the top left cell of a window that shows the first of the cells, and as many of the others as fit.

    The window moves from `corner` as little as it can. With no `corner`, it is centred on the cells.
    """
    columns, bounds = picture.columns_in(width), picture.board.bounds

    def fits(block: Block) -> bool:
        return block.right - block.left < columns and block.bottom in picture.rows_from(block.top, height)

    shown = Block.square(bounds.nearest(cells[0]))
    for cell in map(bounds.nearest, cells[1:MOST_CELLS]):
        wider = Block(*map(min, shown[:2], cell), *map(max, shown[2:], cell))
        if fits(wider):
            shown = wider
    for _ in range(MARGIN if corner else max(columns, height)):
        wider = shown._replace(left=shown.left - 1, right=shown.right + 1).clipped(bounds)
        if fits(wider):
            shown = wider
        taller = shown._replace(top=shown.top - 1, bottom=shown.bottom + 1).clipped(bounds)
        if fits(taller):
            shown = taller
    left, top = corner or shown[:2]
    left = max(min(left, shown.left), shown.right + 1 - columns)
    return Cell(left, max(min(top, shown.top), picture.top_showing(shown.bottom, height)))
