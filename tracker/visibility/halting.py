"""Stops a player's move under fog. It was planned on what they know, and the real map may not let it finish."""

from collections.abc import Sequence
from itertools import pairwise

from tracker.core.combatant import Combatant
from tracker.core.commands.real_map import Halt
from tracker.core.fight import PARTY, Fight, Seat
from tracker.core.game import Game
from tracker.core.grid.board import OBSTACLE, Board, board_of
from tracker.core.grid.cells import TOLERANCE, Cell
from tracker.core.grid.memory import as_terrain, rows_known_to
from tracker.core.grid.paths import Pathfinder, entered
from tracker.core.grid.spaces import span_of
from tracker.core.house_rules import DIAGONAL
from tracker.core.map import Zone
from tracker.core.structs import replace
from tracker.core.zones.exits import is_stand_in
from tracker.core.zones.routes import link_between, on_foot
from tracker.visibility.eyes import without_secrets
from tracker.visibility.secrets import hidden, viewer_of

BLOCKED = "the way is blocked"


def halt(
    fight: Fight, game: Game, seat: Seat, who: Combatant, stops: Sequence[Zone | Cell], allowance: int | None
) -> Halt | None:
    """Finds where the move ends early, if it does: before what blocks it, or where a foe comes into sight."""
    shown, concealed = without_secrets(fight), hidden(fight, seat)
    foes = {key for key, other in shown.combatants.items() if key in concealed and other.is_standing}
    mover, spent = fight.combatants[who.id], 0.0
    for made, (here, there) in enumerate(pairwise(stops), 1):
        if isinstance(here, Zone) and isinstance(there, Zone) and is_stand_in(there.id):
            # An exit is always the last step.
            link = shown.links.get(-there.id)
            return None if link and on_foot(link, here.id) else Halt(made, BLOCKED)
        cost = _real_cost(shown, mover, here, there)
        if cost is None:
            return Halt(made, BLOCKED)
        if isinstance(here, Cell) and isinstance(there, Cell) and _is_new_obstacle(shown, seat, mover, here, there):
            return Halt(made, "there is an obstacle ahead")
        spent += cost
        if allowance is not None and spent > allowance + TOLERANCE:
            return Halt(made, "the ground is harder than it looked")
        moved = replace(mover, cell=there) if isinstance(there, Cell) else replace(mover, zone=there.id, feature=None)
        if made + 1 < len(stops) and not foes.isdisjoint(game.map_rules.vision(shown, game, moved).combatants):
            return Halt(made + 1, "a foe comes into sight")
    return None


def _is_new_obstacle(fight: Fight, seat: Seat, who: Combatant, here: Cell, there: Cell) -> bool:
    """Whether the step enters an obstacle that the seat did not know of. One that it knew of has been judged."""
    board = board_of(fight)
    strips = [strip for strip in entered(here, there, span_of(who)) if board.has(strip, OBSTACLE)]
    if not strips:
        return False
    known = Board(board.grid, as_terrain(rows_known_to(fight, viewer_of(fight, seat) or PARTY)), {})
    return not any(known.has(strip, OBSTACLE) for strip in strips)


def _real_cost(fight: Fight, who: Combatant, here: Zone | Cell, there: Zone | Cell) -> float | None:
    """Returns the least that one step can cost on the real map, or None if it cannot be taken."""
    if isinstance(here, Zone) and isinstance(there, Zone):
        link = link_between(fight, here.id, there.id)
        return 1 if link and on_foot(link, here.id) else None
    assert isinstance(here, Cell)
    assert isinstance(there, Cell)
    return Pathfinder(board_of(fight), DIAGONAL.of(fight), span_of(who)).step_cost(here, there)
