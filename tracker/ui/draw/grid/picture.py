"""A window on the grid. It draws only the cells in view."""

from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Block, Cell, column_name
from tracker.core.words import Line, Span
from tracker.ui.draw.grid.fog import painter_for
from tracker.ui.draw.grid.names import Caption, captions
from tracker.ui.draw.grid.painter import Painter
from tracker.ui.draw.view import View

LARGE_PITCH, SMALL_PITCH = 4, 3


class Picture:
    """The grid at one scale. It says where cells fall on the screen, and draws a window of them.

    A large picture has a row of the screen between every two rows of cells. A small one has such a row only where a
    thin wall or a door needs it.
    """

    def __init__(self, view: View, *, is_large: bool) -> None:
        self.view, self.board, self.is_large = view, board_of(view.fight), is_large
        self.pitch = LARGE_PITCH if is_large or self.board.is_hex else SMALL_PITCH
        """How many characters there are from one cell to the next."""
        self.margin = len(str(self.board.grid.height))
        """The width of the row numbers."""
        self.marks: set[str] = set()
        """The symbols that `window` last drew."""
        self.has_darkness = False
        """Whether `window` last left any cell blank."""
        self._rows_above_edges = {
            min(edge.one.y, edge.other.y) for edge in view.fight.edges.values() if edge.one.y != edge.other.y
        }

    @property
    def width(self) -> int:
        """The characters that the whole grid takes across."""
        return self.margin + self._indent(1) + self.pitch * self.board.grid.width

    def columns_in(self, width: int) -> int:
        """Returns how many columns of cells fit in that many characters."""
        return max((width - self.margin - self._indent(1)) // self.pitch, 1)

    def rows_from(self, top: int, height: int) -> list[int | None]:
        """Lists the row of cells on each row of the screen below the letters. None stands for a row between two."""
        rows: list[int | None] = []
        for y in range(top, min(top + height, self.board.grid.height)):
            rows.append(y)
            if (self.is_large or y in self._rows_above_edges) and y < self.board.bounds.bottom:
                rows.append(None)
        return rows[: height - 1]

    def top_showing(self, y: int, height: int) -> int:
        """Returns the highest row that can be at the top with row `y` still in view."""
        return next((top for top in range(max(y - height, 0), y) if y in self.rows_from(top, height)), y)

    def column_at(self, x: int, y: int) -> int:
        """Returns which of the columns in view is at character `x`, in row `y` of cells."""
        return (x - self.margin - self._indent(y)) // self.pitch

    def _indent(self, y: int) -> int:
        """Odd rows of hexes start half a cell further right."""
        return 2 if self.board.is_hex and y % 2 else 0

    def window(self, corner: Cell, width: int, height: int) -> list[Line]:
        """Draws what fits in `width` by `height` characters, with `corner` as the top left cell."""
        xs = range(corner.x, min(corner.x + self.columns_in(width), self.board.grid.width))
        painter = painter_for(self.view, self.board, self.pitch, Block(xs[0], corner.y, xs[-1], corner.y + height))
        pointed = self.view.highlight.aim or self.view.cursor
        lines = [self._column_letters(xs, pointed)]
        above = corner.y
        rows = self.rows_from(corner.y, height)
        shown = Block(xs[0], corner.y, xs[-1], max((y for y in rows if y is not None), default=corner.y))
        names = captions(self.view, shown, self.pitch, painter.bare_terrain)
        for y in rows:
            if y is None:
                lines.append(self._row_below(above, xs, painter))
            else:
                lines.append([self._row_number(y, pointed), *self._row(y, xs, painter, names)])
                above = y
        self.marks, self.has_darkness = painter.drawn, painter.has_darkness
        return lines

    def _row(self, y: int, xs: range, painter: Painter, names: dict[Cell, Caption]) -> Line:
        line: Line = []
        x = xs.start
        while x in xs:
            drawn, name = painter.cell(Cell(x, y)), names.get(Cell(x, y))
            line += [drawn[0], painter.lit(name.span, Cell(x, y))] if name else drawn
            x += name.cells if name else 1
        return line

    def _column_letters(self, xs: range, pointed: Cell | None) -> Line:
        line = [(" " * self.margin, "")]
        for x in xs:
            role = "key" if pointed and pointed.x == x else "muted"
            line.append((" " * (self.pitch - 2) + column_name(x).ljust(2), role))
        return line

    def _row_number(self, y: int, pointed: Cell | None) -> Span:
        role = "key" if pointed and pointed.y == y else "muted"
        return str(y + 1).rjust(self.margin) + " " * self._indent(y), role

    def _row_below(self, y: int, xs: range, painter: Painter) -> Line:
        """Draws the row of the screen between rows `y` and `y + 1` of cells."""
        margin = (" " * self.margin, "")
        if self.board.is_hex:
            return [margin, (" " * self._indent(y), ""), *(span for x in xs for span in painter.under_hex(Cell(x, y)))]
        return [margin, *(span for x in xs for span in painter.under_square(Cell(x, y)))]
