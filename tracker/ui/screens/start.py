"""The start screen: a recent fight, an example or a new one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from msgspec import Struct
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen

from tracker.core.words import Line
from tracker.review.replay import Replay
from tracker.store.errors import FileError
from tracker.store.library import Saved
from tracker.table.lobby import Lobby
from tracker.table.table import Table
from tracker.ui.draw.bars import key_hints
from tracker.ui.draw.frame import Page
from tracker.ui.draw.prompt import beneath
from tracker.ui.draw.text import fit, spread
from tracker.ui.panes.pane import Lines, Pane
from tracker.ui.theme import Theme

FIRST_RECENT = 5


class Door(Struct, frozen=True):
    heading: str
    name: str
    note: str
    open: Callable[[], Table | Replay]
    saved: Saved | None = None


def _door_to(saved: Saved, heading: str, opener: Callable[[], Table | Replay]) -> Door:
    note = " · ".join(filter(None, [saved.progress, saved.game, ", ".join(saved.party)]))
    return Door(
        heading, saved.title, "cannot be opened: r reviews what is left" if saved.fault else note, opener, saved
    )


def _doors(lobby: Lobby) -> list[Door]:
    recent = [
        _door_to(saved, "Carry on" if at < FIRST_RECENT else "Earlier fights", partial(lobby.play, saved.path))
        for at, saved in enumerate(lobby.recent())
    ]
    examples = [
        Door("Play an example", each.title, lobby.games[each.game].title, partial(lobby.play, each.path))
        for each in lobby.examples()
    ]
    new = [Door("New fight", game.title, "", partial(lobby.new, game.name)) for game in lobby.games.values()]
    finished = [
        _door_to(saved, "Review an example", partial(Replay.open, saved.path, lobby.games))
        for saved in lobby.finished_examples()
    ]
    return recent[:FIRST_RECENT] + examples + new + finished + recent[FIRST_RECENT:]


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
            left = [(" ", ""), *fit([(door.name, "strong")], 28), (f" {door.note}", "muted")]
            is_own = door.saved and door.heading != "Review an example"
            when = f" {door.saved.played:%Y-%m-%d %H:%M}" if door.saved and is_own else ""
            rows.append(spread(left, [(when, "muted")], self.columns))
        return [*rows, []]

    def page(self) -> Page:
        title = [("tracker", "heading"), (" · combat for tabletop role-playing games", "muted")]
        if not self.doors:
            return Page(title, [[("Nothing matches.", "muted")]])
        page = self.scrolled(title, self.all_rows(), keep=self.places[self.at])
        return replace(page, selected=self.places[self.at] - self.top)

    def slide(self, rows: int) -> None:
        self.at = max(min(self.at + rows, len(self.doors) - 1), 0)
        self.redraw()


class StartScreen(Screen[None], inherit_bindings=False):
    class Opened(Message):
        def __init__(self, opened: Table | Replay) -> None:
            super().__init__()
            self.opened = opened

    def __init__(self, lobby: Lobby, theme: Theme) -> None:
        super().__init__()
        self.lobby, self.doors = lobby, _doors(lobby)
        self.menu, self.foot = Menu(theme, self.doors), Lines(theme, "foot")
        self.fault = ""
        self._sought: str | None = None
        self._has_opened = False

    def compose(self) -> ComposeResult:
        yield from (self.menu, self.foot)

    def on_resize(self) -> None:
        columns, rows = self.app.size
        wide, high = min(columns, 110), min(max(len(self.menu.all_rows()) + 2, 24), max(rows - 4, 3))
        self.menu.place(Region((columns - wide) // 2, max(rows - 4 - high, 0) // 2, wide, high))
        self.menu.redraw()
        said = [*beneath([[(self.fault, "error")]], columns, 3), [], []][:3]
        hints = [("↑↓", "choose"), ("Enter", "open"), ("r", "review"), ("/", "search"), ("q", "quit")]
        if self._sought is not None:
            said[2] = [(" Search: ", "key"), (self._sought, "strong"), (" ", "cursor")]
            hints[2:] = [("Ctrl+R", "review"), ("Esc", "show all")]
        self.foot.place(Region(0, rows - 4, columns, 4))
        self.foot.paint([*said, key_hints(hints, columns)])

    def on_key(self, event: events.Key) -> None:
        event.stop()
        key, sought, self.fault = event.character if event.is_printable else event.key, self._sought, ""
        if sought is not None and key and (event.is_printable or key in ("backspace", "escape")):
            self._seek(None if key == "escape" else sought[:-1] if key == "backspace" else sought + key)
        elif key in ("q", "ctrl+c"):
            self.app.exit()
        elif key in ("enter", "r", "ctrl+r"):
            self._open(to_review=key != "enter")
        elif key == "/":
            self._seek("")
        else:
            self.menu.press({"j": "down", "k": "up"}.get(event.key, event.key))
        self.on_resize()

    def _seek(self, words: str | None) -> None:
        self._sought, self.menu.at = words, 0
        self.menu.doors = [
            door
            for door in self.doors
            if not words
            or (door.saved.matches(words) if door.saved else words.casefold() in f"{door.name} {door.note}".casefold())
        ]

    def on_click(self, event: events.Click) -> None:
        row = event.screen_y - self.menu.area.y - 1 + self.menu.top
        if event.widget is self.menu and row in self.menu.places:
            self.menu.at = self.menu.places.index(row)
            self._open(to_review=False)
            self.on_resize()

    def _open(self, *, to_review: bool) -> None:
        if self._has_opened or not self.menu.doors:
            return
        door = self.menu.doors[self.menu.at]
        if to_review and not door.saved:
            self.fault = "Only a saved fight can be reviewed. Enter plays this one"
            return
        try:
            opened = Replay.open(door.saved.path, self.lobby.games) if to_review and door.saved else door.open()
        except FileError as error:
            self.fault = str(error)
        else:
            self._has_opened = self.post_message(self.Opened(opened))
