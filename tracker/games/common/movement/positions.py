"""Reading and changing where a combatant is, with no rule of movement applied."""

from functools import cached_property

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Placement
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.step import Step
from tracker.core.fight import Apart, Fight, ModeName
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.spaces import space_of
from tracker.core.grid.vacancies import Vacancies
from tracker.core.map import Feature, Zone
from tracker.core.measuring.places import floor_of, zone_over
from tracker.core.measuring.tied_positions import cell_in, on_cell
from tracker.core.structs import replace
from tracker.core.words import quote
from tracker.games.zone_rules.groups import leave_group

ANNOUNCEMENTS = {
    "story": "Story mode: nothing is measured",
    "zones": "Distance is counted in zones",
    "grid": "Distance is counted on the grid",
}


def require_room(fight: Fight, who: Combatant, cell: Cell, *, is_gm: bool = True) -> None:
    """A player is not told of a wall, since unexplored ground is rock on their map."""
    board, block = board_of(fight), space_of(who, cell).block
    if not board.bounds.holds(Cell(block.right, block.bottom)):
        raise Invalid(f"At {cell.name}, {who.name} would stick out of the map, which is {board.bounds.name}")
    if board.is_clear(block):
        return
    if is_gm:
        raise Impossible(f"There is a wall at {block.name}, so {who.name} cannot be there")
    raise Impossible(f"No room for {who.name} is known at {block.name}")


class Placer:
    """Puts combatants in one place. Where that has several cells, each gets the first that is free."""

    def __init__(self, step: Step, place: Placement) -> None:
        self._step, self._place = step, place

    @cached_property
    def _vacancies(self) -> Vacancies:
        fight, place = self._step.fight, self._place
        if isinstance(place, Zone | Feature):
            return Vacancies(fight, floor_of(fight, _zone_holding(fight, place).cells))
        return Vacancies(fight, place if isinstance(place, list) else [])

    def put(self, who: Combatant) -> None:
        """Where a zone is tied to cells, a position in either mode sets the other too."""
        step, place, before = self._step, self._place, self._step.now(who)
        if isinstance(place, str):
            after = replace(before, whereabouts=place)
        elif isinstance(place, Zone | Feature):
            after = self._in_zone(before, place)
        elif cell := place if isinstance(place, Cell) else self._vacancies.claim(before):
            after = self._on_cell(before, cell)
        else:
            raise Impossible(f"There is no room for {who.name} in those cells")
        step.put(after)
        if (after.whereabouts, after.zone, after.feature) != (before.whereabouts, before.zone, before.feature):
            leave_group(step, who)

    def _on_cell(self, who: Combatant, cell: Cell) -> Combatant:
        fight = self._step.fight
        require_room(fight, who, cell, is_gm=self._step.is_gm)
        return on_cell(fight, who, cell)

    def _in_zone(self, who: Combatant, place: Zone | Feature) -> Combatant:
        fight = self._step.fight
        zone = _zone_holding(fight, place)
        cell = cell_in(fight, who, zone, lambda each: self._vacancies.claim(each))
        return replace(who, zone=zone.id, feature=place.id if isinstance(place, Feature) else None, cell=cell)


def _zone_holding(fight: Fight, place: Zone | Feature) -> Zone:
    return fight.zones[place.zone] if isinstance(place, Feature) else place


def put_at(step: Step, who: Combatant, place: Placement) -> None:
    Placer(step, place).put(who)


def tie(step: Step, zone: Zone, cells: tuple[Block, ...]) -> Zone:
    """Ties a zone to cells. Whoever has only a zone or only a cell gets the other; if they differ, this mode's wins."""
    zone = step.change(zone, cells=cells)
    is_on_grid, roster = step.fight.setup.mode == "grid", step.fight.roster()
    for who in roster:
        if who.cell and zone_over(step.fight, who.cell) == zone and (who.zone is None or is_on_grid):
            put_at(step, who, who.cell)
    for feature in (None, *step.fight.features_of(zone.id)):
        placer = Placer(step, feature or zone)
        for who in roster:
            if who.zone == zone.id and step.fight.feature_of(who) == feature and not (who.cell and is_on_grid):
                placer.put(who)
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
    # Distances in two modes cannot be added up.
    step.put_all([replace(who, moved=None) for who in step.fight.combatants.values() if who.moved])
    step.update(setup=replace(step.fight.setup, mode=mode))
    step.log("map", ANNOUNCEMENTS[mode])
