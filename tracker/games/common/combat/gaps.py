"""How far a target is from a combatant, and what lies between them, in each of the three modes."""

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Aim
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.game import Game
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell, slant
from tracker.core.grid.paths import Pathfinder
from tracker.core.grid.sight import clear_line, crossed
from tracker.core.grid.spaces import Space, between, space_of
from tracker.core.house_rules import DIAGONAL, FixedRule
from tracker.core.map import Feature, Zone
from tracker.core.measuring.distance import RANGE_BANDS, Distance
from tracker.core.measuring.modes import GridMode, ZoneMode
from tracker.core.state import Id
from tracker.core.words import count, listing
from tracker.core.zones.routes import regardless, routes_from, written
from tracker.games.common.combat.obstructions import (
    SMALL_OBJECTS,
    SMALL_SIZES,
    Between,
    Obstructions,
    cover_note,
    keeps_apart,
    objects_on_grid,
    screens_of,
    shields,
    stands_in,
)
from tracker.games.common.movement.positions import cell_of, said_apart, zone_of
from tracker.games.zone_rules.sight import BAND_LINKS, band, sightline
from tracker.games.zone_rules.snapping import SNAPPING, snap

WHOLE_CELLS = FixedRule("a range is rounded down to whole cells")


class Gap(Struct, frozen=True):
    """Distances are in the present mode's own measure: links in zones, and otherwise cells."""

    distance: float | None
    limit: int | None
    """How far the weapon reaches."""
    away: str = ""
    """The distance in words."""
    covers: str = ""
    """The limit in words."""
    blocked_by: str = ""
    """What stops sight, if anything does."""
    band: str | None = None
    notes: tuple[str, ...] = ()
    is_beyond_reach: bool = False
    """No limit would be enough."""


def gap_to(step: Step, who: Combatant, target: Aim, reach: Distance | None, *, true: bool, up: int = 0) -> Gap:
    """`up` is the height of a target that is a cell."""
    match step.mode, target:
        case GridMode(), (Combatant() | Cell()) as there:
            return _on_grid(step, who, there, reach, true, up)
        case ZoneMode(), (Combatant() | Zone() | Feature()) as there:
            return _in_zones(step, who, there, reach, true)
    return _in_story(step, who, target, reach)


def zone_and_feature(step: Step, target: Combatant | Zone | Feature) -> tuple[Id, Feature | None]:
    """The zone that the target is in, and the feature if it is in one."""
    if isinstance(target, Combatant):
        return zone_of(target), step.fight.feature_of(target)
    return (target.zone, target) if isinstance(target, Feature) else (target.id, None)


def recorded(step: Step, who: Combatant, other: Combatant) -> Distance | None:
    """The distance that `apart` gave for the two, if it gave one and the game goes by those."""
    said, measures = said_apart(step.fight, who, other), step.game.measures
    if said is None or not measures.trusts_apart:
        return None
    try:
        return measures.scale.read(said.words, step.fight)
    except Invalid:
        return None


def _limit_in_cells(step: Step, reach: Distance | None) -> tuple[int | None, str]:
    if reach is None or reach.is_band_only:
        return None, ""
    cells = int(reach.cells)
    text = f"{reach} is {step.game.measures.scale.told(cells)}"
    return cells, text if cells == reach.cells else WHOLE_CELLS.marked(f"{text}, rounded down")


def _limit_in_links(step: Step, reach: Distance | None) -> tuple[int | None, str]:
    if reach is None:
        return None, ""
    if reach.band is None:
        text = f"{reach} snaps to {count(snap(reach.metres), 'Zone')}"
        return snap(reach.metres), text if step.game.measures.snaps_to_zones else SNAPPING.marked(text)
    if reach.band == "long" and not step.game.measures.long_range_ends:
        return None, BAND_LINKS.marked("long range has no limit")
    links = BAND_LINKS.of(step.fight)[RANGE_BANDS.index(reach.band)]
    return links, BAND_LINKS.marked(f"{reach.band} range is {count(links, 'Zone')}")


def _in_story(step: Step, who: Combatant, target: Aim, reach: Distance | None) -> Gap:
    if not (isinstance(target, Combatant) and (said := said_apart(step.fight, who, target))):
        return Gap(None, None, notes=("nothing is measured until you say so with apart",))
    gap, measures = recorded(step, who, target), step.game.measures
    if gap is None:
        return Gap(None, None, f"out of range: {said.words}", notes=(said.words,), is_beyond_reach=said.far)
    cells, (limit, covers) = float(gap.cells), _limit_in_cells(step, reach)
    away = f"{said.words} away ({measures.scale.told(gap.cells)})"
    return Gap(cells, limit, away, covers, band=measures.band(cells), notes=(away, covers), is_beyond_reach=said.far)


def _in_zones(
    step: Step, who: Combatant, target: Combatant | Zone | Feature, reach: Distance | None, true: bool
) -> Gap:
    fight, (zone, feature) = step.fight, zone_and_feature(step, target)
    line = sightline(fight, step.game, who, zone_of(who), zone, feature)
    route = line.route if line.route and not true else routes_from(fight, zone_of(who), regardless).get(zone, ())
    step.highlight_map(route=route)
    limit, covers = _limit_in_links(step, reach)
    if not route:
        return Gap(None, limit, "not linked to here", blocked_by=line.blocked_by, is_beyond_reach=True)
    links = len(route) - 1
    way = f"{written(fight, route)}, {count(links, 'Zone')}" if links else ""
    away, notes = f"{count(links, 'Zone')} away", (way, covers, line.helped_by)
    return Gap(links, limit, away, covers, line.blocked_by, band(fight, step.game, links), notes)


def _on_grid(step: Step, who: Combatant, target: Combatant | Cell, reach: Distance | None, true: bool, up: int) -> Gap:
    if reach and reach.is_band_only:
        raise Invalid(f"{reach} is a range for zones. On the grid give a distance, such as 30m")
    fight, measures, board = step.fight, step.game.measures, board_of(step.fight)
    own = space_of(who, cell_of(who))
    other = space_of(target, cell_of(target)) if isinstance(target, Combatant) else Space(target, up=up)
    sight = line_of_fire(fight, step.game, own, other, target if isinstance(target, Combatant) else None)
    step.highlight_map(line=sight.cells, aim=other.corner)
    distance, rise, (limit, covers) = between(fight, own, other), own.rise_to(other), _limit_in_cells(step, reach)
    how = f", {rise} in height" if rise else ""
    if sight.is_walled and measures.ranges_round_walls and not true:
        path = Pathfinder(board, DIAGONAL.of(fight), minds_terrain=False).path(*board.facing(own.block, other.block))
        if path is None:
            return Gap(None, limit, "walled off", blocked_by=sight.blocked_by, is_beyond_reach=True)
        distance, how = slant(path.cost, rise, DIAGONAL.of(fight)), how + ", counted round the walls"
    away = f"{measures.scale.told(distance, fight)} away{how}"
    notes = [away, covers]
    if sight.passes and not (true or sight.blocked_by):
        notes.append(f"the line crosses {sight.passes}: what that is worth is your call")
    if isinstance(target, Combatant):
        notes.append(cover_note(fight, target))
    return Gap(distance, limit, away, covers, sight.blocked_by, measures.band(distance), tuple(notes))


class LineOfFire(Struct, frozen=True):
    cells: tuple[Cell, ...]
    passes: Between
    blocked_by: str
    is_walled: bool


def line_of_fire(fight: Fight, game: Game, own: Space, other: Space, target: Combatant | None) -> LineOfFire:
    """Finds the clearest line between two spaces: past the objects too, in a game where those obstruct."""
    board = board_of(fight)
    objects = [each for each in objects_on_grid(fight) if each != target] if game.measures.objects_obstruct else []
    boxes = [each for each in objects if target and keeps_apart(each, own, other)]
    outside = (each for each in objects if not any(map(space_of(each).meets, (own, other))))
    blockers = [
        each for each in outside if shields(each, target.size if target else "") and stands_in(each, own, other)
    ]
    past_walls = clear_line(board, own.block, other.block)
    clear = past_walls
    if past_walls and blockers:
        clear = clear_line(board, own.block, other.block, screens_of(fight, blockers))
    cells = tuple(crossed(board, *(clear or past_walls or board.facing(own.block, other.block))))
    passes = Obstructions(fight).between(cells, own, other)
    if not past_walls:
        blocked_by = "a wall or a shut door is in the way"
    elif boxes or not clear:
        blocked_by = _in_the_way(boxes or [each for each in passes.objects if each in blockers])
    else:
        blocked_by = ""
    return LineOfFire(cells, passes, blocked_by, is_walled=not past_walls)


def _in_the_way(objects: list[Combatant]) -> str:
    names = listing(each.name for each in objects) or "an object"
    text = f"{names} {'are' if len(objects) > 1 else 'is'} in the way"
    return SMALL_OBJECTS.marked(text) if objects and all(each.size in SMALL_SIZES for each in objects) else text
