"""Who is caught in an area. The tracker proposes, and the GM decides with `only`, `except` and `spill`."""

from fractions import Fraction

from msgspec import Struct, field

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Aim
from tracker.core.commands.claims import claim
from tracker.core.commands.refusal import Incomplete
from tracker.core.commands.results import Caught, Result
from tracker.core.commands.step import Step
from tracker.core.event import Claim, Site, names_of
from tracker.core.fight import Fight
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell
from tracker.core.grid.sight import crossed
from tracker.core.grid.spaces import space_of
from tracker.core.house_rules import FixedRule
from tracker.core.map import Template, Zone
from tracker.core.measuring.modes import GridMode, ZoneMode
from tracker.core.measuring.places import name_of, named
from tracker.core.names import Thing, find_several, is_set_word, matches
from tracker.core.spelling import fold
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import clauses, count, listing, number
from tracker.core.zones.routes import exits, routes_from, unless_shut
from tracker.games.common.combat.area_options import RAYS, SCALE_THRESHOLDS, Area, scale_of
from tracker.games.common.combat.gaps import recorded, zone_and_feature
from tracker.games.common.combat.obstructions import MOST_NAMED, Obstructions, is_in_cover
from tracker.games.common.combat.ranges import require_shot
from tracker.games.common.combat.templates import lay, origin_of, under
from tracker.games.zone_rules.snapping import snap


class CellsCovered(Result, frozen=True):
    cells: int


class AreaScale(Result, frozen=True):
    scale: str | None
    spill: list[str]


SMALL_TARGETS = 3
SMALL_AREA = FixedRule(f"a small area catches at most {SMALL_TARGETS}")
SPILL = FixedRule("a large area covers its open neighbours, or as many joined Zones as its diameter snaps to")
SIZE_IS_DIAMETER = FixedRule("the size of a sphere or a cylinder is its diameter")
CASTER_SPARED = FixedRule("a burst that spreads from its caster spares them")
BURST_RADII = FixedRule("the radius on a grid of a small, a medium and a large burst")


class Catch(Struct):
    """What is known about an area while it is being judged."""

    caught: list[Combatant] = field(default_factory=list)
    spared: list[Combatant] = field(default_factory=list)
    where: str = ""
    """Its aim in words, such as " at the Bridge"."""
    aim: list[Thing] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    template: Template | None = None
    zones: tuple[Id, ...] = ()
    """The zones that it fills."""
    aimed_zone: Id | None = None
    """Where it is aimed, if it is too small to fill a zone."""

    def site(self, by: Combatant | None) -> Site | None:
        """Says where it can be seen. With no map, that is everywhere."""
        people = tuple(who.id for who in (by, *self.caught) if who)
        site = Site(template=self.template, zones=(self.aimed_zone,) if self.aimed_zone else self.zones, people=people)
        return site if site.is_area else None

    def log(self, step: Step, whose: str, by: Combatant | None, *, has_landed: bool = True) -> None:
        if_unseen = "An area from something unseen catches " if by and has_landed else ""
        text = f"{whose}{self.where} catches " + names_of(self.caught, if_nobody="nobody", if_unseen=if_unseen)
        step.log("attack", text, *filter(None, [by, *self.aim]), working=clauses(*self.notes), site=self.site(by))
        if has_landed:
            claim(step, (Claim(who.id, by.id if by else None) for who in self.caught))


def catchable(fight: Fight) -> list[Combatant]:
    return [who for who in fight.roster() if who.kind != "event" and not who.defeated]


def catch(step: Step, by: Combatant | None, area: Area) -> Catch:
    """Judges the area and remembers who is `caught`. The caller logs it."""
    found = Catch(spared=list(area.spared))
    is_sparing = area.shape == "burst" and area.at is None and not (area.origin or area.only)
    if by and is_sparing:
        found.spared.append(by)
    match step.mode:
        case GridMode():
            _on_grid(step, by, area, found)
        case ZoneMode():
            _in_zones(step, by, area, found)
        case _:
            _in_story(step, by, area, found)
    if by and is_sparing:
        found.notes.append(CASTER_SPARED.marked(f"it spares {by.name}"))
    conclude(step, found)
    return found


def conclude(step: Step, found: Catch) -> None:
    """Leaves out the spared, puts the rest in turn order, and reports them."""
    chosen = {who.id for who in found.caught} - {who.id for who in found.spared}
    found.caught = [who for who in step.fight.roster() if who.id in chosen]
    found.notes += _sheltered(step, found)
    caught = tuple(who.id for who in found.caught)
    step.remember(caught=caught, targets=caught, is_area=True, area_seat="", seat_caught=())
    step.highlight_map(caught=caught)
    step.report(Caught([who.name for who in found.caught]))


def _sheltered(step: Step, found: Catch) -> list[str]:
    """Names those who are caught in cover, or behind it."""
    fight, mode, behind = step.fight, step.mode, []
    inside = [who.name for who in found.caught if (feature := mode.feature(who)) and feature.fortified]
    if found.template:
        board, origin, obstructions = board_of(fight), origin_of(found.template), Obstructions(fight)
        for who in found.caught:
            space = space_of(who)
            if is_in_cover(fight, space):
                inside.append(who.name)
            elif obstructions.between(crossed(board, *board.facing(origin.block, space.block)), origin, space):
                behind.append(who.name)
    groups = (("in cover", inside), ("behind cover", behind))
    notes = [f"{where}: {listing(names, most=MOST_NAMED)}" for where, names in groups if names]
    return [*notes, "what that is worth is your call"] if notes else []


def _take_aim(step: Step, by: Combatant | None, area: Area, found: Catch, *, check_range: bool = True) -> None:
    if aim := area.at or area.toward:
        found.where = f" {'at' if area.at else 'toward'} {name_of(aim)}"
        found.aim = named(aim)
        if by and check_range:
            found.notes.append(require_shot(step, by, aim, area.range, true=area.true, up=area.up or 0))


def _object_to(step: Step, outside: list[Combatant]) -> None:
    if outside:
        step.ruling(f"The area does not reach {listing(who.name for who in outside)}", *outside)


def under_template(step: Step, template: Template, found: Catch, *, rule: FixedRule | None = None) -> None:
    """Catches whoever is under the template. `rule` is the house rule that gave its size, if one did."""
    found.template = template
    cells, found.caught = under(step.fight, step.game, template)
    step.highlight_map(cells=cells, line=(), aim=template.toward or template.origin)
    step.report(CellsCovered(len(cells)))
    measure = {"burst": "radius", "cone": "length", "line": "length", "cube": "side"}.get(template.shape, "diameter")
    size = f"{measure} {step.game.measures.scale.told(template.size, step.fight)}"
    found.notes.append(f"{rule.marked(size) if rule else size}, {count(len(cells), 'cell')}")


def _sizing_rule(area: Area) -> FixedRule | None:
    if area.size is None:
        return None
    if area.shape == "burst":
        return BURST_RADII if area.size.size_word and not area.radius else None
    return SIZE_IS_DIAMETER if area.shape in ("sphere", "cylinder") else None


def _on_grid(step: Step, by: Combatant | None, area: Area, found: Catch) -> None:
    if by and area.shape in RAYS and not area.toward:
        # A casting has no `by=` to clash with, so its `at=` is simply where the cone or line points.
        area = replace(area, at=None, toward=area.at)
    _take_aim(step, by, area, found, check_range=area.at is not None and area.shape not in RAYS)
    under_template(step, lay(step, by, area), found, rule=_sizing_rule(area))
    if area.only:
        reached = {who.id for who in found.caught}
        _object_to(step, [who for who in area.only.members if who.id not in reached])
        found.caught = list(area.only.members)


def _several_aimed_at(fight: Fight, aim: Aim | None) -> tuple[Combatant, ...]:
    """In story mode any words are a place, but a list or a pattern of names means those combatants."""
    if not (isinstance(aim, str) and is_set_word(aim)):
        return ()
    if any(fold(who.whereabouts) == fold(aim) for who in fight.roster()):
        return ()
    if "," in aim and not any(is_set_word(part) or matches(part.strip(), fight.roster()) for part in aim.split(",")):
        return ()
    return find_several(aim, fight).members


def _in_story(step: Step, by: Combatant | None, area: Area, found: Catch) -> None:
    fight, aim = step.fight, area.at or area.toward
    step.report(AreaScale(None if area.diameter is None else scale_of(area.diameter), spill=[]))
    if several := _several_aimed_at(fight, aim):
        if by:
            found.notes += dict.fromkeys(require_shot(step, by, each, area.range, true=area.true) for each in several)
        reached = [who for who in catchable(fight) if who in several and _is_near(step, who, by, _aimed_at(area, who))]
        found.caught = list(area.only.members) if area.only else reached
        return
    _take_aim(step, by, area, found)
    if area.only:
        found.caught = list(area.only.members)
        return
    if not aim and (area.shape in RAYS or not by):
        raise Incomplete(f"A {area.shape} needs an aim: add at=WHO, at=PLACE or only=WHO")
    found.caught = [who for who in catchable(fight) if _is_near(step, who, by, area)]
    if area.shape in RAYS and not area.origin:
        found.caught = [who for who in found.caught if who != by]
    found.notes.append("with no map this is a proposal: only= and except= change it")


def _aimed_at(area: Area, who: Combatant) -> Area:
    return replace(area, at=who, toward=None)


def _is_near(step: Step, who: Combatant, by: Combatant | None, area: Area) -> bool:
    """With no map, a distance that the GM has given decides it. Otherwise it catches those in the same place."""
    centre = area.at or area.toward or by
    origin = by if area.shape in RAYS else centre
    if isinstance(origin, Combatant) and area.diameter is not None and (gap := recorded(step, origin, who)):
        return gap.metres <= (area.diameter if area.shape in RAYS else area.diameter / 2)
    place = centre.whereabouts if isinstance(centre, Combatant) else name_of(centre or "")
    return who == centre or (bool(place) and fold(who.whereabouts) == fold(place))


def _in_zones(step: Step, by: Combatant | None, area: Area, found: Catch) -> None:
    _take_aim(step, by, area, found)
    fight, centre = step.fight, area.at or area.toward or by
    if centre is None or isinstance(centre, str | Cell):
        raise Incomplete("An area needs a place: add at=ZONE")
    if area.diameter is None:
        raise Incomplete("An area needs a size: add size=10m, or radius=5m")
    zone, scale = fight.zones[zone_and_feature(step, centre)[0]], scale_of(area.diameter)
    found.notes.append(SCALE_THRESHOLDS.marked(f"{number(area.diameter)} m across is {scale}"))
    beside = [fight.zones[key] for key in exits(fight, unless_shut)[zone.id]] if scale == "large" else []
    _judge_spill(step, zone, area, area.diameter, beside)
    if beside and not area.spill:
        found.notes.append(f"it may spill into {listing((each.name for each in beside), 'or')}: add spill=")
    covered = (zone.id, *(each.id for each in area.spill))
    step.highlight_map(zones=covered)
    if area.only or scale == "small":
        found.aimed_zone = zone.id
    step.report(AreaScale(scale, spill=[each.name for each in beside]))
    if area.only:
        found.caught = [who for who in area.only.members if who not in area.spared]
        within = {*covered, *(each.id for each in beside)}
        _object_to(step, [who for who in found.caught if who.zone not in within])
        if scale == "small" and len(found.caught) > SMALL_TARGETS:
            step.ruling(
                f"{SMALL_AREA.marked(f'A small area catches at most {SMALL_TARGETS}')}, not {len(found.caught)}"
            )
        return
    spared = {who.id for who in found.spared}
    if by and area.shape in RAYS and not area.origin:
        spared.add(by.id)
    found.caught = [who for who in catchable(fight) if who.zone in covered and who.id not in spared]
    if scale != "small":
        found.zones = covered
    elif len(found.caught) > SMALL_TARGETS:
        _keep_likeliest(by, area, found)


def _judge_spill(step: Step, zone: Zone, area: Area, diameter: Fraction, beside: list[Zone]) -> None:
    further = [each for each in area.spill if each not in (zone, *beside)]
    covered = {zone.id, *(each.id for each in area.spill)}
    scale, most = scale_of(diameter), snap(diameter)
    joined = routes_from(step.fight, zone.id, unless_shut, stops=step.fight.zones.keys() - covered) if beside else {}
    for each in further:
        if each.id not in joined:
            why = ": no open link joins it to the Zones covered" if scale == "large" else ""
            step.ruling(f"A {scale} area at {zone.name} does not spill into {each.name}{why}", zone, each)
    if beside and further and len(covered) > most:
        limit = SPILL.marked(f"Past its neighbours, {number(diameter)} m across covers {count(most, 'Zone')} in all")
        step.ruling(f"{limit}, not {len(covered)}", zone, *further)


def _keep_likeliest(by: Combatant | None, area: Area, found: Catch) -> None:
    """Cuts a small area down to its few targets: first whoever it was aimed at, and then the caster's enemies."""
    limit = SMALL_AREA.marked(f"at most {SMALL_TARGETS}")
    found.notes.append(f"{limit} of the {len(found.caught)} there: only= chooses others")
    aimed_at = {thing.id for thing in named(area.at)} if area.at else set()
    found.caught.sort(key=lambda who: (aimed_at.isdisjoint((who.id, who.feature)), not (by and who.opposes(by))))
    del found.caught[SMALL_TARGETS:]
