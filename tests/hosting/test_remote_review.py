"""A remote review is shown what `tracker review --as` is."""

import pytest

from tests.support.long_saves import hold_reading
from tests.support.screen import opened
from tracker import paths
from tracker.clients.local import LocalClient
from tracker.clients.remote_replay import RecentEntries, RemoteReplay
from tracker.clients.view_as import ViewAsClient
from tracker.games import GAMES
from tracker.hosting import protocol, remote_review
from tracker.review.chapters import chapters
from tracker.review.replay import Replay
from tracker.ssh.clients import RecentLog
from tracker.table import past_views
from tracker.table.lobby import Lobby
from tracker.ui.screens.remote_review import RemoteReviewScreen

LINES = """end; fight Second; add Troll vit=9; say ready; add Spy vit=2; hide Spy; add Rat vit=1; note cursed; start
wound Spy 1; say one; wound Troll 1; undo; next; next"""


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setattr(remote_review, "PAGE", 3)
    monkeypatch.setattr(past_views, "PAGE", 3)
    lobby = Lobby(GAMES, tmp_path, paths.shipped("saves"), seed=2)
    table = lobby.play(paths.shipped("saves") / "heron-bridge.fight")
    for line in ("seat ana Mira", "seat cy", "next", *LINES.replace("\n", ";").split(";")):
        assert table.run(line.strip()).ok, line
    yield table
    lobby.leave(table)


class JustJoined(ViewAsClient):
    @property
    def log(self):
        recent = RecentLog()
        recent.entries.append(next(super().log.backwards()))
        return recent


@pytest.mark.parametrize("seat", ["ana", "cy"])
async def test_every_entry_and_view_is_that_of_the_saves_own_review(table, seat):
    async def recall(message):
        return protocol.TO_SERVER.decode(
            protocol.framed(remote_review.recalled(table, message))[protocol.LENGTH_BYTES :]
        )

    remote, local = (
        RemoteReplay(JustJoined(LocalClient(table), seat), recall),
        Replay.open(table.journal.path, GAMES, seat),
    )
    await remote.load()
    assert [each.events for each in remote.entries] == [each.events for each in local.entries]
    assert chapters(remote) == chapters(local)
    for n in range(len(local) + 1):
        while remote.lacking(n):
            await remote.fetch(n)
        assert remote.fight_at(n) == local.fight_at(n), n
    local.save.close()


@pytest.mark.parametrize(
    ("seat", "wanted", "n"), [("ana", "fight", -1), ("ana", "entries", 999), ("ana", "ending", 1), ("zed", "fight", 1)]
)
def test_anything_else_is_refused_in_the_same_words(table, seat, wanted, n):
    answer = remote_review.recalled(table, protocol.Recall(seat, wanted, n))
    assert (answer.fault, answer.parts, answer.entries) == (remote_review.UNREADABLE, "", [])


async def test_a_long_log_opens_on_what_the_seat_has_and_fetches_the_rest_later(table, monkeypatch):
    asked = []

    async def recall(message):
        asked.append(message.wanted)
        return remote_review.recalled(table, message)

    monkeypatch.setattr("tracker.clients.remote_replay.MOST_BEFORE_OPENING", 1)
    release = hold_reading(monkeypatch, RecentEntries)
    client = JustJoined(LocalClient(table), "ana")
    replay = RemoteReplay(client, recall)
    await replay.open()
    assert asked == ["fight", "fight"]
    async with opened() as screen:
        await screen.app.push_screen(RemoteReviewScreen(replay, client, screen.app.look))
        await screen.type(",")
        assert "Reading the log" in screen["prompt"]
        release.set()
        await screen.app.workers.wait_for_complete()
        await screen.press()
        assert f"entry {len(replay) - 1} of {len(table.seat_log('ana'))}" in screen["status"]
        assert (replay.unread, "┳" in screen["prompt"]) == (0, True)
