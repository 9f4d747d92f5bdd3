"""One Page Dungeon maps: rooms and corridors as zones, tied to a grid."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count as counter
from math import floor

from msgspec import Struct

from tracker.core import limits
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.fight import Edge, Link, Spot, Zone
from tracker.core.grid.board import edge_key
from tracker.core.grid.cells import Block, Cell
from tracker.core.names import fold, things
from tracker.core.structs import replace
from tracker.core.words import count, printable
from tracker.core.zones.layout import SIDES, free_near
from tracker.importers.maps import DoorCount, Point, lay_grid

DOOR, ENTRANCE, PORTCULLIS, LOCKED, SECRET, BARRED = 1, 3, 4, 5, 6, 7
CLOSED = (PORTCULLIS, DOOR, BARRED, LOCKED, SECRET)
"""From the least in the way to the most. Every other type is open."""
WORDS = {PORTCULLIS: "a portcullis", LOCKED: "a locked door", BARRED: "a barred door", SECRET: "a secret door"}
CELLS_A_SPOT = 4


class Rect(Struct):
    x: int
    y: int
    w: int
    h: int
    rotunda: bool = False


class Door(Struct):
    x: int
    y: int
    dir: Point
    type: int = 0

    @property
    def hindrance(self) -> int:
        return CLOSED.index(self.type) + 1 if self.type in CLOSED else 0


class Note(Struct):
    text: str
    pos: Point
    ref: str = ""


class Dungeon(Struct):
    rects: list[Rect]
    doors: list[Door] = []
    notes: list[Note] = []
    title: str = ""
    story: str = ""


class RoomCount(Result, frozen=True):
    rooms: int
    secret_doors: int


@dataclass(eq=False)
class Area:
    is_room: bool
    blocks: list[Block]
    name: str = ""
    notes: list[str] = field(default_factory=list)


def _words(text: str) -> str:
    return printable(" ".join(text.split()))[:1000]


class Plan:
    """The dungeon in cells from 0, with every floor cell given to a room or a corridor."""

    def __init__(self, dungeon: Dungeon, left: int, top: int) -> None:
        self.doors = {
            Cell(door.x - left, door.y - top): door for door in sorted(dungeon.doors, key=lambda door: door.hindrance)
        }
        self.areas: list[Area] = []
        self.owners: dict[Cell, Area] = {}
        self.floor: set[Cell] = set()
        passages: dict[Cell, None] = {}
        for rect in dungeon.rects:
            block = Block(rect.x - left, rect.y - top, rect.x - left + rect.w - 1, rect.y - top + rect.h - 1)
            self.floor.update(self._round(block) if rect.rotunda else block.cells())
            if min(rect.w, rect.h) > 1:
                self.areas.append(Area(True, [block]))
                self.owners.update(dict.fromkeys(block.cells(), self.areas[-1]))
            else:
                passages.update(dict.fromkeys(block.cells()))
        self.doors = {cell: door for cell, door in self.doors.items() if cell in self.floor}
        self._merge(
            {
                cell
                for cell in passages
                if cell not in self.owners and not (cell in self.doors and self.doors[cell].hindrance)
            }
        )

    def _round(self, block: Block) -> Iterator[Cell]:
        middle, radius = (
            complex(block.left + block.right, block.top + block.bottom) / 2,
            (block.right - block.left + 1) / 2,
        )
        return (
            cell
            for cell in block.cells()
            if abs(complex(*cell) - middle) <= radius or any(each in self.doors for each in _beside(cell))
        )

    def _merge(self, passages: set[Cell]) -> None:
        """Corridors that join openly are one. An open doorway on its own is no place at all."""
        for first in sorted(passages - self.doors.keys()):
            if first not in self.owners:
                area, queue = Area(False, []), [first]
                self.areas.append(area)
                for cell in queue:
                    if cell in passages and cell not in self.owners:
                        self.owners[cell] = area
                        area.blocks.append(Block.square(cell))
                        queue += _beside(cell)

    def _beyond(self, cell: Cell, way: Point, sign: int) -> Area | None:
        for _ in range(3):
            cell = Cell(cell.x + sign * round(way.x), cell.y + sign * round(way.y))
            if cell in self.owners or cell not in self.doors:
                break
        return self.owners.get(cell)

    def ways(self) -> Iterator[tuple[Area, Area, Door | None]]:
        """Each pair of areas that a door joins, or that meet with none."""
        for cell, door in self.doors.items():
            if cell not in self.owners:
                behind, ahead = (self._beyond(cell, door.dir, sign) for sign in (-1, 1))
                if owner := behind or ahead:
                    owner.blocks.append(Block.square(cell))
                if behind and ahead:
                    yield behind, ahead, door
        for cell, area in self.owners.items():
            for other in filter(
                None, (self.owners.get(each) for each in _beside(cell)[:2] if {cell, each} <= self.floor)
            ):
                yield area, other, None

    def entrance(self) -> Area | None:
        cells = (cell for cell, door in self.doors.items() if door.type == ENTRANCE)
        return next(filter(None, (self.owners.get(each) for cell in cells for each in (cell, *_beside(cell)))), None)


def _beside(cell: Cell) -> list[Cell]:
    return [Cell(cell.x + x, cell.y + y) for x, y in SIDES]


def _name(step: Step, plan: Plan, notes: list[tuple[Cell, Note]]) -> None:
    """A room takes the number of its note, as on the printed map."""
    taken = {fold(thing.name) for thing in things(step.fight)}
    for cell, note in notes:
        if area := plan.owners.get(cell):
            area.notes.append(_words(note.text))
            if (
                area.is_room
                and not area.name
                and note.ref.isdigit()
                and (name := f"Room {note.ref[:4]}").lower() not in taken
            ):
                area.name = name
                taken.add(name.lower())
    series = {True: (f"Room {n}" for n in counter(1)), False: (f"Corridor {n}" for n in counter(1))}
    for area in plan.areas:
        area.name = area.name or next(name for name in series[area.is_room] if name.lower() not in taken)


def _spots(areas: list[Area]) -> list[Spot]:
    """As on the map, with no empty row or column."""
    taken: dict[Spot, None] = {}
    for area in areas:
        middle = sum(
            complex(each.left + each.right, each.top + each.bottom)
            for each in area.blocks[: 1 if area.is_room else None]
        )
        middle /= 2 * CELLS_A_SPOT * (1 if area.is_room else len(area.blocks))
        spot = (round(middle.real), round(middle.imag))
        taken[min(free_near(spot, taken), key=lambda each: abs(complex(*each) - middle)) if spot in taken else spot] = (
            None
        )
    columns, rows = ({value: at for at, value in enumerate(sorted(set(axis)))} for axis in zip(*taken, strict=True))
    return [(columns[x], rows[y]) for x, y in taken]


def _zones(step: Step, plan: Plan) -> None:
    best: dict[frozenset[Area], tuple[Area, Area, Door | None]] = {}
    for one, other, door in sorted(plan.ways(), key=lambda way: way[2].hindrance if way[2] else 0):
        if one is not other and frozenset((one, other)) not in best:
            best[frozenset((one, other))] = (one, other, door)
            for near, far in ((one, other), (other, one)) if door and door.type in WORDS else ():
                near.notes.append(f"To {far.name}: {WORDS[door.type if door else 0]}.")
    zones = {
        area: Zone(
            step.new_id(),
            area.name,
            spot,
            pinned=True,
            secret=True,
            unexplored=True,
            cells=tuple(area.blocks),
            note=" ".join(area.notes),
        )
        for area, spot in zip(plan.areas, _spots(plan.areas), strict=True)
    }
    links = []
    for one, other, door in best.values():
        kind = door.type if door else 0
        is_shut = kind in CLOSED and kind != PORTCULLIS
        links.append(
            Link(
                step.new_id(),
                zones[one].id,
                zones[other].id,
                shut=is_shut,
                gap=kind == PORTCULLIS,
                secret=kind == SECRET,
            )
        )
    step.update(zones={zone.id: zone for zone in zones.values()}, links={link.id: link for link in links})


def bring_in(step: Step, dungeon: Dungeon) -> list[str]:
    rects = dungeon.rects
    if not rects or any(min(rect.w, rect.h) < 1 for rect in rects):
        raise Invalid("it has no rooms, or one with no size")
    left, top = min(rect.x for rect in rects), min(rect.y for rect in rects)
    width, height = max(rect.x + rect.w for rect in rects) - left, max(rect.y + rect.h for rect in rects) - top
    lay_grid(step, width, height)
    if sum(rect.w * rect.h for rect in rects) > 4 * width * height:
        raise Invalid("its rooms lie on top of each other")
    if step.fight.zones:
        raise Impossible("this fight already has zones. Import the dungeon into a new fight")
    plan = Plan(dungeon, left, top)
    if not 0 < len(plan.areas) <= limits.ZONES:
        raise Invalid(
            f"it has {len(plan.areas):,} rooms and corridors, and the limit is from 1 to {limits.ZONES} zones"
        )
    _name(step, plan, [(Cell(floor(note.pos.x) - left, floor(note.pos.y) - top), note) for note in dungeon.notes])
    _zones(step, plan)
    rows = ("".join("." if (x, y) in plan.floor else "#" for x in range(width)).rstrip(".") for y in range(height))
    edges = {}
    for cell, door in plan.doors.items():
        ahead, behind = (Cell(cell.x + sign * round(door.dir.x), cell.y + sign * round(door.dir.y)) for sign in (1, -1))
        other = ahead if ahead in plan.floor else behind
        if door.hindrance and other in plan.floor and other in _beside(cell):
            edges[edge_key(cell, other)] = Edge(cell, other, "shut", secret=door.type == SECRET)
    title = step.fight.setup.title or _words(dungeon.title)[: 2 * limits.NAME]
    setup = replace(step.fight.setup, mode="zones", title=title)
    step.update(terrain={y: row for y, row in enumerate(rows) if row}, edges=edges, setup=setup)
    if dungeon.story:
        step.log("note", f"Note: {_words(dungeon.story)}", secret=True)
    rooms, hidden = sum(area.is_room for area in plan.areas), sum(door.type == SECRET for door in plan.doors.values())
    step.report(DoorCount(len(plan.doors)), RoomCount(rooms, secret_doors=hidden))
    way_in = f"the way in is {entrance.name}" if (entrance := plan.entrance()) else ""
    summary = (
        f"{count(rooms, 'room')} and {count(len(plan.doors), 'door')}, {hidden} secret, on a {width}x{height} grid"
    )
    return [summary, way_in, "players see each room once the party is next to an open way in"]
