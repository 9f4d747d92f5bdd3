"""Whether a target is in range and in sight."""

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Aim, Reach, Who
from tracker.core.commands.command import command
from tracker.core.commands.results import RangeResult
from tracker.core.commands.step import Step
from tracker.core.grid.cells import TOLERANCE
from tracker.core.house_rules import FixedRule
from tracker.core.measuring.distance import Distance
from tracker.core.measuring.places import name_of, named
from tracker.core.words import clauses, tidy
from tracker.games.common.combat.gaps import Gap, gap_to
from tracker.games.common.movement.separation import expect_separation

ANY_DISTANCE = "Any Distance reaches everywhere but a plane that no portal leads to"


BAND_NAMES = FixedRule("a distance is named by the smallest band that holds it")


class Shot(Struct, frozen=True):
    gap: Gap
    in_range: bool
    objection: str
    """Why the shot is not legal. It is empty if the shot is."""
    working: str


def measure_shot(
    step: Step, who: Combatant, target: Aim, reach: Distance | None, *, true: bool = False, up: int = 0
) -> Shot:
    """A `true` distance passes through walls and other obstructions."""
    is_any = reach is not None and reach.is_any
    true = true or is_any
    gap = gap_to(step, who, target, None if is_any else reach, true=true, up=up)
    if gap.distance is not None:
        step.expect_distance(gap.distance)
    elif gap.is_beyond_reach:
        step.expect(distance=None, away="out of range")
        expect_separation(step, who, target)
    too_far = gap.distance is not None and gap.limit is not None and gap.distance > gap.limit + TOLERANCE
    in_range = is_any or not (too_far or gap.is_beyond_reach)
    objections = []
    if not in_range:
        objections.append(clauses(f"{name_of(target)} is {gap.away}", gap.covers))
    if gap.blocked_by and not true and not gap.is_beyond_reach:
        objections.append(f"{who.name} cannot see {name_of(target)}: {gap.blocked_by}")
    return Shot(gap, in_range, ". ".join(objections), clauses(*gap.notes, ANY_DISTANCE if is_any else ""))


def is_measured(step: Step, *targets: Aim) -> bool:
    """Whether they all have a position. Someone who was never placed may still act, with no range checked."""
    return not any(isinstance(each, Combatant) and step.mode.is_unplaced(each) for each in targets)


def object_to_distance(step: Step, reason: str, who: Combatant, target: Aim, remedy: str) -> None:
    """`remedy` is the word that may move the attacker into reach, if there is one."""
    if remedy and not step.forced:
        reason += f" (try {remedy})"
    step.ruling(reason, *named(who, target), remedy=remedy)


def require_shot(
    step: Step,
    who: Combatant,
    target: Aim,
    reach: Distance | None,
    *,
    true: bool = False,
    up: int = 0,
    remedy: str = "",
) -> str:
    """Objects to an illegal shot, and returns the working."""
    if step.is_reach_checked:
        return ""
    if not is_measured(step, who, target):
        return "range not checked: not on the map"
    shot = measure_shot(step, who, target, reach, true=true, up=up)
    if shot.objection:
        object_to_distance(step, shot.objection, who, target, remedy)
    return shot.working if shot.gap.away else ""


@command(
    "Ask whether a target is in range and in sight",
    "range Mira Brigand 30m",
    "range Mira Tower",
    key="g",
    rights="anyone",
)
def range_(step: Step, who: Who, target: Aim, distance: Reach | None = None, *, true: bool = False) -> None:
    """In zones, metres snap to Zones of 10 m and are compared with the links between; the range may also be
    `short`, `medium` or `long`. On the grid it counts between the nearest cells, and names what is in the way.
    `true`, or the distance `any`, needs no line of sight."""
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
    if shot.objection:
        verdict = shot.objection
    elif step.fight.setup.mode == "story":
        verdict = f"{name_of(target)} is in range"
    else:
        verdict = f"{name_of(target)} is in range{', unseen' if gap.blocked_by else ' and in sight'}"
    band = BAND_NAMES.marked(f"{gap.band} range") if gap.band else ""
    step.answer(verdict, clauses("" if shot.objection else shot.working, band))
