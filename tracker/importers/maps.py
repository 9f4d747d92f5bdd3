"""Telling the two kinds of map apart, and what they share."""

from typing import TypeVar

import msgspec

from tracker.core import limits
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.fight import Grid
from tracker.importers.files import marked_encoding

T = TypeVar("T")


class Point(msgspec.Struct, frozen=True):
    x: float
    y: float


class MapSize(Result, frozen=True):
    width: int
    height: int


class DoorCount(Result, frozen=True):
    doors: int


def as_json(data: bytes) -> bytes | None:
    """As UTF-8, if it starts like a JSON object."""
    if encoding := marked_encoding(data):
        data = data.decode(encoding, errors="replace").encode()
    return data if data[:4096].lstrip().startswith(b"{") else None


def read_json(data: bytes, shape: type[T]) -> T:
    """Fields that `shape` lacks, a map's picture among them, are skipped and never built."""
    try:
        return msgspec.json.decode(data, type=shape, strict=False)
    except msgspec.ValidationError as error:
        raise Invalid(f"it is not a map as expected ({error})") from None
    except (ValueError, RecursionError) as error:
        raise Invalid(f"it is damaged or cut short ({error})") from None


def lay_grid(step: Step, width: int, height: int) -> None:
    if not (0 < width <= limits.GRID and 0 < height <= limits.GRID):
        raise Invalid(f"its map is {width}x{height}, and the limit for a grid is {limits.GRID}x{limits.GRID}")
    if step.fight.grid:
        raise Impossible("this fight already has a grid. Undo that, or import the map into a new fight")
    step.update(grid=Grid(width, height))
    step.report(MapSize(width, height))
