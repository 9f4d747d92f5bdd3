"""The four panes and the rows above and below them, which a fight and a review both have."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.geometry import Region

from tracker.core.fight import Fight
from tracker.core.words import Line
from tracker.ui import arrangement
from tracker.ui.draw.frame import Page
from tracker.ui.draw.text import width
from tracker.ui.draw.view import View, has_map
from tracker.ui.keys.dispatch import BoundKeys
from tracker.ui.keys.keymap import Keymap
from tracker.ui.keys.pages import NOTICE
from tracker.ui.panes.initiative import InitiativePane
from tracker.ui.panes.pane import FightPane, Lines, TextPane
from tracker.ui.panes.scene import ScenePane
from tracker.ui.panes.sheet import SheetPane
from tracker.ui.screens.keyed import KeyedScreen
from tracker.ui.selection import SCENE, SHEET, Selection
from tracker.ui.theme import Theme

if TYPE_CHECKING:
    from tracker.ui.panes.grid import GridPane


class PanesScreen(KeyedScreen):
    ALLOW_SELECT = False
    BLANK = True
    """The widgets cover all of it, so Textual need not render it."""
    DEFAULT_CSS = "PanesScreen { layers: base over; overflow: hidden; } #notice { layer: over; }"

    def __init__(self, theme: Theme, keymap: Keymap, log: FightPane, tab: int) -> None:
        super().__init__(theme, keymap)
        self.selection = Selection(tab)
        self._arrangement, self._had_map = arrangement.Arrangement(), False
        self.scene = ScenePane(theme, "scene")
        self._grid: GridPane | None = None
        panes = (InitiativePane(theme, "initiative"), SheetPane(theme, "sheet"), self.scene, log)
        self.panes: dict[int, FightPane] = {pane.number: pane for pane in panes}
        self.status, self.prompt = Lines(theme, "status"), Lines(theme, "prompt")
        self.notice = TextPane(theme, "notice")
        self.notice_keys = BoundKeys(NOTICE, keymap, self.notice)

    @property
    def view(self) -> View:
        raise NotImplementedError

    @property
    def fight(self) -> Fight:
        raise NotImplementedError

    @property
    def is_on_grid(self) -> bool:
        return self.fight.setup.mode == "grid"

    @property
    def map(self) -> ScenePane | GridPane:
        """The grid's pane is made when it is first needed, so that other fights do not wait for its code."""
        if not self.is_on_grid:
            return self.scene
        if self._grid is None:
            from tracker.ui.panes.grid import GridPane

            self._grid = GridPane(self.look, "grid")
            if self.children:
                self.mount(self._grid)
        return self._grid

    def compose(self) -> ComposeResult:
        yield from (self.status, *self.panes.values(), self.prompt, self.notice)
        if self.is_on_grid:
            yield self.map
        self.redraw()

    def back_out(self) -> None:
        self.selection.back(self.fight, self.view.player)

    def draw(
        self, view: View, status: Line, below: list[Line], notice: Page | None, *, needs_map: bool = False
    ) -> None:
        """Places and paints everything.

        A small screen shows the scene in place of the sheet once there is a map, and again with `needs_map`.
        """
        (columns, rows), selection = self.app.size, self.selection
        is_mapped = has_map(view.fight)
        if (is_mapped and not self._had_map) or (needs_map and selection.pane != SHEET):
            selection.tab = SCENE
        self._had_map = is_mapped
        areas = self._arrangement.areas(
            view,
            columns,
            rows,
            tab=SCENE if needs_map else selection.tab,
            zoomed=selection.pane if selection.is_zoomed else None,
        )
        if self.panes[SCENE] is not self.map:
            self.panes[SCENE].place(None)
            self.panes[SCENE] = self.map
        for number, pane in self.panes.items():
            pane.place(areas.get(number))
            pane.show(view, self.keymap, is_focused=number == selection.pane)
        top = rows - arrangement.CONSOLE_ROWS
        for lines, area, content in (
            (self.status, Region(0, 0, columns, 1), [status]),
            (self.prompt, Region(0, top, columns, rows - top), below),
        ):
            lines.place(area)
            lines.paint(content)
        self.notice.place(_above(notice, columns, top) if notice else None)
        if notice:
            self.notice.hold(notice)


def _above(page: Page, columns: int, top: int) -> Region:
    """Returns an area just large enough for the page, directly above the prompt."""
    height = min(len(page.rows) + 2, top - 1)
    return Region(0, top - height, min(max(map(width, (page.title, *page.rows))) + 4, columns), max(height, 0))
