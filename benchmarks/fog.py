"""What a move costs the GM's process under fog, against the same move with fog off: python benchmarks/fog.py

Six pcs walk across a 100x100 map with 48 foes, and eight seats are online: six players and two spectators. A move is
timed from its line until every seat's update has been built and encoded. Each move is made under each setting in
turn, and the figures are medians of processor time. Saves are kept in memory, so the disk is no part of them.
"""

import json
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import msgspec

from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.paths import Pathfinder
from tracker.games import GAMES
from tracker.hosting.publisher import Publisher
from tracker.store.writer import Writer
from tracker.table.table import Table

SETTINGS = ("off", "party", "own")
PCS = ("Ana", "Ben", "Cat", "Dan", "Eve", "Fay")
SEATS = (*(f"{name.lower()}-player" for name in PCS), "guest", "visitor")
FOES, ROUNDS, STRIDE = 48, 12, 5
ROOMS = [Block(x + 1, y + 1, x + 7, y + 7) for y, x in product(range(0, 100, 10), repeat=2)]


def dungeon(folder: Path) -> Iterator[str]:
    """A hundred rooms cut out of rock. Each has a corridor and a door to the east and to the south."""
    yield from ("grid 100x100", "paint wall A1:CV100", f"paint floor {','.join(room.name for room in ROOMS)}")
    random = Random(1)
    for room in ROOMS:
        east = [Cell(room.right + along, room.top + 3) for along in range(4)]
        south = [Cell(room.left + 3, room.bottom + along) for along in range(4)]
        for corridor in (east, south):
            if max(corridor[-1]) < 100:
                yield f"paint floor {Block.between(corridor[0], corridor[-1]).name}"
                yield f"door {corridor[0].name} {corridor[1].name}"
                if random.random() < 0.7:
                    yield f"open {corridor[0].name} {corridor[1].name}"


def thin_walls(folder: Path) -> Iterator[str]:
    """A Universal VTT map of 400 rooms, with 3,800 sides of cells that are walls or doors."""

    def line(*points: tuple[int, int]) -> list[dict[str, int]]:
        return [{"x": x, "y": y} for x, y in points]

    random, borders = Random(1), range(5, 100, 5)
    walls = [line((at, 0), (at, 100)) for at in borders] + [line((0, at), (100, at)) for at in borders]
    doorways = [line((at, along), (at, along + 1)) for at in borders for along in range(2, 100, 5)]
    doorways += [line((along, at), (along + 1, at)) for at in borders for along in range(2, 100, 5)]
    portals = [{"position": ends[0], "bounds": ends, "closed": random.random() < 0.3} for ends in doorways]
    path = folder / "walls.uvtt"
    size = {"map_size": {"x": 100, "y": 100}}
    path.write_text(json.dumps({"resolution": size, "line_of_sight": walls, "portals": portals}))
    yield f'import "{path}"'


def field(folder: Path) -> Iterator[str]:
    yield "grid 100x100"


def wood(folder: Path) -> Iterator[str]:
    """The open field with 25 trees. Nearly all of it is in sight, but every step changes which part."""
    trees = (Cell(room.right + 1, room.bottom + 1).name for room in Random(3).sample(ROOMS, 25))
    yield from ("grid 100x100", f"paint wall {','.join(trees)}")


class Hosted:
    """A table with every seat online."""

    def __init__(self, fog: str, map_lines: list[str]) -> None:
        self.table = Table(Writer.in_memory(GAMES))
        foes = (Cell(room.left, room.top) for room in Random(2).sample(ROOMS, FOES))
        lines = ["game plain", *map_lines]
        lines += [f"add {name} pc hp=20 at={Cell(11 + at % 3, 12 + at // 3).name}" for at, name in enumerate(PCS)]
        lines += [f"add Orc hp=9 at={cell.name}" for cell in foes]
        lines += [f"seat {seat} {name}" for seat, name in zip(SEATS, (*PCS, "", ""), strict=True)]
        for line in (*lines, f"rule fog {fog}"):
            self._run(line)
        self._publisher = Publisher(self.table, self._encode, print)
        self._publisher.set_online(SEATS)

    def _encode(self, message: object) -> None:
        msgspec.json.encode(message)

    def _run(self, line: str) -> None:
        reply = self.table.run(line)
        assert reply.ok, f"{line}: {reply.text}"

    def timed(self, line: str) -> float:
        start = process_time()
        self._run(line)
        self._publisher.set_online(SEATS)
        return (process_time() - start) * 1000


def moves(table: Table) -> list[str]:
    """Each pc makes for a different far room, so that every move ends on a cell that nobody has looked from."""
    finder, walks = Pathfinder(board_of(table.fight), "1"), {}
    pcs = [who for who in table.fight.roster() if who.side == "pc"]
    for who, room in zip(pcs, ROOMS[-len(PCS) :], strict=True):
        assert who.cell
        path = finder.path(who.cell, Cell(room.left + 2, room.top + 2))
        assert path
        walks[who.name] = path.cells[STRIDE::STRIDE]
    return [f"move {name} {cells[turn].name} force" for turn in range(ROUNDS) for name, cells in walks.items()]


def measure(draw: Callable[[Path], Iterator[str]]) -> str:
    with TemporaryDirectory() as folder:
        map_lines = list(draw(Path(folder)))
        tables = [Hosted(fog, map_lines) for fog in SETTINGS]
    runs = [[hosted.timed(line) for hosted in tables] for line in moves(tables[0].table)]
    off, *fogged = map(median, zip(*runs, strict=True))
    figures = (f"{fog} {time:.1f} ms ({time / off:.2f}x)" for fog, time in zip(SETTINGS[1:], fogged, strict=True))
    return f"off {off:.1f} ms, {', '.join(figures)}"


if __name__ == "__main__":
    for name, draw in {
        "dungeon": dungeon,
        "thin walls": thin_walls,
        "open field": field,
        "field with trees": wood,
    }.items():
        print(f"{name}: {measure(draw)}")
