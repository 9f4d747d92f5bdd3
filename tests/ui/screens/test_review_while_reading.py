"""The review of a long save, before and after the rest of its log has been read."""

import asyncio
import json
import threading
from contextlib import asynccontextmanager, closing

import pytest

from tests.support.long_saves import EVENING, hold_reading, treat_as_long
from tests.support.recaps import saved
from tests.support.screen import Screen, opened
from tracker import paths
from tracker.games import GAMES
from tracker.review.opening import PartialSave, open_review
from tracker.review.replay import Replay
from tracker.table.lobby import Lobby
from tracker.ui.app import TrackerApp
from tracker.ui.theme import Themes

WAITING = "Your last key is waiting"
PATIENCE = 30
"""The seconds after which a test gives up on another thread."""


@pytest.fixture
def save(tmp_path, monkeypatch):
    treat_as_long(monkeypatch)
    monkeypatch.setattr("tracker.store.writer.BETWEEN_WHOLES", 0)
    return saved(tmp_path / "a.jsonl", EVENING)


@pytest.fixture
def finish(monkeypatch):
    release = hold_reading(monkeypatch, PartialSave)

    async def finish(screen):
        release.set()
        await screen.app.workers.wait_for_complete()
        await screen.press()

    return finish


@asynccontextmanager
async def reviewing(save, seat=None, fight=None):
    with closing(open_review(save, GAMES, seat, fight)) as replay:
        app = TrackerApp(Lobby(GAMES, paths.home(), paths.shipped("saves")), Themes(), replay)
        async with app.run_test(size=(120, 36)) as pilot:
            await pilot.pause()
            yield Screen(pilot)


async def test_entries_can_be_visited_at_once_and_a_round_key_waits(save, finish):
    async with reviewing(save) as screen:
        assert "Fight 1 of 2 · Round 1" in screen["status"]
        assert "entry 10 of 81" in screen["status"]
        assert "Reading the log" in screen["prompt"]
        assert "not marked yet" in screen["log"]
        await screen.press("end")
        assert "entry 81 of" in screen["status"]
        assert "not marked yet" not in screen["log"]
        await screen.type("g31\n.s")
        assert "entry 32 of" in screen["status"]
        assert WAITING in screen["prompt"]
        await screen.type(".")
        assert WAITING not in screen["prompt"]
        await screen.type("gr2\n")
        await finish(screen)
        assert "Round 2 · Vex's turn" in screen["status"]
        assert "Reading" not in screen["prompt"]
        assert screen["notice"] == ""
        assert "┳" in screen["prompt"]


async def test_a_search_shows_nothing_until_it_can_show_every_match(save, finish):
    async with reviewing(save) as screen:
        await screen.type("/halfway\n")
        assert "once the log has" in screen["log"]
        assert "Round 1" not in screen["log"]
        await finish(screen)
        assert '1 entry: "halfway"' in screen["log"]
        assert "entry 32 of" in screen["status"]


async def test_a_player_is_told_no_length_until_it_is_known(save, finish):
    async with reviewing(save, "ana") as screen:
        await screen.press("end")
        assert screen["status"].rstrip().endswith("as ana · entry 3")
        assert "cursed" not in screen["log"]
        await finish(screen)
        assert "The crypt" in screen["status"]


async def test_damage_further_on_is_reported_and_ends_the_log(save, finish):
    save.write_bytes(save.read_bytes().replace(b'{"n":30,"time":"', b'{"n":30,"time":"?'))
    async with reviewing(save) as screen:
        await screen.press("end")
        await finish(screen)
        assert "damaged · entry 29 of 29" in screen["status"]
        assert "line 31" in screen["notice"]


async def test_a_save_that_goes_missing_is_reported_and_nothing_waits_for_it(save, finish):
    async with reviewing(save) as screen:
        save.unlink()
        await finish(screen)
        await screen.type("}")
        assert "No such file" in screen["notice"]
        assert WAITING not in screen["prompt"]


def spoil_the_order_at(save, n):
    """The line still decodes, so the damage shows only when the fight is built from it."""
    lines = save.read_text(encoding="utf-8").splitlines()
    entry = json.loads(lines[n])
    entry["parts"]["order"] = [999]
    lines[n] = json.dumps(entry)
    save.write_text("\n".join([*lines, ""]), encoding="utf-8")


async def test_damage_that_stops_the_change_to_the_whole_log_leaves_the_entries_at_hand(save, finish):
    with closing(Replay.open(save, GAMES)) as whole:
        end_of_first_fight = whole.fight_starts[0] - 1
    spoil_the_order_at(save, end_of_first_fight)
    async with reviewing(save) as screen:
        await finish(screen)
        assert f"line {end_of_first_fight + 1}" in screen["notice"]
        await screen.type(".")
        assert "damaged · entry 11 of 81" in screen["status"]


async def test_the_save_is_open_only_once_after_it_has_been_read(save, finish):
    async with reviewing(save) as screen:
        partial = screen.app.screen.head.replay
        await finish(screen)
        with pytest.raises(ValueError, match="closed file"):
            partial.fight_at(10)
        await screen.type(".")
        assert "entry 11 of 81" in screen["status"]


async def test_a_jump_that_meets_damage_leaves_the_same_entry_showing(save, finish):
    save.write_bytes(save.read_bytes().replace(b'{"n":19,', b'{"n":19,,'))
    spoil_the_order_at(save, 32)
    async with reviewing(save) as screen:
        await screen.type("g14\n")
        log = screen["log"]
        await screen.type("g32\n")
        assert WAITING in screen["prompt"]
        assert "entry 14 of" in screen["status"]
        assert screen.app.screen.head.entry.n == 14
        assert screen["log"] == log


async def play_three_beats(screen):
    for _ in range(3):
        screen.app.screen._play_next()
    await screen.press()


async def test_playback_holds_still_so_that_a_waiting_branch_is_from_where_it_was_asked_for(save, finish):
    async with reviewing(save) as screen:
        await screen.type("g20\n-- b")
        await play_three_beats(screen)
        await finish(screen)
        await screen.press()
        assert screen.app.table.fight.setup.title.endswith("from entry 20")


async def test_playback_at_the_last_entry_at_hand_does_not_replace_a_waiting_key(save, finish):
    async with reviewing(save, "ana") as screen:
        await screen.type(f"g{screen.app.screen.head.entries[-1].n}\n-- s")
        await play_three_beats(screen)
        await finish(screen)
        assert "Statistics" in screen["notice"]
        assert "Playing" in screen["prompt"]


@pytest.mark.parametrize("pane", ["log", "prompt"])
async def test_a_click_on_the_log_or_the_timeline_cancels_a_waiting_key(save, finish, pane):
    async with reviewing(save) as screen:
        await screen.type("b")
        await screen.pilot.click(f"#{pane}", offset=(10, 1))
        await screen.press()
        assert "entry 10 of" not in screen["status"]
        assert WAITING not in screen["prompt"]
        await finish(screen)
        assert screen.app.table is None


async def test_a_live_fight_opens_at_its_end_and_leaving_it_stops_the_reading(monkeypatch):
    treat_as_long(monkeypatch)
    monkeypatch.setattr("tracker.store.checked_journal.BETWEEN_PROGRESS", 1)
    has_begun, has_left, reporters = threading.Event(), threading.Event(), []
    note_progress = PartialSave._note_progress

    def held(self, share):
        reporters.append(threading.current_thread())
        has_begun.set()
        has_left.wait(PATIENCE)
        note_progress(self, share)

    monkeypatch.setattr(PartialSave, "_note_progress", held)
    async with opened("heron-bridge") as screen:
        entries = len(screen.app.table.journal)
        await screen.press("ctrl+r")
        assert await asyncio.to_thread(has_begun.wait, PATIENCE)
        assert f"entry {entries} of" in screen["status"]
        assert "Reading" in screen["prompt"]
        await screen.type("q")
        await screen.type("n")
        assert screen.last_line == "next"
        has_left.set()
        await asyncio.to_thread(reporters[0].join, PATIENCE)
        assert not reporters[0].is_alive()
        assert len(reporters) == 1
