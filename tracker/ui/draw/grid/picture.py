"""A window on the grid. It draws only the cells in view."""

from collections import defaultdict

from tracker.core.fight import Combatant, Edge
from tracker.core.grid.board import board_of, edge_key
from tracker.core.grid.cells import Block, Cell, column_name
from tracker.core.grid.spaces import space_of
from tracker.core.words import Line, Span
from tracker.ui.draw.grid.tokens import labels, token_role
from tracker.ui.draw.view import View

GROUND = {"floor": "· ", "wall": "██", "difficult": "~~", "obstacle": "^^", "cover": "%%"}
DOORS = {"shut": "▓", "open": "░"}
WALK, RUN, PATH, SIGHT, AREA, DECLARED = "•", "◦", "o", "+", "*", "!"
SHADES = ("", "run", "walk", "declared", "aimed")
JUNCTIONS = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
"""By the arms that meet there: up 1, right 2, down 4, left 8."""


class Picture:
    """`is_large` gives every row of cells a row of the screen beneath it; otherwise only thin walls get one."""

    def __init__(self, view: View, *, is_large: bool) -> None:
        self.view, self.board, self.is_large = view, board_of(view.fight), is_large
        self.pitch = 4 if is_large or self.board.is_hex else 3
        self.margin = len(str(self.board.grid.height))
        self._walled = {
            min(edge.one.y, edge.other.y) for edge in view.fight.edges.values() if edge.one.y != edge.other.y
        }

    def columns_in(self, width: int) -> int:
        return max((width - self.margin - 2 * self.board.is_hex) // self.pitch, 1)

    def rows_from(self, top: int, height: int) -> list[int | None]:
        """The row of cells on each row of the screen, under the letters. None is the space between two."""
        rows: list[int | None] = []
        for y in range(top, min(top + height, self.board.grid.height)):
            rows += [y, None] if (self.is_large or y in self._walled) and y < self.board.bounds.bottom else [y]
        return rows[: height - 1]

    def top_showing(self, y: int, height: int) -> int:
        """The highest first row that still has row `y` in view."""
        return next((top for top in range(max(y - height, 0), y) if y in self.rows_from(top, height)), y)

    def column_at(self, x: int, y: int) -> int:
        return (x - self.margin - self._indent(y)) // self.pitch

    def _indent(self, y: int) -> int:
        return 2 * (y % 2) * self.board.is_hex

    def window(self, corner: Cell, width: int, height: int) -> list[Line]:
        view, rows = self.view, self.rows_from(corner.y, height)
        xs = range(corner.x, min(corner.x + self.columns_in(width), self.board.grid.width))
        self._gather(Block(xs[0], corner.y, xs[-1], corner.y + height))
        pointed = view.highlight.aim or view.cursor
        letters = [
            (f"{'':{self.pitch - 2}}{column_name(x):<2}", "key" if pointed and pointed.x == x else "muted") for x in xs
        ]
        lines: list[Line] = [[(" " * self.margin, ""), *letters]]
        for at, y in enumerate(rows):
            if y is None:
                lines.append([(" " * self.margin, ""), *self._between(xs, rows[at - 1] or 0)])
            else:
                number = (
                    f"{y + 1:>{self.margin}}{'':{self._indent(y)}}",
                    "key" if pointed and pointed.y == y else "muted",
                )
                lines.append([number, *(span for x in xs for span in self._cell(Cell(x, y)))])
        return lines

    def _gather(self, shown: Block) -> None:
        view, fight, atlas = self.view, self.view.fight, self.view.game.map_rules
        self._labels = labels(fight)
        self._people: dict[Cell, list[Combatant]] = defaultdict(list)
        for who in sorted(fight.roster(), key=lambda who: (who.defeated, who != view.selected)):
            if who.cell and space_of(who).block.meets(shown):
                for cell in space_of(who).block.cells():
                    self._people[cell].append(who)
        self._marks: dict[Cell, Span] = {}
        for declared in fight.declared.values():
            if declared.template:
                self._marks |= dict.fromkeys(
                    atlas.under(fight, view.game, declared.template)[0], (DECLARED, "declared")
                )
        for cell, pace in (atlas.reach(fight, view.game, view.mover) if view.mover else {}).items():
            mark, shade = self._marks.get(cell, ("", "run" if pace else "walk"))
            self._marks[cell] = (mark + (RUN if pace else WALK), shade)
        for cells, mark in ((view.highlight.line, SIGHT), (view.highlight.cells, AREA), (view.highlight.path, PATH)):
            self._marks |= dict.fromkeys(cells, (mark, "aimed"))
        self._boxed = Block.between(view.anchor, view.cursor) if view.anchor and view.cursor else None

    def _edge(self, one: Cell, other: Cell) -> Edge | None:
        bounds = self.board.bounds
        return self.view.fight.edges.get(edge_key(one, other)) if bounds.holds(one) and bounds.holds(other) else None

    def _is_wall(self, *cells: Cell) -> bool:
        return all(self.board.bounds.holds(cell) and self.board.at(cell) == "wall" for cell in cells)

    def _filling(self, *cells: Cell) -> Span:
        """For the gap among some cells, so that a wall, a big creature or a shaded area is one solid shape."""
        if self._is_wall(*cells):
            return "█", "wall"
        people = [self._people[cell][0] if self._people.get(cell) else None for cell in cells]
        if people[0] and not people[0].defeated and people.count(people[0]) == len(cells):
            return " ", token_role(people[0]) + " caught" * (people[0].id in self.view.highlight.caught)
        return " ", min((self._marks.get(cell, ("", ""))[1] for cell in cells), key=SHADES.index)

    def _cell(self, cell: Cell) -> Line:
        """The gap to its left, where a thin wall goes, and then the cell itself."""
        terrain, (mark, shade) = self.board.at(cell), self._marks.get(cell, ("", ""))
        left, lead = Cell(cell.x - 1, cell.y), (" ", shade)
        if people := self._people.get(cell):
            body, lead = self._token(cell, people, shade)
        elif terrain == "wall":
            body, lead = (GROUND[terrain], f"wall {'lit' * bool(mark)}"), ("█", "wall")
        elif mark:
            body = ((mark + GROUND[terrain][1])[:2], f"{terrain} {shade}")
        else:
            body = (GROUND[terrain], terrain)
        is_pointed = cell == self.view.cursor or (self._boxed and self._boxed.holds(cell))
        if is_pointed:
            body = (body[0].replace("█", "▒"), "cursor" if cell == self.view.cursor else "marked")
        if edge := self._edge(left, cell):
            gap = ("?" if edge.secret else DOORS.get(edge.kind, "┃"), "wall" if edge.kind == "wall" else "door")
        elif self.pitch == 3 and people and lead[0] != " ":
            gap = lead
        else:
            gap = self._filling(left, cell)
        return [gap, body] if self.pitch == 3 else [gap, lead, body]

    def _token(self, cell: Cell, people: list[Combatant], shade: str) -> tuple[Span, Span]:
        view, who = self.view, people[0]
        is_caught = any(each.id in view.highlight.caught for each in people)
        role = token_role(who) + " active" * (who == view.selected) + " caught" * is_caught
        if cell != who.cell and len(people) == 1:
            return ("††" if who.defeated else "::", role.replace("active", "")), self._filling(cell)
        signs = (
            (AREA, is_caught),
            (">", who.id == view.fight.turns.active),
            ("&", sum(not each.defeated for each in people) > 1),
            ("†", who.defeated),
            ("↑", who.up),
            ("?", who.secret),
        )
        sign = next((sign for sign, holds in signs if holds), None)
        lead = self._filling(cell) if space_of(who).span > 1 else (" ", shade)
        return (self._labels[who.id], role), (sign, f"{shade} heading") if sign else lead

    def _between(self, xs: range, y: int) -> Line:
        """The row of the screen between rows `y` and `y + 1` of cells."""
        if self.board.is_hex:
            return [(" " * self._indent(y), ""), *(span for x in xs for span in self._under_hex(Cell(x, y)))]
        return [span for x in xs for span in self._under_square(Cell(x, y))]

    def _under_square(self, cell: Cell) -> Line:
        left, below, both = Cell(cell.x - 1, cell.y), Cell(cell.x, cell.y + 1), Cell(cell.x - 1, cell.y + 1)
        arms = [self._edge(*pair) for pair in ((left, cell), (cell, below), (both, below), (left, both))]
        corner = JUNCTIONS[sum(2**at for at, arm in enumerate(arms) if arm)]
        side = self._filling(cell, below)
        if edge := arms[1]:
            side = ("?" if edge.secret else DOORS.get(edge.kind, "━"), "wall" if edge.kind == "wall" else "door")
        junction = (corner, "wall") if any(arms) else self._filling(left, cell, both, below)
        return [junction, (side[0] * (self.pitch - 1), side[1])]

    def _under_hex(self, cell: Cell) -> Line:
        line: Line = []
        for x, stroke in ((cell.x + cell.y % 2 - 1, "╲"), (cell.x + cell.y % 2, "╱")):
            below = Cell(x, cell.y + 1)
            if edge := self._edge(cell, below):
                line += [
                    (" ", ""),
                    ("?" if edge.secret else DOORS.get(edge.kind, stroke), "strong" if edge.kind == "wall" else "door"),
                ]
            else:
                line += [self._filling(cell, below)] * 2
        return line
