"""How the cost of a command grows with its job: python -m benchmarks.growth

Each command is run, and saved to a file, in a fight of 100 combatants and in one of 1,000. A ratio of 10 is linear.
The two fights take turns, since a machine's speed drifts. Figures are medians of processor time.
Each run is undone.
"""

import tempfile
from pathlib import Path
from statistics import median
from time import process_time

from tracker.games import GAMES
from tracker.store.writer import Writer
from tracker.table.table import Table

RUNS = 7
SIZES = (100, 1000)
SCENES = {
    "story": ("mode story", "hall"),
    "zones": ("link Gate Yard Hall", "Yard"),
    "grid": ("grid 256x256", "C3:BH60"),
}
COMMANDS = ("next", "show", "check c5", "wound c5 1", "remove c5", "wound C* 1", "effect C* Prone", "remove C*")


def milliseconds(table: Table, line: str) -> float:
    start = process_time()
    reply = table.run(line)
    took = process_time() - start
    assert reply.ok, reply.text
    if reply.entry:
        table.run("undo")
    return took * 1000


def compared(tables: list[Table], lines: list[str]) -> tuple[float, float]:
    """Returns the ratio of the large fight's time to the small one's, and the large one's time."""
    pairs = [list(map(milliseconds, tables, lines)) for _ in range(RUNS)]
    return median(large / small for small, large in pairs), median(large for _, large in pairs)


def costs(game: str, mode: str, folder: Path) -> dict[str, tuple[float, float]]:
    (scene, place), stats = SCENES[mode], GAMES[game].sample_stats
    tables = [Table(Writer.open(folder / f"{game}-{mode}-{size}.jsonl", GAMES), seed=1) for size in SIZES]
    adding = [f"add C x{size - size // 10} {stats} at={place}" for size in SIZES]
    with tables[0].journal, tables[1].journal:
        for table, size in zip(tables, SIZES, strict=True):
            for line in (f"game {game}", scene, f"add P x{size // 10} pc {stats} at={place}"):
                assert table.run(line).ok
        found = {"add xN": compared(tables, adding)}
        for table, add in zip(tables, adding, strict=True):
            for line in (add, "effect P* Blessed turns=9", "start"):
                assert table.run(line).ok
        # A Saga Machine check names a stat.
        endings = {"check c5": " per"} if game == "saga" else {}
        return found | {line: compared(tables, [line + endings.get(line, "")] * 2) for line in COMMANDS}


def main(folder: Path) -> None:
    worst: dict[str, tuple[float, float, str]] = {}
    for game in GAMES:
        for mode in SCENES:
            for line, (ratio, took) in costs(game, mode, folder).items():
                figure = (ratio, took, f"{game}, {mode}")
                worst[line] = max(figure, worst.get(line, figure))
    print("The worst ratio in any game and mode:")
    for line, (ratio, took, where) in worst.items():
        print(f"{line}: {ratio:.1f}x, {took:.1f} ms with 1,000 ({where})")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
