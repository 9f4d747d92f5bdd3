"""The grid as a viewer knows it under fog.

A known row has one character for each cell: the terrain's own mark while the cell is in sight, a letter for the
terrain that was last seen there, and a space if it was never seen. Spaces at the end of a row are not stored.
"""

from typing import Literal

from tracker.core.fight import Edge, Fight, Id
from tracker.core.grid.board import TERRAIN
from tracker.core.grid.cells import Cell
from tracker.core.grid.masks import Masks, runs

Light = Literal["in sight", "remembered", "dark"]
DARK = " "
IN_SIGHT = "".join(TERRAIN.values())
REMEMBERED = "".join(name[0] for name in TERRAIN)
ROWS_A_VIEWER, EDGES_A_VIEWER = 2**8, 2**32
"""A viewer's keys start at its id times these, so the party's are those of `Fight.terrain` and `Fight.edges`."""
_DIMMED = str.maketrans(IN_SIGHT, REMEMBERED)
_AS_TERRAIN = str.maketrans(REMEMBERED + DARK, IN_SIGHT + TERRAIN["floor"])
_AS_BITS = str.maketrans(IN_SIGHT + REMEMBERED + DARK, "1" * 2 * len(TERRAIN) + "0")


def rows_known_to(fight: Fight, viewer: Id) -> dict[int, str]:
    return {key % ROWS_A_VIEWER: row for key, row in fight.known_ground.items() if key // ROWS_A_VIEWER == viewer}


def edges_known_to(fight: Fight, viewer: Id) -> dict[int, Edge]:
    return {key % EDGES_A_VIEWER: edge for key, edge in fight.known_edges.items() if key // EDGES_A_VIEWER == viewer}


def light_at(rows: dict[int, str], cell: Cell) -> Light:
    mark = rows.get(cell.y, "")[cell.x : cell.x + 1] or DARK
    if mark == DARK:
        return "dark"
    return "in sight" if mark in IN_SIGHT else "remembered"


def known_cells(rows: dict[int, str]) -> Masks:
    return {y: int(row.translate(_AS_BITS)[::-1], 2) for y, row in rows.items()}


def as_terrain(rows: dict[int, str]) -> dict[int, str]:
    """Returns the terrain to plan on. What was never seen is taken to be floor, so that one may walk into it."""
    return {y: kept for y, row in rows.items() if (kept := row.translate(_AS_TERRAIN).rstrip(TERRAIN["floor"]))}


def after_seeing(rows: dict[int, str], terrain: dict[int, str], cells: Masks) -> dict[int, str]:
    """Returns the rows with these cells in sight, and with all the others that are known dimmed."""
    known = {y: row.translate(_DIMMED) for y, row in rows.items()}
    for y, mask in cells.items():
        width = mask.bit_length()
        row, real = known.get(y, "").ljust(width), terrain.get(y, "").ljust(width, TERRAIN["floor"])
        for start, end in runs(mask):
            row = row[:start] + real[start:end] + row[end:]
        known[y] = row
    return dict(sorted(known.items()))
