"""The Textual apps: the GM's, which passes between the start screen and a fight, and a remote seat's."""

from collections.abc import Callable
from pathlib import Path

from textual.app import App
from textual.driver import Driver
from textual.screen import Screen
from textual.theme import Theme as TextualTheme

from tracker.core.errands import Host
from tracker.table.chairs import Chair, HostChair
from tracker.table.hub import Hub
from tracker.table.opening import Lobby
from tracker.table.table import Table
from tracker.ui.screens.fight import FightScreen
from tracker.ui.screens.start import StartScreen
from tracker.ui.theme import Theme, load_theme


class ThemedApp(App[None]):
    TITLE = "tracker"
    COMMANDS = set()  # noqa: RUF012

    def __init__(self, theme: Theme, driver: type[Driver] | None = None) -> None:
        super().__init__(driver)
        self.look, colours = theme, theme.colours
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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "command_palette" or isinstance(self.screen, FightScreen)

    def hear(self, news: list[str]) -> None:
        """From outside the app, so it goes by way of the fight screen's own queue."""
        for screen in self.screen_stack:
            if isinstance(screen, FightScreen):
                screen.call_later(screen.hear, news)


class TrackerApp(ThemedApp):
    def __init__(self, lobby: Lobby, theme: Path, table: Table | None = None, host: Host | None = None) -> None:
        super().__init__(load_theme(theme))
        self.lobby, self.table, self._theme_file, self._host = lobby, table, theme, host
        self.hub: Hub | None = None

    def _screen(self) -> Screen[None]:
        if not self.table:
            return StartScreen(self.lobby, self.look)
        self.hub = Hub(self.table, self.lobby.host_key, self._theme_file)
        self.hub.changed = self.hear
        return FightScreen(HostChair(self.hub), self.look)

    async def on_mount(self) -> None:
        await self.push_screen(self._screen())
        if self.hub and self._host:
            self.hub.host(self._host)

    async def on_unmount(self) -> None:
        if self.hub:
            await self.hub.close()

    def on_start_screen_opened(self, event: StartScreen.Opened) -> None:
        self.table = event.table
        self.switch_screen(self._screen())

    async def on_fight_screen_left(self) -> None:
        await self.on_unmount()
        await self.switch_screen(Screen())
        self.leave_table()
        self.switch_screen(self._screen())

    def on_fight_screen_peeked(self) -> None:
        if self.hub and isinstance(self.screen, FightScreen):
            names = [None, *(seat.name for seat in self.hub.table.fight.seats.values() if not seat.gm), None]
            now = self.screen.chair.name
            following = names[names.index(now) + 1] if now in names else None
            self.switch_screen(FightScreen(HostChair(self.hub, following), self.look))

    def leave_table(self) -> None:
        if self.table:
            self.lobby.leave(self.table)
        self.table = self.hub = None


class SeatApp(ThemedApp):
    def __init__(self, chair: Chair, theme: Theme, driver: type[Driver], seated: Callable[[], None]) -> None:
        super().__init__(theme, driver)
        self._chair, self._seated = chair, seated
        self.is_seated = False

    async def on_mount(self) -> None:
        await self.push_screen(FightScreen(self._chair, self.look))
        self.is_seated = True
        self._seated()
