"""The ways that the cursor can move and a pane can scroll."""

from enum import Enum, auto

from tracker.core.grid.cells import Cell


class Direction(Enum):
    UP = (0, -1)
    DOWN = (0, 1)
    LEFT = (-1, 0)
    RIGHT = (1, 0)

    def __init__(self, dx: int, dy: int) -> None:
        self.dx, self.dy = dx, dy
        self.word = self.name.lower()

    def step_from(self, cell: Cell) -> Cell:
        return Cell(cell.x + self.dx, cell.y + self.dy)


class Scroll(Enum):
    UP = auto()
    DOWN = auto()
    PAGE_UP = auto()
    PAGE_DOWN = auto()
    TOP = auto()
    BOTTOM = auto()
