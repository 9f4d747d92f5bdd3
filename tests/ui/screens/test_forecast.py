import asyncio
import os
import signal
import subprocess
import sys
import threading

import pytest

from tests.support.forecasts import SKIRMISH, have_ended
from tests.support.screen import playing
from tests.support.ssh import PATIENCE
from tracker.forecast.playout import Playouts
from tracker.ui.screens.fight import FightScreen


async def until(condition):
    async with asyncio.timeout(PATIENCE * 2):
        while not (found := condition()):
            await asyncio.sleep(0.05)
    return found


async def workers_of(screen):
    runner = screen.app.screen._runner
    return await until(lambda: runner.worker_ids)


async def test_the_verb_opens_a_forecast_in_which_a_foe_can_be_varied():
    async with playing(SKIRMISH, (80, 24)) as screen:
        await screen.type(":forecast runs=2 seed=5\n")
        await until(lambda: "2 runs, seed 5" in screen["foot"])
        assert all(words in screen["forecast"] for words in ("The party wins", "95% interval", "Rounds", "Ana"))
        await screen.type("+")
        assert "First choose a foe" in screen["foot"]
        await screen.type("v")
        assert "2 standing" in screen.row("foes", "Goblin")
        await screen.type("\n")
        assert "▸2 now" in screen["forecast"]
        await screen.type("+jm")
        await until(lambda: "4 runs of each" in screen["foot"])
        assert "With Goblin ×3" in screen["forecast"]
        assert "%" in screen.row("forecast", " 10  ")
        await screen.type("\x1bn")
        assert screen.fight.active.name == "Goblin 1"


@pytest.mark.parametrize("size", [(120, 36), (50, 30)])
async def test_escape_cancels_it_and_ends_the_workers(size):
    async with playing(SKIRMISH, size) as screen:
        await screen.type("Jmmmmmm")
        workers = await workers_of(screen)
        assert "of 64,000 runs" in screen["foot"]
        assert "Esc cancel" in screen["foot"]
        await screen.type("\x1b")
        assert isinstance(screen.app.screen, FightScreen)
        await until(lambda: have_ended(workers))


async def test_it_tells_of_a_dead_worker_and_of_what_players_do_meanwhile():
    async with playing(f"{SKIRMISH}; seat ana Ana") as screen:
        await screen.type(":forecast runs=100000\n")
        os.kill((await workers_of(screen))[0], signal.SIGKILL)
        await until(lambda: "killed by signal 9" in screen["foot"])
        for line in ("next", "ask May I hide?"):
            assert screen.app.table.run(line, "ana").ok
        await until(lambda: "The fight has moved on" in screen["foot"] and "ana is waiting" in screen["foot"])
        await screen.type("r")
        await until(lambda: "Goblin 1's turn" in screen["forecast"])
        workers = await workers_of(screen)
        assert "moved on" not in screen["foot"]
    await until(lambda: have_ended(workers))


async def test_it_opens_and_takes_keys_while_it_is_being_set_up(monkeypatch):
    caveats, may_go_on = Playouts.caveats, threading.Event()
    monkeypatch.setattr(Playouts, "caveats", lambda self: may_go_on.wait(PATIENCE) and caveats(self))
    async with playing(SKIRMISH) as screen:
        await screen.type(":forecast runs=1 vary=Goblin=1..3\nj")
        assert "With Goblin ×3 · Waiting" in screen["forecast"]
        assert "Both sides" not in screen["forecast"]
        may_go_on.set()
        await until(lambda: "Both sides" in screen["forecast"])


async def test_starting_afresh_keeps_the_variation_while_it_can():
    async with playing(f"{SKIRMISH}; add Wolf hp=5", (50, 30)) as screen:
        await screen.type(":forecast runs=1 vary=Goblin=1..3\n")
        assert screen.app.table.run("wound gob2 5").ok
        await screen.type("r")
        assert "▸1 now" in screen["forecast"]
        await until(lambda: "PgDn scroll" in screen["foot"])
        assert screen.app.table.run("remove gob*").ok
        await screen.type("r")
        assert "Nothing is varied now" in screen["foot"]


async def test_a_fight_that_is_over_says_only_that():
    async with playing(f"{SKIRMISH}; wound gob* 5") as screen:
        await screen.type("J")
        assert "already out" in screen["forecast"]
        assert "Rounds" not in screen["forecast"]
        assert "runs" not in screen["foot"]


async def test_a_refusal_is_shown_over_the_fight():
    async with playing("game plain; add Ana pc hp=5") as screen:
        await screen.type("J")
        assert "needs a foe" in str(screen.app.screen.console.message)
        await screen.type(":add Orc hp=5\n:forecast vary=Orc=0..1\n")
        assert "Start the range at 1" in str(screen.app.screen.console.message)


def test_nothing_of_it_is_loaded_before_the_first_frame():
    code = "import sys, tracker.cli.parser, tracker.ui.app, tracker.table.side_effects; print(*sys.modules)"
    assert "tracker.forecast" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
