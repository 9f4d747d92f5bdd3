"""Who is caught in an area. The tracker proposes, and the GM decides with `only`, `except` and `spill`."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated

from tracker.core.commands.arguments import Many, Name, Who
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Kind
from tracker.core.commands.refusal import Forbidden, Incomplete, Invalid
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.event import names_of
from tracker.core.fight import Combatant, Declared, Fight, Id, Template, Zone
from tracker.core.grid.cells import Cell
from tracker.core.measuring.places import name_of, named
from tracker.core.names import Thing, find, fold
from tracker.core.words import count, listing, number, quote
from tracker.core.zones.routes import exits, unless_shut
from tracker.games.common.combat.area_options import RAYS, Area, Shape, scale_of
from tracker.games.common.combat.ranges import recorded, require_shot, whereabouts
from tracker.games.common.combat.templates import lay, under

SMALL_TARGETS = 3


class Caught(Result, frozen=True):
    caught: list[str]


class CellsCovered(Result, frozen=True):
    cells: int


class AreaScale(Result, frozen=True):
    scale: str | None
    spill: list[str]


@dataclass
class Catch:
    caught: list[Combatant] = field(default_factory=list)
    where: str = ""
    aim: list[Thing] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    template: Template | None = None
    zones: tuple[Id, ...] = ()

    def log(self, step: Step, whose: str, by: Combatant | None) -> None:
        text = f"{whose}{self.where} catches " + names_of(self.caught, if_nobody="nobody")
        about, working = (*([by] if by else []), *self.aim), "; ".join(filter(None, self.notes))
        step.log("attack", text, *about, working=working)


def _targets(fight: Fight) -> list[Combatant]:
    return [who for who in fight.roster() if who.kind != "event" and not who.defeated]


def catch(step: Step, by: Combatant | None, area: Area) -> Catch:
    """Judge the area and remember who is `caught`. The caller logs it."""
    mode, aim, found = step.fight.setup.mode, area.at or area.toward, Catch()
    found.where = f" {'at' if area.at else 'toward'} {name_of(aim)}" if aim else ""
    found.aim = named(aim) if aim else []
    if by and aim and (mode != "grid" or (area.at and area.shape not in RAYS)):
        found.notes.append(require_shot(step, by, aim, area.range, true=area.true))
    if mode == "grid":
        _on_grid(step, by, area, found)
    elif mode == "story":
        _in_story(step, by, area, found)
    elif (at := aim or by) is None or isinstance(at, str | Cell):
        raise Incomplete("An area needs a place: add at=ZONE")
    elif area.diameter is None:
        raise Incomplete("An area needs a size: add size=10m, or radius=5m")
    else:
        _in_zones(step, by, step.fight.zones[whereabouts(step, at)[0]], area, area.diameter, found)
    _settle(step, found, area.spared)
    return found


def _settle(step: Step, found: Catch, spared: tuple[Combatant, ...]) -> None:
    chosen = {who.id for who in found.caught} - {who.id for who in spared}
    found.caught = [who for who in step.fight.roster() if who.id in chosen]
    caught = tuple(who.id for who in found.caught)
    step.remember(caught=caught, targets=caught, is_area=True)
    step.light(caught=step.fight.latest.caught)
    step.report(Caught([who.name for who in found.caught]))


def _cover(step: Step, template: Template, found: Catch) -> None:
    cells, found.caught = under(step.fight, step.game, template)
    step.light(cells=cells, line=(), aim=template.toward or template.origin)
    step.report(CellsCovered(len(cells)))
    measure = {"burst": "radius", "cone": "length", "line": "length", "cube": "side"}.get(template.shape, "diameter")
    found.notes.append(f"{measure} {step.game.measures.scale.told(template.size)}, {count(len(cells), 'cell')}")


def _on_grid(step: Step, by: Combatant | None, area: Area, found: Catch) -> None:
    found.template = lay(step, by, area)
    _cover(step, found.template, found)
    if area.only:
        if outside := [who for who in area.only.members if who not in found.caught]:
            step.ruling(f"The area does not reach {listing(who.name for who in outside)}", *outside)
        found.caught = list(area.only.members)


def _in_story(step: Step, by: Combatant | None, area: Area, found: Catch) -> None:
    fight, aim = step.fight, area.at or area.toward
    step.report(AreaScale(None if area.diameter is None else scale_of(area.diameter), spill=[]))
    if area.only:
        found.caught = list(area.only.members)
        return
    if not aim and (area.shape in RAYS or not by):
        raise Incomplete(f"A {area.shape} needs an aim: add at=WHO, at=PLACE or only=WHO")
    centre = aim or by
    words = centre.whereabouts if isinstance(centre, Combatant) else name_of(centre or "")
    found.caught = [who for who in _targets(fight) if who == centre or (words and fold(who.whereabouts) == fold(words))]
    origin, extent = (by, area.diameter) if area.shape in RAYS else (centre, area.diameter and area.diameter / 2)
    if isinstance(origin, Combatant) and extent is not None:
        # Where the GM has said how far someone is from the origin, that decides it.
        gaps = ((who, recorded(step, origin, who)) for who in _targets(fight))
        known = {who.id: gap.metres <= extent for who, gap in gaps if gap}
        found.caught = [who for who in _targets(fight) if known.get(who.id, who in found.caught)]
    if area.shape in RAYS and not area.origin:
        found.caught = [who for who in found.caught if who != by]
    found.notes.append("with no map this is a proposal: only= and except= change it")


def _in_zones(step: Step, by: Combatant | None, zone: Zone, area: Area, diameter: Fraction, found: Catch) -> None:
    scale = scale_of(diameter)
    beside = exits(step.fight, unless_shut)[zone.id] if scale == "large" else []
    offered = [step.fight.zones[each] for each in beside]
    found.notes.append(f"{number(diameter)} m across is {scale}")
    for each in area.spill:
        if each not in (zone, *offered):
            step.ruling(f"A {scale} area at {zone.name} does not spill into {each.name}", zone, each)
    if offered and not area.spill:
        found.notes.append(f"it may spill into {listing((each.name for each in offered), 'or')}: add spill=")
    covered = (zone.id, *(each.id for each in area.spill))
    step.light(zones=covered)
    step.report(AreaScale(scale, spill=[each.name for each in offered]))
    if area.only:
        found.caught = [who for who in area.only.members if who not in area.spared]
        if outside := [who for who in found.caught if who.zone not in (*covered, *beside)]:
            step.ruling(f"The area does not reach {listing(who.name for who in outside)}", *outside)
        if scale == "small" and len(found.caught) > SMALL_TARGETS:
            step.ruling(f"A small area catches at most {SMALL_TARGETS}, not {len(found.caught)}")
        return
    spared = (*area.spared, *([by] if area.shape in RAYS and not area.origin else []))
    found.caught = [who for who in _targets(step.fight) if who.zone in covered and who not in spared]
    if scale != "small":
        found.zones = covered
    elif len(found.caught) > SMALL_TARGETS:
        found.notes.append(f"at most {SMALL_TARGETS} of the {len(found.caught)} there: only= chooses others")
        aimed_at = None if area.at is None or isinstance(area.at, str | Cell) else area.at.id
        found.caught.sort(
            key=lambda who: (not aimed_at or aimed_at not in (who.id, who.feature), not (by and who.opposes(by)))
        )
        del found.caught[SMALL_TARGETS:]


@command(
    "Find who is caught in an area",
    "area burst at=Bridge size=10m",
    "area burst at=F6 radius=4sp",
    "area cone by=Mira toward=H4 size=6u name=Frost",
    key="b",
    prefills=("by", "at"),
    rights="player",
)
def area(step: Step, shape: Shape, *, by: Who | None = None, extent: Area, name: Name | None = None) -> None:
    """In zones: under 7.5 m across it catches up to three; under 15 m, the zone; beyond that it may `spill`
    into open neighbours. On the grid it takes the cells that it reaches in a straight line, or with `true`
    through walls. A cone, line or cube needs `toward`. With `name` it stays until `resolve`. The defeated are
    left out. Afterwards `caught` names the targets."""
    if by is None and not step.is_gm:
        raise Forbidden("Say whose area it is, with by=")
    step.require_own(by)
    found = catch(step, by, extent)
    what = name or step.action or shape
    if name:
        if any(fold(each.name) == fold(name) for each in step.fight.declared.values()):
            raise Invalid(f"{name} is already declared. Resolve or cancel it, or choose another name")
        is_measured = found.template or found.zones
        standing = () if is_measured else tuple((who.id, step.fight.position(who) or "") for who in found.caught)
        spared = tuple(who.id for who in extent.spared)
        step.put(Declared(step.new_id(), name, by.id if by else None, found.template, found.zones, standing, spared))
        found.where += " is declared, and for now"
        found.notes.append(f"when it lands: resolve {quote(name)}")
    whose = f"{by.name}'s {what}" if by else name or f"A {what}"
    found.log(step, whose, by)


Pending = Annotated[
    Declared,
    Kind(
        "NAME",
        lambda text, at: find(text, at.fight.declared.values(), "declared area", "Declare one: area … name=NAME"),
        lambda at: (each.name for each in at.fight.declared.values()),
        takes_words=True,
    ),
]


def _declarer(step: Step, declared: Declared) -> Combatant | None:
    by = step.fight.combatants.get(declared.by or 0)
    step.require_own(by)
    return by


@command("Land a declared area on whoever is in it now", "resolve Frost", rights="player")
def resolve(step: Step, declared: Pending, *, except_: Many | None = None) -> None:
    """Where no map measures it, those who have moved since are out of it."""
    fight, found, by = step.fight, Catch(), _declarer(step, declared)
    if declared.template:
        _cover(step, declared.template, found)
    else:
        stayed = {who.id for who in _targets(fight) if (who.id, fight.position(who) or "") in declared.standing}
        found.caught = [who for who in _targets(fight) if who.zone in declared.zones or who.id in stayed]
        step.light(zones=declared.zones)
    spared = (who for who in fight.roster() if who.id in declared.spared)
    _settle(step, found, (*spared, *(except_.members if except_ else ())))
    step.drop(declared)
    found.log(step, declared.name, by)


@command("Take a declared area away unresolved", "cancel Frost", rights="player")
def cancel(step: Step, declared: Pending) -> None:
    step.drop(declared)
    step.log("attack", f"{declared.name} is cancelled", *filter(None, [_declarer(step, declared)]))
