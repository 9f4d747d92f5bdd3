"""How reviewing grows with the log: python benchmarks/review.py

The fight has 12 combatants who take turns to check, be wounded and heal. Seeks go to random entries.
"""

import tempfile
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from tracker.export import FORMATS
from tracker.games import GAMES
from tracker.review.replay import Filter, Replay
from tracker.store.writer import Writer
from tracker.table.table import Table


def timed(job: Callable[[], object]) -> float:
    start = perf_counter()
    job()
    return (perf_counter() - start) * 1000


def measure(save: Path, entries: int) -> dict[str, float]:
    table = Table(Writer.open(save, GAMES), seed=1)
    with table.journal:
        lines = ["link Gate Yard Hall", "add Hero x6 pc vit=6 at=Gate", "add Orc x6 vit=6 at=Yard"]
        for line in [*lines, *islice(cycle(["next", "check . +1 v2", "wound . 1", "heal . 1"]), entries - len(lines))]:
            assert table.run(line).ok
    start, random = perf_counter(), Random(1)
    replay = Replay.open(save, GAMES)
    with replay.save:
        figures = {"open": (perf_counter() - start) * 1000}
        figures["seek"] = median(timed(partial(replay.fight_at, random.randint(1, entries))) for _ in range(300))
        figures["first search"] = timed(partial(replay.filtered, Filter("orc success")))
        figures["next search"] = median(timed(partial(replay.filtered, Filter("orc failure"))) for _ in range(9))
        return figures | {name: timed(partial(export, replay, replay.entries)) for name, export in FORMATS.items()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        small, large = (measure(Path(folder) / f"{size}.jsonl", size) for size in (1000, 100_000))
    for name, figure in small.items():
        print(f"{name}: {figure:.2f} ms at 1,000 entries, {large[name]:.2f} ms at 100,000: {large[name] / figure:.1f}x")
