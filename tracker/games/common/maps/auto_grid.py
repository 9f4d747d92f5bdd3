"""`grid auto`: builds a floor plan of the zones as terrain and doors, and puts everyone on it."""

from collections.abc import Iterator
from typing import Literal

from tracker.core import limits
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.grid.board import edge_key, painted
from tracker.core.grid.cells import Block
from tracker.core.grid.floor_plan.passages import Passage
from tracker.core.grid.floor_plan.plan import Plan, floor_plan
from tracker.core.grid.floor_plan.rooms import SMALLEST
from tracker.core.grid.spaces import span_of
from tracker.core.map import Edge, Feature, Link
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import count, listing, number
from tracker.games.common.movement.positions import switch_mode

ZONE_METRES = 10
LARGEST_SIDE = 40
"""The most cells across a usual room, however small the cells are."""
MOST_PREVIEWED_LINKS = 15
"""With more links than this, finding the corridors could hold up typing."""


def lay_out_grid(step: Step) -> None:
    fight = step.fight
    if not fight.zones:
        raise Impossible("There are no zones to lay out. Draw some with link Gate Yard Hall, or use grid 20x12")
    if fight.grid:
        step.ruling("That replaces the grid, with its terrain, walls, declared areas and everyone's cells")
    if step.is_preview and len(fight.links) > MOST_PREVIEWED_LINKS:
        step.log("map", "The zones are laid out on a grid")
        return
    side = min(max(round(ZONE_METRES / step.game.measures.scale.metres(fight)), SMALLEST), LARGEST_SIDE)
    plan = floor_plan(fight, side)
    if plan is None:
        limit = f"The limit for a grid is {limits.GRID}x{limits.GRID}"
        raise Invalid(f"{limit}, and these zones need more. Bring them closer together with arrange or nudge")
    _build(step, plan)
    size = f"{plan.grid.width}x{plan.grid.height}"
    step.log("map", f"The zones are laid out on a grid of {size} squares")
    if fight.setup.mode != "grid":
        switch_mode(step, "grid")
    # These may name secret zones, links and combatants.
    for note in _notes(step, plan, side):
        step.log("map", note, secret=True)


def _build(step: Step, plan: Plan) -> None:
    fight = step.fight
    cells = {key: [room] for key, room in plan.rooms.items()}
    doors: list[Edge] = []
    gaps: list[Block] = []
    for key, passage in plan.passages.items():
        link = fight.links[key]
        owners = _owners(fight, link, len(passage))
        for owner, section in zip(owners[1:-1], passage[1:-1], strict=True):
            _extend(cells[owner], section)
        doors += _doors(fight, link, passage, owners)
        if link.gap:
            gaps += passage[1:-1]
    terrain = painted({}, [Block(0, 0, plan.grid.width - 1, plan.grid.height - 1)], "wall")
    terrain = painted(terrain, (block for blocks in cells.values() for block in blocks), "floor")
    rough = (room for key, room in plan.rooms.items() if "rough" in fight.zones[key].traits)
    terrain = painted(painted(terrain, rough, "difficult"), gaps, "obstacle")
    for key, own in plan.features.items():
        if kind := _terrain_of(fight.features[key]):
            terrain = painted(terrain, map(Block.square, own), kind)
    step.update(
        grid=plan.grid,
        terrain=terrain,
        edges={edge_key(door.one, door.other): door for door in doors},
        declared={key: each for key, each in fight.declared.items() if not each.template},
        zones={key: replace(zone, cells=tuple(cells[key])) for key, zone in fight.zones.items()},
    )
    step.put_all([replace(who, cell=plan.positions.get(who.id)) for who in fight.combatants.values()])


def _extend(blocks: list[Block], section: Block) -> None:
    """Adds a cross-section of a passage to a zone's cells, as part of the last rectangle if the two make one."""
    last = blocks[-1]
    both = last.union(section)
    if len(blocks) > 1 and both.area == last.area + section.area:
        blocks[-1] = both
    else:
        blocks.append(section)


def _terrain_of(feature: Feature) -> Literal["cover", "difficult"] | None:
    """A secret feature is not painted, since players would see it."""
    if feature.secret:
        return None
    if feature.defensible or feature.fortified or feature.hidden:
        return "cover"
    return None if feature.access == "simple" else "difficult"


def _feature_notes(fight: Fight, plan: Plan) -> Iterator[str]:
    for feature in fight.features.values():
        cells = plan.features[feature.id]
        if not cells:
            yield f"{feature.name} is not drawn, as its room is full"
            continue
        note = f"{feature.name} is {_terrain_of(feature) or 'unmarked'} at {listing(cell.name for cell in cells)}"
        occupants = [who.name for who in fight.roster() if who.feature == feature.id]
        yield f"{note}, with {listing(occupants)}" if occupants else note


def _owners(fight: Fight, link: Link, length: int) -> list[Id]:
    """Gives each cross-section of a link's passage to one of its zones. Any door is where the owner changes.

    A passage to a hidden zone is part of that zone, so that it is hidden too. A secret passage needs a door at each
    end, so each half of it belongs to the farther zone.
    """
    start, end, between = link.start, link.end, length - 2
    hidden = [key for key in (start, end) if fight.zones[key].secret]
    if len(hidden) == 1:
        return [start, *hidden * between, end]
    if link.secret:
        return [start, *(end if at < between / 2 else start for at in range(between)), end]
    return [start, *(start if at < between // 2 else end for at in range(between)), end]


def _doors(fight: Fight, link: Link, passage: Passage, owners: list[Id]) -> Iterator[Edge]:
    """A door's first cell is the one in the passage, which players take for rock while the door is secret."""
    if not (link.shut or link.secret):
        return
    kind: Literal["shut", "open"] = "shut" if link.shut else "open"
    ends = (fight.zones[link.start], fight.zones[link.end])
    is_secret = link.secret or any(zone.secret and not zone.unexplored for zone in ends)
    last = len(passage) - 1
    for at in (1, last) if link.secret else range(1, last + 1):
        if owners[at - 1] != owners[at]:
            inner, outer = (passage[at - 1], passage[at]) if at == last else (passage[at], passage[at - 1])
            for one, other in zip(inner.cells(), outer.cells(), strict=True):
                yield Edge(one, other, kind, is_secret)


def _bends(passage: Passage) -> bool:
    return len({each.left for each in passage}) > 1 and len({each.top for each in passage}) > 1


def _notes(step: Step, plan: Plan, side: int) -> Iterator[str]:
    """Says where the grid differs from the zones."""
    fight = step.fight
    drawn = [fight.links[key] for key in plan.passages]
    widest = max(map(span_of, fight.roster()), default=1)
    differences = {
        "Not drawn, as there is no way round the other rooms and corridors": [
            link for link in plan.undrawn if not link.gap
        ],
        "Not drawn, as a gap needs two rooms that face each other": [link for link in plan.undrawn if link.gap],
        "A grid has no one-way links, so these go both ways": [link for link in drawn if link.one_way],
        "A gap is drawn as obstacles, and crossing it is a ruling": [link for link in drawn if link.gap],
        "A corridor that bends cannot be seen along": [
            link for link in drawn if _bends(plan.passages[link.id]) and not link.blind
        ],
        "Too narrow for the largest creature": [link for link in drawn if plan.passages[link.id][0].area < widest],
    }
    for difference, links in differences.items():
        if links:
            names = (f"{fight.zones[link.start].name} – {fight.zones[link.end].name}" for link in links)
            yield f"{difference}: {listing(names, most=20)}"
    if plan.side < side:
        metres = number(plan.side * step.game.measures.scale.metres(fight))
        yield f"To fit the grid, a zone is only {count(plan.side, 'cell')} ({metres} m) across"
    yield from _feature_notes(fight, plan)
    if left_off := [who.name for who in fight.roster() if not who.cell and who.kind != "event"]:
        yield f"In no zone, and so not on the grid: {listing(left_off)}"
