import os
import signal
import subprocess
import sys

import pytest

from tests.support.examples import begin
from tests.support.forecasts import SKIRMISH, eventually, have_ended
from tests.support.ssh import PATIENCE
from tracker import paths
from tracker.core.commands.forecasts import Variation
from tracker.forecast.failures import ForecastFailed
from tracker.forecast.forecaster import Forecaster
from tracker.forecast.playout import Playouts
from tracker.forecast.runner import Runner
from tracker.games import GAMES

TELLING_OF_WORKERS = """
import sys
from tracker.cli import main
from tracker.forecast.runner import Runner

collect = Runner.collect

def telling(runner):
    if len(runner.worker_ids) == 2 and not runner._inbox.empty():
        print(*runner.worker_ids, flush=True)
        Runner.collect = collect

Runner.collect = telling
sys.exit(main())
"""
"""The tracker, but it prints the ids of its two workers once one of them has reported."""


def played_by_workers(forecaster, jobs):
    runner = Runner(forecaster, jobs)
    runner.start_in_background()
    try:
        eventually(lambda: runner.collect() or runner.is_done)
        eventually(lambda: have_ended(runner.worker_ids))
    finally:
        runner.stop()
    return forecaster.forecast()


@pytest.fixture
def at_start_up(tmp_path, monkeypatch):
    """A file that every worker runs before any code of the tracker's."""
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path / "sitecustomize.py"


@pytest.fixture
def fight(gm):
    gm(SKIRMISH)
    return gm.fight


@pytest.fixture
def long_forecast(tmp_path):
    """A tracker that is busy with a forecast, and its two workers."""
    (script := tmp_path / "skirmish.fight").write_text(SKIRMISH)
    command = [sys.executable, "-c", TELLING_OF_WORKERS, "forecast", script, "--runs", "200000", "--jobs", "3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as tracker:
        try:
            first, second = map(int, tracker.stdout.readline().split())
            yield tracker, [first, second]
        finally:
            tracker.kill()


def test_workers_give_the_answer_of_one_process_and_can_carry_on_from_it(fight):
    alone, shared = (Forecaster(fight, GAMES, runs, 7, Variation("Goblin", range(1, 4))) for runs in (30, 10))
    Runner(alone, jobs=1).finish()
    Runner(shared, jobs=1).finish()
    shared.runs = 30
    assert played_by_workers(shared, jobs=2) == alone.forecast()


def test_workers_give_one_answer_whatever_their_hashing(monkeypatch):
    fight = begin(paths.shipped("saves") / "cellar-rats.fight").fight

    def answer(hash_seed):
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        return played_by_workers(Forecaster(fight, GAMES, 10, 3, Variation("Rat", range(4, 6))), jobs=1)

    assert answer("1") == answer("2")


def test_what_a_worker_prints_does_no_harm(fight, at_start_up):
    at_start_up.write_text("print('sent ' * 20_000, end='', flush=True)\nprint('held back')")
    assert played_by_workers(Forecaster(fight, GAMES, 3, 1), jobs=1).runs == 3


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("import sys; sys.modules['msgspec'] = None", "ModuleNotFoundError"),
        ("import pickle; pickle.load = lambda file: 1 / 0", "ZeroDivisionError"),
        ("import pickle; pickle.dumps = lambda message: 1 / 0", "ZeroDivisionError"),
    ],
    ids=["importing", "reading", "writing"],
)
def test_a_worker_that_fails_gives_its_last_error(fight, at_start_up, code, reason):
    at_start_up.write_text(code)
    with pytest.raises(ForecastFailed, match=f"with status 1, so the forecast stopped. It last said: {reason}"):
        played_by_workers(Forecaster(fight, GAMES, 3, 1), jobs=1)


def test_in_the_background_a_failure_in_setting_up_is_reported_later(fight, monkeypatch):
    monkeypatch.setattr(Playouts, "caveats", lambda self: 1 / 0)
    forecaster = Forecaster(fight, GAMES, 3, 1)
    with pytest.raises(ForecastFailed, match="Setting up the forecast met a bug"):
        played_by_workers(forecaster, jobs=1)


def test_workers_in_the_background_are_nice_and_hold_nothing_but_their_pipes(fight, tmp_path):
    forecaster = Forecaster(fight, GAMES, 200_000, 1)
    runner = Runner(forecaster, jobs=1)
    with (tmp_path / "held").open("w") as held:
        os.set_inheritable(held.fileno(), True)
        runner.start_in_background()
        try:
            eventually(lambda: runner.collect() or forecaster.runs_done)
            (worker,) = runner.worker_ids
            assert os.getpriority(os.PRIO_PROCESS, worker) >= min(os.nice(0) + 1, 19)
            if sys.platform == "linux":
                assert sorted(os.listdir(f"/proc/{worker}/fd")) == ["0", "1", "2", "3"]  # noqa: PTH208
                assert os.sched_getscheduler(worker) == os.SCHED_IDLE
        finally:
            runner.stop()
    eventually(lambda: have_ended([worker]))


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGHUP, signal.SIGINT], ids=lambda each: each.name)
def test_no_worker_outlives_the_tracker(long_forecast, ending):
    tracker, workers = long_forecast
    tracker.send_signal(ending)
    assert tracker.communicate(timeout=PATIENCE) == ("", "")
    assert tracker.returncode == (130 if ending == signal.SIGINT else -ending)
    eventually(lambda: have_ended(workers))


def test_a_worker_that_dies_stops_the_forecast_with_a_reason(long_forecast):
    tracker, workers = long_forecast
    os.kill(workers[0], signal.SIGKILL)
    out, error = tracker.communicate(timeout=PATIENCE)
    assert (tracker.returncode, out) == (1, "")
    assert error.endswith("skirmish.fight: A worker process was killed by signal 9, so the forecast stopped\n")
    assert have_ended(workers)


def test_a_worker_that_cannot_start_is_reported(fight, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    with pytest.raises(ForecastFailed, match="could not be run"):
        Runner(Forecaster(fight, GAMES, 200_000, 1), jobs=2).finish()


def test_a_bug_names_the_run_that_met_it(fight, monkeypatch):
    monkeypatch.setattr(Playouts, "play", lambda self, seed, number: 1 / 0)
    with pytest.raises(ForecastFailed, match=r"Run 1 of seed 7 met a bug .* ZeroDivisionError"):
        Runner(Forecaster(fight, GAMES, 5, 7)).finish()
