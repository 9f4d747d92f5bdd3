"""Forecasts of heron-bridge.fight: python -m benchmarks.forecast [commands] [jobs] [keys]

commands  Commands a second in a forecast on one core, tactics included, against `tracker run` on scripts of the lines
          that `auto` plays in that fight, with `next` and `defeat`. Both are called in this process after a warm-up,
          and the time that each takes to set the fight up is subtracted.
jobs      The whole of `tracker forecast`, start-up included, with one job against two. Two separate trackers that
          halve the runs show the most that the machine allows at the time.
keys      In the forecast's view on a 120x36 pty, the time from a key to the last row that it draws, while workers use
          every core and when they have finished. The keys open and close the list of foes.

The sides of each comparison take turns, and the figures are medians.
"""

import compileall
import io
import json
import os
import subprocess
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter

from benchmarks.hosting import painted, quiet
from tests.support.examples import begin
from tests.support.ssh import Terminal
from tracker import cli, paths
from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import Dice
from tracker.table.table import Table

FIGHT = paths.shipped("saves") / "heron-bridge.fight"
TRACKER = [sys.executable, "-m", "tracker"]
ROUNDS, SCRIPTS, RUNS, PRESSES = 5, 8, 50, 20
MOST_TURNS = 200
APPLY_HARM = "rule harm apply"


def has_to_answer(table: Table, who: Combatant) -> bool:
    """Whether an attack or a choice of Wounds waits for them. `auto` would otherwise give them a turn."""
    step = Step(table.fight, table.games, Dice(Random(0).randrange))
    return bool(step.hooks.tactician(step, False).react(step, who))


def automatic_lines(seed: int) -> list[str]:
    """Plays the fight with `auto`, and returns lines that play it the same way under that seed."""
    table, lines = begin(FIGHT, seed=seed).table, []

    def run(line: str) -> None:
        dice = table.random.getstate()
        if table.run(line).ok:
            lines.append(line)
        else:
            table.random.setstate(dice)

    def play(name: str) -> None:
        dice = table.random.getstate()
        reply = table.run(f'auto "{name}"')
        if reply.entry:
            table.run("undo")
        table.random.setstate(dice)
        for line in reply.data.get("lines", ()):
            run(line)

    run(APPLY_HARM)
    for _ in range(MOST_TURNS):
        play(table.fight.active.name)
        for who in table.fight.roster():
            if who.is_standing and has_to_answer(table, who):
                play(who.name)
            if table.fight.is_down(table.fight.combatants[who.id]):
                run(f'defeat "{who.name}"')
        if len({who.is_in_party for who in table.fight.roster() if who.is_standing}) < 2:
            break
        run("next")
    return lines


def timed(*words: object) -> tuple[float, str]:
    with redirect_stdout(io.StringIO()) as output:
        start = perf_counter()
        assert cli.main([*map(str, words)]) == 0
        return perf_counter() - start, output.getvalue()


def commands(folder: Path) -> None:
    played = {seed: automatic_lines(seed) for seed in range(SCRIPTS)}
    for seed, lines in played.items():
        (folder / f"{seed}.fight").write_text(FIGHT.read_text("utf-8") + "\n".join(lines), "utf-8")
    total = sum(map(len, played.values()))

    def run_seconds(script: Path, seed: int, saves: bool) -> float:
        (save := folder / "save.jsonl").unlink(missing_ok=True)
        return timed("run", script, "--seed", seed, *(["--save", save] if saves else []))[0]

    def run_rate(saves: bool) -> float:
        whole = sum(run_seconds(folder / f"{seed}.fight", seed, saves) for seed in played)
        return total / (whole - sum(run_seconds(FIGHT, seed, saves) for seed in played))

    def forecast_rate() -> float:
        options = ("forecast", FIGHT, "--seed", 1, "--jobs", 1, "--json", "--runs")
        (short, first), (long, whole) = timed(*options, 1), timed(*options, RUNS + 1)
        return (json.loads(whole)["commands"] - json.loads(first)["commands"]) / (long - short)

    _warm_up, *rates = [(forecast_rate(), run_rate(True), run_rate(False)) for _ in range(ROUNDS + 1)]
    print(f"forecast: {median(each[0] for each in rates):,.0f} commands a second")
    for at, name in ((1, "with --save"), (2, "without --save")):
        ratio = median(each[0] / each[at] for each in rates)
        print(f"tracker run {name}, {total} lines: {median(each[at] for each in rates):,.0f} a second: {ratio:.2f}x")


def at_once(trackers: int, runs: int, amount: int) -> float:
    """Times that many trackers, each making those runs with that amount of jobs."""
    command = [*TRACKER, "forecast", FIGHT, "--seed", "1", "--runs", str(runs), "--jobs", str(amount)]
    start = perf_counter()
    for process in [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(trackers)]:
        assert process.wait() == 0
    return perf_counter() - start


def jobs(folder: Path) -> None:
    times = [(at_once(1, 1000, 1), at_once(1, 1000, 2), at_once(2, 500, 1)) for _ in range(ROUNDS)]
    one, two, apart = map(median, zip(*times, strict=True))
    print(f"1,000 runs: {one:.1f} s with one job, {two:.1f} s with two: {one / two:.2f}x")
    print(f"two separate trackers with half the runs each: {apart:.1f} s: {one / apart:.2f}x")


def latencies(terminal: Terminal, runs: int, shown: bytes) -> list[float]:
    terminal.type(f":forecast runs={runs} seed=1\n")
    painted([terminal], shown)
    times = []
    for key, words in [("v", b"chart it"), ("q", b"more runs")] * PRESSES:
        quiet([terminal], 0.07)
        start = perf_counter()
        terminal.type(key)
        times.append((painted([terminal], words)[0] - start) * 1000)
    terminal.type("q")
    quiet([terminal], 0.5)
    return times


def keys(folder: Path) -> None:
    env = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
    terminal, idle, busy = Terminal([*TRACKER, "play", FIGHT], env, (120, 36), []), [], []
    try:
        painted([terminal], b"help")
        for _ in range(ROUNDS):
            idle += latencies(terminal, 20, b"20 runs, seed")
            busy += latencies(terminal, 100_000, b"The party wins")
    finally:
        terminal.close()
    for name, figure in (("median", median), ("95th percentile", lambda times: quantiles(times, n=20)[-1])):
        during, after = figure(busy), figure(idle)
        print(f"a key, {name}: {during:.1f} ms while it runs, {after:.1f} ms when idle: {during / after:.2f}x")


if __name__ == "__main__":
    # As pip does on installing.
    compileall.compile_dir(paths.PACKAGE, quiet=1)
    parts = {part.__name__: part for part in (commands, jobs, keys)}
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["TRACKER_HOME"] = temporary
        for name in sys.argv[1:] or parts:
            parts[name](Path(temporary))
