"""The guards that a real client takes too long to reach."""

import asyncio

from tracker.games import GAMES
from tracker.hosting import protocol
from tracker.ssh import limits
from tracker.ssh.clients import RemoteClients
from tracker.ssh.session import Session
from tracker.ui.screens.fight import FightScreen


class Channel:
    """A channel whose client has stopped reading."""

    def __init__(self):
        self.unsent, self.is_aborted, self.exited = b"", False, asyncio.Event()

    def write(self, data):
        self.unsent += data

    def get_write_buffer_size(self):
        return len(self.unsent)

    def get_environment(self):
        return {}

    def get_extra_info(self, name):
        return self

    def abort(self):
        self.is_aborted = True

    def exit(self, status):
        self.exited.set()


def seated(*, has_terminal):
    sent = []
    clients, channel = RemoteClients(GAMES, sent.append), Channel()
    session = Session(clients, "ana")
    session.connection_made(channel)
    if has_terminal:
        session.pty_requested("xterm", (80, 24, 0, 0), {})
    session.session_started()
    clients.receive(protocol.Update("ana", '{"seats": {"1": {"id": 1, "name": "ana"}}}', True, [], protocol.Status()))
    return clients, session, channel, sent


async def test_a_client_that_stops_reading_is_dropped():
    clients, session, channel, _ = seated(has_terminal=False)
    while not channel.unsent:
        await asyncio.sleep(0)
    for _ in range(limits.UNSENT_BYTES // 1000 + 50):
        clients.receive(protocol.Notice("ana", "x" * 1000))
    session.end("")
    assert channel.is_aborted
    assert len(channel.unsent) < limits.UNSENT_BYTES + 2000


async def test_a_seats_crash_shows_it_no_traceback(monkeypatch):
    monkeypatch.setattr(FightScreen, "redraw", lambda self: 1 / 0)
    _, _, channel, sent = seated(has_terminal=True)
    await asyncio.wait_for(channel.exited.wait(), 30)
    assert (b"The fight is safe" in channel.unsent, b"ZeroDivision" in channel.unsent) == (True, False)
    assert sent[-1] == protocol.Online(())


def test_an_allowance_makes_a_flood_wait(monkeypatch):
    monkeypatch.setattr(limits.time, "monotonic", lambda: 0.0)
    allowance = limits.Allowance(limits.Rate(2, 4.0))
    assert [allowance.take(1) for _ in range(4)] == [0, 0, 0.25, 0.5]
    monkeypatch.setattr(limits.time, "monotonic", lambda: 60.0)
    assert allowance.left == 2
