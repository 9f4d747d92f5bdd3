"""Moving by SPD roll. The page names the dice and not the roll, so how it succeeds is our inference."""

from fractions import Fraction

from tracker.core.commands.arguments import Amount, Destination, Many
from tracker.core.commands.command import command
from tracker.core.commands.results import Moved, Paid, Result
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import numbered
from tracker.core.event import Figures
from tracker.core.fight import Combatant, Feature, Fight, Zone
from tracker.core.measuring.distance import Scale
from tracker.core.measuring.measures import Measures, Pace
from tracker.core.measuring.modes import mode_of
from tracker.core.words import Line, count, percent, quote
from tracker.core.zones.routes import Route, exits, on_foot
from tracker.games.common.movement.moves import MoveAllowance, arrive, log_move, require_mover, travel
from tracker.games.common.movement.positions import put_at
from tracker.games.common.movement.zone_moves import find_way
from tracker.games.lur_asko.sheet import spd_of
from tracker.games.zone_rules.features import narrow_passages, pass_access
from tracker.games.zone_rules.traits import DEFAULT_DIE, TERRAIN


def _paces(fight: Fight, who: Combatant) -> list[Pace]:
    if fight.setup.mode == "zones":
        return [Pace("move", 1, "a move crosses 1 link")]
    return [Pace("move", None, "the page has no rules for a grid, so the distance is your call")]


MEASURES = Measures(Scale("cell", metres=lambda fight: Fraction("1.5"), feet=5), _paces, zone_defaults=True)


class MoveRoll(Result, frozen=True):
    die: int | None
    hindrance: int
    success: bool


class MoveFaces(Result, frozen=True):
    faces: tuple[int, ...]


def _terrain(zone: Zone) -> tuple[int, str]:
    trait = next((each for each in zone.traits if each in TERRAIN), None)
    if trait is None:
        return DEFAULT_DIE, f"{zone.name} has the default terrain"
    return TERRAIN[trait], f"{zone.name} is {trait}"


def _worst_terrain(fight: Fight, route: Route) -> tuple[int, str]:
    return max((_terrain(fight.zones[zone]) for zone in reversed(route)), key=lambda terrain: terrain[0])


def _chance(sides: int, target: int) -> Fraction:
    return Fraction(min(max(target, 0), sides), sides)


@command("Move, with a SPD roll", "move Mira Bridge", "move Mira Bridge hindrance=2 faces=5", key="m", rights="own")
def move(step: Step, who: Many, where: Destination, *, hindrance: Amount = 0) -> None:
    """A move crosses one link and rolls the larger of the two zones' dice. It succeeds if the roll plus
    Hindrance is at most SPD. A feature is entered from its own zone, and only Difficult access is rolled."""
    for each in who.members:
        step.report(MoveRoll(die=None, hindrance=0, success=True), Paid(0))
        place = step.mode.convert(where)
        if isinstance(place, Zone | Feature):
            require_mover(step, each)
            _cross(step, each, place, hindrance)
        else:
            journey = travel(step, each, place, _paces(step.fight, each)[0])
            log_move(step, each, "moves", journey)
            arrive(step, each, journey.arrival)


def _cross(step: Step, who: Combatant, where: Zone | Feature, hindrance: int) -> None:
    route = find_way(step, who, where, 1)
    links, feature = len(route) - 1, where if isinstance(where, Feature) else None
    if links > 1:
        step.ruling(f"{where.name} is {count(links, 'zone')} away; a move crosses 1", who, where)
    elif links and feature:
        step.ruling(f"{where.name} is entered from its own zone, {step.fight.zones[feature.zone].name}", who, where)
    struggles = pass_access(step, who, feature)
    notes = [each.reason for each in struggles] + narrow_passages(step, who, route)
    text, spd = f"{who.name} moves to {where.name}", spd_of(step.fight, who)
    is_rolled = bool(links or struggles or hindrance)
    if is_rolled and spd is None:
        step.ruling(f"{who.name} has no SPD to roll against (set {quote(who.name)} spd=8)", who)
    if is_rolled and spd is not None:
        hindrance += sum(each.hindrance for each in struggles)
        success = _roll(step, who, where, route, spd, hindrance, notes)
    else:
        success = True
        step.log("move", text, who, where, working="; ".join(notes))
    if success:
        put_at(step, who, where)
    names = tuple(step.fight.zones[zone].name for zone in route)
    step.report(Moved(step.fight.position(step.now(who)), links, names), MoveAllowance(1))


def _roll(
    step: Step, who: Combatant, where: Zone | Feature, route: Route, spd: int, hindrance: int, notes: list[str]
) -> bool:
    """Returns whether the roll succeeded."""
    sides, reason = _worst_terrain(step.fight, route)
    working = "; ".join([f"{reason}: d{sides}", *notes, "rolling under SPD is a house rule"])
    plus = f" + {hindrance}" if hindrance else ""
    about = (
        f"{who.name} makes for {where.name}: d{sides}{plus} vs SPD {spd}, {percent(_chance(sides, spd - hindrance))}"
    )
    rolled = step.roll(numbered(sides), 1, about, working=working)
    success = rolled.faces[0] + hindrance <= spd
    step.report(MoveRoll(sides, hindrance, success), MoveFaces(rolled.faces))
    step.log(
        "move",
        f"{who.name} {'moves to' if success else 'fails to reach'} {where.name}",
        who,
        where,
        faces=rolled.marks,
        entered=rolled.entered,
        result=f"{plus} vs SPD {spd}, {'success' if success else 'failure'}".strip(),
        success=success,
        figures=Figures(checks=1),
        working=working,
    )
    return success


def odds(fight: Fight, who: Combatant) -> list[Line]:
    """The chance of each move that is open to them."""
    spd = spd_of(fight, who)
    if spd is None or who.zone is None or not mode_of(fight).zone(who):
        return []
    inside = fight.feature_of(who)
    leaving = inside.hindrance if inside and inside.access == "difficult" and inside.hard_exit else 0
    moves = [(fight.zones[zone].name, (who.zone, zone), leaving) for zone in exits(fight, on_foot)[who.zone]]
    for feature in fight.features_of(who.zone):
        if feature.access == "difficult" and feature != inside:
            moves.append((feature.name, (who.zone, who.zone), leaving + feature.hindrance))
    lines: list[Line] = [[("Chance  Roll   Move to", "heading")]]
    for name, route, hindrance in moves:
        sides = _worst_terrain(fight, route)[0]
        die = f"d{sides}+{hindrance}" if hindrance else f"d{sides}"
        lines.append([(f"{percent(_chance(sides, spd - hindrance)):>6}  {die:<7}{name}", "")])
    return lines if moves else []
