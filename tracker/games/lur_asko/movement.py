"""The move verb, which rolls against SPD."""

from fractions import Fraction

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actors, Amount
from tracker.core.commands.command import command
from tracker.core.commands.rehearsal import Rehearsal
from tracker.core.commands.results import Moved, Paid, Result
from tracker.core.commands.step import Step
from tracker.core.dice.notation import read_notation
from tracker.core.event import Figures
from tracker.core.fight import Fight
from tracker.core.map import Feature, Zone
from tracker.core.measuring.distance import Scale
from tracker.core.measuring.measures import Measures, Pace
from tracker.core.structs import replace
from tracker.core.words import count, percent, quote
from tracker.core.zones.routes import Route
from tracker.games.common.movement.approach import Goal, destination
from tracker.games.common.movement.moves import (
    MoveAllowance,
    finish_move,
    log_move,
    offer_move,
    plan_move,
    require_mover,
)
from tracker.games.common.movement.positions import put_at
from tracker.games.common.movement.turn_total import count_move
from tracker.games.common.movement.zone_moves import find_route
from tracker.games.lur_asko.rules import NO_ROLL, ONE_LINK, SPD_ROLL
from tracker.games.lur_asko.sheet import spd_of
from tracker.games.lur_asko.spd_roll import SpdRoll, die_of, spd_roll
from tracker.games.zone_rules.access import check_climbs, difficult_access, fall_reminders, narrow_passage_reminders
from tracker.games.zone_rules.traits import terrain_of


def _paces(fight: Fight, who: Combatant) -> list[Pace]:
    if fight.setup.mode == "zones":
        return [Pace("move", 1, ONE_LINK.marked("a move crosses 1 link"))]
    return [Pace("move", None, "the page has no rules for a grid, so the distance is your call")]


MEASURES = Measures(
    Scale("cell", metres=lambda fight: Fraction("1.5"), feet=5),
    _paces,
    has_default_traits=True,
    long_range_ends=True,
    blocking_is_house_rule=True,
)


class MoveRoll(Result, frozen=True):
    die: int | None
    hindrance: int
    success: bool


class MoveFaces(Result, frozen=True):
    faces: tuple[int, ...]


@command(
    "Move, with a SPD roll",
    "move Mira Bridge",
    "move Mira Bridge hindrance=2 faces=5",
    key="m",
    rights="own",
    shows_reach=True,
)
def move(step: Step, who: Actors, where: Goal, *, hindrance: Amount = 0) -> None:
    """A move crosses one link and rolls the larger of the two zones' dice. It succeeds if the roll plus
    Hindrance is at most SPD. A feature is entered from its own zone, and only Difficult access is rolled. Given a
    combatant, it goes to their place."""
    if isinstance(where, Combatant) and len(who.members) > 1:
        # The first one's roll would end the judging, and any offer of part of the way must be for them all.
        trial = Rehearsal(step, step.fight)
        _move_each(trial, who, where, hindrance)
        step.outlook, step.highlight = trial.outlook, trial.highlight
        trial.finish()
    _move_each(step, who, where, hindrance)


def _move_each(step: Step, who: Actors, where: Goal, hindrance: int) -> None:
    for each in who.members:
        step.report(MoveRoll(die=None, hindrance=0, success=True), Paid(0))
        (pace,) = _paces(step.fight, each)
        place = step.mode.convert(destination(step, each, where, pace))
        if isinstance(place, Zone | Feature):
            require_mover(step, each)
            _move_in_zones(step, each, place, hindrance)
        else:
            journey = plan_move(step, each, place, pace)
            log_move(step, each, "moves", journey)
            finish_move(step, each, journey.arrival)


def _move_in_zones(step: Step, who: Combatant, where: Zone | Feature, hindrance: int) -> None:
    route = find_route(step, who, where, 1)
    links = len(route) - 1
    step.expect_distance(links)
    into = where if isinstance(where, Feature) else None
    if links > 1:
        reason = ONE_LINK.marked(f"{where.name} is {count(links, 'zone')} away; a move crosses 1")
        step.ruling(reason, who, where, offer=offer_move(step, who, step.fight.zones[route[1]]))
    elif links and into:
        home = step.fight.zones[into.zone]
        reason = ONE_LINK.marked(f"{where.name} is entered from its own zone, {home.name}")
        step.ruling(reason, who, where, offer=offer_move(step, who, home))
    check_climbs(step, who, into)
    out_of = step.fight.feature_of(who)
    difficulties = difficult_access(out_of, into)
    notes = [each.working for each in difficulties] + fall_reminders(out_of, into)
    notes += narrow_passage_reminders(step, who, route)
    spd = spd_of(step.fight, who)
    needs_roll = bool(links or difficulties or hindrance)
    if needs_roll and spd is not None:
        # Faces that were refused or asked for would give the real die away before the move was made.
        real = _with_real_terrain(step, route)
        fight = real if step.rolls_for(who) else step.fight
        roll = spd_roll(fight, route, spd, difficulties, hindrance)
        success = _roll(step, who, where, roll, [_die_working(fight, route, roll), *notes])
        sides = spd_roll(real, route, spd, difficulties).sides
        if sides != roll.sides:
            text = f"{who.name} rolled a d{roll.sides}, but terrain that they could not see calls for a d{sides}"
            step.log("note", text, secret=True)
    else:
        if needs_roll:
            step.ruling(f"{who.name} has no SPD to roll against (set {quote(who.name)} spd=8)", who)
        elif into != out_of:
            notes.append(NO_ROLL.marked("no movement roll"))
        success = True
        step.log("move", f"{who.name} moves to {where.name}", who, where, working="; ".join(notes))
    if success:
        put_at(step, who, where)
        count_move(step, who, links, _paces(step.fight, who)[0])
    names = tuple(step.fight.zones[zone].name for zone in route)
    step.report(Moved(step.fight.position(step.now(who)), links, names), MoveAllowance(1))


def _with_real_terrain(step: Step, route: Route) -> Fight:
    """Under fog, a player's map may lack the traits of the zones on the route."""
    fight, real_map = step.fight, step.real_map
    if real_map is None:
        return fight
    zones = {key: replace(fight.zones[key], traits=real_map.zone(key).traits, never_seen=False) for key in route}
    return replace(fight, zones=fight.zones | zones)


def _die_working(fight: Fight, route: Route, roll: SpdRoll) -> str:
    """Says which zone set the die."""
    terrain = terrain_of(roll.zone)
    reason = f"is {terrain}" if terrain else "has the default terrain"
    if roll.zone.never_seen:
        reason = "is not yet seen, so the default die is assumed"
    working = f"{roll.zone.name} {reason}: d{roll.sides}"
    if any(die_of(fight.zones[key]) != roll.sides for key in route):
        working += ", " + SPD_ROLL.marked("the larger die")
    return working


def _roll(step: Step, who: Combatant, where: Zone | Feature, roll: SpdRoll, notes: list[str]) -> bool:
    """Makes the roll and logs it. Returns whether it succeeded."""
    working = "; ".join([*notes, SPD_ROLL.marked("it succeeds at SPD or under")])
    plus = f" + {roll.hindrance}" if roll.hindrance else ""
    about = f"{who.name} makes for {where.name}: d{roll.sides}{plus} vs SPD {roll.spd}, {percent(roll.chance)}"
    if step.knows(who):
        step.expect_chance(roll.chance, "to get there")
    rolled = step.total(read_notation(f"d{roll.sides}+{roll.hindrance}", {}), about, by=who, working=working)
    face = rolled.value - roll.hindrance
    success = roll.succeeds(face)
    step.report(MoveRoll(roll.sides, roll.hindrance, success), MoveFaces((face,)))
    target, outcome = f"vs SPD {roll.spd}", "success" if success else "failure"
    if who.side == "foe":
        # Players hear the result of a foe's roll but not its working, and its SPD is not theirs to know.
        result, working = f"{plus} {outcome}", f"{target}; {working}"
    else:
        result = f"{plus} {target}, {outcome}"
    step.log(
        "move",
        f"{who.name} {'moves to' if success else 'fails to reach'} {where.name}",
        who,
        where,
        faces=(str(face),),
        entered=rolled.entered,
        result=result.strip(),
        success=success,
        figures=Figures(checks=1),
        working=working,
    )
    return success
