"""The size of the HTML recap and the time that it takes: python benchmarks/recap.py

Twelve combatants take 500 turns on a 100x100 map with 300 pillars. In each turn one of them moves, attacks and wounds.
"""

import tempfile
from pathlib import Path
from random import Random
from time import process_time

from tracker.core.grid.cells import Cell
from tracker.export import FORMATS
from tracker.games import GAMES
from tracker.review.replay import Replay
from tracker.store.writer import Writer
from tracker.table.table import Table

TURNS = 500


def play(save: Path, fog: str) -> None:
    table, random = Table(Writer.open(save, GAMES), seed=1), Random(1)
    pillars = ",".join(Cell(random.randrange(100), random.randrange(100)).name for _ in range(300))
    with table.journal:
        lines = ["game plain", "grid 100x100", f"paint wall {pillars}", "paint floor AO45:AZ55"]
        lines += ["add Hero x6 pc hp=900 at=AQ48:AR50", "add Orc x6 hp=900 at=AV48:AW50", "seat ana hero*"]
        for line in [*lines, f"rule fog {fog}", "start"]:
            assert table.run(line).ok, line
        for _ in range(TURNS):
            who = table.fight.active
            target = random.choice([each for each in table.fight.roster() if each.opposes(who)])
            step = Cell(who.cell.x + random.randint(-3, 3), who.cell.y + random.randint(-3, 3))
            # A move into a pillar, or a shot through one, is refused, and the turn goes on.
            table.run(f"move . {step.name}")
            table.run(f'attack . "{target.name}" ranged hit=+5')
            assert table.run(f'wound "{target.name}" 3').ok
            assert table.run("next").ok


def measure(save: Path, seat: str | None) -> str:
    start = process_time()
    replay = Replay.open(save, GAMES, seat)
    with replay.save:
        page = FORMATS["html"](replay, replay.entries)
    return f"{len(page.encode()) / 1e6:.2f} MB in {process_time() - start:.1f} s"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for fog in ("off", "party"):
            save = Path(folder) / f"{fog}.jsonl"
            play(save, fog)
            print(f"fog {fog}: the GM's is {measure(save, None)}, and a seat's {measure(save, 'ana')}")
