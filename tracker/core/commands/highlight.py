"""What the map lights up while a command is being typed."""

from __future__ import annotations

from typing import TypedDict, TypeVar

from msgspec import Struct

from tracker.core.grid.cells import Cell
from tracker.core.state import Id


class Highlight(Struct, frozen=True):
    route: tuple[Id, ...] = ()
    zones: tuple[Id, ...] = ()
    path: tuple[Cell, ...] = ()
    line: tuple[Cell, ...] = ()
    """The line of sight."""
    cells: frozenset[Cell] = frozenset()
    caught: tuple[Id, ...] = ()
    aim: Cell | None = None

    @property
    def is_on_map(self) -> bool:
        return bool(self.route or self.zones or self.cells or self.aim)


class HighlightChanges(TypedDict, total=False):
    route: tuple[Id, ...]
    zones: tuple[Id, ...]
    path: tuple[Cell, ...]
    line: tuple[Cell, ...]
    cells: frozenset[Cell]
    caught: tuple[Id, ...]
    aim: Cell | None


Stop = TypeVar("Stop", Cell, Id)


def as_far_as(stops: tuple[Stop, ...], end: Stop | None) -> tuple[Stop, ...]:
    """Cuts a path or a route where the move ended, which may be short of its aim. It is empty if that is not on it."""
    return stops[: stops.index(end) + 1] if end is not None and end in stops else ()
