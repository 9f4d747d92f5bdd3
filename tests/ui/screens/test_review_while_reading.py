"""The review of a long save, before and after the rest of its log has been read."""

from contextlib import asynccontextmanager, closing

import pytest

from tests.support.long_saves import EVENING, hold_reading, treat_as_long
from tests.support.recaps import saved
from tests.support.screen import Screen, opened
from tracker import paths
from tracker.games import GAMES
from tracker.review.opening import PartialSave, open_review
from tracker.table.lobby import Lobby
from tracker.ui.app import TrackerApp
from tracker.ui.theme import Themes

WAITING = "Your last key is waiting"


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
        assert ("Fight 1 of 2 · Round 1" in screen["status"], "entry 10 of 81" in screen["status"]) == (True, True)
        assert ("Reading the log" in screen["prompt"], "not marked yet" in screen["log"]) == (True, True)
        await screen.press("end")
        assert ("entry 81 of" in screen["status"], "not marked yet" in screen["log"]) == (True, False)
        await screen.type("g31\n.s")
        assert ("entry 32 of" in screen["status"], WAITING in screen["prompt"]) == (True, True)
        await screen.type(".")
        assert WAITING not in screen["prompt"]
        await screen.type("gr2\n")
        await finish(screen)
        assert ("Round 2 · Vex's turn" in screen["status"], "Reading" in screen["prompt"]) == (True, False)
        assert (screen["notice"], "┳" in screen["prompt"]) == ("", True)


async def test_a_search_shows_nothing_until_it_can_show_every_match(save, finish):
    async with reviewing(save) as screen:
        await screen.type("/halfway\n")
        assert ("once the log has" in screen["log"], "Round 1" in screen["log"]) == (True, False)
        await finish(screen)
        assert ('1 entry: "halfway"' in screen["log"], "entry 32 of" in screen["status"]) == (True, True)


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
        assert ("No such file" in screen["notice"], WAITING in screen["prompt"]) == (True, False)


async def test_a_live_fight_opens_at_its_end_and_can_be_left_before_it_is_read(monkeypatch, finish):
    treat_as_long(monkeypatch)
    async with opened("heron-bridge") as screen:
        entries = len(screen.app.table.journal)
        await screen.press("ctrl+r")
        assert (f"entry {entries} of" in screen["status"], "Reading" in screen["prompt"]) == (True, True)
        await screen.type("q")
        await screen.type("n")
        assert screen.last_line == "next"
