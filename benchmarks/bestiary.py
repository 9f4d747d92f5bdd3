"""What a bestiary of 1,000 costs the first frame and a typed letter: python -m benchmarks.bestiary [ROUNDS]

Each round starts the real app at 120x36 in three processes, in alternating order: with no entry, with one goblin, and
with 1,000 entries. With none, `add gob` has no picker to draw, so one entry shows what is due to the size alone.
The terminal is Textual's headless one, with every changed row rendered to escape codes. The figures are CPU time, and
the first frame is counted from the start of the process. A ratio is the median of the rounds' own ratios.
"""

import asyncio
import json
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path
from statistics import mean, median
from time import process_time

from textual import events

from tracker import paths
from tracker.core.bestiary import BestiaryEntry
from tracker.core.fight import Action, SheetCounter
from tracker.games import GAMES
from tracker.store.bestiary import Bestiary
from tracker.table.lobby import Lobby
from tracker.ui.app import TrackerApp
from tracker.ui.theme import Themes

ROUNDS, REPEATS = 9, 5
KINDS = "Goblin Ghoul Orc Ogre Wolf Bear Drake Imp Wight Troll Bandit Cultist Spider Toad Hag Mage Rat Yeti Naga Elk"
RANKS = "Archer Boss Brute Chief Elder Guard Hunter Scout Shaman Whelp"
LANDS = ("", " of the Fen", " of the Peaks", " of the Deep", " of the Waste")
NOTE = " • ".join(["Keen Smell. It has advantage on checks that rely on smell, within 60 feet of it."] * 30)
FIGHT = "game plain\nadd Mira pc hp=30 init=14\nadd Brigand x8 hp=11 init=9\nstart\n"
LINES = {
    "a letter of an ordinary line": (":", "damage brigand3 7"),
    "a letter of add goblin": (":add ", "goblin"),
}


def entries() -> dict[str, BestiaryEntry | None]:
    stats = {"side": "foe", "hp": "22", "move": "30ft", "scores": "ac:15,str:1,dex:2,con:0,int:0,wis:1", "note": NOTE}
    actions = tuple(
        Action(name, {"hit": "+4", "damage": "1d6+2", "type": "slashing"}) for name in ("Bite", "Claw", "Bow")
    )
    names = (f"{kind} {rank}{land}" for kind, rank, land in product(KINDS.split(), RANKS.split(), LANDS))
    return {name.lower(): BestiaryEntry(name, stats, actions, (SheetCounter("Breath", 1, 1),)) for name in names}


async def session(home: Path) -> dict[str, float]:
    lobby = Lobby(GAMES, home, paths.shipped("saves"), seed=1)
    app = TrackerApp(lobby, Themes(), lobby.play(home / "set-up.fight"))
    async with app.run_test(size=(120, 36)) as pilot:

        async def press(key: str) -> float:
            start = process_time()
            app.screen.on_key(events.Key(key, key if len(key) == 1 else None))
            # Laying out and painting now, and not on Textual's timer, keeps the waiting out of the figure.
            for _ in range(20):
                await asyncio.sleep(0)
            app.screen._on_timer_update()
            took = process_time() - start
            await pilot.pause(0)
            return took * 1000

        await pilot.pause(0)
        figures = {"the first frame": process_time() * 1000}
        app._display = lambda screen, update: update and update.render_segments(app.console)  # type: ignore
        figures["opening add for the first time"] = await press("a")
        await press("escape")
        for name, (start, letters) in LINES.items():
            times = []
            for _ in range(REPEATS):
                for key in start:
                    await press(key)
                times.append(mean([await press(key) for key in letters]))
                await press("escape")
            figures[name] = median(times)
    app.leave_table()
    return figures


def main(scratch: Path, rounds: int) -> None:
    kept = entries()
    sizes = {"none": {}, "one": dict([next(iter(kept.items()))]), "full": kept}
    runs: dict[str, list[dict[str, float]]] = {name: [] for name in sizes}
    for name, stored in sizes.items():
        (scratch / name).mkdir()
        (scratch / name / "set-up.fight").write_text(FIGHT)
        Bestiary(scratch / name / "bestiary.json").change("plain", stored)
    print(f"{len(kept):,} entries in {(scratch / 'full' / 'bestiary.json').stat().st_size / 1e6:.1f} MB")
    for number in range(rounds):
        for name in reversed(sizes) if number % 2 else sizes:
            command = [sys.executable, "-m", "benchmarks.bestiary", "--session", str(scratch / name)]
            runs[name].append(json.loads(subprocess.check_output(command)))
    for figure in runs["full"][0]:
        full = [run[figure] for run in runs["full"]]
        print(f"{figure}: {median(full):.2f} ms")
        for base in ("none", "one"):
            others = [run[figure] for run in runs[base]]
            ratio = median(own / other for own, other in zip(full, others, strict=True))
            print(f"  {ratio:.2f}x the {median(others):.2f} ms with {base}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--session"]:
        print(json.dumps(asyncio.run(session(Path(sys.argv[2])))))
    else:
        with tempfile.TemporaryDirectory() as temporary:
            main(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else ROUNDS)
