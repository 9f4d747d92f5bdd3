"""The start screen: a recent fight, an example or a new one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen

from tracker.core.words import Line
from tracker.store.format import FileError
from tracker.table.opening import Lobby
from tracker.table.table import Table
from tracker.ui.draw.bars import key_hints
from tracker.ui.draw.frame import Page
from tracker.ui.draw.prompt import beneath
from tracker.ui.draw.text import fit, spread
from tracker.ui.panes.pane import Lines, Pane
from tracker.ui.theme import Theme

RECENT = 30
FIRST_RECENT = 5


@dataclass(frozen=True)
class Door:
    heading: str
    name: str
    note: str
    open: Callable[[], Table]
    when: str = ""


def _doors(lobby: Lobby) -> list[Door]:
    recent = []
    for at, saved in enumerate(lobby.recent(RECENT)):
        note = (
            "cannot be read"
            if saved.fault
            else " · ".join(filter(None, [saved.progress, saved.game, ", ".join(saved.party)]))
        )
        heading = "Carry on" if at < FIRST_RECENT else "Earlier fights"
        recent.append(Door(heading, saved.title, note, partial(lobby.play, saved.path), f"{saved.played:%d %b %H:%M}"))
    examples = [
        Door("Play an example", each.title, lobby.games[each.game].title, partial(lobby.play, each.path))
        for each in lobby.examples()
    ]
    new = [Door("New fight", game.title, "", partial(lobby.new, game.name)) for game in lobby.games.values()]
    return recent[:FIRST_RECENT] + examples + new + recent[FIRST_RECENT:]


class Menu(Pane):
    def __init__(self, theme: Theme, doors: list[Door]) -> None:
        super().__init__(theme, "menu")
        self.has_keys, self.doors, self.at = True, doors, 0
        self.places: list[int] = []
        """The row of each door."""

    def all_rows(self) -> list[Line]:
        rows: list[Line] = []
        self.places = []
        for at, door in enumerate(self.doors):
            if not at or door.heading != self.doors[at - 1].heading:
                rows += [[], [(door.heading, "heading")]]
            self.places.append(len(rows))
            left = [
                (" ", ""),
                *fit([(door.name, "strong")], 28),
                (f" {door.note}", "muted"),
            ]
            rows.append(spread(left, [(f" {door.when}", "muted")], self.columns))
        return [*rows, []]

    def page(self) -> Page:
        title = [("tracker", "heading"), (" · combat for tabletop role-playing games", "muted")]
        page = self.scrolled(title, self.all_rows(), keep=self.places[self.at])
        return replace(page, selected=self.places[self.at] - self.top)

    def slide(self, rows: int) -> None:
        self.at = min(max(self.at + rows, 0), len(self.doors) - 1)
        self.redraw()


class StartScreen(Screen[None], inherit_bindings=False):
    class Opened(Message):
        def __init__(self, table: Table) -> None:
            super().__init__()
            self.table = table

    def __init__(self, lobby: Lobby, theme: Theme) -> None:
        super().__init__()
        self.menu, self.foot = Menu(theme, _doors(lobby)), Lines(theme, "foot")
        self.fault = ""
        self._has_opened = False

    def compose(self) -> ComposeResult:
        yield from (self.menu, self.foot)

    def on_resize(self) -> None:
        columns, rows = self.app.size
        wide, high = min(columns, 96), min(len(self.menu.all_rows()) + 2, rows - 4)
        self.menu.place(Region((columns - wide) // 2, (rows - 4 - high) // 2, wide, high))
        self.menu.redraw()
        said = [*beneath([[(self.fault, "error")]], columns, 3), [], []][:3]
        self.foot.place(Region(0, rows - 4, columns, 4))
        self.foot.paint([*said, key_hints([("↑↓", "choose"), ("Enter", "open"), ("q", "quit")], columns)])

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if event.key in ("q", "ctrl+c"):
            self.app.exit()
        elif event.key == "enter":
            self._open()
        else:
            self.menu.press({"j": "down", "k": "up"}.get(event.key, event.key))

    def on_click(self, event: events.Click) -> None:
        row = event.screen_y - self.menu.area.y - 1 + self.menu.top
        if event.widget is self.menu and row in self.menu.places:
            self.menu.at = self.menu.places.index(row)
            self._open()

    def _open(self) -> None:
        if self._has_opened:
            return
        try:
            self.post_message(self.Opened(self.menu.doors[self.menu.at].open()))
            self._has_opened = True
        except FileError as error:
            self.fault = str(error)
            self.on_resize()
