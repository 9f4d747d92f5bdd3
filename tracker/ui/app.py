"""The Textual app. It only passes between the start screen and a fight."""

from textual.app import App
from textual.screen import Screen
from textual.theme import Theme as TextualTheme

from tracker.table.opening import Lobby
from tracker.table.table import Table
from tracker.ui.screens.fight import FightScreen
from tracker.ui.screens.start import StartScreen
from tracker.ui.theme import Theme


class TrackerApp(App[None]):
    TITLE = "tracker"
    COMMANDS = set()  # noqa: RUF012

    def __init__(self, lobby: Lobby, theme: Theme, table: Table | None = None) -> None:
        super().__init__()
        self.lobby, self.look, self.table = lobby, theme, table
        colours = theme.colours
        self.register_theme(
            TextualTheme(
                theme.name,
                primary=colours.accent,
                accent=colours.accent,
                foreground=colours.text,
                background=colours.background,
                surface=colours.panel,
                panel=colours.panel,
                dark=theme.dark,
            )
        )
        self.theme = theme.name

    def _screen(self) -> Screen[None]:
        return FightScreen(self.table, self.look) if self.table else StartScreen(self.lobby, self.look)

    def on_mount(self) -> None:
        self.push_screen(self._screen())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "command_palette" or isinstance(self.screen, FightScreen)

    def on_start_screen_opened(self, event: StartScreen.Opened) -> None:
        self.table = event.table
        self.switch_screen(self._screen())

    def on_fight_screen_left(self) -> None:
        self.leave_table()
        self.switch_screen(self._screen())

    def leave_table(self) -> None:
        if self.table:
            self.lobby.leave(self.table)
        self.table = None
