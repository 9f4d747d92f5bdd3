"""Whether a target is in range and in sight."""

from dataclasses import dataclass

from tracker.core.arguments import Aim, Reach, Who
from tracker.core.command import command
from tracker.core.distance import Distance, snap
from tracker.core.fight import Combatant, Feature, Zone
from tracker.core.routes import Route, regardless, routes_from, written
from tracker.core.step import Step
from tracker.core.words import count
from tracker.games.common.positions import name_of, said_apart, zone_of
from tracker.games.traits.sight import band, sightline


@dataclass(frozen=True)
class Shot:
    distance: int | None
    limit: int | None
    in_range: bool
    sight: bool
    working: str
    objection: str = ""
    """Why it is not legal, if it is not."""
    route: Route = ()


def aim_name(target: Aim) -> str:
    return target.name if isinstance(target, Combatant) else name_of(target)


def whereabouts(step: Step, target: Combatant | Zone | Feature) -> tuple[int, Feature | None]:
    if isinstance(target, Combatant):
        return zone_of(target), step.fight.feature_of(target)
    return (target.zone, target) if isinstance(target, Feature) else (target.id, None)


def measure_shot(step: Step, who: Combatant, target: Aim, reach: Distance | None, *, true: bool = False) -> Shot:
    if step.fight.setup.mode == "story" or isinstance(target, str):
        return _story_shot(step, who, target, reach)
    zone, feature = whereabouts(step, target)
    unlimited = reach is not None and reach.is_any
    line = sightline(step.fight, step.game, who, zone_of(who), zone, feature)
    route = line.route
    if true or not route:
        route = routes_from(step.fight, zone_of(who), regardless).get(zone, ())
    distance = len(route) - 1 if route else None
    limit = snap(reach.metres) if reach and not unlimited else None
    in_range = unlimited or (distance is not None and (limit is None or distance <= limit))
    away = "not linked to here" if distance is None else f"{count(distance, 'Zone')} away"
    snapped = f"{reach} snaps to {count(limit, 'Zone')}" if limit is not None else ""
    objections = [] if in_range else [f"{target.name} is {away}{'; ' if snapped else ''}{snapped}"]
    if line.blocked_by and route and not (true or unlimited):
        objections.append(f"{who.name} cannot see {target.name}: {line.blocked_by}")
    notes = [f"{written(step.fight, route)}, {count(distance, 'Zone')}" if distance else "", snapped, line.helped_by]
    working = "; ".join(filter(None, notes))
    return Shot(distance, limit, in_range, not line.blocked_by, working, ". ".join(objections), route)


def _story_shot(step: Step, who: Combatant, target: Aim, reach: Distance | None) -> Shot:
    said = said_apart(step.fight, who, target) if isinstance(target, Combatant) else None
    if said and said.far and not (reach and reach.is_any):
        return Shot(None, None, False, True, said.words, f"{aim_name(target)} is out of range: {said.words}")
    return Shot(None, None, True, True, said.words if said else "")


def is_measured(step: Step, *targets: Aim) -> bool:
    """Someone who was never placed may still act; the rules just have nothing to say about where."""
    unplaced = any(isinstance(each, Combatant) and each.zone is None for each in targets)
    return step.fight.setup.mode == "story" or not unplaced


def require_shot(step: Step, who: Combatant, target: Aim, reach: Distance | None, *, true: bool = False) -> str:
    """Object to an illegal shot. Returns the working."""
    if not is_measured(step, who, target):
        return "range not checked: not on the map"
    shot = measure_shot(step, who, target, reach, true=true)
    step.light(route=shot.route)
    if shot.objection:
        step.ruling(shot.objection, who, *([] if isinstance(target, str) else [target]))
    return shot.working


@command("Ask whether a target is in range and in sight", "range Mira Brigand 30m", "range Mira Tower", key="g")
def range_(step: Step, who: Who, target: Aim, distance: Reach | None = None, *, true: bool = False) -> None:
    """Metres snap to Zones of 10 m and are compared with the links between. `true`, or the distance `any`,
    needs no line of sight."""
    shot = measure_shot(step, who, target, distance, true=true)
    step.light(route=shot.route)
    named = None if shot.distance is None else band(step.fight, step.game, shot.distance)
    step.data.update(
        distance=shot.distance,
        limit=shot.limit,
        in_range=shot.in_range,
        sight=shot.sight,
        legal=not shot.objection,
        band=named,
    )
    verdict = f"{aim_name(target)} is in range{' and in sight' if shot.sight else ', unseen'}"
    if step.fight.setup.mode == "story":
        verdict = f"{aim_name(target)} is in range unless you say otherwise with apart"
    working = "same Zone" if shot.distance == 0 and not shot.working else shot.working
    step.answer(shot.objection or verdict, "; ".join(filter(None, [working, named and f"{named} range"])))
