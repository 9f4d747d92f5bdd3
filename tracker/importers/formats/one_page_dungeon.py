"""A One Page Dungeon map. Its rooms and corridors become zones that are tied to a grid."""

import itertools
from collections.abc import Iterator
from math import floor
from typing import NamedTuple

from msgspec import Struct, field

from tracker.core import limits
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.grid.board import edge_key
from tracker.core.grid.cells import Block, Cell
from tracker.core.map import Edge, Link, Spot, Zone
from tracker.core.names import taken_names
from tracker.core.structs import replace
from tracker.core.words import count, printable
from tracker.core.zones.layout import SIDES, free_near
from tracker.importers.job import Job, Summary
from tracker.importers.maps import DoorCount, Point, add_grid

OPEN, DOOR, ENTRANCE, PORTCULLIS, LOCKED, SECRET, BARRED, STEPS = 0, 1, 3, 4, 5, 6, 7, 9
CLOSED = (PORTCULLIS, DOOR, STEPS, BARRED, LOCKED, SECRET)
"""The types of door that block the way, from the easiest to pass to the hardest. Every other type is open.

STEPS is an ordinary door that the generator draws with steps.
"""
DOOR_NOTES = {PORTCULLIS: "a portcullis", LOCKED: "a locked door", BARRED: "a barred door", SECRET: "a secret door"}
CELLS_PER_SPOT = 4
"""The scale at which the map becomes the drawing of zones."""
LONGEST_NOTE = 1000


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
    type: int = OPEN

    def next_cell(self, cell: Cell, sign: int) -> Cell:
        """Returns the cell one step in the door's direction, or with a sign of -1 against it."""
        return Cell(cell.x + sign * round(self.dir.x), cell.y + sign * round(self.dir.y))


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


class Area(Struct, eq=False):
    """A room or a corridor."""

    is_room: bool
    blocks: list[Block]
    name: str = ""
    notes: list[str] = field(default_factory=list)

    @property
    def centre(self) -> complex:
        """The middle of a corridor, or of a room without its doorways."""
        blocks = self.blocks[:1] if self.is_room else self.blocks
        return sum(map(_centre, blocks)) / len(blocks)


class Connection(NamedTuple):
    one: Area
    other: Area
    door_type: int


class FloorPlan:
    """The dungeon in cells counted from its top left corner, divided into rooms and corridors."""

    def __init__(self, dungeon: Dungeon, left: int, top: int) -> None:
        self.areas: list[Area] = []
        self.area_at: dict[Cell, Area] = {}
        self.floor: set[Cell] = set()
        # Where two doors share a cell, the one that is harder to pass comes last and wins.
        doors = sorted(dungeon.doors, key=lambda door: _difficulty(door.type))
        self.doors = {Cell(door.x - left, door.y - top): door for door in doors}
        passages: set[Cell] = set()
        for rect in dungeon.rects:
            block = Block(rect.x - left, rect.y - top, rect.x - left + rect.w - 1, rect.y - top + rect.h - 1)
            self.floor.update(self._round_floor(block) if rect.rotunda else block.cells())
            if min(rect.w, rect.h) > 1:
                room = Area(is_room=True, blocks=[block])
                self.areas.append(room)
                self.area_at.update(dict.fromkeys(block.cells(), room))
            else:
                passages.update(block.cells())
        self.doors = {cell: door for cell, door in self.doors.items() if cell in self.floor}
        closed = {cell for cell, door in self.doors.items() if door.type in CLOSED}
        self._add_corridors(passages - self.area_at.keys() - closed)
        self._add_doorways()

    def _round_floor(self, block: Block) -> Iterator[Cell]:
        """Yields the cells inside a round room's circle, and those that lead to its doors."""
        centre, radius = _centre(block), (block.right - block.left + 1) / 2
        for cell in block.cells():
            if abs(complex(*cell) - centre) <= radius or any(each in self.doors for each in _neighbours(cell)):
                yield cell

    def _add_corridors(self, passages: set[Cell]) -> None:
        """Passages that join openly make one corridor. An open doorway on its own makes none."""
        for first in sorted(passages - self.doors.keys()):
            if first in self.area_at:
                continue
            corridor, queue = Area(is_room=False, blocks=[]), [first]
            self.areas.append(corridor)
            for cell in queue:
                if cell in passages and cell not in self.area_at:
                    self.area_at[cell] = corridor
                    corridor.blocks.append(Block.square(cell))
                    queue += _neighbours(cell)

    def _add_doorways(self) -> None:
        """Adds the cell of each door between areas to the area behind it, or else to the one ahead."""
        for cell, door in self._doors_between_areas():
            if area := self._area_past(cell, door, -1) or self._area_past(cell, door, 1):
                area.blocks.append(Block.square(cell))

    def _doors_between_areas(self) -> list[tuple[Cell, Door]]:
        return [(cell, door) for cell, door in self.doors.items() if cell not in self.area_at]

    def _area_past(self, cell: Cell, door: Door, sign: int) -> Area | None:
        """Returns the area on one side of a door, looking past any doors that follow it directly."""
        for _ in range(3):
            cell = door.next_cell(cell, sign)
            if cell in self.area_at or cell not in self.doors:
                break
        return self.area_at.get(cell)

    def connections(self) -> Iterator[Connection]:
        """Yields the areas that a door joins, and those that touch with no door. A pair may come more than once."""
        for cell, door in self._doors_between_areas():
            behind, ahead = self._area_past(cell, door, -1), self._area_past(cell, door, 1)
            if behind and ahead and behind is not ahead:
                yield Connection(behind, ahead, door.type)
        for cell, area in self.area_at.items():
            for neighbour in _neighbours(cell)[:2]:
                other = self.area_at.get(neighbour)
                if other and other is not area and {cell, neighbour} <= self.floor:
                    yield Connection(area, other, OPEN)

    def entrance(self) -> Area | None:
        doorways = (cell for cell, door in self.doors.items() if door.type == ENTRANCE)
        nearby = (cell for doorway in doorways for cell in (doorway, *_neighbours(doorway)))
        return next((self.area_at[cell] for cell in nearby if cell in self.area_at), None)


def read(job: Job) -> Summary:
    step, dungeon = job.step, job.source.json(Dungeon)
    rects = dungeon.rects
    if not rects or any(min(rect.w, rect.h) < 1 for rect in rects):
        raise Invalid("it has no rooms, or one with no size")
    left, top = min(rect.x for rect in rects), min(rect.y for rect in rects)
    width, height = max(rect.x + rect.w for rect in rects) - left, max(rect.y + rect.h for rect in rects) - top
    add_grid(step, width, height)
    if sum(rect.w * rect.h for rect in rects) > 4 * width * height:
        raise Invalid("its rooms lie on top of each other")
    if step.fight.zones:
        raise Impossible("this fight already has zones. Import the dungeon into a new fight")
    plan = FloorPlan(dungeon, left, top)
    if not 0 < len(plan.areas) <= limits.ZONES:
        raise Invalid(
            f"it has {len(plan.areas):,} rooms and corridors, and the limit is from 1 to {limits.ZONES} zones"
        )
    notes = [(Cell(floor(note.pos.x) - left, floor(note.pos.y) - top), note) for note in dungeon.notes]
    _name_areas(step, plan, notes)
    _add_zones(step, plan)
    _add_walls_and_doors(step, plan, width, height)
    title = step.fight.setup.title or _one_line(dungeon.title)[: 2 * limits.NAME]
    step.update(setup=replace(step.fight.setup, mode="zones", title=title))
    if dungeon.story:
        step.log("note", f"Note: {_one_line(dungeon.story)}", secret=True)
    return _report(step, plan, width, height)


def _report(step: Step, plan: FloorPlan, width: int, height: int) -> Summary:
    rooms, doors = sum(area.is_room for area in plan.areas), len(plan.doors)
    secret_doors = sum(door.type == SECRET for door in plan.doors.values())
    step.report(DoorCount(doors), RoomCount(rooms, secret_doors))
    notes = []
    if entrance := plan.entrance():
        notes.append(f"the way in is {entrance.name}")
    notes.append("players see each room once the party is next to an open way in")
    headline = f"{count(rooms, 'room')} and {count(doors, 'door')}, {secret_doors} secret, on a {width}x{height} grid"
    return Summary(headline, tuple(notes))


def _name_areas(step: Step, plan: FloorPlan, notes: list[tuple[Cell, Note]]) -> None:
    """Gives each area its notes and a name. A room takes the number of its note, as on the printed map."""
    taken = taken_names(step.fight)
    for cell, note in notes:
        if area := plan.area_at.get(cell):
            area.notes.append(_one_line(note.text))
            name = f"Room {note.ref[:4]}"
            if area.is_room and not area.name and note.ref.isdigit() and name.lower() not in taken:
                area.name = name
                taken.add(name.lower())
    rooms, corridors = _free_names("Room", taken), _free_names("Corridor", taken)
    for area in plan.areas:
        if not area.name:
            area.name = next(rooms if area.is_room else corridors)


def _free_names(word: str, taken: set[str]) -> Iterator[str]:
    names = (f"{word} {number}" for number in itertools.count(1))
    return (name for name in names if name.lower() not in taken)


def _add_zones(step: Step, plan: FloorPlan) -> None:
    """Adds a zone for each area, and links each pair that is connected by the easiest way between them."""
    easiest: dict[frozenset[Area], Connection] = {}
    for each in sorted(plan.connections(), key=lambda each: _difficulty(each.door_type)):
        easiest.setdefault(frozenset((each.one, each.other)), each)
    for one, other, door_type in easiest.values():
        if door_type in DOOR_NOTES:
            one.notes.append(f"To {other.name}: {DOOR_NOTES[door_type]}.")
            other.notes.append(f"To {one.name}: {DOOR_NOTES[door_type]}.")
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
    links = [
        Link(
            step.new_id(),
            zones[one].id,
            zones[other].id,
            shut=door_type in CLOSED and door_type != PORTCULLIS,
            gap=door_type == PORTCULLIS,
            secret=door_type == SECRET,
        )
        for one, other, door_type in easiest.values()
    ]
    step.update(zones={zone.id: zone for zone in zones.values()}, links={link.id: link for link in links})


def _spots(areas: list[Area]) -> list[Spot]:
    """Places each area in the drawing of zones as it lies on the map, and closes up empty rows and columns."""
    taken: dict[Spot, None] = {}
    for area in areas:
        wanted = area.centre / CELLS_PER_SPOT
        spot = (round(wanted.real), round(wanted.imag))
        if spot in taken:
            spot = min(free_near(spot, taken), key=lambda each: abs(complex(*each) - wanted))
        taken[spot] = None
    columns = {x: index for index, x in enumerate(sorted({x for x, _ in taken}))}
    rows = {y: index for index, y in enumerate(sorted({y for _, y in taken}))}
    return [(columns[x], rows[y]) for x, y in taken]


def _add_walls_and_doors(step: Step, plan: FloorPlan, width: int, height: int) -> None:
    """Makes every cell solid that is not floor, and puts each closed door on one side of its cell."""
    rows = ("".join("." if (x, y) in plan.floor else "#" for x in range(width)).rstrip(".") for y in range(height))
    edges = {}
    for cell, door in plan.doors.items():
        other = door.next_cell(cell, 1)
        if other not in plan.floor:
            other = door.next_cell(cell, -1)
        if door.type in CLOSED and other in plan.floor and other in _neighbours(cell):
            edges[edge_key(cell, other)] = Edge(cell, other, "shut", secret=door.type == SECRET)
    step.update(terrain={y: row for y, row in enumerate(rows) if row}, edges=edges)


def _difficulty(door_type: int) -> int:
    """Ranks a type of door by how hard it is to pass. An open one is 0."""
    return CLOSED.index(door_type) + 1 if door_type in CLOSED else 0


def _centre(block: Block) -> complex:
    return complex(block.left + block.right, block.top + block.bottom) / 2


def _neighbours(cell: Cell) -> list[Cell]:
    return [Cell(cell.x + x, cell.y + y) for x, y in SIDES]


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))[:LONGEST_NOTE]
