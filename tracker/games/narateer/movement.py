"""Walking, running and sprinting: metres snapped to Zones, or counted in Spaces."""

from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actors, Amount, Length, one_of
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import Paid
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.measuring.distance import Scale
from tracker.core.measuring.measures import Measures, Pace
from tracker.core.measuring.places import name_of, named
from tracker.core.words import count, number
from tracker.games.common.movement.approach import Goal, destination
from tracker.games.common.movement.moves import Arrival, Journey, finish_move, log_move, pace_named, plan_move
from tracker.games.common.movement.separation import expect_separation
from tracker.games.narateer.called_dots import require_dots_for_all
from tracker.games.narateer.house_rules import FAILED_SPRINT, MOVE_COST, SPRINT, WHOLE_SPACES
from tracker.games.narateer.latest_roll import Roll, Sprint
from tracker.games.narateer.options import Attempt, Skill
from tracker.games.narateer.payment import spend, surcharges
from tracker.games.narateer.pools import prepare_pool, roll_pool
from tracker.games.narateer.results import Measured
from tracker.games.narateer.roll_wording import UNRATED_NOTE
from tracker.games.narateer.rolling import Cost
from tracker.games.narateer.sheet import sheet_of
from tracker.games.zone_rules.snapping import snap

PACES = ("walk", "run", "sprint")
SPACE = Fraction(2)
"""The width of a Space in metres."""


def _multiple(fight: Fight, pace: str) -> Fraction:
    """Returns how many times Base Movement the pace covers."""
    if pace == "sprint":
        return SPRINT.of(fight)
    return Fraction(2 if pace == "run" else 1)


def _metres(bm: float, multiple: Fraction) -> Fraction:
    return Fraction(str(bm)) * multiple


def _spaces_text(metres: Fraction) -> str:
    spaces = count(metres // SPACE, "Space")
    return WHOLE_SPACES.marked(f"rounds down to {spaces}") if metres % SPACE else spaces


@lru_cache(maxsize=256)
def _pace(name: str, bm: float | None, multiple: Fraction, *, on_grid: bool) -> Pace:
    """Cached, because every turn draws the paces and exact fractions are slow."""
    if bm is None:
        return Pace(name, None, "no Base Movement on the sheet (set bm=), so the distance was not checked")
    metres = _metres(bm, multiple)
    working = f"{name}: {number(bm)} m"
    if name == "run":
        working += f" × {number(multiple)} = {number(metres)} m"
    elif name == "sprint":
        working += f" × {SPRINT.marked(number(multiple))} = {number(metres)} m"
    if on_grid:
        return Pace(name, metres // SPACE, f"{working}, {_spaces_text(metres)}")
    return Pace(name, snap(metres), f"{working}, snaps to {count(snap(metres), 'Zone')}")


def paces(fight: Fight, who: Combatant) -> list[Pace]:
    bm, on_grid = sheet_of(fight, who).bm, fight.setup.mode == "grid"
    return [_pace(name, bm, _multiple(fight, name), on_grid=on_grid) for name in PACES]


def paces_text(fight: Fight, who: Combatant, bm: float) -> str:
    """Lists how many Zones or Spaces each pace covers, for the sheet."""
    parts = []
    for pace in paces(fight, who):
        text = f"{pace.name} {pace.allowance}"
        if pace.name == "sprint":
            text = SPRINT.marked(text)
        elif fight.setup.mode == "grid" and _metres(bm, _multiple(fight, pace.name)) % SPACE:
            text = WHOLE_SPACES.marked(text)
        parts.append(text)
    return ", ".join(parts)


MEASURES = Measures(
    Scale("Space", metres=lambda fight: SPACE),
    paces,
    move_currency="AD",
    trusts_apart=False,
    snaps_to_zones=True,
    ranges_round_walls=True,
    bursts={"small": 2, "medium": 5, "large": 20},
)


@command(
    "Move, paying for it",
    "move Mira Bridge",
    "move Mira H4 run",
    "move Mira Tower sprint v1",
    key="m",
    rights="own",
    shows_reach=True,
)
def move(
    step: Step,
    who: Actors,
    where: Goal,
    *,
    pace: Annotated[str, one_of(*PACES, bare=True)] = "walk",
    pay: Amount | None = None,
    skill: Skill | None = None,
    attempt: Attempt,
) -> None:
    """A walk covers Base Movement and a run twice that, in Zones or Spaces. It takes the shortest way that
    is free of enemies, if one is short enough. A sprint is a Skill Check on top of the move; if it fails, the
    mover gets as far as a run. `pay` replaces the usual cost. Given a combatant, it goes next to them."""
    if pace != "sprint" and (skill or attempt != Attempt()):
        raise Invalid(f"A {pace} is not a check. Add sprint, or leave out the check's options")
    usual_cost, surcharge_of = MOVE_COST.of(step.fight), surcharges(step.fight)
    price = Cost(ad=usual_cost if pay is None else pay)
    reason = MOVE_COST.marked(f"a move costs {usual_cost} AD") if pay is None else ""
    sprints = []
    for each in step.fight.in_turn_order(who.members):
        expect_separation(step, each, where)
        if pay is not None and pay < usual_cost and not step.is_gm:
            step.ruling(MOVE_COST.marked(f"A move costs {usual_cost} AD"), each)
        payment = spend(step, each, price, surcharge_of[each.id], reason)
        paid = payment.cost.total
        speed = pace_named(step, each, pace)
        journey = plan_move(step, each, destination(step, each, where, speed), speed)
        log_move(step, each, f"{pace}s", journey, payment.working, readout=payment.readout, paid=paid)
        if pace == "sprint":
            roll = _sprint(step, each, journey, skill, attempt)
            sprints.append((each, roll))
            paid += roll.paid
        else:
            finish_move(step, each, journey.arrival)
        step.report(Paid(paid))
    require_dots_for_all(step, sprints)


def _sprint(step: Step, who: Combatant, journey: Journey, skill: str | None, attempt: Attempt) -> Roll:
    """Rolls the sprint's check, and moves the sprinter as far as it allows."""
    run = journey.within(step.fight, who, pace_named(step, who, "run").allowance)
    sprint = Sprint(success=journey.arrival, failure=run.arrival)
    pool = prepare_pool(step, who, skill, attempt)
    if not journey.stops:
        pool.notes.append("story mode: how far they get is your call")
    elif attempt.dr is None:
        pool.notes.append(UNRATED_NOTE)
    roll = roll_pool(step, pool, sprint, f"{who.name}'s sprint")
    _end_sprint(step, who, sprint, roll, logged=sprint.success)
    return roll


def amend_sprint(step: Step, who: Combatant, sprint: Sprint, roll: Roll, old: Roll) -> None:
    """After a reroll, moves the sprinter to where the new roll takes them."""
    earlier = sprint.arrival(old)
    if step.fight.position(who) != name_of(earlier.where(step.fight)):
        raise Impossible(f"{who.name} has been moved since that sprint, so it cannot be rerolled")
    _end_sprint(step, who, sprint, roll, logged=earlier)


def _end_sprint(step: Step, who: Combatant, sprint: Sprint, roll: Roll, *, logged: Arrival) -> None:
    """Places the sprinter. If the log has so far given another place, it is corrected."""
    arrival = sprint.arrival(roll)
    finish_move(step, who, arrival, instead_of=logged)
    if arrival == logged:
        return
    where = arrival.where(step.fight)
    if roll.success:
        step.log("move", f"{who.name} reaches {name_of(where)}", *named(who, where))
    else:
        text = f"{who.name} gets only as far as {name_of(where)}"
        step.log("move", text, *named(who, where), working=FAILED_SPRINT.marked("a failed sprint is a run"))


@command("Turn a distance into Zones and Spaces", "measure 26m", rights="anyone")
def measure(step: Step, distance: Length) -> None:
    zones, spaces = snap(distance.metres), int(distance.cells)
    step.report(Measured(zones, spaces))
    in_spaces = f"whole Spaces of {SPACE} m"
    if distance.metres % SPACE:
        in_spaces = WHOLE_SPACES.marked(f"{in_spaces}, rounded down")
    working = f"{number(distance.metres)} m to the nearest 10 m; {in_spaces}"
    step.answer(f"{distance} is {count(zones, 'Zone')}, or {count(spaces, 'Space')}", working)
