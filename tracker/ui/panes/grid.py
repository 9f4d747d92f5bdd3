"""The scene pane in grid mode."""

from collections.abc import Sequence

from textual import events
from textual.message import Message

from tracker.core.grid.cells import Cell
from tracker.core.words import Line, number
from tracker.ui.directions import Direction
from tracker.ui.draw.frame import Page
from tracker.ui.draw.grid import fog, framing, painter
from tracker.ui.draw.grid.picture import Picture
from tracker.ui.draw.text import joined
from tracker.ui.draw.view import UNSEEN, View
from tracker.ui.panes.pane import FightPane
from tracker.ui.selection import SCENE

LEGEND = {
    painter.WALK: "a move",
    painter.RUN: "a run",
    UNSEEN: "unseen",
    fog.REMEMBERED: "remembered",
    fog.NEVER_SEEN: "never seen",
    "~": "difficult",
    "^": "obstacle",
    "%": "cover",
    painter.DOORS["shut"]: "shut",
    painter.DOORS["open"]: "open",
    painter.WINDOW: "window",
    painter.OUTSIDE * 2: "outside",
    "&": "several",
    "↑": "aloft",
}


class GridPane(FightPane):
    number = SCENE
    left = 0
    chosen_scale: bool | None = None
    """True for large cells and False for small ones. Until the GM chooses, they are large if they fit."""
    _seen: View | None = None
    """The view at the last drawing. The window moves only for what has changed since, so panning stays put."""
    _pointed: Sequence[Cell] = ()
    _followed: Sequence[Cell] = ()
    """The cells that the window last moved to show."""
    _shape: object = None
    _pressed: Cell | None = None

    class Pointed(Message):
        """The mouse pointed at a cell, or dragged out the rectangle from `anchor` to it."""

        def __init__(self, cell: Cell, anchor: Cell | None = None) -> None:
            super().__init__()
            self.cell, self.anchor = cell, anchor

    def inputs(self, view: View) -> object:
        return view

    def _picture(self) -> Picture:
        large = Picture(self.view, is_large=True)
        grid = large.board.grid
        fits = large.columns_in(self.columns) >= grid.width and 2 * grid.height <= self.rows
        is_large = fits if self.chosen_scale is None else self.chosen_scale
        return large if is_large else Picture(self.view, is_large=False)

    def next_style(self) -> None:
        self.chosen_scale = not self._picture().is_large
        self.redraw()

    def _cells_to_follow(self, seen: View) -> list[Cell]:
        """Lists the cells that have come to matter since the last drawing, the most important first."""
        view = self.view
        pointed, self._pointed = self._pointed, framing.pointed_cells(view)
        before = view.before or seen.fight
        action = framing.action_cells(before, view.fight) if view.fight is not seen.fight else []
        if self._pointed and self._pointed != pointed and (view.highlight.is_on_map or view.cursor != seen.cursor):
            return [*self._pointed, *action]
        who, previous = view.selected, seen.selected
        if who is None or who.cell is None:
            return action
        if previous is None or previous.id != who.id:
            return [who.cell, *action]
        return [*action, who.cell] if action else []

    def _follow(self, drawing: Picture) -> None:
        view, seen, shape = self.view, self._seen, (drawing.is_large, self.area)
        corner: Cell | None = Cell(self.left, self.top)
        if seen is None or seen.fight.grid != view.fight.grid:
            self._pointed = framing.pointed_cells(view)
            action = framing.action_cells(view.before, view.fight) if view.before else []
            cells, corner = [*self._pointed, *action, *framing.opening_cells(view)], None
        else:
            cells = self._cells_to_follow(seen)
        self._followed = cells or self._followed
        if cells or shape != self._shape:
            self.left, self.top = framing.corner_showing(drawing, self._followed, self.columns, self.rows, corner)
        self._seen, self._shape = view, shape

    def page(self) -> Page:
        view, drawing = self.view, self._picture()
        grid, columns = drawing.board.grid, drawing.columns_in(self.columns)
        self._follow(drawing)
        last_top = drawing.top_showing(grid.height - 1, self.rows)
        self.left, self.top = max(min(self.left, grid.width - columns), 0), max(min(self.top, last_top), 0)
        rows = drawing.window(Cell(self.left, self.top), self.columns, self.rows)
        who = view.selected
        note = f"{who.name} is not placed" if who and not who.cell and who.kind != "event" else ""
        title = self.heading("Grid", note or f"{number(view.game.measures.scale.metres(view.fight))} m cells")
        title += self.more(self.left > 0, self.top > 0, self.top < last_top, self.left + columns < grid.width)
        return Page(title, rows, self._legend(drawing), self.top, last_top - self.top)

    def _legend(self, drawing: Picture) -> Line:
        marks = {mark: word for mark, word in LEGEND.items() if drawing.marks.issuperset(mark)}
        if drawing.has_darkness:
            marks["blank"] = "unknown"
        if names := [each.name for each in self.view.fight.declared.values() if each.template]:
            marks = {painter.DECLARED: ", ".join(names)} | marks
        return joined(([(mark, "link"), (f" {word}", "muted")] for mark, word in marks.items()), "  ")

    def pan(self, direction: Direction) -> None:
        self.left += 3 * direction.dx
        self.scroll_by(3 * direction.dy)

    def wheel(self, event: events.MouseEvent, rows: int) -> None:
        if event.shift or event.ctrl:
            self.left, rows = self.left + rows, 0
        super().wheel(event, rows)

    def _cell_at(self, event: events.MouseEvent) -> Cell | None:
        drawing = self._picture()
        rows = [y for y in drawing.rows_from(self.top, self.rows)[: max(event.y - 1, 0)] if y is not None]
        if not rows or event.y - 1 > len(drawing.rows_from(self.top, self.rows)):
            return None
        column = drawing.column_at(event.x - 2, rows[-1])
        cell = Cell(self.left + column, rows[-1])
        return cell if 0 <= column < drawing.columns_in(self.columns) and drawing.board.bounds.holds(cell) else None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self._cell_at(event)
        if self._pressed:
            event.prevent_default()
            # A view that followed the pointer would slide out from under a drag.
            self._hold_view(self._pressed)
            self.post_message(self.Pointed(self._pressed))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        cell = self._cell_at(event) if self._pressed and event.button else None
        if cell and cell != (self.view.cursor or self._pressed):
            self._hold_view(cell)
            self.post_message(self.Pointed(cell, self._pressed))

    def _hold_view(self, cell: Cell) -> None:
        self._pointed = self._followed = [cell]
