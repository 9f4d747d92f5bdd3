"""Walking, running and sprinting: metres snapped to Zones, or counted in Spaces."""

from fractions import Fraction
from typing import Annotated

from tracker.core.commands.arguments import Amount, Destination, Length, Many, one_of
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import Paid
from tracker.core.commands.step import Step
from tracker.core.fight import Combatant, Fight
from tracker.core.measuring.distance import Scale, snap
from tracker.core.measuring.measures import Measures, Pace
from tracker.core.measuring.places import name_of, named
from tracker.core.words import count, number
from tracker.games.common.movement.moves import Journey, arrive, log_move, pace_named, travel
from tracker.games.narateer.checks import in_turn_order
from tracker.games.narateer.results import Measured
from tracker.games.narateer.rolling import Attempt, Skill, pay_for, roll_pool, spend
from tracker.games.narateer.rules import MOVE_COST, SPRINT
from tracker.games.narateer.sheet import Roll, Sprint, sheet_of

PACES = ("walk", "run", "sprint")
SPACE = Fraction(2)


def _pace(fight: Fight, name: str, bm: float | None) -> Pace:
    if bm is None:
        return Pace(name, None, "no Base Movement on the sheet (set bm=), so the distance was not checked")
    base, factor = Fraction(str(bm)), SPRINT.of(fight) if name == "sprint" else Fraction(1 + (name == "run"))
    metres, whose = base * factor, " (house rule)" if name == "sprint" else ""
    working = f"{name}: {number(base)} m" + (
        f" × {number(factor)}{whose} = {number(metres)} m" if name != "walk" else ""
    )
    if fight.setup.mode == "grid":
        return Pace(name, metres // SPACE, f"{working}, {count(metres // SPACE, 'Space')}")
    return Pace(name, snap(metres), f"{working}, snaps to {count(snap(metres), 'Zone')}")


def paces(fight: Fight, who: Combatant) -> list[Pace]:
    return [_pace(fight, name, sheet_of(fight, who).bm) for name in PACES]


MEASURES = Measures(
    Scale("Space", metres=lambda fight: SPACE),
    paces,
    trusts_apart=False,
    ranges_round_walls=True,
    bursts={"small": 2, "medium": 5, "large": 20},
)


@command(
    "Move, paying for it", "move Mira Bridge", "move Mira H4 run", "move Mira Tower sprint v1", key="m", rights="own"
)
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
    """A walk covers Base Movement and a run twice that, in Zones or Spaces. It takes the shortest way that
    is free of enemies, if one is short enough. A sprint is a Skill Check on top of the move; if it fails, the
    mover gets as far as a run. `pay` replaces the usual cost."""
    if pace != "sprint" and (skill or how != Attempt()):
        raise Invalid(f"A {pace} is not a check. Add sprint, or leave out the check's options")
    for each in in_turn_order(step, who):
        if pay is not None and pay < MOVE_COST.of(step.fight) and not step.is_gm:
            step.ruling(f"A move costs {MOVE_COST.of(step.fight)} AD", each)
        payment = spend(step, each, MOVE_COST.of(step.fight) if pay is None else pay)
        journey = travel(step, each, where, pace_named(step, each, pace))
        log_move(step, each, f"{pace}s", journey, payment.working, readout=payment.readout, paid=payment.paid)
        paid = payment.paid
        if pace == "sprint":
            paid += _sprint(step, each, journey, skill, how).paid
        else:
            arrive(step, each, journey.arrival)
        step.report(Paid(paid))


def _sprint(step: Step, who: Combatant, journey: Journey, skill: str | None, how: Attempt) -> Roll:
    run = journey.within(step.fight, who, pace_named(step, who, "run").allowance)
    sprint, pool = Sprint(journey.arrival, run.arrival), pay_for(step, who, skill, how)
    if not journey.stops:
        pool.notes.append("story mode: how far they get is your call")
    elif how.dr is None:
        pool.notes.append("no Difficulty Rating given, so it counts as a success")
    roll = roll_pool(step, pool, how, sprint, f"{who.name}'s sprint")
    settle_sprint(step, who, sprint, roll)
    return roll


def settle_sprint(step: Step, who: Combatant, sprint: Sprint, roll: Roll, old: Roll | None = None) -> None:
    arrival, before = (sprint.success if not each or each.success else sprint.failure for each in (roll, old))
    if old and step.fight.position(who) != name_of(before.where(step.fight)):
        raise Impossible(f"{who.name} has been moved since that sprint, so it cannot be rerolled")
    arrive(step, who, arrival)
    if arrival != before:
        where = arrival.where(step.fight)
        text = f"{who.name} {'reaches' if roll.success else 'gets only as far as'} {name_of(where)}"
        step.log(
            "move", text, *named(who, where), working="" if roll.success else "a failed sprint is a run (house rule)"
        )


@command("Turn a distance into Zones and Spaces", "measure 26m", rights="anyone")
def measure(step: Step, distance: Length) -> None:
    zones, spaces = snap(distance.metres), int(distance.cells)
    step.report(Measured(zones, spaces))
    working = f"{number(distance.metres)} m to the nearest 10 m; whole Spaces of {SPACE} m"
    step.answer(f"{distance} is {count(zones, 'Zone')}, or {count(spaces, 'Space')}", working)
