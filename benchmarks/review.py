"""How reviewing grows with the log: python -m benchmarks.review [--opening] [FOLDER]

The fight has 12 combatants who take turns to check, be wounded and heal. Opening is timed on a 120x36 pty, until the
bottom row of the review's first frame arrives: from Ctrl+R in the live fight, and from the launch of `tracker review`,
which includes starting Python. Steps are timed while the rest of the log is being read, and again afterwards. The other
figures are for the model alone, and its seeks go to random entries. The two sizes take turns, and figures are medians.
"""

import argparse
import compileall
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.hosting import painted, quiet
from tests.support.ssh import Terminal
from tracker import paths
from tracker.export import FORMATS
from tracker.games import GAMES
from tracker.review.opening import open_review
from tracker.review.replay import Filter, Replay
from tracker.store.writer import Writer
from tracker.table.table import Table

SIZES, ROUNDS, STEPS = (1000, 100_000), 5, 9
FIRST_FRAME, WHOLE_LOG, LIVE_FIGHT = b"search", "┬".encode(), b"help"
"""Words of a review's bottom row, a round's tick on its timeline, and words of a fight's bottom row."""
CTRL_R = "\x12"
Figures = dict[str, float]


def build(save: Path, entries: int) -> None:
    table = Table(Writer.open(save, GAMES), seed=1)
    with table.journal:
        lines = ["link Gate Yard Hall", "add Hero x6 pc vit=6 at=Gate", "add Orc x6 vit=6 at=Yard", "seat ana Hero1"]
        for line in [*lines, *islice(cycle(["next", "check . +1 v2", "wound . 1", "heal . 1"]), entries - len(lines))]:
            assert table.run(line).ok


def timed(job: Callable[[], object]) -> float:
    start = perf_counter()
    job()
    return (perf_counter() - start) * 1000


def launched(home: Path, *arguments: str) -> Terminal:
    env = {**os.environ, "TRACKER_HOME": str(home), "TERM": "xterm-256color", "COLORTERM": "truecolor"}
    return Terminal([sys.executable, "-m", "tracker", *arguments], env, (120, 36), [])


def press(terminal: Terminal, key: str, shown: bytes) -> float:
    """Returns the milliseconds from a key to the words that it brings up."""
    start = perf_counter()
    terminal.type(key)
    took = (painted([terminal], shown)[0] - start) * 1000
    quiet([terminal], 0.1)
    return took


def from_the_fight(save: Path, home: Path) -> Figures:
    with closing(launched(home, "play", str(save))) as terminal:
        painted([terminal], LIVE_FIGHT)
        quiet([terminal], 0.3)
        # The first press also imports the review's code, which would flatter the ratio.
        press(terminal, CTRL_R, FIRST_FRAME)
        press(terminal, "q", LIVE_FIGHT)
        quiet([terminal], 0.3)
        return {"Ctrl+R to the first frame": press(terminal, CTRL_R, FIRST_FRAME)}


def from_the_shell(save: Path, home: Path, *options: str) -> Figures:
    start = perf_counter()
    with closing(launched(home, "review", str(save), *options)) as terminal:
        name = " ".join(["tracker review", *options])
        return {f"{name} to the first frame": (painted([terminal], FIRST_FRAME)[0] - start) * 1000}


def while_reading(save: Path, home: Path) -> Figures:
    with closing(launched(home, "review", str(save))) as terminal:
        painted([terminal], FIRST_FRAME)
        quiet([terminal], 0.05)
        figures = {"a step just after opening": median(press(terminal, ".", b"typed") for _ in range(STEPS))}
        if WHOLE_LOG not in terminal.raw:
            painted([terminal], WHOLE_LOG)
        quiet([terminal], 0.3)
        return figures | {"a step later": median(press(terminal, ".", b"typed") for _ in range(STEPS))}


def opening(save: Path, home: Path) -> Figures:
    figures = from_the_fight(save, home)
    for options in ((), ("--fight", "1"), ("--as", "ana")):
        figures |= from_the_shell(save, home, *options)
    figures |= while_reading(save, home)
    return figures | {"opening the model": timed(lambda: open_review(save, GAMES).close())}


def whole_log(save: Path) -> Figures:
    start, random = perf_counter(), Random(1)
    with closing(Replay.open(save, GAMES)) as replay:
        figures = {"reading the whole log": (perf_counter() - start) * 1000}
        seeks = (random.randint(1, len(replay)) for _ in range(300))
        figures["seek"] = median(timed(partial(replay.fight_at, n)) for n in seeks)
        figures["preparing to step and search"] = timed(replay.prepare)
        figures["search"] = median(timed(partial(replay.filtered, Filter("orc failure"))) for _ in range(9))
        return figures | {name: timed(partial(export, replay, replay.entries)) for name, export in FORMATS.items()}


def report(rounds: list[list[Figures]]) -> None:
    for name in rounds[0][0]:
        small, large = (median(figures[name] for figures in size) for size in zip(*rounds, strict=True))
        print(f"{name}: {small:.2f} ms at 1,000 entries, {large:.2f} ms at 100,000: {large / small:.1f}x", flush=True)


def main(scratch: Path) -> None:
    parser = argparse.ArgumentParser(description="Measures how reviewing grows with the log.")
    parser.add_argument("folder", nargs="?", type=Path, default=scratch, help="keep the saves here for the next run")
    parser.add_argument("--opening", action="store_true", help="measure only opening, since the exports take minutes")
    args = parser.parse_args()
    # As pip does on installing.
    compileall.compile_dir(paths.PACKAGE, quiet=1)
    saves = [args.folder / f"{size}.jsonl" for size in SIZES]
    for save, size in zip(saves, SIZES, strict=True):
        if not save.exists():
            build(save, size)
    report([[opening(save, scratch) for save in saves] for _ in range(ROUNDS)])
    if not args.opening:
        report([[whole_log(save) for save in saves]])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
