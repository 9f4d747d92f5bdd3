"""The help, which lies over the fight."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.geometry import Region

from tracker.clients.client import Client
from tracker.core.words import Line
from tracker.ui.directions import Scroll
from tracker.ui.draw.frame import Page
from tracker.ui.draw.help import fight_help
from tracker.ui.keys.dispatch import BoundKeys, KeyHandler
from tracker.ui.keys.keymap import Keymap
from tracker.ui.keys.pages import HELP
from tracker.ui.panes.pane import TextPane
from tracker.ui.screens.keyed import KeyedScreen
from tracker.ui.theme import Theme


class HelpScreen(KeyedScreen):
    def __init__(self, client: Client, theme: Theme, keymap: Keymap) -> None:
        super().__init__(theme, keymap)
        self.client, self.text_pane = client, TextPane(theme, "help")
        self._keys = BoundKeys(HELP, keymap, self)
        self._message = ""
        self._rows: dict[int, list[Line]] = {}
        """The help, by the width that it was wrapped to."""

    def compose(self) -> ComposeResult:
        yield self.text_pane

    def contexts(self) -> Sequence[KeyHandler]:
        return [self._keys]

    def warn(self, text: str) -> None:
        self._message = text

    def clear_message(self) -> None:
        self._message = ""

    def redraw(self) -> None:
        self.text_pane.place(Region(0, 0, *self.app.size))
        columns = self.text_pane.columns
        if columns not in self._rows:
            self._rows[columns] = fight_help(self.client, self.keymap, columns)
        title = [(f"Help · {self.client.game.title}", "strong")]
        self.text_pane.hold(Page(title, self._rows[columns], self._footer()))

    def _footer(self) -> Line:
        if self._message:
            return [(self._message, "warning")]
        label = self.keymap.label
        scroll = f"{label('help-page.up', 'help-page.down')} {label('help-page.page-down')}"
        return [(scroll, "key"), (" scroll  ", "muted"), (label("help-page.close"), "key"), (" back", "muted")]

    def move(self, scroll: Scroll) -> None:
        self.text_pane.move(scroll)

    def close_help(self) -> None:
        if self.is_active:
            self.dismiss()
