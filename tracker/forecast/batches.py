"""Sharing runs out in small batches, so that every core is busy to the end and the figures come in steadily."""

from collections.abc import Sequence
from threading import Lock
from time import perf_counter

from msgspec import Struct

from tracker.forecast.failures import explained
from tracker.forecast.playout import Outcome, Playouts

BATCH_SECONDS = 0.04
BATCHES_IN_RESERVE = 4
"""A batch is small enough that the runs which are left would make this many for each job."""


class Batch(Struct, frozen=True):
    version_index: int
    run_numbers: range


class Report(Struct, frozen=True):
    batch: Batch
    outcomes: list[Outcome]
    seconds: float

    @property
    def next_size(self) -> int:
        """How many runs would make a batch of the right length, at this pace."""
        return max(int(BATCH_SECONDS * len(self.outcomes) / max(self.seconds, 1e-3)), 1)


def play_batch(playouts: Playouts, seed: int, batch: Batch) -> Report:
    started, outcomes = perf_counter(), []
    for number in batch.run_numbers:
        with explained(f"Run {number + 1} of seed {seed}"):
            outcomes.append(playouts.play(seed, number))
    return Report(batch, outcomes, perf_counter() - started)


class Schedule:
    """The runs that have yet to be given out. Any thread may take from it."""

    def __init__(self, done: Sequence[int], runs: int, jobs: int) -> None:
        """`done` is how many runs each version of the fight has had already."""
        self._given, self._runs, self._jobs = list(done), runs, jobs
        self._lock = Lock()

    def take(self, size: int) -> Batch | None:
        """Serves the version that is furthest behind. The last batches are smaller, so that all jobs end together."""
        with self._lock:
            first = min(self._given)
            if first >= self._runs:
                return None
            left = sum(self._runs - given for given in self._given)
            index, size = self._given.index(first), min(size, left // (BATCHES_IN_RESERVE * self._jobs) + 1)
            self._given[index] = min(first + size, self._runs)
            return Batch(index, range(first, self._given[index]))
