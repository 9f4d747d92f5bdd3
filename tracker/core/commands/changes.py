"""The fields that a rule may change through a `Step`, spelt out so that mypy checks each name and value.

Each class mirrors the struct of the same name in `tracker.core`, and a test keeps the two alike.
"""

from typing import TypedDict

from tracker.core.combatant import Action, HitPoints
from tracker.core.fight import Counters, Latest, Setup, Sight, Turns
from tracker.core.grid.cells import Block, Cell
from tracker.core.map import Declared, Edge, Grid, KnownPlaces, Link, Spot, Zone
from tracker.core.sheet import Sheet
from tracker.core.state import Id


class FightChanges(TypedDict, total=False):
    setup: Setup
    turns: Turns
    order: tuple[Id, ...]
    latest: Latest
    counters: Counters
    sheets: dict[Id, Sheet]
    actions: dict[Id, tuple[Action, ...]]
    zones: dict[Id, Zone]
    links: dict[Id, Link]
    grid: Grid | None
    terrain: dict[int, str]
    edges: dict[int, Edge]
    declared: dict[Id, Declared]
    sights: dict[Id, Sight]
    known_places: dict[Id, KnownPlaces]
    known_ground: dict[int, str]
    exits_found: dict[Id, tuple[Id, ...]]
    known_edges: dict[int, Edge]


class LatestChanges(TypedDict, total=False):
    added: tuple[Id, ...]
    caught: tuple[Id, ...]
    passed: tuple[Id, ...]
    failed: tuple[Id, ...]
    targets: tuple[Id, ...]
    is_area: bool
    roller: Id | None
    area_seat: str
    seat_caught: tuple[Id, ...]


class CombatantChanges(TypedDict, total=False):
    name: str
    init: int | float | None
    added_with: Id | None
    secret: bool
    ambush: bool
    met: bool
    defeated: bool
    hp: HitPoints | None
    whereabouts: str
    zone: Id | None
    feature: Id | None
    cell: Cell | None
    had_turn: int
    took_turn: int
    melee_received: tuple[int, int] | None
    melee_received_unseen: tuple[int, int] | None
    melee_made: tuple[int, Id] | None
    attacked: int
    moved: tuple[int, int | float] | None


class ZoneChanges(TypedDict, total=False):
    name: str
    spot: Spot
    open_spot: Spot | None
    pinned: bool
    secret: bool
    unexplored: bool
    note: str
    lanes_toward: tuple[Id, ...]
    short_sight: bool
    cells: tuple[Block, ...]


class FeatureChanges(TypedDict, total=False):
    name: str
    secret: bool
    vantage: bool
    vantage_toward: tuple[Id, ...]
