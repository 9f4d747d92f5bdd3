"""What an import costs: python -m benchmarks.importing

Each figure is the whole `import` command, saved in memory, unless it says otherwise.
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
from tests.support.samples import dungeon, formatted_workbook, vtt
from tracker.core.commands.side_effects import ImportFile
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import Dice
from tracker.games import GAMES
from tracker.importers import formats
from tracker.importers.job import Job, Summary
from tracker.importers.source import Source, read_bytes

RUNS = 9
XFD = 16_384
"""The last column of a worksheet."""


def roster(rows: int) -> bytes:
    random = Random(1)
    return "".join(["Name,Init,VIT,BM\n", *(f"Hero{n}x,{random.randint(1, 20)},5,12\n" for n in range(rows))]).encode()


def medians(*jobs: Callable[[], object]) -> list[float]:
    """Returns each job's median time in milliseconds. The jobs take turns, so that noise hits them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(RUNS):
        for job, own in zip(jobs, times, strict=True):
            start = perf_counter()
            job()
            own.append((perf_counter() - start) * 1000)
    return [median(each) for each in times]


def run_import(path: Path) -> None:
    GM()(f'import "{path}"')


def load(path: Path) -> None:
    with path.open(encoding="utf-8") as file:
        json.load(file)


def read_rows(path: Path) -> None:
    """Does the importer's share of an import, without running the `add` commands."""
    request = ImportFile(str(path), party=False, keep=False, columns="", sheet="", forced=False)
    job = Job(
        Source(path, read_bytes(path)),
        request,
        Step(GM().fight, GAMES, Dice(None)),
        roll=lambda dice, about: 1,
        run_command=lambda line: None,
        run_script=lambda text, folder: Summary(""),
        load_party=lambda path, request: Summary(""),
    )
    formats.read(job)


def compare(label: str, job: Callable[[Path], None], small: bytes, large: bytes, folder: Path) -> None:
    (folder / "small").write_bytes(small)
    (folder / "large").write_bytes(large)
    few, many = medians(partial(job, folder / "small"), partial(job, folder / "large"))
    print(f"{label}: {few:.0f} ms and {many:.0f} ms: {many / few:.1f}x")


def main(folder: Path) -> None:
    large = folder / "map"
    large.write_bytes(vtt(image="QUJD" * 12_500_000))
    theirs, ours = medians(partial(load, large), partial(run_import, large))
    print(f"50 MB Universal VTT: {ours:.0f} ms, json.load {theirs:.0f} ms: {ours / theirs:.2f}x")
    compare("100 and 1,000 rows", run_import, roster(100), roster(1000), folder)
    compare("100 and 1,000 rows, read but not added", read_rows, roster(100), roster(1000), folder)
    compare("25 and 250 rooms", run_import, dungeon(25), dungeon(250), folder)
    for label, heroes, columns, last_row in (
        ("with a formatted cell at XFD in each", 200, [XFD], 0),
        ("with every cell formatted out to XFD", 10, range(3, XFD + 1), 0),
        ("with a formatted cell at XFD down to row 20,000", 10, [], 20_000),
    ):
        formatted = formatted_workbook(heroes, columns, last_row)
        compare(f"xlsx of {heroes} rows, bare and {label}", run_import, formatted_workbook(heroes), formatted, folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
