"""The GM's app, which passes between the start screen, a fight and a review."""

from __future__ import annotations

import asyncio
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from textual import constants
from textual.driver import Driver
from textual.screen import Screen

from tracker.clients.local import LocalClient
from tracker.core.commands.side_effects import SetHosting
from tracker.hosting.host import Host
from tracker.store.errors import FileError
from tracker.store.library import new_path
from tracker.table.lobby import Lobby
from tracker.table.table import Table
from tracker.ui.base_app import BaseApp
from tracker.ui.keys.keymap import DEFAULT_KEYMAP, Keymap
from tracker.ui.screens.fight import FightScreen
from tracker.ui.theme import Themes

# A fight opens sooner without these.
if TYPE_CHECKING:
    from tracker.review.opening import OpenedReview
    from tracker.review.replay import Replay
    from tracker.ui.screens.review import ReviewScreen
    from tracker.ui.screens.start import StartScreen


class TrackerApp(BaseApp):
    def __init__(
        self,
        lobby: Lobby,
        themes: Themes,
        first: Table | OpenedReview | None = None,
        hosting: SetHosting | None = None,
        keymap: Keymap = DEFAULT_KEYMAP,
    ) -> None:
        """It opens on `first`, or if that is None on the start screen."""
        super().__init__(themes, keymap)
        self.lobby, self._first, self._hosting = lobby, first, hosting
        self.table = first if isinstance(first, Table) else None
        self.host: Host | None = None

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32" or constants.DRIVER:
            return super().get_driver_class()
        from tracker.ui.hang_up import HangUpDriver

        return HangUpDriver

    def _screen_for(self, opened: Table | OpenedReview | None) -> Screen[None]:
        if not isinstance(opened, Table):
            from tracker.ui.screens.review import ReviewScreen
            from tracker.ui.screens.start import StartScreen

            if opened is None:
                return StartScreen(self.lobby, self.look, self.keymap)
            return ReviewScreen(opened, self.look, self.keymap)
        how_to_open = f"Press {self.keymap.name('fight.network')}"
        self.table, self.host = opened, Host(opened, self.lobby.host_key, how_to_open=how_to_open)
        self.host.changed = self.show_news
        opened.hosting = self.host
        return FightScreen(LocalClient(opened, self.lobby.saves), self.look, self.keymap)

    def hosted_seats(self) -> Sequence[str]:
        return self.host.online if self.host else ()

    def post_display_hook(self) -> None:
        if self.host:
            self.host.screen_painted()

    def on_load(self) -> None:
        """Leaves in the usual way when the process is told to end, so that the terminal is restored."""
        if not self.is_headless:
            with suppress(NotImplementedError):  # Windows has no such handlers.
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit, None, 128 + signal.SIGTERM)

    def get_default_screen(self) -> Screen[None]:
        """Pushing the first screen would make Textual style and lay out a blank one beneath it."""
        screen = self._screen_for(self._first)
        # Textual can switch away only from a screen that has this, which it gives only to one that is pushed.
        screen._push_result_callback(self, None)
        return screen

    def on_mount(self) -> None:
        self.show_faults()
        if self.host and self._hosting:
            self.host.apply(self._hosting)

    async def on_unmount(self) -> None:
        if self.host:
            await self.host.close()

    async def _go_to(self, opened: Table | OpenedReview | None) -> None:
        """A blank screen goes up first, since the old one must not draw from a save that is closed."""
        await self.on_unmount()
        await self.switch_screen(Screen())
        self.leave_table()
        self._first = None
        await self.switch_screen(self._screen_for(opened))

    def on_start_screen_opened(self, event: StartScreen.Opened) -> None:
        self.switch_screen(self._screen_for(event.opened))

    async def on_leave_fight(self) -> None:
        await self._go_to(None)

    def on_review_fight(self) -> None:
        from tracker.review.opening import open_review
        from tracker.ui.screens.review import ReviewScreen

        if self.table and self.table.journal.path and isinstance(self.screen, FightScreen):
            try:
                replay = open_review(self.table.journal.path, self.lobby.games, self.screen.client.name)
            except FileError as error:
                self.show_news([str(error)])
            else:
                self.push_screen(ReviewScreen(replay, self.look, self.keymap, from_end=True))

    async def on_review_screen_closed(self, event: ReviewScreen.Closed) -> None:
        from tracker.review.opening import OpenedReview
        from tracker.review.replay import Replay
        from tracker.ui.screens.review import ReviewScreen

        if not (isinstance(self.screen, ReviewScreen) and isinstance(event.replay, OpenedReview)):
            return
        if event.branch_at is not None and isinstance(event.replay, Replay):
            try:
                await self._play_on(event.replay, event.branch_at)
            except FileError as error:
                self.warn(str(error))
                return
        elif self.table:
            await self.pop_screen()
        elif self._first is None:
            await self._go_to(None)
        else:
            self.exit()
        event.replay.close()

    async def _play_on(self, replay: Replay, entry: int) -> None:
        """Copies the save up to an entry, and opens the copy. Raises FileError if it cannot."""
        if self.hosted_seats():
            raise FileError("Playing on in a new save would disconnect the players. First: host stop")
        path = new_path(self.lobby.saves, f"{replay.title} branch")
        replay.save.branch(entry, path)
        branch = self.lobby.resume(path)
        branch.run(f"title {replay.title[:100]}, from entry {entry}")
        if self.table:
            await self.pop_screen()
        await self._go_to(branch)
        self.show_news([f"Playing on from entry {entry} in {path.name}. The original is untouched"])

    def leave_table(self) -> None:
        if self.table:
            self.lobby.leave(self.table)
        self.table = self.host = None
