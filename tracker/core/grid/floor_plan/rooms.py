"""The size of the room that stands for a zone, and where its occupants stand in it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle
from math import ceil, sqrt

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.spaces import span_of
from tracker.core.map import Zone
from tracker.core.state import Id

SMALLEST = 3
"""The fewest cells along a room's longer side."""
NARROW = 2
"""The width of a narrow room, which lets two fight side by side."""
SHARES = {"wide-open": 1.4, "confining": 0.6}
"""The side of a room with each trait, as a share of the usual side."""
Point = tuple[float, float]
FEATURE_POINTS: Sequence[Point] = ((0.5, 0), (0.5, 1), (0, 0), (1, 1), (1, 0), (0, 1))
"""Where the occupants of each feature gather, as shares of the room's length and breadth."""


class Room(Struct, frozen=True):
    width: int
    height: int
    positions: dict[Id, Cell]
    """Each occupant's cell, counted from the room's top left corner."""
    features: dict[Id, list[Cell]]
    """Each feature's cells, counted likewise. An empty feature has none if the room is full."""


def room_for(fight: Fight, zone: Zone, people: Sequence[Combatant], side: int) -> Room:
    """Makes a room of about `side` cells each way, or larger if its occupants would fill more than half of it."""
    share = next((SHARES[trait] for trait in zone.traits if trait in SHARES), 1)
    length = breadth = max(round(side * share), SMALLEST)
    needed = 2 * sum(span_of(who) ** 2 for who in people)
    widest = max(map(span_of, people), default=1)
    is_narrow = "narrow" in zone.traits
    if is_narrow:
        breadth = max(NARROW, widest, ceil(sqrt(needed) / 3))
        length = max(length, widest, ceil(needed / breadth))
    else:
        length = breadth = max(length, widest, ceil(sqrt(needed)))
    features = sorted(fight.features_of(zone.id), key=lambda each: each.secret)
    points = dict(zip((each.id for each in features), cycle(FEATURE_POINTS)))
    while (positions := _positions(people, points, length, breadth)) is None:
        length += max(widest // 2, 1)
    cells = _feature_cells(people, positions, points, Block(0, 0, length - 1, breadth - 1))
    if is_narrow and _runs_down(fight, zone):
        positions = {key: Cell(cell.y, cell.x) for key, cell in positions.items()}
        cells = {key: [Cell(cell.y, cell.x) for cell in own] for key, own in cells.items()}
        length, breadth = breadth, length
    return Room(length, breadth, positions, cells)


def _feature_cells(
    people: Sequence[Combatant], positions: dict[Id, Cell], points: dict[Id, Point], room: Block
) -> dict[Id, list[Cell]]:
    """Gives each feature the cells of its occupants, or if it has none, the free cell that is nearest its point."""
    spaces = {who.id: list(Block.square(positions[who.id], span_of(who)).cells()) for who in people}
    taken = {cell for space in spaces.values() for cell in space}
    found = {}
    for key, (across, down) in points.items():
        cells = [cell for who in people if who.feature == key for cell in spaces[who.id]]
        if not cells:
            nearest = _nearest_first(room, complex(across * room.right, down * room.bottom))
            cells = [cell for cell in nearest if cell not in taken][:1]
        taken.update(cells)
        found[key] = cells
    return found


def _runs_down(fight: Fight, zone: Zone) -> bool:
    """Whether the zone's neighbours lie more above and below it than to its sides."""
    links = (link for link in fight.links.values() if zone.id in (link.start, link.end))
    spots = [fight.zones[link.beyond(zone.id)].spot for link in links]
    return sum(y != zone.spot[1] for _, y in spots) > sum(x != zone.spot[0] for x, _ in spots)


def _gatherings(people: Sequence[Combatant], points: dict[Id, Point]) -> dict[Point, list[Combatant]]:
    """Groups people by the point that they gather at. Those in features come first, so that nobody parts them."""
    gatherings: dict[Point, list[Combatant]] = defaultdict(list)
    for who in sorted(people, key=lambda who: (not who.feature, who.feature or 0, who.secret, -span_of(who))):
        if who.feature:
            point = points[who.feature]
        elif who.kind:
            point = (0.5, 0.5)
        else:
            point = (0.85 if who.side == "foe" else 0.15, 0.5)
        gatherings[point].append(who)
    return gatherings


def _positions(people: Sequence[Combatant], points: dict[Id, Point], width: int, height: int) -> dict[Id, Cell] | None:
    """Gives everyone cells of their own, or returns None if someone does not fit."""
    positions: dict[Id, Cell] = {}
    taken: set[Cell] = set()
    for (across, down), members in _gatherings(people, points).items():
        untried = {}
        for span in set(map(span_of, members)):
            corners = Block(0, 0, width - span, height - span)
            untried[span] = iter(_nearest_first(corners, complex(across * corners.right, down * corners.bottom)))
        for who in members:
            span = span_of(who)
            cell = next((each for each in untried[span] if taken.isdisjoint(Block.square(each, span).cells())), None)
            if cell is None:
                return None
            positions[who.id] = cell
            taken.update(Block.square(cell, span).cells())
    return positions


def _nearest_first(block: Block, point: complex) -> list[Cell]:
    return sorted(block.cells(), key=lambda cell: abs(complex(*cell) - point))
