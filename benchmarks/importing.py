"""What an import costs: python -m benchmarks.importing

Each figure is the whole `import` command, saved in memory.
"""

import json
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from tests.support.gm import GM
from tests.support.samples import dungeon, vtt

RUNS = 9


def roster(rows: int) -> bytes:
    random = Random(1)
    return "".join(["Name,Init,VIT,BM\n", *(f"Hero{n}x,{random.randint(1, 20)},5,12\n" for n in range(rows))]).encode()


def medians(*jobs: Callable[[], object]) -> list[float]:
    """In milliseconds, with the jobs taken in turn."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(RUNS):
        for job, own in zip(jobs, times, strict=True):
            start = perf_counter()
            job()
            own.append((perf_counter() - start) * 1000)
    return [median(each) for each in times]


def bring_in(path: Path) -> None:
    GM()(f'import "{path}"')


def load(path: Path) -> None:
    with path.open(encoding="utf-8") as file:
        json.load(file)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        small, large = Path(name) / "small", Path(name) / "large"
        large.write_bytes(vtt(image="QUJD" * 12_500_000))
        theirs, ours = medians(partial(load, large), partial(bring_in, large))
        print(f"50 MB Universal VTT: {ours:.0f} ms, json.load {theirs:.0f} ms: {ours / theirs:.2f}x")
        for what, make, amount in (("rows", roster, 100), ("rooms", dungeon, 25)):
            small.write_bytes(make(amount))
            large.write_bytes(make(10 * amount))
            few, many = medians(partial(bring_in, small), partial(bring_in, large))
            print(f"{amount} {what} {few:.0f} ms, {10 * amount} {what} {many:.0f} ms: {many / few:.1f}x")
