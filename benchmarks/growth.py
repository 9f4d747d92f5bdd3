"""How the cost of a command grows with its job: python -m benchmarks.growth

Each command is run, and saved to a file, in a fight of 100 combatants and in one of 1,000. A ratio of 10 is linear.
A figure is the least processor time of several runs, each of which is undone.
"""

import tempfile
from pathlib import Path
from time import process_time

from tracker.games import GAMES
from tracker.store.writer import Writer
from tracker.table.table import Table

RUNS = 7
SCENES = {
    "story": ("mode story", "hall"),
    "zones": ("link Gate Yard Hall", "Yard"),
    "grid": ("grid 256x256", "C3:BH60"),
}
COMMANDS = ("next", "show", "check c5", "wound c5 1", "remove c5", "wound C* 1", "effect C* Prone", "remove C*")


def milliseconds(table: Table, line: str, runs: int = RUNS) -> float:
    times = []
    for _ in range(runs):
        start = process_time()
        reply = table.run(line)
        times.append(process_time() - start)
        assert reply.ok, reply.text
        if reply.entry:
            table.run("undo")
    return min(times) * 1000


def costs(game: str, mode: str, amount: int, save: Path) -> dict[str, float]:
    table, (scene, place), stats = Table(Writer.open(save, GAMES), seed=1), SCENES[mode], GAMES[game].sample_stats
    with table.journal:
        for line in (f"game {game}", scene, f"add P x{amount // 10} pc {stats} at={place}"):
            assert table.run(line).ok
        adding = f"add C x{amount - amount // 10} {stats} at={place}"
        found = {"add xN": milliseconds(table, adding, runs=2)}
        for line in (adding, "effect P* Blessed turns=9", "start"):
            assert table.run(line).ok
        lines = (line for line in COMMANDS if table.game.command(line.split()[0]))
        # A Saga Machine check names a stat.
        endings = {"check c5": " per"} if game == "saga" else {}
        for line in lines:
            found[line] = milliseconds(table, line + endings.get(line, ""), 2 if "*" in line else RUNS)
        return found


def main(folder: Path) -> None:
    worst: dict[str, tuple[float, float, str]] = {}
    for game in GAMES:
        for mode in SCENES:
            small, large = (
                costs(game, mode, amount, folder / f"{game}-{mode}-{amount}.jsonl") for amount in (100, 1000)
            )
            for line in small:
                figure = (large[line] / small[line], large[line], f"{game}, {mode}")
                worst[line] = max(figure, worst.get(line, figure))
    print("The worst ratio in any game and mode:")
    for line, (ratio, took, where) in worst.items():
        print(f"{line}: {ratio:.1f}x, {took:.1f} ms with 1,000 ({where})")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
