"""What an entry leaves on the map, for those who look back at it or who watch someone else act."""

from tracker.core.grid.cells import Block, Cell
from tracker.core.state import Id, State


class Marks(State, frozen=True):
    area: tuple[Block, ...] = ()
    """The cells that an area covered."""
    zones: tuple[Id, ...] = ()
    """The zones that an area filled."""
    path: tuple[Cell, ...] = ()
    """A move on the grid, from start to end. If several moved, it is the last one's."""
    route: tuple[Id, ...] = ()
    """The same in zones."""
    attacks: tuple[tuple[Id, Id], ...] = ()
    """Each attacker with their target."""

    @property
    def cells(self) -> frozenset[Cell]:
        return frozenset(cell for block in self.area for cell in block.cells())


NO_MARKS = Marks()
