"""The actions that only change what is looked at."""

from tracker.ui.directions import Direction, Scroll
from tracker.ui.draw.view import has_zone_map
from tracker.ui.screens.panes import PanesScreen
from tracker.ui.selection import INITIATIVE, LOG, SCENE


class PaneActions:
    def __init__(self, screen: PanesScreen) -> None:
        self.screen, self.selection = screen, screen.selection

    @property
    def _room(self) -> int:
        """The height of the initiative list, which decides whether the defeated are folded."""
        pane = self.screen.panes[INITIATIVE]
        return pane.rows if pane.is_shown() else len(self.screen.fight.combatants) + len(self.screen.fight.squads)

    def why_nobody(self) -> str:
        return "" if self.screen.fight.combatants else "There is nobody to select"

    def select(self, by: int) -> None:
        self.selection.step(self.screen.fight, by, self._room)

    def arrow(self, direction: Direction) -> None:
        view = self.screen.view
        if view.cursor:
            self.selection.point(view.fight, direction.step_from(view.cursor), self.selection.anchor)
        elif view.zone:
            self.selection.pick(view.fight, SCENE, self.screen.scene.beside(view.zone, direction))
        elif direction.dy and self.selection.pane == INITIATIVE:
            self.select(direction.dy)
        elif direction is Direction.RIGHT and self.selection.pane == INITIATIVE:
            self.selection.unfold(view.fight, self._room)
        elif direction is Direction.LEFT and self.selection.pane == INITIATIVE:
            self.selection.fold(view.fight, self._room)
        elif direction.dy:
            self.scroll(Scroll.UP if direction is Direction.UP else Scroll.DOWN)

    def scroll(self, scroll: Scroll) -> None:
        """The initiative list follows the selection, so while it is focused these keys scroll the log."""
        number = self.selection.pane
        if number == INITIATIVE and not self.selection.is_zoomed:
            number = LOG
        self.screen.panes[number].move(scroll)

    def focus(self, pane: int) -> None:
        self.selection.pick(self.screen.fight, pane, None)

    def focus_next(self, by: int) -> None:
        self.focus((self.selection.pane - 1 + by) % len(self.screen.panes) + 1)

    def zoom(self) -> None:
        self.selection.is_zoomed = not self.selection.is_zoomed

    def why_no_map(self) -> str:
        if self.screen.is_on_grid or has_zone_map(self.screen.fight):
            return ""
        return "That key is for a map, and none is in use"

    def next_style(self) -> None:
        # The map has to be on the screen first, since its present style depends on its size.
        self.selection.tab = SCENE
        self.screen.redraw()
        self.screen.map.next_style()

    def pan(self, direction: Direction) -> None:
        self.screen.map.pan(direction)

    def back(self) -> None:
        self.screen.back_out()
