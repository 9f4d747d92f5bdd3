"""How a game measures distance and movement."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct, field

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.measuring.distance import Scale


class Pace(Struct, frozen=True):
    name: str
    allowance: int | None
    """How far it goes, in links or cells according to the mode. If this is None, the distance is not checked."""
    working: str


class Measures(Struct, frozen=True):
    scale: Scale
    paces: Callable[[Fight, Combatant], Sequence[Pace]]
    """Each way of moving, slowest first."""
    move_currency: str = ""
    """What a move is paid for in, such as "AD", if it is paid for."""
    has_default_traits: bool = False
    """A zone with no traits still has a die and the limits of confinement."""
    long_range_ends: bool = False
    """Nothing is seen or hit beyond long range. In other games, long range has no limit."""
    snaps_to_zones: bool = False
    """Snapping metres to Zones is in the game's own book."""
    obstacle_advice: str = ""
    """What to type to cross an obstacle, if the game has a test for that."""
    has_difficult_terrain: bool = False
    """The game's book says that difficult terrain counts double. A rough zone then means that, and has no die."""
    blocking_is_house_rule: bool = False
    """The game's book does not say that a mover may not pass enemies or stop on someone."""
    trusts_apart: bool = True
    """In story mode, a range is compared with the distance that `apart` recorded."""
    ranges_round_walls: bool = False
    """On the grid, a range with no clear line is counted around the walls."""
    objects_obstruct: bool = False
    """Objects stop shots and shapes."""
    bursts: Mapping[str, int] = field(default_factory=dict)
    """The radius of each scale of burst on the grid."""
    band: Callable[[float], str | None] = lambda cells: None
    """Gives the game's name for a distance in cells, if it has one."""
    blocks: Callable[[Combatant, Combatant], bool] = lambda mover, other: other.is_standing and other.opposes(mover)
    """Whether a mover cannot pass through another combatant."""
    contact: Callable[[Fight, Combatant, Combatant], str] | None = None
    """Why two cannot fight hand to hand, if the game has a rule of its own for that."""
