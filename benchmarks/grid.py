"""What a preview costs on a big grid, against networkx's Dijkstra over the same map: python benchmarks/grid.py

A move preview is the answer to the line and the cells within a run. The maps are 20% wall.
The last lines show how a burst grows: the time for each cell that it covers should not rise with its radius.
"""

from collections.abc import Callable
from itertools import product
from random import Random
from statistics import median
from time import perf_counter

import networkx

from tracker.core.grid.board import Board
from tracker.core.grid.cells import Cell
from tracker.core.grid.shapes import cover
from tracker.core.map import Grid, Template
from tracker.games import GAMES
from tracker.store.writer import Writer
from tracker.table.table import Table

RUNS = 31
RADII = (12, 40, 120)
HERO, GOAL = Cell(50, 50), Cell(59, 54)


def build(size: int, *, is_hex: bool) -> tuple[Table, networkx.Graph]:
    """The walls round the middle are the same whatever the size."""
    cells = [Cell(x, y) for x, y in product(range(size), repeat=2)]
    walls = {cell for cell in cells if Random(cell.x * 1000 + cell.y).random() < 0.2} - {HERO, GOAL}
    table, names = Table(Writer.in_memory(GAMES)), [cell.name for cell in walls]
    lines = [f"grid {size}x{size} {'hex' if is_hex else ''}", f"add Hero pc vit=6 bm=14 at={HERO.name}"]
    lines += [f"paint wall {','.join(names[at : at + 500])}" for at in range(0, len(names), 500)]
    for line in lines:
        assert table.run(line).ok
    floor, graph = set(cells) - walls, networkx.Graph()
    for x, y in floor:
        steps = [(1, 0), (y % 2, 1), (y % 2 - 1, 1)] if is_hex else [(1, 0), (0, 1), (1, 1), (-1, 1)]
        for dx, dy in steps:
            if (x + dx, y + dy) in floor and (is_hex or {(x + dx, y), (x, y + dy)} <= floor):
                graph.add_edge((x, y), (x + dx, y + dy), weight=1)
    return table, graph


def jobs(table: Table, graph: networkx.Graph) -> dict[str, Callable[[], object]]:
    def move() -> None:
        assert table.preview(f"move Hero {GOAL.name} run force").ok
        table.game.map_rules.reach(table.fight, table.game, table.fight.roster()[0])

    def burst() -> None:
        assert table.preview(f"area burst at={HERO.name} radius=20sp").ok

    return {"move": move, "burst": burst, "networkx": lambda: networkx.single_source_dijkstra_path_length(graph, HERO)}


def timed(job: Callable[[], object]) -> float:
    start = perf_counter()
    job()
    return (perf_counter() - start) * 1000


def pillared(share: float, *, is_hex: bool) -> Board:
    """A 256x256 map on which this share of the cells are walls, scattered at random."""
    random = Random(1)
    terrain = {y: "".join("#" if random.random() < share else "." for _ in range(256)) for y in range(256)}
    return Board(Grid(256, 256, is_hex), terrain, {})


def burst_cost(board: Board, radius: int) -> str:
    def burst() -> int:
        return len(cover(board, Template("burst", Cell(128, 128), radius, 1), "1", contact=False).cells)

    cells, time = burst(), median(timed(burst) for _ in range(7))
    return f"radius {radius} {time:.1f} ms, {cells:,} cells, {1000 * time / cells:.1f} µs a cell"


if __name__ == "__main__":
    for is_hex, size in product((False, True), (100, 256)):
        work = jobs(*build(size, is_hex=is_hex))
        runs = [[timed(job) for job in work.values()] for _ in range(RUNS)]
        figures = (f"{name} {median(times):.1f} ms" for name, times in zip(work, zip(*runs, strict=True), strict=True))
        print(f"{size}x{size} {'hexes' if is_hex else 'squares'}: {', '.join(figures)}")
    for is_hex, (name, share) in product((False, True), {"open": 0, "pillared": 0.01}.items()):
        board = pillared(share, is_hex=is_hex)
        print(f"{name} {'hexes' if is_hex else 'squares'}: {'; '.join(burst_cost(board, radius) for radius in RADII)}")
