"""The prompt's actions, apart from editing the line."""

from collections.abc import Callable

from tracker.core.commands.suggestions import Suggestion
from tracker.core.grid.cells import Cell
from tracker.language.aiming import aim_of
from tracker.ui.console import Console
from tracker.ui.directions import Direction, Scroll
from tracker.ui.editor import Editor
from tracker.ui.screens.panes import PanesScreen
from tracker.ui.selection import LOG

QUIT_WORDS = ("q", "quit", "exit")


class PromptActions:
    def __init__(self, screen: PanesScreen, console: Console, quit: Callable[[], None]) -> None:
        self.screen, self.console, self._quit = screen, console, quit

    @property
    def editor(self) -> Editor:
        """The text that the keys edit: a form's field, or else the line."""
        return self.console.form.editor if self.console.form else self.console.editor

    def insert(self, text: str) -> None:
        console = self.console
        if console.form:
            console.form.insert(text)
        elif text == " " and console.picker.is_abbreviation():
            console.picker.fill_in()
        else:
            console.editor.insert(text)

    def submit(self) -> None:
        if self.console.editor.text.strip().lower() in QUIT_WORDS:
            self.console.dismiss()
            self._quit()
        else:
            self.console.submit()

    def cancel(self) -> None:
        self.console.dismiss()

    def complete(self) -> None:
        """Under a proposed turn, it puts the turn's commands in the prompt to be edited."""
        if lines := self.console.preview.proposed_lines:
            self.editor.open(Suggestion("do", text="; ".join(lines)).line)
        else:
            self.editor.cycle(1)

    def why_no_grid(self) -> str:
        return "" if self.screen.is_on_grid else "That key aims on a grid, and none is in use"

    def aim(self, direction: Direction) -> None:
        who = self.console.preview.mover or self.screen.view.selected
        client = self.console.client
        aim = aim_of(self.editor.text, client.fight, client.games)
        start = aim or (who.cell if who else None) or Cell(0, 0)
        self.console.aim(direction.step_from(start))

    def scroll_log(self, scroll: Scroll) -> None:
        self.screen.panes[LOG].move(scroll)
