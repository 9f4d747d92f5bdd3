"""The app of a seat that has joined over SSH. It has only the fight screen."""

from collections.abc import Callable

from textual.driver import Driver

from tracker.clients.client import Client
from tracker.ui.base_app import BaseApp
from tracker.ui.screens.fight import FightScreen
from tracker.ui.theme import Themes


class SeatApp(BaseApp):
    def __init__(self, client: Client, driver: type[Driver], seated: Callable[[], None]) -> None:
        """`seated` is called once the fight is on the screen and can take keys."""
        super().__init__(Themes(), driver=driver)
        self._client, self._seated = client, seated
        self.is_seated = False

    async def on_mount(self) -> None:
        await self.push_screen(FightScreen(self._client, self.look, self.keymap))
        self.is_seated = True
        self._seated()
