"""The zones, the grid and the areas laid on them, as they are saved."""

from typing import Literal

from msgspec import field

from tracker.core.grid.cells import Block, Cell
from tracker.core.state import Id, State

Spot = tuple[int, int]
"""A zone's column and row in the drawing."""
Access = Literal["simple", "difficult", "climb", "fall"]
Concealment = Literal["in", "out", "both"]
ShapeName = Literal["burst", "cone", "line", "cube", "sphere", "cylinder"]
FROM_CASTER = ("cone", "line", "cube")
"""The shapes that are pointed from where their user stands."""


class Link(State, frozen=True):
    id: Id
    start: Id
    end: Id
    one_way: bool = False
    shut: bool = False
    blind: bool = False
    gap: bool = False
    secret: bool = False
    number: int = 0
    """Only for an exit in a player's view: 2 for the one that they call `?2`."""

    def beyond(self, zone: Id) -> Id:
        return self.end if zone == self.start else self.start


class Zone(State, frozen=True):
    id: Id
    name: str
    spot: Spot
    open_spot: Spot | None = None
    """Its place in the players' drawing."""
    pinned: bool = False
    """The GM chose the spot, so a new link does not move it."""
    secret: bool = False
    unexplored: bool = False
    """It is secret only until the party is next to an open way in."""
    note: str = ""
    """For the GM alone."""
    traits: tuple[str, ...] = ()
    lanes_toward: tuple[Id, ...] = ()
    """The neighbours that its firing lanes face. If this is empty they face every way."""
    short_sight: bool = False
    cells: tuple[Block, ...] = ()
    exits: tuple[Link, ...] = ()
    """Only in a player's view: the links to zones that they do not know. See `core.zones.exits`."""
    never_seen: bool = False
    """Only in what a player knows: they have heard of it, or it lies beyond an exit, so its traits are unknown."""


class Feature(State, frozen=True):
    id: Id
    name: str
    zone: Id
    access: Access
    secret: bool = False
    vantage: bool = False
    vantage_toward: tuple[Id, ...] = ()
    defensible: bool = False
    fortified: bool = False
    hidden: Concealment | None = None
    hindrance: int = 0
    hard_exit: bool = False
    roomy: bool = False
    """It is big enough that those inside are not engaged or grouped just by being there."""


class Grid(State, frozen=True):
    width: int
    height: int
    hex: bool = False


class Edge(State, frozen=True):
    """What lies between two neighbouring cells: a thin wall, a window, or a door that is shut or open."""

    one: Cell
    other: Cell
    kind: Literal["wall", "window", "shut", "open"]
    secret: bool = False
    """Until it is opened, players take it for a wall."""

    @property
    def is_door(self) -> bool:
        return self.kind in ("shut", "open")


class Template(State, frozen=True):
    """An area laid on the grid. Lengths are in cells."""

    shape: ShapeName
    origin: Cell
    size: float
    """A burst's radius, a cone's or line's length, a cube's side, and otherwise the diameter."""
    span: int
    """The width of the origin. A burst, cone or line from a creature starts from its whole space."""
    toward: Cell | None = None
    up: float = 0
    height: float = 0
    """A cylinder's height, or how high a cone or line is aimed."""
    shift: int = 0
    true: bool = False
    with_origin: bool = False
    rises: bool = False
    """`up` is the bottom of a cylinder, or of a cube with no `toward`. Otherwise it is the top."""


class Declared(State, frozen=True):
    """An area that is aimed now and resolved later, so that those in it can get out."""

    id: Id
    name: str
    by: Id | None = None
    template: Template | None = None
    zones: tuple[Id, ...] = ()
    occupants: tuple[tuple[Id, str], ...] = field(default=(), name="standing")
    """For an area that no map measures: who was in it when it was declared, and where they were."""
    spared: tuple[Id, ...] = ()
    landing: dict[str, str] = field(default_factory=dict)
    """The options for its save and damage, as they were typed."""
    aimed_zone: Id | None = None
    """Where it was aimed, if it is too small to fill a zone."""


class KnownPlaces(State, frozen=True):
    """The zones that one viewer has seen, with their links and features, each as it was last seen."""

    zones: tuple[Zone, ...] = ()
    links: tuple[Link, ...] = ()
    features: tuple[Feature, ...] = ()
