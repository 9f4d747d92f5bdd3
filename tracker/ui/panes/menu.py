"""The start screen's menu: recent fights, examples and new fights."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from tracker.core.structs import replace
from tracker.core.words import Line
from tracker.review.replay import Replay
from tracker.store.library import SaveSummary
from tracker.table.lobby import Lobby
from tracker.table.table import Table
from tracker.ui.draw.frame import Page
from tracker.ui.draw.text import fit, spread
from tracker.ui.keys.keymap import Keymap
from tracker.ui.panes.pane import Pane
from tracker.ui.theme import Theme

FIRST_RECENT = 5
"""This many recent fights are listed above the examples, and the rest below them."""


class MenuItem(Struct, frozen=True):
    heading: str
    name: str
    note: str
    open: Callable[[], Table | Replay]
    saved: SaveSummary | None = None
    played: str = ""

    def matches(self, words: str) -> bool:
        if self.saved:
            return self.saved.matches(words)
        return words.casefold() in f"{self.name} {self.note}".casefold()


def _note(saved: SaveSummary, keymap: Keymap) -> str:
    if saved.fault:
        return f"cannot be opened: {keymap.name('menu.review')} reviews what is left"
    return " · ".join(filter(None, [saved.progress, saved.game, ", ".join(saved.party)]))


def menu_items(lobby: Lobby, keymap: Keymap) -> list[MenuItem]:
    recent = [
        MenuItem(
            "Carry on" if at < FIRST_RECENT else "Earlier fights",
            saved.title,
            _note(saved, keymap),
            partial(lobby.play, saved.path),
            saved,
            f" {saved.played:%Y-%m-%d %H:%M}",
        )
        for at, saved in enumerate(lobby.recent())
    ]
    examples = [
        MenuItem("Play an example", each.title, lobby.games[each.game].title, partial(lobby.play, each.path))
        for each in lobby.examples()
    ]
    new = [MenuItem("New fight", game.title, "", partial(lobby.new, game.name)) for game in lobby.games.values()]
    finished = [
        MenuItem(
            "Review an example", saved.title, _note(saved, keymap), partial(Replay.open, saved.path, lobby.games), saved
        )
        for saved in lobby.finished_examples()
    ]
    return recent[:FIRST_RECENT] + examples + new + finished + recent[FIRST_RECENT:]


class MenuPane(Pane):
    def __init__(self, theme: Theme, items: list[MenuItem]) -> None:
        super().__init__(theme, "menu")
        self.is_focused, self.items, self.at = True, items, 0
        self.item_rows: list[int] = []
        """The row that each item is drawn on."""

    @property
    def chosen(self) -> MenuItem | None:
        return self.items[self.at] if self.items else None

    def all_rows(self) -> list[Line]:
        rows: list[Line] = []
        self.item_rows = []
        for at, item in enumerate(self.items):
            if not at or item.heading != self.items[at - 1].heading:
                rows += [[], [(item.heading, "heading")]]
            self.item_rows.append(len(rows))
            left = [(" ", ""), *fit([(item.name, "strong")], 28), (f" {item.note}", "muted")]
            rows.append(spread(left, [(item.played, "muted")], self.columns))
        return [*rows, []]

    def page(self) -> Page:
        title = [("tracker", "heading"), (" · combat for tabletop role-playing games", "muted")]
        if not self.items:
            return Page(title, [[("Nothing matches.", "muted")]])
        page = self.scrolled(title, self.all_rows(), keep=self.item_rows[self.at])
        return replace(page, selected=self.item_rows[self.at] - self.top)

    def scroll_by(self, rows: int) -> None:
        """Moves the choice, which the view follows."""
        self.at = max(min(self.at + rows, len(self.items) - 1), 0)
        self.redraw()
