"""The Textual apps: the GM's, which passes between the start screen, a fight and a review, and a remote seat's."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.screen import Screen
from textual.theme import Theme as TextualTheme

from tracker.clients.client import Client
from tracker.clients.local import LocalClient
from tracker.clients.view_as import ViewAsClient
from tracker.core.commands.side_effects import SetHosting
from tracker.core.words import printable
from tracker.hosting.host import Host
from tracker.store.errors import FileError
from tracker.store.library import new_path
from tracker.table.lobby import Lobby
from tracker.table.table import Table
from tracker.ui.panes.pane import Lines
from tracker.ui.screens.fight import FightScreen
from tracker.ui.screens.panes import PanesScreen
from tracker.ui.selection import seat_after
from tracker.ui.theme import Theme, Themes

# A fight opens sooner without these.
if TYPE_CHECKING:
    from tracker.review.replay import Replay
    from tracker.ui.screens.review import ReviewScreen
    from tracker.ui.screens.start import StartScreen


class ThemedApp(App[None]):
    TITLE = "tracker"
    COMMANDS = set()  # noqa: RUF012
    BINDINGS = [Binding("ctrl+t", "next_theme", priority=True)]  # noqa: RUF012

    def __init__(self, themes: Themes, driver: type[Driver] | None = None) -> None:
        super().__init__(driver)
        self.themes = themes
        self._wear(themes.current)

    def on_load(self) -> None:
        # From Python 3.12 Textual makes every task in the loop start eagerly, which hosting does not survive.
        asyncio.get_running_loop().set_task_factory(None)

    def _wear(self, theme: Theme) -> None:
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

    def action_next_theme(self) -> None:
        self.themes.advance()
        self._wear(self.themes.current)
        for screen in self.screen_stack:
            if isinstance(screen, PanesScreen):
                screen.look = self.look
            for lines in screen.query(Lines):
                lines.look = self.look
                lines.refresh()
        self.hear([f"Theme: {self.look.name}"])
        self.warn(self.themes.faults)

    def warn(self, faults: list[str]) -> None:
        """Over whichever screen is up. The list is emptied."""
        if faults:
            self.notify("\n".join(map(printable, faults)), severity="warning", timeout=15, markup=False)
        faults.clear()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "command_palette" or isinstance(self.screen, FightScreen)

    def on_fight_screen_peeked(self, event: FightScreen.Peeked) -> None:
        """The borrowed view lies over the GM's own, which stays as they left it."""
        if isinstance(self.screen, FightScreen):
            client = self.screen.client
            own, is_borrowed = (client.own, True) if isinstance(client, ViewAsClient) else (client, False)
            name = seat_after(own.fight, client.name if is_borrowed else None) if event.is_onward else None
            if is_borrowed:
                self.pop_screen()
            if name:
                self.push_screen(FightScreen(ViewAsClient(own, name), self.look))

    def hear(self, news: list[str]) -> None:
        """From outside the app, so it goes by way of the fight screen's own queue."""
        for screen in self.screen_stack:
            if isinstance(screen, FightScreen):
                screen.call_later(screen.hear, news)


class TrackerApp(ThemedApp):
    def __init__(
        self, lobby: Lobby, themes: Themes, first: Table | Replay | None = None, hosting: SetHosting | None = None
    ) -> None:
        super().__init__(themes)
        self.lobby, self._first, self._hosting = lobby, first, hosting
        self.table = first if isinstance(first, Table) else None
        self.host: Host | None = None

    def _screen(self, opened: Table | Replay | None) -> Screen[None]:
        if not isinstance(opened, Table):
            from tracker.ui.screens.review import ReviewScreen
            from tracker.ui.screens.start import StartScreen

            return StartScreen(self.lobby, self.look) if opened is None else ReviewScreen(opened, self.look)
        self.table, self.host = opened, Host(opened, self.lobby.host_key)
        self.host.changed = self.hear
        opened.hosting = self.host
        return FightScreen(LocalClient(opened), self.look)

    async def on_mount(self) -> None:
        await self.push_screen(self._screen(self._first))
        self.warn(self.themes.faults)
        if self.host and self._hosting:
            self.host.apply(self._hosting)

    async def on_unmount(self) -> None:
        if self.host:
            await self.host.close()

    async def _go_to(self, opened: Table | Replay | None) -> None:
        await self.on_unmount()
        await self.switch_screen(Screen())
        self.leave_table()
        self._first = None
        await self.switch_screen(self._screen(opened))

    def on_start_screen_opened(self, event: StartScreen.Opened) -> None:
        self.switch_screen(self._screen(event.opened))

    async def on_fight_screen_left(self) -> None:
        await self._go_to(None)

    def on_fight_screen_reviewed(self) -> None:
        from tracker.review.replay import Replay
        from tracker.ui.screens.review import ReviewScreen

        if self.table and self.table.journal.path and isinstance(self.screen, FightScreen):
            try:
                replay = Replay.open(self.table.journal.path, self.lobby.games, self.screen.client.name)
            except FileError as error:
                self.hear([str(error)])
            else:
                self.push_screen(ReviewScreen(replay, self.look, from_end=True))

    async def on_review_screen_closed(self, event: ReviewScreen.Closed) -> None:
        from tracker.review.replay import Replay
        from tracker.ui.screens.review import ReviewScreen

        review, branch = self.screen, None
        if not isinstance(review, ReviewScreen):
            return
        if event.branch_at is not None:
            try:
                if self.host and self.host.online:
                    raise FileError("Playing on in a new save would disconnect the players. First: host stop")
                event.replay.save.branch(
                    event.branch_at, path := new_path(self.lobby.saves, f"{event.replay.title} branch")
                )
                branch = self.lobby.resume(path)
                branch.run(f"title {event.replay.title[:100]}, from entry {event.branch_at}")
            except FileError as error:
                review.message = str(error)
                review.redraw()
                return
        if self.table:
            await self.pop_screen()
        if branch:
            await self._go_to(branch)
            self.hear([f"Playing on from entry {event.branch_at} in {path.name}. The original is untouched"])
        elif isinstance(self._first, Replay):
            self.exit()
        elif not self.table:
            await self._go_to(None)
        event.replay.save.close()

    def leave_table(self) -> None:
        if self.table:
            self.lobby.leave(self.table)
        self.table = self.host = None


class SeatApp(ThemedApp):
    def __init__(self, client: Client, driver: type[Driver], seated: Callable[[], None]) -> None:
        super().__init__(Themes(), driver)
        self._client, self._seated = client, seated
        self.is_seated = False

    async def on_mount(self) -> None:
        await self.push_screen(FightScreen(self._client, self.look))
        self.is_seated = True
        self._seated()
