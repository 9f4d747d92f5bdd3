"""Playing a forecast's runs on several cores."""

import pickle
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import suppress
from math import ceil
from queue import Empty, SimpleQueue
from threading import Event, Thread

from tracker.forecast.batches import Report, Schedule, play_batch
from tracker.forecast.failures import ForecastFailed
from tracker.forecast.forecaster import Forecaster
from tracker.forecast.pipes import send, wait_for_claim
from tracker.forecast.processes import last_line, start_worker, usable_cores

FEWEST_RUNS_FOR_A_JOB = 10
BATCHES_AHEAD = 2
"""A worker holds this many batches, so that it never waits for the next."""
WAIT_SECONDS = 0.1
"""On Windows, Ctrl+C does not interrupt a wait, so none is longer than this."""


class Runner:
    """Plays the runs that a forecaster lacks. Use either `finish`, or `start_in_background`, `collect` and `stop`.

    Each worker process is supervised by a thread, and starts up while the versions of the fight are being prepared.
    Only the caller's own thread counts runs.
    """

    def __init__(self, forecaster: Forecaster, jobs: int | None = None) -> None:
        self._forecaster, self._versions = forecaster, forecaster.versions
        lacking = forecaster.runs_in_all - forecaster.runs_done
        self._jobs = min(jobs or usable_cores(), ceil(lacking / FEWEST_RUNS_FOR_A_JOB))
        self._schedule = Schedule([version.tally.runs for version in self._versions], forecaster.runs, self._jobs)
        self._inbox = SimpleQueue[Report | ForecastFailed]()
        self._threads: list[Thread] = []
        self._processes: list[subprocess.Popen[bytes]] = []
        self._is_stopped = False
        self._prepared = Event()
        """It is also set on stopping, so that no thread is left waiting."""

    @property
    def worker_ids(self) -> list[int]:
        """The process ids of the workers that have been started."""
        return [process.pid for process in self._processes]

    @property
    def is_done(self) -> bool:
        return self._forecaster.runs_done >= self._forecaster.runs_in_all

    def finish(self, on_progress: Callable[[], object] = lambda: None) -> None:
        """Plays every run, with this process as one of the jobs. No worker is left when it returns or raises."""
        try:
            self._start(self._jobs - 1, is_background=False)
            self._prepare()
            size = 1
            while not self.is_done:
                if batch := self._schedule.take(size):
                    report = play_batch(self._versions[batch.version_index].prepare(), self._forecaster.seed, batch)
                    size = report.next_size
                    self._count(report)
                else:
                    with suppress(Empty):
                        self._count(self._inbox.get(timeout=WAIT_SECONDS))
                self.collect()
                on_progress()
        finally:
            self.stop()
            for thread in self._threads:
                thread.join()

    def start_in_background(self) -> None:
        """Returns at once, and leaves the preparing to a thread and all the playing to workers of low priority."""
        Thread(target=self._prepare_in_background, daemon=True).start()
        self._start(self._jobs, is_background=True)

    def collect(self) -> None:
        """Counts the runs that have come in, without waiting. Raises ForecastFailed if a worker has failed."""
        while not self._inbox.empty():
            self._count(self._inbox.get())

    def stop(self) -> None:
        self._is_stopped = True
        self._prepared.set()
        for process in self._processes:
            process.kill()

    def _prepare(self) -> None:
        for version in self._versions:
            if self._is_stopped:
                return
            version.prepare()
        self._prepared.set()

    def _prepare_in_background(self) -> None:
        try:
            self._prepare()
        except ForecastFailed as failure:
            self._inbox.put(failure)
            self.stop()

    def _count(self, message: Report | ForecastFailed) -> None:
        if isinstance(message, ForecastFailed):
            raise message
        self._versions[message.batch.version_index].tally.add(message.batch.run_numbers, message.outcomes)

    def _start(self, workers: int, *, is_background: bool) -> None:
        for _ in range(workers):
            thread = Thread(target=self._supervise, args=(is_background,), daemon=True)
            thread.start()
            self._threads.append(thread)

    def _supervise(self, is_background: bool) -> None:
        """Reports whatever goes wrong. Otherwise the batches that the worker held would be awaited for ever."""
        try:
            self._run_worker(is_background)
        except ForecastFailed as failure:
            self._inbox.put(failure)
        except Exception as error:
            self._inbox.put(ForecastFailed(f"A worker process could not be run: {error}"))

    def _run_worker(self, is_background: bool) -> None:
        with tempfile.TemporaryFile() as errors:
            process = start_worker(errors, is_background=is_background)
            self._processes.append(process)
            try:
                with process:
                    if self._is_stopped:
                        process.kill()
                    else:
                        self._keep_busy(process)
            except (OSError, EOFError, pickle.UnpicklingError):
                raise ForecastFailed(_describe_exit(process.wait(), last_line(errors))) from None

    def _keep_busy(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin
        assert process.stdout
        wait_for_claim(process.stdout)
        self._prepared.wait()
        if self._is_stopped:
            return
        send(process.stdin, (self._forecaster.seed, [version.fight for version in self._versions]))
        pickle.load(process.stdout)
        size, held = 1, 0
        while True:
            while held < BATCHES_AHEAD and (batch := self._schedule.take(size)):
                send(process.stdin, batch)
                held += 1
            if not held:
                return
            message = pickle.load(process.stdout)
            if isinstance(message, ForecastFailed):
                raise message
            self._inbox.put(message)
            size, held = message.next_size, held - 1


def _describe_exit(status: int, last_error: str) -> str:
    how = f"was killed by signal {-status}" if status < 0 else f"ended early with status {status}"
    text = f"A worker process {how}, so the forecast stopped"
    return f"{text}. It last said: {last_error}" if last_error else text
