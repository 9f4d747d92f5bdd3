"""The symbols for what is on the grid: terrain, walls, doors, tokens and marked cells."""

from collections import defaultdict

from tracker.core.combatant import Combatant
from tracker.core.grid.board import Board, edge_key
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.spaces import space_of
from tracker.core.labels import labels
from tracker.core.map import Edge
from tracker.core.words import Line, Span
from tracker.ui.draw.grid.outside import outside_of
from tracker.ui.draw.grid.tokens import token_role
from tracker.ui.draw.lighting import has_fog
from tracker.ui.draw.names import DEFEATED
from tracker.ui.draw.view import UNSEEN, View

GROUND = {"floor": "· ", "wall": "██", "difficult": "~~", "obstacle": "^^", "cover": "%%"}
OUTSIDE = "╱"
DOORS = {"shut": "▓", "open": "░"}
WINDOW = "╬"
EDGES = DOORS | {"window": WINDOW}
WALK, RUN, PATH, SIGHT, AREA, DECLARED = "•", "◦", "o", "+", "*", "!"
SHADES = ("", "run", "walk", "declared", "aimed")
"""The roles that shade a cell, weakest first. The gap between cells takes the weakest of theirs."""
NO_MARK = ("", "")
JUNCTIONS = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
"""The corner where thin walls meet. The index is the sum of its arms: up 1, right 2, down 4 and left 8."""


def _occupants(view: View, shown: Block) -> dict[Cell, list[Combatant]]:
    """Lists who is in each cell in view. The one to draw is first: the standing, and of those the selected."""
    occupants: dict[Cell, list[Combatant]] = defaultdict(list)
    for who in sorted(view.fight.roster(), key=lambda who: (who.defeated, who != view.selected)):
        if who.cell and space_of(who).block.meets(shown):
            for cell in space_of(who).block.cells():
                occupants[cell].append(who)
    return occupants


def _marks(view: View, shown: Block) -> dict[Cell, Span]:
    """Returns the symbol and shade of each cell in a declared area, in the mover's reach, or highlighted."""
    fight, rules = view.fight, view.game.map_rules
    marks: dict[Cell, Span] = {}
    # An area can cover far more cells than the window has. The gaps at the window's edge look one cell beyond it.
    near = set(Block(shown.left - 1, shown.top - 1, shown.right + 1, shown.bottom + 1).cells())
    for declared in fight.declared.values():
        if declared.template:
            covered = rules.under(fight, view.game, declared.template)[0]
            marks |= dict.fromkeys(near & covered, (DECLARED, "declared"))
    if view.mover:
        for cell, is_run in rules.reach(fight, view.game, view.mover).items():
            symbol, shade = marks.get(cell, ("", "run" if is_run else "walk"))
            marks[cell] = (symbol + (RUN if is_run else WALK), shade)
    for cells, symbol in (
        (view.highlight.line, SIGHT),
        (near & view.highlight.cells, AREA),
        (view.highlight.path, PATH),
    ):
        marks |= dict.fromkeys(cells, (symbol, "aimed"))
    return marks


class Painter:
    """Draws the cells of one window, and the gaps between them."""

    def __init__(self, view: View, board: Board, pitch: int, shown: Block) -> None:
        self.view, self.board, self.pitch = view, board, pitch
        self.drawn: set[str] = set()
        """The symbols drawn so far, apart from tokens' labels."""
        self.has_darkness = False
        """Whether any cell has been left blank."""
        self._labels = labels(view.fight)
        self._occupants = _occupants(view, shown)
        self._marks = _marks(view, shown)
        # Under fog a player knows only some of the walls, so what they enclose cannot be told.
        self._outside = frozenset() if view.player and has_fog(view.fight) else outside_of(view.fight)
        self._rectangle = Block.between(view.anchor, view.cursor) if view.anchor and view.cursor else None

    def _edge(self, one: Cell, other: Cell) -> Edge | None:
        """Returns the thin wall or door between two cells, if there is one."""
        bounds = self.board.bounds
        return self.view.fight.edges.get(edge_key(one, other)) if bounds.holds(one) and bounds.holds(other) else None

    def _edge_span(self, edge: Edge, stroke: str, wall_role: str = "wall") -> Span:
        """Draws a door or a window, or a thin wall with the given stroke."""
        symbol = "?" if edge.secret else EDGES.get(edge.kind, stroke)
        self.drawn.add(symbol)
        return symbol, wall_role if edge.kind == "wall" else "door"

    def _is_outside(self, cell: Cell) -> bool:
        return cell in self._outside and cell not in self._marks and self.board.at(cell) == "floor"

    def bare_terrain(self, cell: Cell) -> str | None:
        """Returns the cell's terrain, or None if anything else is drawn on it or on its left side."""
        is_pointed = cell == self.view.cursor or (self._rectangle and self._rectangle.holds(cell))
        if is_pointed or cell in self._occupants or cell in self._marks or self._edge(Cell(cell.x - 1, cell.y), cell):
            return None
        return self.board.at(cell)

    def _filling(self, *cells: Cell) -> Span:
        """Fills the gap among some cells, so that a wall, a big creature or a shaded area is one solid shape."""
        if all(self.board.bounds.holds(cell) and self.board.at(cell) == "wall" for cell in cells):
            return "█", "wall"
        if all(map(self._is_outside, cells)):
            return OUTSIDE, "floor"
        drawn = [self._occupants[cell][0] if cell in self._occupants else None for cell in cells]
        who = drawn[0]
        if who and not who.defeated and drawn.count(who) == len(cells):
            return " ", f"{token_role(who)} caught" if who.id in self.view.highlight.caught else token_role(who)
        shades = (self._marks.get(cell, NO_MARK)[1] for cell in cells)
        return " ", min(shades, key=SHADES.index)

    def cell(self, cell: Cell) -> Line:
        """Draws the gap to a cell's left, where a thin wall goes, then a one-character prefix, then the cell's body.

        At the small scale there is no room for the prefix, so a token's sign takes the gap if that is free.
        """
        if occupants := self._occupants.get(cell):
            prefix, body = self._token(cell, occupants, self._marks.get(cell, NO_MARK)[1])
        else:
            prefix, body = self._ground(cell, self.board.at(cell))
            self.drawn.update(body[0])
        is_cursor = cell == self.view.cursor
        if is_cursor or (self._rectangle and self._rectangle.holds(cell)):
            body = (body[0].replace("█", "▒"), "cursor" if is_cursor else "marked")
        left = Cell(cell.x - 1, cell.y)
        if edge := self._edge(left, cell):
            gap = self._edge_span(edge, "┃")
        elif self.pitch == 3 and occupants and prefix[0] != " ":
            gap = prefix
        else:
            gap = self._filling(left, cell)
        return [gap, body] if self.pitch == 3 else [gap, prefix, body]

    def _ground(self, cell: Cell, terrain: str) -> tuple[Span, Span]:
        """Returns the prefix and the body of an empty cell."""
        mark, shade = self._marks.get(cell, NO_MARK)
        if terrain == "wall":
            return ("█", "wall"), (GROUND[terrain], "wall lit" if mark else "wall")
        if self._is_outside(cell):
            return (OUTSIDE, "floor"), (OUTSIDE * 2, "floor")
        if mark:
            return (" ", shade), ((mark + GROUND[terrain][1])[:2], f"{terrain} {shade}")
        return (" ", shade), (GROUND[terrain], terrain)

    def lit(self, span: Span, *cells: Cell) -> Span:
        """Returns a span as it looks in the light of the cells that it touches. Without fog, that is as it is."""
        return span

    def _token(self, cell: Cell, occupants: list[Combatant], shade: str) -> tuple[Span, Span]:
        """Returns the prefix and the body of an occupied cell. A big creature has its label in one cell only."""
        who = occupants[0]
        is_caught = any(each.id in self.view.highlight.caught for each in occupants)
        has_label = cell == who.cell or len(occupants) > 1
        role = token_role(who)
        if has_label and who == self.view.selected:
            role += " active"
        if is_caught:
            role += " caught"
        if not has_label:
            return self._filling(cell), (DEFEATED * 2 if who.defeated else "::", role)
        if sign := self._sign(occupants, is_caught=is_caught):
            self.drawn.add(sign)
            prefix = (sign, f"{shade} heading")
        elif space_of(who).span > 1:
            prefix = self._filling(cell)
        else:
            prefix = (" ", shade)
        return prefix, (self._labels[who.id], role)

    def _sign(self, occupants: list[Combatant], *, is_caught: bool) -> str | None:
        """Returns the most important of the signs that could go before a token."""
        who = occupants[0]
        signs = (
            (AREA, is_caught),
            (">", who.id == self.view.fight.turns.active),
            ("&", sum(not each.defeated for each in occupants) > 1),
            (DEFEATED, who.defeated),
            (UNSEEN, who.unseen),
            ("↑", who.up),
            ("?", who.secret),
        )
        return next((sign for sign, applies in signs if applies), None)

    def under_square(self, cell: Cell) -> Line:
        """Draws a square's bottom left corner and its bottom side."""
        left, below, below_left = Cell(cell.x - 1, cell.y), Cell(cell.x, cell.y + 1), Cell(cell.x - 1, cell.y + 1)
        bottom = self._edge(cell, below)
        arms = (self._edge(left, cell), bottom, self._edge(below_left, below), self._edge(left, below_left))
        if any(arms):
            corner = (JUNCTIONS[sum(2**at for at, arm in enumerate(arms) if arm)], "wall")
        else:
            corner = self._filling(left, cell, below_left, below)
        symbol, role = self._edge_span(bottom, "━") if bottom else self._filling(cell, below)
        return [corner, (symbol * (self.pitch - 1), role)]

    def under_hex(self, cell: Cell) -> Line:
        """Draws a hex's two lower sides."""
        line: Line = []
        right_x = cell.x + cell.y % 2
        for x, stroke in ((right_x - 1, "╲"), (right_x, "╱")):
            below = Cell(x, cell.y + 1)
            if edge := self._edge(cell, below):
                line += [(" ", ""), self._edge_span(edge, stroke, wall_role="strong")]
            else:
                line += [self._filling(cell, below)] * 2
        return line
