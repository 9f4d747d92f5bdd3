"""The grid as a viewer knows it under fog.

A known row has one character for each cell: the terrain's own mark while the cell is in sight, a letter for the
terrain that was last seen there, and a space if it was never seen. Spaces at the end of a row are not stored.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Generic, Literal, TypeVar

from tracker.core import limits
from tracker.core.fight import Fight
from tracker.core.grid.board import TERRAIN
from tracker.core.grid.cells import Cell
from tracker.core.grid.masks import Masks, runs
from tracker.core.map import Edge
from tracker.core.state import Id

T = TypeVar("T")
Light = Literal["in sight", "remembered", "dark"]
DARK = " "
IN_SIGHT = "".join(TERRAIN.values())
REMEMBERED = "".join(name[0] for name in TERRAIN)
ROWS_A_VIEWER, EDGES_A_VIEWER = limits.GRID, limits.GRID**4
"""A viewer's keys start at its id times these, so the party's are those of `Fight.terrain` and `Fight.edges`.

An edge's key is made of two cells. These numbers are part of the save format, so a larger grid needs a new version.
"""
assert ROWS_A_VIEWER == 256
ROWS_KEPT = 2048
"""A move leaves most rows as they were, so the work on each is remembered."""
_DIMMED = str.maketrans(IN_SIGHT, REMEMBERED)
_AS_TERRAIN = str.maketrans(REMEMBERED + DARK, IN_SIGHT + TERRAIN["floor"])
_AS_BITS = str.maketrans(IN_SIGHT + REMEMBERED + DARK, "1" * 2 * len(TERRAIN) + "0")
_IN_SIGHT_AS_BITS = str.maketrans(IN_SIGHT + REMEMBERED + DARK, "1" * len(TERRAIN) + "0" * (len(TERRAIN) + 1))


class _Shares(Generic[T]):
    """Divides a collection of the fight among its viewers. The latest division is kept, since every seat needs it."""

    def __init__(self, keys_a_viewer: int) -> None:
        self._size = keys_a_viewer
        self._latest: tuple[dict[int, T], dict[Id, dict[int, T]]] = ({}, {})

    def of(self, whole: dict[int, T]) -> dict[Id, dict[int, T]]:
        divided, shares = self._latest
        if whole is not divided:
            shares = {}
            for key, item in sorted(whole.items()):
                shares.setdefault(key // self._size, {})[key % self._size] = item
            self._latest = (whole, shares)
        return shares

    def joined(self, whole: dict[int, T], shares: dict[Id, dict[int, T]]) -> dict[int, T]:
        """Returns the collection that has just these shares. Only those that differ from `whole`'s cost any time."""
        old, new, result = self.of(whole), dict[Id, dict[int, T]](), whole
        for viewer in sorted(old.keys() | shares.keys()):
            before, after, first = old.get(viewer, {}), shares.get(viewer, {}), viewer * self._size
            if after is before or after == before:
                new[viewer] = before
                continue
            new[viewer] = {key: after[key] for key in sorted(after)}
            result = result | {first + key: item for key, item in after.items() if item is not before.get(key)}
            for key in before.keys() - after.keys():
                del result[first + key]
        self._latest = (result, new)
        return result


_ROWS, _EDGES = _Shares[str](ROWS_A_VIEWER), _Shares[Edge](EDGES_A_VIEWER)


def rows_known_to(fight: Fight, viewer: Id) -> dict[int, str]:
    return _ROWS.of(fight.known_ground).get(viewer, {})


def some_rows_known_to(fight: Fight, viewer: Id, wanted: Iterable[int]) -> dict[int, str]:
    """Like `rows_known_to`, but its cost does not grow with all that has been explored."""
    keys = {y: viewer * ROWS_A_VIEWER + y for y in wanted if 0 <= y < ROWS_A_VIEWER}
    return {y: fight.known_ground[key] for y, key in keys.items() if key in fight.known_ground}


def edges_known_to(fight: Fight, viewer: Id) -> dict[int, Edge]:
    return _EDGES.of(fight.known_edges).get(viewer, {})


def ground_of_all(fight: Fight, rows: dict[Id, dict[int, str]]) -> dict[int, str]:
    """Returns the new `Fight.known_ground`, given each viewer's rows."""
    return _ROWS.joined(fight.known_ground, rows)


def edges_of_all(fight: Fight, edges: dict[Id, dict[int, Edge]]) -> dict[int, Edge]:
    """Returns the new `Fight.known_edges`, given each viewer's edges."""
    return _EDGES.joined(fight.known_edges, edges)


def light_at(rows: dict[int, str], cell: Cell) -> Light:
    mark = rows.get(cell.y, "")[cell.x : cell.x + 1] or DARK
    if mark == DARK:
        return "dark"
    return "in sight" if mark in IN_SIGHT else "remembered"


def known_cells(rows: dict[int, str]) -> Masks:
    return {y: int(row.translate(_AS_BITS)[::-1], 2) for y, row in rows.items()}


def cells_in_sight(rows: dict[int, str]) -> Masks:
    return {y: int(row.translate(_IN_SIGHT_AS_BITS)[::-1], 2) for y, row in rows.items()}


def as_terrain(rows: dict[int, str]) -> dict[int, str]:
    """Returns the terrain to plan on. What was never seen is taken to be floor, so that one may walk into it."""
    return {y: kept for y, row in rows.items() if (kept := _terrain_of(row))}


@lru_cache(maxsize=ROWS_KEPT)
def _terrain_of(row: str) -> str:
    return row.translate(_AS_TERRAIN).rstrip(TERRAIN["floor"])


def after_seeing(rows: dict[int, str], terrain: dict[int, str], cells: Masks) -> dict[int, str]:
    """Returns the rows with these cells in sight, and with all the others that are known dimmed."""
    return {y: _row_after_seeing(rows.get(y, ""), terrain.get(y, ""), cells.get(y, 0)) for y in sorted({*rows, *cells})}


@lru_cache(maxsize=ROWS_KEPT)
def _row_after_seeing(row: str, terrain: str, mask: int) -> str:
    width = mask.bit_length()
    row, real = row.translate(_DIMMED).ljust(width), terrain.ljust(width, TERRAIN["floor"])
    for start, end in runs(mask):
        row = row[:start] + real[start:end] + row[end:]
    return row
