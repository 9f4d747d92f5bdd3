"""Walking, running and sprinting, with metres snapped to Zones."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from tracker.core.arguments import Amount, Destination, Length, Many, one_of
from tracker.core.command import command
from tracker.core.distance import snap
from tracker.core.fight import Combatant, Feature, Fight, Zone
from tracker.core.refusal import Impossible, Invalid
from tracker.core.routes import Route, written
from tracker.core.step import Step
from tracker.core.words import count, number
from tracker.games.common.moves import find_way, ground_notes, require_mover
from tracker.games.common.positions import name_of, put_at
from tracker.games.narateer.checks import in_turn_order
from tracker.games.narateer.rolling import Attempt, Payment, Skill, pay_for, roll_pool, spend
from tracker.games.narateer.rules import MOVE_COST, SPRINT
from tracker.games.narateer.sheet import Check, Roll, Sprint, sheet_of

PACES = ("walk", "run", "sprint")
SPACE = 2


@dataclass(frozen=True)
class Allowance:
    zones: int | None
    working: str


def allowance(fight: Fight, who: Combatant, pace: str) -> Allowance:
    bm = sheet_of(fight, who).bm
    if bm is None:
        return Allowance(None, "no Base Movement on the sheet (set bm=), so the distance was not checked")
    base, factor = Fraction(str(bm)), SPRINT.of(fight) if pace == "sprint" else Fraction(1 + (pace == "run"))
    zones, whose = snap(base * factor), " (house rule)" if pace == "sprint" else ""
    sum_ = f"{number(base)} m" + (f" × {number(factor)}{whose} = {number(base * factor)} m" if pace != "walk" else "")
    return Allowance(zones, f"{pace}: {sum_}, snaps to {count(zones, 'Zone')}")


def paces(fight: Fight, who: Combatant) -> list[tuple[str, int]]:
    return [(pace, zones) for pace in PACES if (zones := allowance(fight, who, pace).zones) is not None]


@command("Move, paying for it", "move Mira Bridge", "move Mira Tower run", "move Mira Tower sprint v1", key="m")
def move(
    step: Step,
    who: Many,
    where: Destination,
    *,
    pace: Annotated[str, one_of(*PACES, bare=True)] = "walk",
    pay: Amount | None = None,
    skill: Skill | None = None,
    how: Attempt,
) -> None:
    """A walk covers Base Movement and a run twice that, snapped to Zones. It takes the shortest route that
    is free of enemies, if one is short enough. A sprint is a Skill Check on top of the move; if it fails, the
    mover gets as far as a run. `pay` replaces the usual cost."""
    if pace != "sprint" and (skill or how != Attempt()):
        raise Invalid(f"A {pace} is not a check. Add sprint, or leave out the check's options")
    for each in in_turn_order(step, who):
        require_mover(step, each)
        payment = spend(step, each, MOVE_COST.of(step.fight) if pay is None else pay)
        if isinstance(where, str):
            _tell_of_move(step, each, where, pace, payment, skill, how)
        else:
            _cross_zones(step, each, where, pace, payment, skill, how)


def _log_move(step: Step, who: Combatant, pace: str, where: str, payment: Payment, notes: list[str]) -> None:
    working = "; ".join(filter(None, [*notes, payment.working]))
    text = f"{who.name} {pace}s to {where}"
    step.log("move", text, who, readout=payment.readout, working=working, figures={"paid": payment.paid})


def _tell_of_move(
    step: Step, who: Combatant, where: str, pace: str, payment: Payment, skill: str | None, how: Attempt
) -> None:
    put_at(step, who, where)
    _log_move(step, who, pace, where, payment, [])
    paid = payment.paid
    if pace == "sprint":
        pool = pay_for(step, who, skill, how)
        pool.notes.append("story mode: how far they get is your call")
        paid += roll_pool(step, pool, how, Check(), f"{who.name} sprints").paid
    step.data.update(at=where, cost=None, allowance=None, route=[], paid=paid)


def _cross_zones(
    step: Step, who: Combatant, where: Zone | Feature, pace: str, payment: Payment, skill: str | None, how: Attempt
) -> None:
    allowed = allowance(step.fight, who, pace)
    route = find_way(step, who, where, allowed.zones)
    links = len(route) - 1
    if allowed.zones is not None and links > allowed.zones:
        faster = next((f"; a {each} would do" for each, zones in paces(step.fight, who) if zones >= links), "")
        step.ruling(f"{where.name} is {count(links, 'Zone')} away; {allowed.working}{faster}", who, where)
    notes = [written(step.fight, route) if links else "", allowed.working, *ground_notes(step, who, route, where)]
    _log_move(step, who, pace, name_of(where), payment, notes)
    step.involve(where)
    step.data["allowance"] = allowed.zones
    if pace == "sprint":
        run = allowance(step.fight, who, "run").zones
        sprint = Sprint(route, links if run is None else run, where.id if isinstance(where, Feature) else None)
        pool = pay_for(step, who, skill, how)
        pool.notes.append("no Difficulty Rating given, so it counts as a success" if how.dr is None else "")
        roll = roll_pool(step, pool, how, sprint, f"{who.name}'s sprint")
        settle_sprint(step, who, sprint, roll)
        step.data["paid"] = payment.paid + roll.paid
    else:
        _arrive(step, who, route, where)
        step.data["paid"] = payment.paid


def _arrive(step: Step, who: Combatant, route: Route, where: Zone | Feature) -> None:
    put_at(step, who, where)
    step.data.update(at=where.name, cost=len(route) - 1, route=[step.fight.zones[zone].name for zone in route])


def _covered(sprint: Sprint, roll: Roll) -> Route:
    return sprint.route if roll.success else sprint.route[: sprint.run + 1]


def settle_sprint(step: Step, who: Combatant, sprint: Sprint, roll: Roll, old: Roll | None = None) -> None:
    fight = step.fight
    if old and (who.zone != _covered(sprint, old)[-1] or not all(zone in fight.zones for zone in sprint.route)):
        raise Impossible(f"{who.name} or the map has moved since that sprint, so it cannot be rerolled")
    route = _covered(sprint, roll)
    where = (route == sprint.route and fight.features.get(sprint.feature or 0)) or fight.zones[route[-1]]
    _arrive(step, who, route, where)
    if route != (_covered(sprint, old) if old else sprint.route):
        text = f"{who.name} {'reaches' if roll.success else 'gets only as far as'} {where.name}"
        step.log("move", text, who, where, working="" if roll.success else "a failed sprint is a run (house rule)")


@command("Turn a distance into Zones and Spaces", "measure 26m")
def measure(step: Step, distance: Length) -> None:
    zones, spaces = snap(distance.metres), distance.metres // SPACE
    step.data.update(zones=zones, spaces=spaces)
    working = f"{number(distance.metres)} m to the nearest 10 m; whole Spaces of {SPACE} m"
    step.answer(f"{distance} is {count(zones, 'Zone')}, or {count(spaces, 'Space')}", working)
