"""No seat's previews or commands may hold up the others."""

import asyncio
import threading

import pytest

from tests.support.gm import GM
from tracker.games import GAMES
from tracker.hosting import protocol
from tracker.ssh import clients as clients_module
from tracker.ssh import limits
from tracker.ssh.clients import RemoteClients
from tracker.store import snapshots
from tracker.table.reply import Reply


class SlowRules:
    """Stands in for `decide`. A line that says "slow" is not finished until `release` is set."""

    def __init__(self, decide):
        self.decide, self.lines, self.release = decide, [], threading.Event()

    def __call__(self, line, *rest, **options):
        self.lines.append(line)
        if "slow" in line:
            assert self.release.wait(30)
        return self.decide(line, *rest, **options)


@pytest.fixture
def rules(monkeypatch):
    rules = SlowRules(clients_module.decide)
    monkeypatch.setattr(clients_module, "decide", rules)
    yield rules
    rules.release.set()


def joined(clients, seat):
    client = clients.join(seat)
    gm = GM()
    gm(f"seat {seat} gm")
    clients.receive(
        protocol.Update(seat, snapshots.encode_unchecked(None, gm.fight).decode(), True, [], protocol.Status())
    )
    return client


async def shown(client, line):
    """Asks as a screen does: once, and then again whenever the listeners are called."""
    called = asyncio.Event()
    client.listeners.append(lambda entries, notice: called.set())
    while (reply := client.preview(line)).is_pending:
        await asyncio.wait_for(called.wait(), 30)
        called.clear()
    return reply.text


async def test_a_slow_preview_holds_up_no_other_seat_and_only_the_latest_line_follows_it(rules):
    clients = RemoteClients(GAMES, lambda message: None)
    ana, ben = joined(clients, "ana"), joined(clients, "ben")
    assert [ana.preview(line).is_pending for line in ("say slow", "say slow a", "say slow ab")] == [True] * 3
    assert "hello" in await shown(ben, "say hello")
    rules.release.set()
    assert "slow abc" in await shown(ana, "say slow abc")
    assert sorted(rules.lines) == ["say hello", "say slow", "say slow abc"]


async def test_two_connections_of_a_seat_each_get_their_own_preview(rules):
    ana = joined(RemoteClients(GAMES, lambda message: None), "ana")
    both = asyncio.gather(shown(ana, "say slow one"), shown(ana, "say slow two"))
    await asyncio.sleep(0)
    rules.release.set()
    one, two = await both
    assert ("one" in one, "two" in two) == (True, True)
    assert (ana.preview("say slow one").text, len(rules.lines)) == (one, 2)


async def test_a_preview_is_of_the_latest_fight(rules):
    clients = RemoteClients(GAMES, lambda message: None)
    ana = joined(clients, "ana")
    assert ana.preview("say slow").is_pending
    seats = '{"seats": {"1": {"id": 1, "name": "ana"}}}'
    clients.receive(protocol.Update("ana", seats, False, [], protocol.Status()))
    rules.release.set()
    assert "ana: slow" in await shown(ana, "say slow")


async def test_the_map_keeps_its_highlight_while_the_next_preview_is_pending(rules):
    gm, clients = GM(), RemoteClients(GAMES, lambda message: None)
    gm("grid 9x9; add Mira pc vit=5 at=E5; seat ana Mira")
    ana = clients.join("ana")
    clients.receive(
        protocol.Update("ana", snapshots.encode_unchecked(None, gm.fight).decode(), True, [], protocol.Status())
    )
    await shown(ana, "area burst by=Mira radius=1sp")
    pending = ana.preview("area burst by=Mira radius=1sp slow")
    assert (pending.is_pending, len(pending.highlight.cells)) == (True, 9)


async def test_joining_again_starts_no_second_thread(rules):
    clients = RemoteClients(GAMES, lambda message: None)
    assert joined(clients, "ana").preview("say slow").is_pending
    clients.leave("ana")
    ana = joined(clients, "ana")
    assert ana.preview("say quick").is_pending
    rules.release.set()
    assert "quick" in await shown(ana, "say quick")


async def test_a_seat_sends_one_command_at_a_time_and_rests_after_a_slow_one(monkeypatch):
    clients, timers, replies = RemoteClients(GAMES, lambda message: None), [], []
    ana, ben, loop = joined(clients, "ana"), joined(clients, "ben"), asyncio.get_running_loop()
    with monkeypatch.context() as patch:
        patch.setattr(loop, "time", lambda: 50.0)
        patch.setattr(loop, "call_later", lambda delay, send, ask: timers.append((ask.line, delay)))
        ana.submit("first", replies.append)
        ana.submit("second", replies.append)
        assert timers == [("first", 0)]
        clients.receive(protocol.Answer.of("ana", Reply.saying("done"), seconds=0.5))
        ben.submit("other", replies.append)
    assert timers[1:] == [("second", 0.5 * limits.REST_FACTOR), ("other", 0)]
    assert [reply.text for reply in replies] == ["done"]


async def test_a_gm_previews_a_line_for_another_seat_on_that_seats_view():
    gm, clients = GM(), RemoteClients(GAMES, lambda message: None)
    gm("add Ana pc vit=3; add Spy vit=1 secret; seat ana Ana; seat me gm")
    client = clients.join("me")
    clients.receive(
        protocol.Update("me", snapshots.encode_unchecked(None, gm.fight).decode(), True, [], protocol.Status())
    )
    assert ["Spy" in await shown(client, line) for line in ("show", "@ana show")] == [True, False]
