"""What a player's move under fog may learn from the map that they do not see."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.grid.cells import Cell
from tracker.core.map import Zone
from tracker.core.state import Id


class Halt(Struct, frozen=True):
    """The early end of a move."""

    stops: int
    """How many of the journey's stops are reached, counting the first."""
    reason: str


class RealMap(Struct, frozen=True):
    """What a player's move under fog may ask of the real map. No refusal may depend on the answers."""

    find_halt: Callable[[Combatant, Sequence[Zone | Cell], int | None], Halt | None]
    """Given a mover, the stops of their journey and their allowance, it says whether the move ends early."""
    zone: Callable[[Id], Zone]
    """Gives a zone as it really is."""
