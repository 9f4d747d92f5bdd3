"""What the map formats share."""

from msgspec import Struct

from tracker.core import limits
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.map import Grid


class Point(Struct, frozen=True):
    x: float
    y: float


class MapSize(Result, frozen=True):
    width: int
    height: int


class DoorCount(Result, frozen=True):
    doors: int


def add_grid(step: Step, width: int, height: int) -> None:
    """Gives the fight an empty grid, unless it has a grid already."""
    if not (0 < width <= limits.GRID and 0 < height <= limits.GRID):
        raise Invalid(f"its map is {width}x{height}, and the limit for a grid is {limits.GRID}x{limits.GRID}")
    if step.fight.grid:
        raise Impossible("this fight already has a grid. Undo that, or import the map into a new fight")
    step.update(grid=Grid(width, height))
    step.report(MapSize(width, height))
