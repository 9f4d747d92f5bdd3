"""Someone in the fight, as they are saved."""

from typing import Literal

from tracker.core.grid.cells import Cell
from tracker.core.state import Id, State

Side = Literal["pc", "ally", "foe"]


class HitPoints(State, frozen=True):
    now: int
    most: int
    temp: int = 0
    """Temporary points, which are lost first and never healed."""


class Action(State, frozen=True):
    """A weapon or spell: the options of an attack or a casting, as they were typed."""

    name: str
    options: dict[str, str]
    is_default: bool = False
    """It was used last, so `use` takes it when no action is named. If none is marked, the first is taken."""


class Combatant(State, frozen=True):
    id: Id
    name: str
    side: Side
    kind: Literal["event", "object"] | None = None
    init: int | float | None = None
    """A whole score is always an int."""
    added_with: Id | None = None
    """The first of the copies that were added together, if that is someone else. They share an initiative roll."""
    secret: bool = False
    ambush: bool = False
    """They stop being secret as their turn starts."""
    unseen: bool = False
    """Under fog, nobody in the party has sight of them."""
    met: bool = False
    """A player has seen them, or the GM chose their number, so it is never swapped for another copy's."""
    defeated: bool = False
    condition: str = ""
    """A word such as "hurt" that stands for a closed foe's exact state. It is set only in a player's view."""
    hp: HitPoints | None = None
    size: str = ""
    """One of the seven sizes, or a number of cells along a side."""
    build: str = ""
    """Short, tall or long for their size. It is only a label."""
    flying: bool = False
    special_vision: bool = False
    whereabouts: str = ""
    """The position in story mode. `zone` and `feature` are that in zones mode, and `cell` that on the grid."""
    zone: Id | None = None
    feature: Id | None = None
    cell: Cell | None = None
    up: int = 0
    had_turn: int = 0
    """The latest round in which their turn came, even if it was passed over."""
    took_turn: int = 0
    """The serial of the latest turn that they really took."""
    melee_received: tuple[int, int] | None = None
    """The latest round in which they were attacked in melee, and how many times."""
    melee_received_unseen: tuple[int, int] | None = None
    """The same for attacks by secret combatants. They are counted apart, so that players need not be told."""
    melee_made: tuple[int, Id] | None = None
    """The latest round in which they attacked in melee in a narrow zone, and that zone."""
    moved: tuple[int, int | float] | None = None
    """The serial of the latest turn in which they moved, and how far in all."""
    attacked: int = 0
    """The serial of the latest turn of their own in which they attacked. A forecast gives them no second attack."""

    @property
    def is_standing(self) -> bool:
        """Whether this is a creature that is still in the fight."""
        return self.kind is None and not self.defeated

    @property
    def is_in_party(self) -> bool:
        """Whether this is a pc or an ally."""
        return self.side != "foe"

    @property
    def is_closed(self) -> bool:
        """Whether this is a foe as a player sees it, with its sheet left out."""
        return bool(self.condition)

    def opposes(self, other: "Combatant") -> bool:
        return (self.side == "foe") != (other.side == "foe")
