"""Whether a target is in range and in sight."""

from msgspec import Struct

from tracker.core.commands.arguments import Aim, Reach, Who
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.results import RangeResult
from tracker.core.commands.step import Step
from tracker.core.fight import Combatant, Feature, Zone
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell, slant
from tracker.core.grid.paths import SLACK, Pathfinder
from tracker.core.grid.sight import clear_line, crossed
from tracker.core.grid.spaces import Space, between, space_of
from tracker.core.house_rules import DIAGONAL
from tracker.core.measuring.distance import Distance, snap
from tracker.core.measuring.places import name_of, named
from tracker.core.words import count, tidy
from tracker.core.zones.routes import regardless, routes_from, written
from tracker.games.common.movement.positions import cell_of, said_apart, zone_of
from tracker.games.zone_rules.sight import band, sightline

ANY_DISTANCE = "Any Distance reaches everywhere but a plane that no portal leads to"


class Gap(Struct, frozen=True):
    """What lies between a combatant and a target, in the present mode's own measure."""

    distance: float | None
    limit: int | None
    away: str
    """The distance in words."""
    covers: str
    """The limit in words."""
    blocked_by: str = ""
    band: str | None = None
    notes: tuple[str, ...] = ()
    is_beyond_reach: bool = False
    """Whatever the limit."""


class Shot(Struct, frozen=True):
    gap: Gap
    in_range: bool
    objection: str
    """Why it is not legal, if it is not."""
    working: str


def whereabouts(step: Step, target: Combatant | Zone | Feature) -> tuple[int, Feature | None]:
    if isinstance(target, Combatant):
        return zone_of(target), step.fight.feature_of(target)
    return (target.zone, target) if isinstance(target, Feature) else (target.id, None)


def recorded(step: Step, who: Combatant, other: Combatant) -> Distance | None:
    """What `apart` said, if it is a distance and the game goes by those."""
    said = said_apart(step.fight, who, other)
    try:
        return (
            step.game.measures.scale.read(said.words, step.fight) if said and step.game.measures.trusts_apart else None
        )
    except Invalid:
        return None


def _in_story(step: Step, who: Combatant, target: Aim, reach: Distance | None) -> Gap:
    said = said_apart(step.fight, who, target) if isinstance(target, Combatant) else None
    gap, ground = recorded(step, who, target) if isinstance(target, Combatant) else None, step.game.measures
    if said is None:
        return Gap(None, None, "", "", notes=("nothing is measured until you say so with apart",))
    if gap is None:
        return Gap(None, None, f"out of range: {said.words}", "", notes=(said.words,), is_beyond_reach=said.far)
    limit = int(reach.cells) if reach else None
    covers = f"{reach} is {ground.scale.told(limit)}" if limit is not None else ""
    away = f"{said.words} away ({ground.scale.told(gap.cells)})"
    return Gap(float(gap.cells), limit, away, covers, "", ground.band(float(gap.cells)), (away, covers), said.far)


def _in_zones(
    step: Step, who: Combatant, target: Combatant | Zone | Feature, reach: Distance | None, true: bool
) -> Gap:
    fight, (zone, feature) = step.fight, whereabouts(step, target)
    line = sightline(fight, step.game, who, zone_of(who), zone, feature)
    route = line.route if line.route and not true else routes_from(fight, zone_of(who), regardless).get(zone, ())
    step.light(route=route)
    limit = snap(reach.metres) if reach else None
    covers = f"{reach} snaps to {count(limit, 'Zone')}" if limit is not None else ""
    if not route:
        return Gap(None, limit, "not linked to here", "", line.blocked_by, is_beyond_reach=True)
    links = len(route) - 1
    way = f"{written(fight, route)}, {count(links, 'Zone')}" if links else ""
    notes = (way, covers, line.helped_by)
    return Gap(
        links, limit, f"{count(links, 'Zone')} away", covers, line.blocked_by, band(fight, step.game, links), notes
    )


def _on_grid(step: Step, who: Combatant, target: Combatant | Cell, reach: Distance | None, true: bool) -> Gap:
    fight, ground, board = step.fight, step.game.measures, board_of(step.fight)
    own = space_of(who, cell_of(who))
    other = space_of(target, cell_of(target)) if isinstance(target, Combatant) else Space(target)
    clear, nearest = clear_line(board, own.block, other.block), board.facing(own.block, other.block)
    step.light(line=tuple(crossed(board, *(clear or nearest))), aim=other.corner)
    distance, how = between(fight, own, other), f", {own.rise_to(other)} in height" if own.rise_to(other) else ""
    limit, blocked_by = int(reach.cells) if reach else None, "" if clear else "a wall or a shut door is in the way"
    covers = "" if limit is None else f"{reach} is {ground.scale.told(limit)}"
    if not clear and ground.ranges_round_walls and not true:
        path = Pathfinder(board, DIAGONAL.of(fight), minds_terrain=False).path(*nearest)
        if path is None:
            return Gap(None, limit, "walled off", "", blocked_by, is_beyond_reach=True)
        distance, how = slant(path.cost, own.rise_to(other), DIAGONAL.of(fight)), how + ", counted round the walls"
    away = f"{ground.scale.told(distance)} away{how}"
    return Gap(distance, limit, away, covers, blocked_by, ground.band(distance), (away, covers))


def measure_shot(step: Step, who: Combatant, target: Aim, reach: Distance | None, *, true: bool = False) -> Shot:
    mode, is_any = step.fight.setup.mode, bool(reach and reach.is_any)
    reach, true = None if is_any else reach, true or is_any
    if mode == "grid" and isinstance(target, Combatant | Cell):
        gap = _on_grid(step, who, target, reach, true)
    elif mode == "zones" and not isinstance(target, str | Cell):
        gap = _in_zones(step, who, target, reach, true)
    else:
        gap = _in_story(step, who, target, reach)
    too_far = gap.distance is not None and gap.limit is not None and gap.distance > gap.limit + SLACK
    in_range = is_any or not (too_far or gap.is_beyond_reach)
    objections = [] if in_range else ["; ".join(filter(None, [f"{name_of(target)} is {gap.away}", gap.covers]))]
    if gap.blocked_by and not true and not gap.is_beyond_reach:
        objections.append(f"{who.name} cannot see {name_of(target)}: {gap.blocked_by}")
    working = "; ".join(filter(None, [*gap.notes, ANY_DISTANCE * is_any]))
    return Shot(gap, in_range, ". ".join(objections), working)


def is_measured(step: Step, *targets: Aim) -> bool:
    """Someone who was never placed may still act; the rules just have nothing to say about where."""
    return not any(isinstance(each, Combatant) and step.mode.is_unplaced(each) for each in targets)


def require_shot(step: Step, who: Combatant, target: Aim, reach: Distance | None, *, true: bool = False) -> str:
    """Object to an illegal shot. Returns the working."""
    if not is_measured(step, who, target):
        return "range not checked: not on the map"
    shot = measure_shot(step, who, target, reach, true=true)
    if shot.objection:
        step.ruling(shot.objection, *named(who, target))
    return shot.working if shot.gap.away else ""


@command(
    "Ask whether a target is in range and in sight",
    "range Mira Brigand 30m",
    "range Mira Tower",
    key="g",
    rights="anyone",
)
def range_(step: Step, who: Who, target: Aim, distance: Reach | None = None, *, true: bool = False) -> None:
    """In zones, metres snap to Zones of 10 m and are compared with the links between. On the grid it counts
    between the nearest cells. `true`, or the distance `any`, needs no line of sight."""
    shot = measure_shot(step, who, target, distance, true=true)
    gap = shot.gap
    result = RangeResult(
        distance=None if gap.distance is None else tidy(gap.distance),
        limit=gap.limit,
        in_range=shot.in_range,
        sight=not gap.blocked_by,
        legal=not shot.objection,
        band=gap.band,
    )
    step.report(result)
    seen = "" if step.fight.setup.mode == "story" else ", unseen" if gap.blocked_by else " and in sight"
    working = [shot.working * (not shot.objection), f"{gap.band} range" if gap.band else ""]
    step.answer(shot.objection or f"{name_of(target)} is in range{seen}", "; ".join(filter(None, working)))
