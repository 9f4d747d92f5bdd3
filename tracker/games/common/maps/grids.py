"""Verbs that make a grid and put terrain, thin walls and doors on it."""

import re
from typing import Annotated, Literal

from tracker.core import limits
from tracker.core.commands.arguments import Cells, OneCell, one_of
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.refusal import Impossible, Incomplete, Invalid
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.event import Site
from tracker.core.grid.board import TERRAIN, board_of, edge_key, painted
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.spaces import space_of
from tracker.core.map import Edge, Grid, Zone
from tracker.core.measuring.places import zone_over
from tracker.core.structs import replace
from tracker.core.words import excerpt, listing
from tracker.core.zones.routes import link_between
from tracker.games.common.movement.positions import switch_mode


def _read_dimensions(text: str, context: Context) -> tuple[int, int] | Literal["auto"]:
    if text.lower() == "auto":
        return "auto"
    if text and "auto".startswith(text.lower()):
        raise Incomplete("Give columns and rows, as in 20x12, or auto to lay out the zones")
    written = re.fullmatch(r"([0-9]+) ?[x×] ?([0-9]+)", text.lower())
    if not written or not (int(written[1]) and int(written[2])):
        raise Invalid(f"{excerpt(text)} is not a size. Give columns and rows, as in 20x12")
    if max(int(written[1]), int(written[2])) > limits.GRID:
        raise Invalid(f"The limit for a grid is {limits.GRID}x{limits.GRID}")
    return int(written[1]), int(written[2])


Size = Annotated[
    tuple[int, int] | Literal["auto"],
    Kind("WxH|auto", _read_dimensions, lambda at: ["auto"] if at.fight.zones else [], takes_words=True),
]


def _require_room(step: Step, what: str) -> None:
    board = board_of(step.fight)
    squeezed = [who.name for who in step.fight.roster() if who.cell and not board.is_clear(space_of(who).block)]
    if squeezed:
        raise Impossible(f"{what} leaves no room for {listing(squeezed)}. Place them elsewhere first")


@command("Make a grid, change its size, or lay the zones out on one", "grid 20x12", "grid 15x15 hex", "grid auto")
def grid(
    step: Step,
    size: Size,
    *,
    hex: bool | None = None,
) -> None:
    """Columns are A to Z, then AA; rows count from 1. Hexes lie in rows, with the even ones shifted right.
    Cutting off anything that is drawn there is a ruling. `auto` makes a room of each zone and a passage of each link,
    and puts everyone in their room."""
    if size == "auto":
        if hex:
            raise Invalid("grid auto lays out squares only. Leave out hex")
        from tracker.games.common.maps.auto_grid import lay_out_grid

        lay_out_grid(step)
        return
    old, (width, height) = step.fight, size
    new = Grid(width, height, bool(old.grid and old.grid.hex) if hex is None else hex)
    step.update(grid=new, terrain={}, edges={})
    board = board_of(step.fight)
    terrain = {y: kept for y, row in old.terrain.items() if y < height and (kept := row[:width].rstrip("."))}
    edges = {
        key: each
        for key, each in old.edges.items()
        if board.bounds.holds(each.one) and each.other in board.sides(each.one)
    }
    is_smaller = old.grid and (width < old.grid.width or height < old.grid.height)
    declared = {key: each for key, each in old.declared.items() if not (is_smaller and each.template)}
    step.update(terrain=terrain, edges=edges, declared=declared)
    for zone in old.zones.values():
        inside = (block for block in zone.cells if block.meets(board.bounds))
        step.change(
            zone,
            cells=tuple(
                each._replace(right=min(each.right, width - 1), bottom=min(each.bottom, height - 1)) for each in inside
            ),
        )
    _require_room(step, "That size")
    if (terrain, edges, declared, step.fight.zones) != (old.terrain, old.edges, old.declared, old.zones):
        step.ruling("That loses terrain, walls, declared areas or cells of zones")
    elif old.edges and old.grid and old.grid.hex != new.hex:
        step.ruling("Squares and hexes have different sides, so the thin walls will have gaps")
    step.log("map", f"The grid is {width}x{height} {'hexes' if new.hex else 'squares'}")
    if not old.grid:
        switch_mode(step, "grid")


@command("Paint terrain", "paint wall C1:C6", "paint difficult E4,F4,F5")
def paint(step: Step, terrain: Annotated[str, one_of(*TERRAIN)], cells: Cells) -> None:
    """A `wall` stops movement and sight. `difficult` costs double to enter. Crossing an `obstacle` is a
    ruling. `cover` is a reminder on attacks. `floor` rubs any of them out."""
    step.update(terrain=painted(step.fight.terrain, cells, terrain))
    _require_room(step, "That wall")
    heading = f"{terrain.title()}: "
    step.log("map", heading + listing(block.name for block in cells), site=Site(blocks=cells, heading=heading))
    step.highlight_map(
        cells=frozenset(cell for block in cells[:20] for cell in block.cells()), aim=Cell(*cells[-1][2:])
    )


def _edges(step: Step, one: tuple[Block, ...], other: tuple[Block, ...]) -> list[tuple[Cell, Cell]]:
    board = board_of(step.fight)
    rims = [dict.fromkeys(cell for block in blocks for cell in block.rim()) for blocks in (one, other)]
    pairs = [
        (cell, side)
        for cell in rims[0]
        for side in board.sides(cell)
        if (side in rims[1] or not other) and not any(block.holds(side) for block in one)
    ]
    if not pairs:
        first = Cell(*one[0][:2])
        beside = listing((side.name for side in board.sides(first)), "or")
        raise Invalid(f"Those cells share no side. Next to {first.name} is {beside or 'nothing'}")
    step.highlight_map(cells=frozenset(cell for pair in pairs for cell in pair), aim=pairs[-1][1])
    return pairs


def _build(
    step: Step,
    one: tuple[Block, ...],
    other: tuple[Block, ...],
    kind: Literal["wall", "window", "shut"],
    name: str,
    secret: bool = False,
) -> None:
    built = {edge_key(*pair): Edge(*pair, kind, secret) for pair in _edges(step, one, other)}
    step.update(edges=step.fight.edges | built)
    _require_room(step, f"That {name}")
    site = Site(sides=tuple((edge.one, edge.other) for edge in built.values()), heading=f"A {name} at ")
    step.log("map", f"A {name} {_where(one, other)}", secret=secret, site=site)


def _where(one: tuple[Block, ...], other: tuple[Block, ...]) -> str:
    sides = (",".join(block.name for block in blocks) for blocks in (one, other) if blocks)
    return f"{'between' if other else 'round'} {listing(sides)}"


@command(
    "Put a thin wall or a window between neighbouring cells",
    "wall C4 D4",
    "wall C1:C6 D1:D6",
    "wall G2:J5",
    "wall C2 D2 window",
)
def wall(step: Step, one: Cells, other: Cells = (), *, window: bool = False) -> None:
    """Given two runs of cells, it goes along every side that they share. Given one, it goes all round it.
    Sight, shots and areas pass a `window`, but walking and melee do not."""
    if window:
        _build(step, one, other, "window", "window")
    else:
        _build(step, one, other, "wall", "thin wall")


@command("Put a shut door between neighbouring cells", "door C4 D4")
def door(step: Step, one: Cells, other: Cells, *, secret: bool = False) -> None:
    """Players take a `secret` one for a wall until it is opened."""
    _build(step, one, other, "shut", "shut door", secret)


@command("Take a thin wall, a window or a door away", "unwall C4 D4")
def unwall(step: Step, one: Cells, other: Cells = ()) -> None:
    gone = {edge_key(*pair) for pair in _edges(step, one, other)} & step.fight.edges.keys()
    if not gone:
        raise Impossible("No thin wall or door is there. For a solid wall: paint floor CELLS")
    step.update(edges={key: edge for key, edge in step.fight.edges.items() if key not in gone})
    site = Site(sides=tuple(_edges(step, one, other)), heading="No thin wall is at ")
    step.log("map", f"No thin wall is {_where(one, other)}", site=site)


def _swung(door: Edge, kind: Literal["open", "shut"]) -> Edge:
    """A secret door stays secret until it is opened."""
    return replace(door, kind=kind, secret=door.secret and kind == "shut")


def swing_door(step: Step, one: OneCell, other: OneCell, kind: Literal["open", "shut"]) -> None:
    key = edge_key(one, other)
    edge = step.fight.edges.get(key)
    if edge and edge.kind == "window" and kind == "shut":
        step.answer(f"A window is between {one.name} and {other.name}, and it is always shut")
        return
    if edge is None or not edge.is_door:
        raise Impossible(f"No door is between {one.name} and {other.name}. Make one: door {one.name} {other.name}")
    step.update(edges={**step.fight.edges, key: _swung(edge, kind)})
    _require_room(step, "Shutting it")
    text = f"The door between {one.name} and {other.name} is {kind}"
    step.log("map", text, secret=_swung(edge, kind).secret, site=Site(sides=((one, other),)))
    near, far = zone_over(step.fight, one), zone_over(step.fight, other)
    if near and far and (link := link_between(step.fight, near.id, far.id)) and link.shut == (kind == "open"):
        if kind == "open":
            step.put(replace(link, shut=False, secret=False))
        else:
            step.offers.append(Suggestion("shut", words=(near.name, far.name)))
    step.highlight_map(cells=frozenset((one, other)), aim=other)


def swing_doors_between(step: Step, one: Zone, other: Zone, kind: Literal["open", "shut"]) -> None:
    """Opens or shuts the doors between two zones that are tied to the grid, to match their link."""
    for key, edge in step.fight.edges.items() if one.cells and other.cells else ():
        if edge.secret and not step.is_gm:
            continue
        if edge.is_door and {zone_over(step.fight, edge.one), zone_over(step.fight, edge.other)} == {one, other}:
            step.update(edges={**step.fight.edges, key: _swung(edge, kind)})
