"""The real app, driven by key presses and read as text."""

from contextlib import asynccontextmanager

from textual import events
from textual._xterm_parser import XTermParser

from tracker import paths
from tracker.config import Config
from tracker.games import GAMES
from tracker.table.lobby import Lobby
from tracker.ui.app import TrackerApp
from tracker.ui.theme import Themes

NAMED = {"\n": "enter", "\t": "tab", "\x1b": "escape"}


class Screen:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def type(self, text):
        await self.press(*(NAMED.get(letter, letter) for letter in text))

    async def press(self, *keys):
        # Pilot.press waits on the processor after every key, which makes a fight take minutes.
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.pilot.pause()
        await self.pilot.pause()

    async def send(self, *sequences):
        """Sends what a terminal would, through Textual's own parser."""
        for sequence in sequences:
            parser = XTermParser()
            for event in [*parser.feed(sequence), *parser.feed("")]:
                self.app.post_message(event)
        await self.press()

    @property
    def fight(self):
        return self.app.screen.fight

    @property
    def last_line(self):
        """The line of the latest entry in the log."""
        return next(self.app.screen.client.log.backwards()).line

    def widget(self, name):
        return self.app.screen.query_one(f"#{name}")

    def __getitem__(self, name):
        """What is on the screen where a pane is; nothing if it is hidden."""
        widget, screen = self.widget(name), self.app.screen
        area, rows = widget.region, screen._compositor.render_strips()
        return "\n".join(rows[y].crop(area.x, area.right).text for y in area.line_range) if widget.display else ""

    def row(self, name, words):
        return next(row for row in self[name].splitlines() if words in row)

    def find(self, name, words):
        """Where some words are in a pane."""
        row = self.row(name, words)
        return row.index(words), self[name].splitlines().index(row)


@asynccontextmanager
async def opened(example=None, size=(120, 36), themes=None, config=None):
    """`example` is the name of a shipped fight, or the path of a script."""
    config = config or Config()
    script = paths.shipped("saves") / f"{example}.fight" if isinstance(example, str) else example
    lobby = Lobby(config.rekeyed(GAMES), paths.home(), paths.shipped("saves"), seed=1)
    table = lobby.play(script) if script else None
    app = TrackerApp(lobby, themes or Themes(), table, keymap=config.keymap)
    try:
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            yield Screen(pilot)
    finally:
        app.leave_table()


def playing(script, size=(120, 36)):
    """Opens a fight that is set up by lines, or by commands parted by `;`."""
    path = paths.home() / "set-up.fight"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(script.replace(";", "\n"), encoding="utf-8")
    return opened(path, size)
