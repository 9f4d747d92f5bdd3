"""Who is caught in an area. The tracker proposes, and the GM decides with `only`, `except` and `spill`."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from tracker.core.arguments import Aim, Length, Many, Reach, Who, Zones, one_of
from tracker.core.command import Context, Kind, Options, command
from tracker.core.distance import Distance, read_distance
from tracker.core.fight import Combatant, Zone
from tracker.core.names import fold
from tracker.core.refusal import Incomplete
from tracker.core.routes import exits, unless_shut
from tracker.core.step import Step
from tracker.core.words import listing, number
from tracker.games.common.ranges import aim_name, require_shot, whereabouts

SHAPES = ("burst", "cone", "line", "cube", "sphere", "cylinder")
SCALES = {"small": 5, "medium": 10, "large": 20}
"""A typical diameter of each, in metres."""
SMALL_TARGETS = 3


def _read_size(text: str, context: Context) -> Distance:
    return Distance(Fraction(SCALES[text.lower()]), "m") if text.lower() in SCALES else read_distance(text)


@dataclass(frozen=True)
class Area(Options):
    at: Aim | None = None
    size: Annotated[Distance | None, Kind("DISTANCE", _read_size, lambda _: SCALES)] = None
    radius: Length | None = None
    range: Reach | None = None
    true: bool = False
    only: Many | None = None
    except_: Many | None = None
    spill: Zones = ()

    @property
    def diameter(self) -> Fraction | None:
        if self.size:
            return self.size.metres
        return 2 * self.radius.metres if self.radius else None


@dataclass(frozen=True)
class Catch:
    caught: list[Combatant]
    text: str
    working: str


def scale_of(diameter: Fraction) -> str:
    return "small" if diameter < Fraction("7.5") else "medium" if diameter < 15 else "large"


def catch(step: Step, by: Combatant | None, area: Area) -> Catch:
    """Judge the area and remember who is `caught`. The caller logs it."""
    at = area.at or by
    notes = [require_shot(step, by, at, area.range, true=area.true)] if by and at else []
    if step.fight.setup.mode == "story":
        found = _in_story(step, area, notes)
    elif at is None or isinstance(at, str):
        raise Incomplete("An area needs a place: add at=ZONE")
    elif area.diameter is None:
        raise Incomplete("An area needs a size: add size=10m, or radius=5m")
    else:
        found = _in_zones(step, by, step.fight.zones[whereabouts(step, at)[0]], area, area.diameter, notes)
    spared = area.except_.members if area.except_ else ()
    caught = [who for who in step.fight.roster() if who in found and who not in spared]
    step.remember(caught=tuple(who.id for who in caught))
    step.data["caught"] = [who.name for who in caught]
    where = f" at {aim_name(at)}" if at else ""
    text = f"{where} catches {listing(who.name for who in caught) or 'nobody'}"
    return Catch(caught, text, "; ".join(filter(None, notes)))


def _targets(step: Step) -> list[Combatant]:
    return [who for who in step.fight.roster() if who.kind != "event" and not who.defeated]


def _in_story(step: Step, area: Area, notes: list[str]) -> list[Combatant]:
    step.data.update(scale=None if area.diameter is None else scale_of(area.diameter), spill=[])
    if area.only:
        return list(area.only.members)
    notes.append("story mode measures nothing: only= names who is caught")
    words = area.at.whereabouts if isinstance(area.at, Combatant) else area.at and aim_name(area.at)
    return [who for who in _targets(step) if who == area.at or (words and fold(who.whereabouts) == fold(words))]


def _in_zones(
    step: Step, by: Combatant | None, zone: Zone, area: Area, diameter: Fraction, notes: list[str]
) -> list[Combatant]:
    scale = scale_of(diameter)
    beside = exits(step.fight, unless_shut)[zone.id] if scale == "large" else []
    offered = [step.fight.zones[each] for each in beside]
    notes.append(f"{number(diameter)} m across is {scale}")
    for each in area.spill:
        if each not in (zone, *offered):
            step.ruling(f"A {scale} area at {zone.name} does not spill into {each.name}", zone, each)
    if offered and not area.spill:
        notes.append(f"it may spill into {listing((each.name for each in offered), 'or')}: add spill=")
    covered = (zone.id, *(each.id for each in area.spill))
    step.light(zones=covered)
    step.data.update(scale=scale, spill=[each.name for each in offered])
    spared = area.except_.members if area.except_ else ()
    if area.only:
        named = [who for who in area.only.members if who not in spared]
        if outside := [who for who in named if who.zone not in (*covered, *beside)]:
            step.ruling(f"The area does not reach {listing(who.name for who in outside)}", *outside)
        if scale == "small" and len(named) > SMALL_TARGETS:
            step.ruling(f"A small area catches at most {SMALL_TARGETS}, not {len(named)}")
        return named
    inside = [who for who in _targets(step) if who.zone in covered and who not in spared]
    if scale != "small" or len(inside) <= SMALL_TARGETS:
        return inside
    notes.append(f"at most {SMALL_TARGETS} of the {len(inside)} there: only= chooses others")
    aimed_at = area.at and not isinstance(area.at, str) and area.at.id
    inside.sort(key=lambda who: (aimed_at not in (who.id, who.feature), not (by and who.opposes(by))))
    return inside[:SMALL_TARGETS]


@command(
    "Find who is caught in an area", "area burst at=Bridge size=10m", "area burst by=Mira at=Bank size=20m spill=Bridge"
)
def area(step: Step, shape: Annotated[str, one_of(*SHAPES)], *, by: Who | None = None, extent: Area) -> None:
    """Under 7.5 m across it catches up to three; under 15 m, the zone; beyond that it may `spill` into open
    neighbours. The defeated are left out unless named in `only`. Afterwards `caught` names the targets."""
    found = catch(step, by, extent)
    whose = f"{by.name}'s {shape}" if by else f"A {shape}"
    step.log("attack", whose + found.text, *([by] if by else []), *found.caught, working=found.working)
