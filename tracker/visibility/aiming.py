"""What one seat may see of the area that another is still aiming."""

from tracker.core.commands.highlight import Highlight
from tracker.core.fight import PARTY, Fight, Seat
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell
from tracker.core.grid.memory import light_at


def aim_seen_in(view: Fight, aimer: Seat, area: Highlight) -> Highlight:
    """Keeps the part that is in sight. It is empty unless the view has all of the aimer's characters."""
    if not all(key in view.combatants for key in aimer.plays):
        return Highlight()
    sight, board = view.sights.get(PARTY), board_of(view) if view.grid else None

    def is_seen(cell: Cell) -> bool:
        # A secret room is drawn as wall.
        is_open = board is not None and board.bounds.holds(cell) and board.at(cell) != "wall"
        return is_open and (sight is None or light_at(view.known_ground, cell) == "in sight")

    return Highlight(
        zones=tuple(key for key in area.zones if key in (sight.zones if sight else view.zones)),
        cells=frozenset(filter(is_seen, area.cells)),
    )
