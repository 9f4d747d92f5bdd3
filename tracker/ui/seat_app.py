"""The app of a seat that has joined over SSH. It has the fight, and a review of the seat's own log."""

import asyncio
from contextvars import Context, copy_context
from copy import copy
from functools import cache
from typing import Protocol

from textual import events
from textual.driver import Driver

from tracker.clients.client import Client
from tracker.clients.remote_replay import RemoteReplay
from tracker.hosting import protocol
from tracker.store.errors import FileError
from tracker.ui.base_app import BaseApp
from tracker.ui.keys.dispatch import BoundKeys
from tracker.ui.keys.names import key_label, pressed_key
from tracker.ui.keys.seat import BELL, SEAT, SeatControls
from tracker.ui.palette import PaletteEntry
from tracker.ui.screens.fight import FightScreen
from tracker.ui.screens.remote_review import RemoteReviewScreen
from tracker.ui.theme import Themes

SECONDS_BETWEEN_KEYS = 0.001


class Connection(Protocol):
    """What the app needs of the connection that it runs on."""

    def seated(self) -> None:
        """Is called once the fight is on the screen and can take keys."""

    def switch_bell(self) -> bool:
        """Returns whether the bell is now on."""

    async def recall(self, recall: protocol.Recall) -> protocol.Recalled: ...


@cache
def _shipped_themes() -> Themes:
    """Every seat starts with the very same theme, since painted rows are cached by theme."""
    return Themes()


class SeatApp(BaseApp):
    def __init__(self, client: Client, driver: type[Driver], connection: Connection) -> None:
        super().__init__(copy(_shipped_themes()), driver=driver)
        self._client, self._connection = client, connection
        self._seat_keys = BoundKeys[SeatControls](SEAT, self.keymap, self)
        self._is_opening_review = False
        self.is_seated = False
        self._own_context: Context | None = None
        """Textual finds the current app in it. It is None until the app is seated."""

    async def on_mount(self) -> None:
        await self.push_screen(FightScreen(self._client, self.look, self.keymap))
        self.is_seated, self._own_context = True, copy_context()
        self._connection.seated()

    async def on_event(self, event: events.Event) -> None:
        is_press = isinstance(event, events.Key) and not event.is_forwarded
        key = pressed_key(event.key, event.character) if isinstance(event, events.Key) and is_press else None
        if key and (action := self._seat_keys.action_for(key)):
            action.perform(self.warn)
        else:
            await super().on_event(event)
        if is_press:
            # Textual would take a whole burst of keys without a break, while the other seats waited.
            await asyncio.sleep(SECONDS_BETWEEN_KEYS)

    def switch_bell(self) -> None:
        if self._connection.switch_bell():
            self.warn("The bell and the window's title are on")
        else:
            self.warn("The bell and the window's title are off. To join that way: ssh -o SetEnv=TRACKER_BELL=off")

    def palette_entries(self) -> list[PaletteEntry]:
        entries = super().palette_entries()
        bell = PaletteEntry(key_label(BELL.keys[0]), "", BELL.summary, self.switch_bell)
        return [*entries, bell] if entries else []

    def show_news(self, news: list[str]) -> None:
        """It may be called from outside the app. Through Textual's queues, the last seat would wait for the rest."""
        if self._own_context:
            asyncio.get_running_loop().call_soon(self._show_news, news, context=self._own_context)
        else:
            super().show_news(news)

    def _show_news(self, news: list[str]) -> None:
        try:
            for screen in self.screen_stack:
                if isinstance(screen, FightScreen) and screen.is_running:
                    screen.show_news(news)
                elif isinstance(screen, RemoteReviewScreen) and screen.is_running:
                    screen.redraw()
        except Exception as error:
            self._handle_exception(error)

    def on_review_fight(self) -> None:
        if not isinstance(self.screen, FightScreen) or self._is_opening_review:
            return
        if self.screen.client is self._client:
            self._is_opening_review = True
            self.run_worker(self._open_review(self.screen))
        else:
            self.warn(f"Over SSH a review is of your own log. Press {self.keymap.name('panes.back')} first")

    async def _open_review(self, over: FightScreen) -> None:
        replay = RemoteReplay(self._client, self._connection.recall)
        try:
            await replay.open()
        except FileError as error:
            self.warn(str(error))
        else:
            # A long log takes a moment, in which the player may have begun something else.
            if self.screen is over and not over.console.editor.is_open:
                self.push_screen(RemoteReviewScreen(replay, self._client, self.look))
        self._is_opening_review = False

    def on_review_screen_closed(self) -> None:
        if isinstance(self.screen, RemoteReviewScreen):
            self.pop_screen()
