"""The installed program on a 120x36 pty, against a bare Textual app: python -m benchmarks.screen [FOLDER]

The usual fight has 60 combatants, 12 zones and 10,000 entries, and the large one ten times the combatants and
entries. Each round runs the bare app and both fights in turn; the figures are medians. Launches vary most, so
they get more rounds. A key is timed until the
last byte that it causes. Building the saves takes minutes, so they are kept in FOLDER if one is given.
"""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.hosting import BARE, painted
from tests.support.ssh import Terminal
from tracker import paths
from tracker.games import GAMES
from tracker.store.writer import Writer
from tracker.table.table import Table

ROUNDS, LAUNCHES, PRESSES, SILENCE = 5, 31, 12, 0.08
TRACKER = str(Path(sys.executable).with_name("tracker"))


def build(save: Path, combatants: int, entries: int) -> None:
    lines = ["link " + " ".join(f"Z{number:02}" for number in range(12))]
    lines += [f"add C{n:03} {'pc' if n % 2 else ''} vit=6 bm=12 at=Z{n % 12:02}" for n in range(combatants)]
    play = cycle(["next", "check . +1 v2", "wound . 1", "heal . 1"])
    table = Table(Writer.open(save, GAMES), seed=1)
    with table.journal:
        for line in [*lines, *islice(play, entries - len(lines))]:
            assert table.run(line).ok


def until_silent(terminal: Terminal, start: float, silence: float = SILENCE) -> tuple[float, int]:
    """Milliseconds from `start` to the last byte, and how many bytes came."""
    last, total = perf_counter(), 0
    while data := terminal.read(silence):
        last, total = perf_counter(), total + len(data)
    return (last - start) * 1000, total


def press(terminal: Terminal, key: str) -> tuple[float, int]:
    start = perf_counter()
    terminal.type(key)
    first = terminal.read(5)
    took, total = until_silent(terminal, start)
    return took, total + len(first)


def session(command: list[str], env: dict[str, str], shown: bytes, *, plays: bool) -> dict[str, float]:
    start = perf_counter()
    terminal = Terminal(command, env, (120, 36), [])
    try:
        figures = {"launch": (painted([terminal], shown)[0] - start) * 1000}
        if not plays:
            return figures
        until_silent(terminal, start, 0.3)
        turns = [press(terminal, "n") for _ in range(PRESSES)]
        figures["turn"], figures["bytes"] = map(median, zip(*turns, strict=True))
        if command[0] == TRACKER:
            press(terminal, ":")
            figures["letter"] = median(press(terminal, letter)[0] for letter in "check c001 +1 v2")
        figures["idle"] = until_silent(terminal, start, 1)[1]
        resident = subprocess.check_output(["ps", "-o", "rss=", "-p", str(terminal.process.pid)])
        return figures | {"memory": int(resident) / 1024}
    finally:
        terminal.close()


def measure(folder: Path, scratch: Path) -> dict[str, dict[str, float]]:
    env = {**os.environ, "TRACKER_HOME": str(scratch), "TERM": "xterm-256color", "COLORTERM": "truecolor"}
    runs = defaultdict(list)
    for number in range(LAUNCHES):
        plays = number < ROUNDS
        runs["bare"].append(session([sys.executable, "-c", BARE], env, b"'s turn", plays=plays))
        for name in ("usual", "large"):
            save = shutil.copy(folder / f"{name}.jsonl", scratch)
            start = perf_counter()
            subprocess.run([TRACKER, "show", save], env=env, capture_output=True, check=True)
            shown = {"show": (perf_counter() - start) * 1000}
            # The help key's hint is in the bottom row, which is drawn last.
            runs[name].append(shown | session([TRACKER, "play", save], env, b"help", plays=plays))
    return {
        name: {key: median(run[key] for run in each if key in run) for key in each[0]} for name, each in runs.items()
    }


def main(folder: Path, scratch: Path) -> None:
    # As pip does on installing.
    compileall.compile_dir(paths.PACKAGE, quiet=1)
    for name, size in (("usual", (60, 10_000)), ("large", (600, 100_000))):
        if not (folder / f"{name}.jsonl").exists():
            build(folder / f"{name}.jsonl", *size)
    bare, usual, large = measure(folder, scratch).values()
    pairs = {"launch": "launch", "turn": "turn", "letter": "turn", "show": "launch", "memory": "memory"}
    for own, base in pairs.items():
        print(f"{own}: {usual[own]:.1f} against the bare app's {bare[base]:.1f}: {usual[own] / bare[base]:.2f}x")
    print(f"bytes for a turn: {usual['bytes']:.0f}; idle: {usual['idle']:.0f}")
    for key in ("launch", "turn"):
        print(f"{key}, ten times the fight: {large[key]:.1f}: {large[key] / usual[key]:.2f}x")
    print(f"median entry: {median(map(len, (folder / 'usual.jsonl').read_bytes().splitlines(True))):.0f} bytes")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        (Path(temporary) / "home").mkdir()
        main(Path(sys.argv[1] if sys.argv[1:] else temporary), Path(temporary) / "home")
