"""Digs passages between rooms. Each has rock on both sides, so it joins its own two rooms and nothing else."""

from collections.abc import Container, Iterable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from tracker.core.grid.cells import Block, Cell

WAYS = ((1, 0), (0, 1), (-1, 0), (0, -1))
TURN_COST = 2
RESERVED_COST = 40
"""The price of digging where another link could have run straight."""
HIDING_RUN = 3
"""No line of sight passes two bends that are this many cells apart."""
GREED = 2
"""Weighs the distance left above the distance gone. The search is far quicker, though a corridor may be longer."""
MOST_STEPS = 20_000
"""The search for one corridor gives up after this many steps."""

Passage = list[Block]
"""The cross-sections of a passage, in order. The first and the last are inside the rooms that it joins."""


class _Tip(NamedTuple):
    """The end of a corridor that is being searched for."""

    cell: Cell
    way: tuple[int, int]
    run: int
    """While it must bend, the cells since the latest bend, up to `HIDING_RUN`. It is 0 before the first bend."""
    must_bend: bool


def _sides(cell: Cell) -> list[Cell]:
    return [Cell(cell.x + across, cell.y + down) for across, down in WAYS]


def _flipped(block: Block) -> Block:
    return Block(block.top, block.left, block.bottom, block.right)


def straight(start: Block, end: Block, width: int) -> Passage | None:
    """Returns the straight passage between two rooms that face each other. It is no wider than their overlap."""
    top, bottom = max(start.top, end.top), min(start.bottom, end.bottom)
    if top <= bottom:
        width = min(width, bottom - top + 1)
        top += (bottom - top + 1 - width) // 2
        columns = range(start.right, end.left + 1) if start.left < end.left else range(start.left, end.right - 1, -1)
        return [Block(x, top, x, top + width - 1) for x in columns]
    if max(start.left, end.left) <= min(start.right, end.right):
        return [_flipped(each) for each in straight(_flipped(start), _flipped(end), width) or ()]
    return None


def cells_between(passage: Passage) -> list[Cell]:
    """Lists the cells of a passage that are in neither room."""
    return [cell for section in passage[1:-1] for cell in section.cells()]


class Rock:
    """The ground between the rooms, and what has been dug out of it so far."""

    def __init__(self, bounds: Block, rooms: Iterable[Block]) -> None:
        self._inside = bounds.grown(-1)
        self._floor: set[Cell] = set()
        self._beside_floor: set[Cell] = set()
        self._pocket_of: dict[Cell, Cell] = {}
        """For each cell of rock that is known to be cut off from the rest, a cell that stands for its pocket."""
        for room in rooms:
            self.dig(room.cells())

    def dig(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            self._floor.add(cell)
            self._beside_floor.update(_sides(cell))

    def _can_dig(self, cell: Cell, *rooms: Block) -> bool:
        """Whether the cell is rock that touches no floor but that of these rooms."""
        if cell in self._floor or not self._inside.holds(cell):
            return False
        if cell not in self._beside_floor:
            return True
        return all(any(room.holds(side) for room in rooms) for side in _sides(cell) if side in self._floor)

    def has_room_for(self, passage: Passage, start: Block, end: Block) -> bool:
        return all(self._can_dig(cell, start, end) for cell in cells_between(passage))

    def _approaches(self, room: Block) -> set[Cell]:
        """Returns the rock that is two steps from a room, where any corridor from it must pass."""
        return {
            beyond
            for cell in room.rim()
            for across, down in WAYS
            if self._can_dig(Cell(cell.x + across, cell.y + down), room)
            and self._can_dig(beyond := Cell(cell.x + 2 * across, cell.y + 2 * down))
        }

    def _may_join(self, start: Block, end: Block) -> bool:
        """Whether unbroken rock lies between two rooms. This is far quicker than a search for a corridor that fails."""
        fronts = [self._approaches(start), self._approaches(end)]
        if not all(fronts) or set(map(self._pocket_of.get, fronts[0])).isdisjoint(map(self._pocket_of.get, fronts[1])):
            return False
        seen = [set(front) for front in fronts]
        while fronts[0].isdisjoint(seen[1]) and fronts[1].isdisjoint(seen[0]):
            at = int(len(seen[1]) < len(seen[0]))
            beyond = {side for cell in fronts[at] for side in _sides(cell)} - seen[at] - self._beside_floor
            fronts[at] = set(filter(self._inside.holds, beyond))
            if not fronts[at]:
                self._pocket_of |= dict.fromkeys(seen[at], min(seen[at]))
                return False
            seen[at] |= fronts[at]
        return True

    def corridor(self, start: Block, end: Block, reserved: Container[Cell], *, is_blind: bool) -> Passage | None:
        """Finds a short corridor, one cell wide, with an A* search. A blind one bends enough to stop all sight."""
        if not self._may_join(start, end):
            return None
        middle = complex(start.left + start.right, start.top + start.bottom) / 2
        queue: list[tuple[float, float, _Tip, _Tip | None]] = []
        for cell in start.rim():
            for way, side in zip(WAYS, _sides(cell), strict=True):
                if self._can_dig(side, start):
                    price = abs(complex(*cell) - middle) / 2 + (RESERVED_COST if side in reserved else 0)
                    heappush(queue, (price, price, _Tip(side, way, 0, is_blind), None))
        came_from: dict[_Tip, _Tip | None] = {}
        while queue and len(came_from) < MOST_STEPS:
            _, cost, tip, previous = heappop(queue)
            if tip in came_from:
                continue
            came_from[tip] = previous
            if end.holds(tip.cell):
                if passage := _traced(tip, came_from):
                    return passage
                continue
            for ahead in self._steps(tip, end):
                price = cost + 1 + (TURN_COST if ahead.way != tip.way else 0)
                price += RESERVED_COST if ahead.cell in reserved else 0
                goal = end.nearest(ahead.cell)
                left = abs(goal.x - ahead.cell.x) + abs(goal.y - ahead.cell.y)
                if ahead not in came_from:
                    heappush(queue, (price + GREED * left, price, ahead, tip))
        return None

    def _steps(self, tip: _Tip, end: Block) -> Iterator[_Tip]:
        """A corridor leaves and enters a room head on, and never runs along its wall."""
        across, down = tip.way
        for way in (tip.way, (down, across), (-down, -across)):
            cell = Cell(tip.cell.x + way[0], tip.cell.y + way[1])
            if way != tip.way and tip.cell in self._beside_floor:
                return
            if not tip.must_bend:
                ahead = _Tip(cell, way, 0, must_bend=False)
            elif way != tip.way:
                ahead = _Tip(cell, way, 1, tip.run < HIDING_RUN)
            else:
                ahead = _Tip(cell, way, min(tip.run + 1, HIDING_RUN) if tip.run else 0, tip.must_bend)
            is_arriving = not ahead.must_bend and end.holds(Cell(cell.x + way[0], cell.y + way[1]))
            if end.holds(cell):
                if not ahead.must_bend:
                    yield ahead
            elif self._can_dig(cell) or (is_arriving and self._can_dig(cell, end)):
                yield ahead


def _traced(last: _Tip, came_from: dict[_Tip, _Tip | None]) -> Passage | None:
    """Follows a corridor back to its start. One that touches itself would have a short cut, and is turned down."""
    tips = [last]
    while previous := came_from[tips[-1]]:
        tips.append(previous)
    first = tips[-1]
    cells = [Cell(first.cell.x - first.way[0], first.cell.y - first.way[1]), *(tip.cell for tip in reversed(tips))]
    dug = set(cells)
    if len(dug) < len(cells) or any(len(dug.intersection(_sides(cell))) > 2 for cell in cells):
        return None
    return [Block.square(cell) for cell in cells]
