"""What a bestiary of 1,000 costs the first frame and a typed letter: python -m benchmarks.bestiary [LAUNCHES]

The real app runs at 120x36 on Textual's headless terminal, with every changed row rendered to escape codes. Figures are
CPU time, and each ratio is the median over pairs that were run one after the other, in alternating order.
A first frame is counted from the start of a new process. Letters are typed in one process, whose bestiary is swapped
and read again before each line. With no entries `add gob` has no picker to draw, so it is also compared with one.
"""

import asyncio
import shutil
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
from tracker.core.combatant import Action
from tracker.core.sheet import SheetCounter
from tracker.games import GAMES
from tracker.store.bestiary import Bestiary
from tracker.table.lobby import Lobby
from tracker.ui.app import TrackerApp
from tracker.ui.screens.keyed import KeyedScreen
from tracker.ui.theme import Themes

LAUNCHES, ROUNDS = 15, 15
KINDS = "Goblin Ghoul Orc Ogre Wolf Bear Drake Imp Wight Troll Bandit Cultist Spider Toad Hag Mage Rat Yeti Naga Elk"
RANKS = "Archer Boss Brute Chief Elder Guard Hunter Scout Shaman Whelp"
LANDS = ("", " of the Fen", " of the Peaks", " of the Deep", " of the Waste")
NOTE = " • ".join(["Keen Smell. It has advantage on checks that rely on smell, within 60 feet of it."] * 30)
FIGHT = "game plain\nadd Mira pc hp=30 init=14\nadd Brigand x8 hp=11 init=9\nstart\n"
LINES = {
    "a letter of an ordinary line": (":", "damage brigand3 7"),
    "a letter of :add goblin": (":add ", "goblin"),
    "a letter of goblin after the key a": ("a", "goblin"),
}


def entries() -> dict[str, BestiaryEntry | None]:
    stats = {"side": "foe", "hp": "22", "move": "30ft", "scores": "ac:15,str:1,dex:2,con:0,int:0,wis:1", "note": NOTE}
    actions = tuple(
        Action(name, {"hit": "+4", "damage": "1d6+2", "type": "slashing"}) for name in ("Bite", "Claw", "Bow")
    )
    names = (f"{kind} {rank}{land}" for kind, rank, land in product(KINDS.split(), RANKS.split(), LANDS))
    return {name.lower(): BestiaryEntry(name, stats, actions, (SheetCounter("Breath", 1, 1),)) for name in names}


def app_in(home: Path) -> TrackerApp:
    lobby = Lobby(GAMES, home, paths.shipped("saves"), seed=1)
    return TrackerApp(lobby, Themes(), lobby.play(home / "set-up.fight"))


async def first_frame(home: Path) -> float:
    app = app_in(home)
    async with app.run_test(size=(120, 36)) as pilot:
        await pilot.pause(0)
        took = process_time() * 1000
    app.leave_table()
    return took


async def press(app: TrackerApp, key: str) -> float:
    screen, start = app.screen, process_time()
    assert isinstance(screen, KeyedScreen)
    screen.on_key(events.Key(key, key if len(key) == 1 else None))
    # Laying out and painting now, and not on Textual's timer, keeps the waiting out of the figure.
    for _ in range(20):
        await asyncio.sleep(0)
    screen._on_timer_update()
    return (process_time() - start) * 1000


async def letters(scratch: Path) -> None:
    app = app_in(scratch / "swapped")
    async with app.run_test(size=(120, 36)):
        assert app.table
        app._display = lambda screen, update: update and update.render_segments(app.console)  # type: ignore
        reads = []
        for figure, (opening, typed) in LINES.items():
            times: dict[str, list[float]] = {"none": [], "one": [], "full": []}
            for number in range(ROUNDS):
                for name in reversed(times) if number % 2 else times:
                    shutil.copy(scratch / name / "bestiary.json", scratch / "swapped")
                    start = process_time()
                    app.table.load_bestiary()
                    if name == "full":
                        reads.append((process_time() - start) * 1000)
                    for key in opening:
                        await press(app, key)
                    times[name].append(mean([await press(app, key) for key in typed]))
                    await press(app, "escape")
            report(figure, times)
        print(f"reading it, once, when add or the browser first needs it: {median(reads):.0f} ms")
    app.leave_table()


def report(figure: str, times: dict[str, list[float]]) -> None:
    full = times.pop("full")
    print(f"{figure}: {median(full):.2f} ms")
    for base, others in times.items():
        ratio = median(own / other for own, other in zip(full, others, strict=True))
        print(f"  {ratio:.2f}x the {median(others):.2f} ms with {base}")


def main(scratch: Path, launches: int) -> None:
    kept = entries()
    sizes = {"none": {}, "one": dict([next(iter(kept.items()))]), "full": kept, "swapped": {}}
    for name, stored in sizes.items():
        (scratch / name).mkdir()
        (scratch / name / "set-up.fight").write_text(FIGHT)
        (scratch / name / "bestiary.json").write_text("{}")
        Bestiary(scratch / name / "bestiary.json").change("plain", stored)
    print(f"{len(kept):,} entries in {(scratch / 'full' / 'bestiary.json').stat().st_size / 1e6:.1f} MB")
    asyncio.run(letters(scratch))
    times: dict[str, list[float]] = {"none": [], "full": []}
    for number in range(launches):
        for name in reversed(times) if number % 2 else times:
            command = [sys.executable, "-m", "benchmarks.bestiary", "--first-frame", str(scratch / name)]
            times[name].append(float(subprocess.check_output(command)))
    report("the first frame", times)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--first-frame"]:
        print(asyncio.run(first_frame(Path(sys.argv[2]))))
    else:
        with tempfile.TemporaryDirectory() as temporary:
            main(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else LAUNCHES)
