"""Objects, obstacles and cover that lie between two places on the grid."""

from collections.abc import Iterable
from math import dist

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.grid.board import TERRAIN, board_of
from tracker.core.grid.cells import Cell
from tracker.core.grid.spaces import Space, on_grid, space_of
from tracker.core.house_rules import FixedRule
from tracker.core.words import listing

SMALL_SIZES = ("tiny", "small")
"""Smallest first. An object of one of these sizes shields only a target that is no larger than itself."""
SMALL_OBJECTS = FixedRule("a Tiny or Small object shields only a target that is no larger than itself")
MOST_NAMED = 30


def objects_on_grid(fight: Fight) -> list[Combatant]:
    return [who for who in on_grid(fight) if who.kind == "object"]


def shields(thing: Combatant, target_size: str) -> bool:
    if thing.size not in SMALL_SIZES:
        return True
    return target_size in SMALL_SIZES[: SMALL_SIZES.index(thing.size) + 1]


def encloses(thing: Combatant, space: Space) -> bool:
    """Whether the space is wholly inside the object, as a creature is inside a box."""
    outer = space_of(thing)
    is_level = outer.up <= space.up and space.up + space.span <= outer.up + outer.span
    return thing.size not in SMALL_SIZES and is_level and space.block.clipped(outer.block) == space.block


def keeps_apart(thing: Combatant, one: Space, other: Space) -> bool:
    """Whether one of the two is inside the object and the other is not."""
    return encloses(thing, one) != encloses(thing, other)


def stands_in(thing: Combatant, start: Space, end: Space) -> bool:
    """Whether a line between the two spaces is at the object's height by the time that it gets that far."""
    space = space_of(thing)
    whole_way = dist(start.corner, end.corner)
    share = dist(start.corner, space.block.nearest(start.corner)) / whole_way if whole_way else 0
    level = start.up + (end.up - start.up) * share + 0.5
    return space.up <= level <= space.up + space.span


def screens_of(fight: Fight, things: Iterable[Combatant]) -> set[int]:
    """The indexes of the cells that they fill, which is the form that lines of sight take them in."""
    board = board_of(fight)
    return {board.index(cell) for thing in things for cell in space_of(thing).block.cells()}


class Between(Struct, frozen=True):
    """What lies on a line, apart from at its two ends."""

    objects: list[Combatant]
    obstacles: list[Cell]
    cover: list[Cell]

    def __bool__(self) -> bool:
        return bool(self.objects or self.obstacles or self.cover)

    def __str__(self) -> str:
        parts = [thing.name for thing in self.objects]
        for words, cells in (("an obstacle", self.obstacles), ("cover", self.cover)):
            if cells:
                parts.append(f"{words} at {listing((cell.name for cell in cells), most=MOST_NAMED)}")
        return listing(parts, most=MOST_NAMED)


class Obstructions:
    """Finds what lies on any number of lines, having looked the objects up once."""

    def __init__(self, fight: Fight) -> None:
        self._board = board_of(fight)
        self._objects: dict[Cell, list[Combatant]] = {}
        for thing in objects_on_grid(fight):
            for cell in space_of(thing).block.cells():
                self._objects.setdefault(cell, []).append(thing)

    def between(self, line: Iterable[Cell], start: Space, end: Space) -> Between:
        cells = [cell for cell in line if not (start.block.holds(cell) or end.block.holds(cell))]
        met = {thing.id: thing for cell in cells for thing in self._objects.get(cell, ())}
        terrain = {cell: self._board.at(cell) for cell in cells}
        return Between(
            objects=[thing for thing in met.values() if stands_in(thing, start, end)],
            obstacles=[cell for cell in cells if terrain[cell] == "obstacle"],
            cover=[cell for cell in cells if terrain[cell] == "cover"],
        )


def is_in_cover(fight: Fight, space: Space) -> bool:
    return board_of(fight).has(space.block, ord(TERRAIN["cover"]))


def cover_note(fight: Fight, target: Combatant) -> str:
    """Returns the reminder for an attack on someone in cover, or "" if they are not in any."""
    return f"{target.name} is in cover: what it is worth is your call" if is_in_cover(fight, space_of(target)) else ""
