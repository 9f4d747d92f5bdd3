import os
import signal
import subprocess
import sys

import pytest

from tests.support.forecasts import SKIRMISH, eventually, have_ended, workers_of
from tests.support.ssh import PATIENCE
from tracker.core.commands.forecasts import Variation
from tracker.forecast.failures import ForecastFailed
from tracker.forecast.forecaster import Forecaster
from tracker.forecast.playout import Playouts
from tracker.forecast.runner import Runner
from tracker.games import GAMES


@pytest.fixture
def fight(gm):
    gm(SKIRMISH)
    return gm.fight


@pytest.fixture
def long_forecast(tmp_path):
    """A tracker that is busy with a forecast, and its two workers."""
    (script := tmp_path / "skirmish.fight").write_text(SKIRMISH)
    command = [sys.executable, "-m", "tracker", "forecast", script, "--runs", "200000", "--jobs", "3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as tracker:
        try:
            eventually(lambda: len(workers_of(tracker.pid)) == 2)
            yield tracker, workers_of(tracker.pid)
        finally:
            tracker.kill()


def test_workers_give_the_answer_of_one_process_and_can_carry_on_from_it(fight):
    alone, shared = (Forecaster(fight, GAMES, runs, 7, Variation("Goblin", range(1, 4))) for runs in (30, 10))
    Runner(alone, jobs=1).finish()
    Runner(shared, jobs=1).finish()
    shared.runs = 30
    runner = Runner(shared, jobs=2)
    runner.start_in_background()
    eventually(lambda: runner.collect() or runner.is_done)
    assert shared.forecast() == alone.forecast()
    eventually(lambda: not workers_of(os.getpid()))


def test_workers_in_the_background_are_nice_and_hold_nothing_but_their_pipes(fight, tmp_path):
    forecaster = Forecaster(fight, GAMES, 200_000, 1)
    runner = Runner(forecaster, jobs=1)
    with (tmp_path / "held").open("w") as held:
        os.set_inheritable(held.fileno(), True)
        runner.start_in_background()
        try:
            eventually(lambda: runner.collect() or forecaster.runs_done)
            (worker,) = workers_of(os.getpid())
            assert os.getpriority(os.PRIO_PROCESS, worker) >= min(os.nice(0) + 1, 19)
            if sys.platform == "linux":
                assert sorted(os.listdir(f"/proc/{worker}/fd")) == ["0", "1", "2"]  # noqa: PTH208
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
