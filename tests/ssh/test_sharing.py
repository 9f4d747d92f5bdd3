"""Seats in one process share work, and each still shows only what is its own."""

import asyncio

import pyte
import pytest

from tests.support.gm import GM
from tests.support.ssh import PATIENCE
from tracker.games import GAMES
from tracker.hosting import protocol
from tracker.hosting.publisher import Publisher
from tracker.ssh.clients import RemoteClients
from tracker.ssh.driver import Terminal
from tracker.ui.screens.fight import FightScreen

SIZE = (120, 36)


class Seated:
    """A seat's real app, and the screen that its output makes."""

    def __init__(self, client):
        self.client, self.screen = client, pyte.Screen(*SIZE)
        self.terminal = Terminal(client, SIZE, "256", pyte.Stream(self.screen).feed, rings=False)
        self.task = asyncio.create_task(self.terminal.run())

    @property
    def text(self):
        return "\n".join(self.screen.display)

    async def sees(self, words):
        async with asyncio.timeout(PATIENCE):
            while words not in self.text:
                await asyncio.sleep(0.02)


class Evening:
    def __init__(self):
        self.gm, self.seats = GM(), {}
        self.gm("link Hall Yard; add Mira pc vit=7 init=9 at=Hall; add Orc vit=5 init=8 at=Yard")
        self.gm("add Spy pc vit=4 init=1 at=Hall secret; seat ana Spy; seat cy; seat di; start")
        self._clients = RemoteClients(GAMES, lambda message: None)
        self._publisher = Publisher(self.gm.table, self._pass_on, print)

    def _pass_on(self, message):
        self._clients.receive(protocol.TO_SERVER.decode(protocol.framed(message)[protocol.LENGTH_BYTES :]))

    async def join(self, name):
        seat = self.seats[name] = Seated(self._clients.join(name))
        self.publish()
        await seat.sees("Mira's turn")
        return seat

    def publish(self):
        self._publisher.set_online(tuple(self.seats))


@pytest.fixture
async def evening():
    evening = Evening()
    yield evening
    for seat in evening.seats.values():
        seat.terminal.finish()
    await asyncio.wait([seat.task for seat in evening.seats.values()], timeout=PATIENCE)


async def test_spectators_share_a_view_and_get_nothing_of_a_player_who_was_drawn_first(evening):
    ana, cy, di = [await evening.join(name) for name in ("ana", "cy", "di")]
    evening.gm("whisper cy psst; next")
    evening.publish()
    for seat in (ana, cy, di):
        await seat.sees("Orc's turn")
    assert cy.client.fight is di.client.fight
    assert ["Spy" in seat.text for seat in (ana, cy, di)] == [True, False, False]
    assert ["psst" in seat.text for seat in (ana, cy, di)] == [False, True, False]


async def test_a_fault_in_showing_news_ends_that_seats_app(evening, monkeypatch):
    def fail(screen, news):
        raise KeyError

    ana = await evening.join("ana")
    monkeypatch.setattr(FightScreen, "show_news", fail)
    ana.client.call_listeners()
    with pytest.raises(RuntimeError, match="crashed"):
        await asyncio.wait_for(ana.task, PATIENCE)
