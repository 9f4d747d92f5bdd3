"""Finds room on the grid for the zones' names."""

from collections.abc import Callable, Iterator
from itertools import groupby
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from tracker.core.grid.cells import Block, Cell
from tracker.core.map import Zone
from tracker.core.words import Span
from tracker.ui.draw.view import View, shown_name

SHORTEST = 2
"""A name is not cut to fewer cells than this."""


class Caption(NamedTuple):
    """A name that is drawn in place of a run of cells, apart from the gap before the first."""

    cells: int
    span: Span


def captions(view: View, shown: Block, pitch: int, bare: Callable[[Cell], str | None]) -> dict[Cell, Caption]:
    """Returns each name in view, by its first cell. `bare` gives a cell's terrain if nothing else is drawn there."""
    found: dict[Cell, Caption] = {}
    taken: set[Cell] = set()
    for zone in view.fight.zones.values():
        name = shown_name(zone)
        wanted = ceil((cell_len(name) + 1) / pitch)
        best: list[Cell] = []
        for run in _runs(zone, shown, lambda cell: None if cell in taken else bare(cell)):
            if len(run) > len(best):
                best = run[:wanted]
            if len(best) == wanted:
                break
        if len(best) >= min(wanted, SHORTEST):
            room = len(best) * pitch - 1
            text = set_cell_size(name, room) if len(best) == wanted else _shortened(name, room)
            found[best[0]] = Caption(len(best), (text, "muted" if bare(best[0]) == "floor" else "wall-name"))
            taken.update(best)
    return found


def _shortened(name: str, room: int) -> str:
    """Cuts the middle out of a name, since its end is often the number that tells it from others."""
    ending = name[-3:] if name[-3:].isascii() else ""
    return f"{set_cell_size(name, room - 1 - len(ending))}…{ending}"


def _runs(zone: Zone, shown: Block, bare: Callable[[Cell], str | None]) -> Iterator[list[Cell]]:
    """Yields the runs of cells that could bear a name: the zone's empty floor, and then the rock along its top."""
    if not zone.cells:
        return
    room = max(zone.cells, key=lambda block: (block.right - block.left + 1) * (block.bottom - block.top + 1))
    above = room._replace(top=room.top - 1, bottom=room.top - 1)
    for block, terrain in ((room, "floor"), (above, "wall")):
        if block.meets(shown):
            for y, columns in block.clipped(shown).rows().items():
                for found, run in groupby((Cell(x, y) for x in columns), bare):
                    if found == terrain:
                        yield list(run)
