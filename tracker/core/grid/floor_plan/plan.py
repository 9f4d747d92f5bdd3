"""Sets the rooms out as the zones are in the drawing, and finds a passage for each link."""

from collections.abc import Iterable, Mapping
from itertools import product

from msgspec import Struct

from tracker.core import limits
from tracker.core.fight import Fight
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.floor_plan.passages import Passage, Rock, cells_between, straight
from tracker.core.grid.floor_plan.rooms import SMALLEST, Room, room_for
from tracker.core.grid.spaces import span_of
from tracker.core.map import Grid, Link
from tracker.core.state import Id

THICKNESSES = (1, 3, 5, 7)
"""The cells of rock between rooms, in the order in which they are tried."""
CORRIDOR_ROCK = 3
"""The least thickness that has space for a corridor."""
OPENING = 3
"""The usual width of an open link, in cells."""


class Plan(Struct, frozen=True):
    grid: Grid
    rooms: dict[Id, Block]
    positions: dict[Id, Cell]
    passages: dict[Id, Passage]
    """The passage of each link that has one, from the link's start to its end."""
    undrawn: list[Link]
    """The links that could not be drawn without crossing something."""
    side: int
    """The cells across a usual room."""
    features: dict[Id, list[Cell]]


def floor_plan(fight: Fight, side: int) -> Plan | None:
    """Plans rooms of `side` cells, or smaller ones if it must. Returns None if even the smallest do not fit a grid."""
    people = {key: [who for who in fight.occupants(key) if who.kind != "event"] for key in fight.zones}
    links = _by_importance(fight)
    best: Plan | None = None
    for size in range(side, SMALLEST - 1, -1):
        rooms = {key: room_for(fight, zone, people[key], size) for key, zone in fight.zones.items()}
        has_fitted_corridors = False
        for thickness in THICKNESSES:
            plan = _attempt(fight, rooms, links, size, thickness)
            if plan is None:
                break
            has_fitted_corridors = thickness >= CORRIDOR_ROCK
            if best is None or _losses(plan, links) < _losses(best, links):
                best = plan
            if all(link.gap for link in plan.undrawn):
                return plan
        # Smaller rooms are worth trying only if there has been no space for corridors.
        if has_fitted_corridors:
            break
    return best


def _losses(plan: Plan, links: list[Link]) -> list[bool]:
    """Ranks a plan. Of two plans, the one that loses the more important link has the greater list."""
    return [link.id not in plan.passages for link in links]


def _by_importance(fight: Fight) -> list[Link]:
    """Lists the links to draw. Those that hold the map together are first, so that no other can be in their way."""

    def rank(link: Link) -> tuple[bool, bool, int]:
        (x, y), (other_x, other_y) = fight.zones[link.start].spot, fight.zones[link.end].spot
        return link.gap, link.shut, abs(x - other_x) + abs(y - other_y)

    joined = {key: {key} for key in fight.zones}
    needed, spare = [], []
    # A link that stops both movement and sight is a wall.
    for link in sorted((each for each in fight.links.values() if not (each.gap and each.blind)), key=rank):
        if link.end in joined[link.start]:
            spare.append(link)
        else:
            needed.append(link)
            both = joined[link.start] | joined[link.end]
            joined |= dict.fromkeys(both, both)
    return needed + spare


def _middles(sizes: Iterable[tuple[int, int]], thickness: int) -> tuple[dict[int, int], int]:
    """Takes each room's column and width, and returns the middle of each column and the whole width. Rows are alike."""
    widths = dict(sorted(sizes))
    middles, at = {}, thickness
    for column, width in widths.items():
        middles[column] = at + width // 2
        at += width + thickness
    return middles, at


def _attempt(fight: Fight, rooms: Mapping[Id, Room], links: list[Link], side: int, thickness: int) -> Plan | None:
    spots = {key: zone.spot for key, zone in fight.zones.items()}
    xs, width = _middles(((spots[key][0], room.width) for key, room in rooms.items()), thickness)
    ys, height = _middles(((spots[key][1], room.height) for key, room in rooms.items()), thickness)
    if max(width, height) > limits.GRID:
        return None
    blocks = {}
    for key, room in rooms.items():
        left, top = xs[spots[key][0]] - room.width // 2, ys[spots[key][1]] - room.height // 2
        blocks[key] = Block(left, top, left + room.width - 1, top + room.height - 1)
    passages = _passages(fight, Rock(Block(0, 0, width - 1, height - 1), blocks.values()), blocks, links)

    # Only one cell of rock is kept round the outside.
    dug = [*blocks.values(), *(section for passage in passages.values() for section in passage)]
    left, top = min(each.left for each in dug) - 1, min(each.top for each in dug) - 1
    grid = Grid(max(each.right for each in dug) + 2 - left, max(each.bottom for each in dug) + 2 - top)

    def moved(block: Block) -> Block:
        return Block(block.left - left, block.top - top, block.right - left, block.bottom - top)

    blocks = {key: moved(block) for key, block in blocks.items()}
    positions = {
        who: Cell(blocks[key].left + cell.x, blocks[key].top + cell.y)
        for key, room in rooms.items()
        for who, cell in room.positions.items()
    }
    passages = {key: [moved(section) for section in passage] for key, passage in passages.items()}
    features = {
        feature: [Cell(blocks[key].left + cell.x, blocks[key].top + cell.y) for cell in cells]
        for key, room in rooms.items()
        for feature, cells in room.features.items()
    }
    return Plan(grid, blocks, positions, passages, [link for link in links if link.id not in passages], side, features)


def _width(fight: Fight, link: Link, widest_creature: int) -> int:
    ends = [fight.zones[link.start], fight.zones[link.end]]
    if link.secret or any(zone.secret and not zone.unexplored for zone in ends):
        return 1
    if link.shut or any(trait in ("narrow", "confining") for zone in ends for trait in zone.traits if not link.gap):
        return widest_creature
    if all("wide-open" in zone.traits for zone in ends):
        return limits.GRID
    return max(OPENING, widest_creature)


def _passages(fight: Fight, rock: Rock, rooms: Mapping[Id, Block], links: list[Link]) -> dict[Id, Passage]:
    widest_creature = max(map(span_of, fight.roster()), default=1)
    direct: dict[Id, Passage] = {}
    for link in links:
        start, end = rooms[link.start], rooms[link.end]
        passage = straight(start, end, _width(fight, link, widest_creature))
        if passage and not link.blind and rock.has_room_for(passage, start, end):
            direct[link.id] = passage
    reserved = {
        Cell(cell.x + across, cell.y + down)
        for passage in direct.values()
        for cell in cells_between(passage)
        for across, down in product((-1, 0, 1), repeat=2)
    }
    passages = {}
    for link in links:
        start, end = rooms[link.start], rooms[link.end]
        passage = direct.get(link.id)
        if not (passage and rock.has_room_for(passage, start, end)):
            # A gap that bent could be neither walked nor seen along.
            passage = None if link.gap else rock.corridor(start, end, reserved, is_blind=link.blind)
        if passage:
            passages[link.id] = passage
            rock.dig(cells_between(passage))
    return passages
