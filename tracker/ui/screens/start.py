"""The start screen, where a fight is chosen."""

from collections.abc import Callable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.message import Message

from tracker.review.opening import OpenedReview, open_review
from tracker.store.errors import FileError
from tracker.table.lobby import Lobby
from tracker.table.table import Table
from tracker.ui.directions import Scroll
from tracker.ui.draw import footers
from tracker.ui.draw.prompt import beneath
from tracker.ui.keys.dispatch import BoundKeys, KeyAction, KeyHandler
from tracker.ui.keys.keymap import Keymap
from tracker.ui.keys.menu import MENU, MENU_SEARCH
from tracker.ui.panes.menu import MenuPane, menu_items
from tracker.ui.panes.pane import Lines
from tracker.ui.screens.keyed import KeyedScreen
from tracker.ui.theme import Theme


class StartScreen(KeyedScreen):
    class Opened(Message):
        def __init__(self, opened: Table | OpenedReview) -> None:
            super().__init__()
            self.opened = opened

    def __init__(self, lobby: Lobby, theme: Theme, keymap: Keymap) -> None:
        super().__init__(theme, keymap)
        self.lobby, self.items = lobby, menu_items(lobby, keymap)
        self.menu, self.foot = MenuPane(theme, self.items), Lines(theme, "foot")
        self._message = ""
        self._query: str | None = None
        """What is being searched for, or None while the search is closed."""
        self._has_opened = False
        self._menu_keys = BoundKeys(MENU, keymap, self)
        self._search_keys = BoundKeys(MENU_SEARCH, keymap, self, self._type)

    def compose(self) -> ComposeResult:
        yield from (self.menu, self.foot)

    def redraw(self) -> None:
        columns, rows = self.app.size
        lines = beneath([[(self._message, "error")]], columns, 3) if self._message else []
        if self._query is not None:
            lines = [*lines[:2], [(" Search: ", "key"), (self._query, "strong"), (" ", "cursor")]]
        width, room = min(columns, 110), max(rows - 1 - len(lines), 3)
        height = min(max(len(self.menu.all_rows()) + 2, 24), room)
        self.menu.place(Region((columns - width) // 2, max(rows - 4 - height, 0) // 2, width, height))
        self.menu.redraw()
        self.foot.place(Region(0, rows - 1 - len(lines), columns, len(lines) + 1))
        self.foot.paint([*lines, footers.in_menu(self.keymap, columns, is_searching=self._query is not None)])

    def warn(self, text: str) -> None:
        self._message = text

    def clear_message(self) -> None:
        self._message = ""

    def contexts(self) -> Sequence[KeyHandler]:
        return [self._menu_keys] if self._query is None else [self._search_keys, self._menu_keys]

    def on_click(self, event: events.Click) -> None:
        row = event.screen_y - self.menu.area.y - 1 + self.menu.top
        if event.widget is self.menu and row in self.menu.item_rows:
            self.menu.at = self.menu.item_rows.index(row)
            self.perform(KeyAction(self.open_chosen))

    def move(self, scroll: Scroll) -> None:
        self.menu.move(scroll)

    def quit(self) -> None:
        self.app.exit()

    def open_search(self) -> None:
        self._search("")

    def close_search(self) -> None:
        self._search(None)

    def erase(self) -> None:
        self._search((self._query or "")[:-1])

    def _type(self, text: str) -> None:
        self._search((self._query or "") + text)

    def _search(self, words: str | None) -> None:
        self._query, self.menu.at = words, 0
        self.menu.items = [item for item in self.items if not words or item.matches(words)]

    def why_no_choice(self) -> str:
        return "" if self.menu.chosen else f"Nothing matches. {self.keymap.name('menu-search.cancel')} shows everything"

    def why_no_review(self) -> str:
        if self.menu.chosen and not self.menu.chosen.saved:
            return f"Only a saved fight can be reviewed. {self.keymap.name('menu.open')} plays this one"
        return self.why_no_choice()

    def why_no_evening(self) -> str:
        if self.menu.chosen and not self.menu.chosen.saved:
            return f"Only a saved fight has a party to go on with. {self.keymap.name('menu.open')} plays this one"
        return self.why_no_choice()

    def begin_evening(self) -> None:
        if self.menu.chosen and (saved := self.menu.chosen.saved):
            self._open(lambda: self.lobby.new_evening(saved.path))

    def open_chosen(self) -> None:
        if item := self.menu.chosen:
            self._open(item.open)

    def review_chosen(self) -> None:
        if self.menu.chosen and (saved := self.menu.chosen.saved):
            self._open(lambda: open_review(saved.path, self.lobby.games))

    def _open(self, open_fight: Callable[[], Table | OpenedReview]) -> None:
        """A second key may arrive before the app has changed screens, and must not open a second fight."""
        if self._has_opened:
            return
        try:
            self._has_opened = self.post_message(self.Opened(open_fight()))
        except FileError as error:
            self.warn(str(error))
