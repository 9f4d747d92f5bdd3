"""Where combatants are, with no rules applied: the mode, placing, and the GM's word on distance."""

from typing import Annotated

from tracker.core import limits
from tracker.core.commands.arguments import Many, Placement, PlacementWords, length_names, one_of
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.event import names_of
from tracker.core.fight import Apart, Combatant, Feature, Fight, ModeName, Zone
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.spaces import on_grid, space_of
from tracker.core.measuring.distance import WRITTEN
from tracker.core.measuring.places import floor_of, named, zone_over
from tracker.core.names import read_name
from tracker.core.structs import replace
from tracker.core.words import listing, quote
from tracker.games.zone_rules.groups import leave_group

MODES: dict[str, ModeName] = {
    "story": "story",
    "zones": "zones",
    "cinematic": "zones",
    "grid": "grid",
    "tactical": "grid",
}
ANNOUNCEMENTS = {
    "story": "Story mode: nothing is measured",
    "zones": "Distance is counted in zones",
    "grid": "Distance is counted on the grid",
}


class ModeResult(Result, frozen=True):
    mode: ModeName


class Placed(Result, frozen=True):
    at: str


def _free_cell(fight: Fight, who: Combatant, cells: list[Cell]) -> Cell | None:
    """The first that has room for them; failing that, the first that only others are in."""
    fitting = [cell for cell in cells[: 4 * limits.COMBATANTS] if board_of(fight).is_clear(space_of(who, cell).block)]
    taken = {cell for other in on_grid(fight) if other.id != who.id for cell in space_of(other).block.cells()}
    return next(
        (cell for cell in fitting if taken.isdisjoint(space_of(who, cell).block.cells())), next(iter(fitting), None)
    )


def require_room(fight: Fight, who: Combatant, cell: Cell) -> None:
    board, block = board_of(fight), space_of(who, cell).block
    if not board.bounds.holds(Cell(block.right, block.bottom)):
        raise Invalid(f"At {cell.name}, {who.name} would stick out of the map, which is {board.bounds.name}")
    if not board.is_clear(block):
        raise Impossible(f"There is a wall at {block.name}, so {who.name} cannot be there")


def put_at(step: Step, who: Combatant, place: Placement) -> None:
    """Where a zone is tied to cells, a position in either mode sets the other too."""
    fight, before = step.fight, step.now(who)
    if isinstance(place, list):
        if not (free := _free_cell(fight, before, place)):
            raise Impossible(f"There is no room for {who.name} in those cells")
        place = free
    if isinstance(place, str):
        after = step.change(who, whereabouts=place)
    elif isinstance(place, Cell):
        require_room(fight, before, place)
        tied, old = zone_over(fight, place), fight.zones.get(before.zone or 0)
        zone = tied.id if tied else None if old and old.cells else before.zone
        after = step.change(who, cell=place, zone=zone, feature=before.feature if zone == before.zone else None)
    else:
        home, cell = fight.zones[place.zone] if isinstance(place, Feature) else place, before.cell
        if home.cells and not (cell and zone_over(fight, cell) == home):
            cell = _free_cell(fight, before, floor_of(fight, home.cells))
        after = step.change(who, zone=home.id, feature=place.id if isinstance(place, Feature) else None, cell=cell)
    if (after.whereabouts, after.zone, after.feature) != (before.whereabouts, before.zone, before.feature):
        leave_group(step, who)


def tie(step: Step, zone: Zone, cells: tuple[Block, ...]) -> Zone:
    """Those with a position in only one of the two modes get the other. The present mode settles the rest."""
    zone = step.change(zone, cells=cells)
    for who in step.fight.roster():
        is_over = who.cell is not None and zone_over(step.fight, who.cell) == zone
        if who.cell and is_over and (who.zone is None or step.fight.setup.mode == "grid"):
            put_at(step, who, who.cell)
        elif who.zone == zone.id and (who.cell is None or step.fight.setup.mode != "grid"):
            put_at(step, who, step.fight.feature_of(who) or zone)
    return zone


def cell_of(who: Combatant) -> Cell:
    if who.cell is None:
        raise Impossible(f"{who.name} is not on the grid. First: place {quote(who.name)} CELL")
    return who.cell


def zone_of(who: Combatant) -> int:
    if who.zone is None:
        raise Impossible(f"{who.name} is not on the map. First: place {quote(who.name)} ZONE")
    return who.zone


def said_apart(fight: Fight, one: Combatant, other: Combatant) -> Apart | None:
    return next((said for said in fight.apart.values() if set(said.pair) == {one.id, other.id}), None)


def switch_mode(step: Step, mode: ModeName) -> None:
    step.hooks.before_mode_changes(step)
    step.update(setup=replace(step.fight.setup, mode=mode))
    step.log("map", ANNOUNCEMENTS[mode])


@command("Change how distance is measured", "mode story", "mode zones", "mode grid")
def mode(step: Step, name: Annotated[str, one_of(*MODES)]) -> None:
    """Everyone keeps a position in each mode. The first zone, or the grid, switches to its mode by itself."""
    if MODES[name] == "grid" and not step.fight.grid:
        raise Impossible("There is no grid yet. Make one: grid 20x12")
    switch_mode(step, MODES[name])
    step.report(ModeResult(MODES[name]))


@command("Put someone in a place, with no rules and no cost", "place Mira Bridge", "place brig* C2:D4", key="P")
def place(step: Step, who: Many, where: PlacementWords) -> None:
    """Given several cells, each takes the first that is free."""
    if not isinstance(where, list):
        step.mode.convert(where)
    for each in who.members:
        put_at(step, each, where)
    positions = [*dict.fromkeys(step.fight.position(step.now(each)) or "no place" for each in who.members)]
    text = names_of(who.members) + f": placed at {listing(positions)}"
    if isinstance(where, list):
        # The text gives each one's cell, so it cannot be told with some of them left out.
        step.log("move", str(text), *who.members)
    else:
        step.log("move", text, *named(where))
    step.light(aim=step.now(who.members[0]).cell, caught=tuple(each.id for each in who.members))
    step.report(Placed(positions[0]))


def _read_gap(text: str, context: Context) -> str:
    if (written := WRITTEN.fullmatch(text.lstrip("-"))) and (text.startswith("-") or not written[2]):
        raise Invalid(f"Give {text} as a distance with a unit, such as 20m, or in words")
    return read_name(text)


@command(
    "Say how far apart two are in story mode", 'apart Mira Brigand "across the hall"', "apart Mira Brigand 80m far"
)
def apart(
    step: Step,
    who: Many,
    other: Many,
    words: Annotated[str, Kind("DISTANCE|WORDS", _read_gap, length_names, takes_words=True)],
    *,
    far: bool = False,
) -> None:
    """`range` then reports it. `far` puts them out of each other's range; so, outside Narateer, does a distance
    that is longer than the range."""
    pairs = [(one, two) for one in who.members for two in other.members if one.id != two.id]
    if not 0 < len(pairs) <= 100:
        raise Invalid("Name two different combatants; the limit is 100 pairs at once")
    for one, two in pairs:
        old = said_apart(step.fight, one, two)
        step.put(Apart(old.id if old else step.new_id(), (one.id, two.id), words, far))
        step.log("move", f"{one.name} and {two.name}: {words}{', out of range' if far else ''}", one, two)
