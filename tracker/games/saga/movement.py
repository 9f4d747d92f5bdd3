"""The move action, in every mode."""

from typing import Annotated

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actors, Amount, Metres, one_of
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.results import Moved, Paid
from tracker.core.commands.step import Step
from tracker.core.event import Figures
from tracker.core.fight import Fight
from tracker.core.grid.cells import Cell
from tracker.core.map import Zone
from tracker.core.measuring.measures import Pace
from tracker.core.measuring.places import name_of
from tracker.core.structs import replace
from tracker.core.words import listing, number
from tracker.games.common.movement.approach import Goal, destination
from tracker.games.common.movement.moves import Journey, finish_move, log_move, plan_move
from tracker.games.common.movement.positions import said_apart
from tracker.games.common.movement.separation import expect_separation
from tracker.games.common.movement.turn_total import count_move
from tracker.games.saga.action_points import price_move, spend
from tracker.games.saga.conditions import move_halved_by, move_of, require_able
from tracker.games.saga.distances import move_working, movement_cost
from tracker.games.saga.engagement import end_engagements, engaged_with, engagements_in, start_engagement
from tracker.games.saga.engaging import cross_gap
from tracker.games.saga.house_rules import FAILED_TEST, ONE_ZONE
from tracker.games.saga.reactions import offer_reactions, reactions_along
from tracker.games.saga.sheet import sheet_of
from tracker.games.zone_rules.traits import is_difficult


def paces(fight: Fight, who: Combatant) -> list[Pace]:
    """Returns the game's only pace, the move action."""
    sheet = sheet_of(fight, who)
    if fight.setup.mode == "zones":
        return [Pace("move", 1, ONE_ZONE.marked("a move covers 1 Zone"))]
    if sheet.move is None:
        return [Pace("move", None, "Move needs spd, end and det on the sheet, so the distance was not checked")]
    metres = move_of(fight, who)
    working = f"Move is {metres} m, the median of {sheet.stat('spd')}, {sheet.stat('end')} and {sheet.stat('det')}"
    if causes := move_halved_by(fight, who):
        working += f", halved by {listing(causes, 'and by')}"
    return [Pace("move", metres, working)]


@command(
    "Take a move action",
    "move Mira behind the crates",
    "move Mira H4 test=pass",
    key="m",
    rights="own",
    shows_reach=True,
)
def move(
    step: Step,
    who: Actors,
    where: Goal,
    *,
    test: Annotated[str | None, one_of("pass", "fail")] = None,
    distance: Metres | None = None,
    difficult: Metres | None = None,
    pay: Amount | None = None,
) -> None:
    """It costs 1 AP and covers up to Move. Crossing an obstacle needs `test`: a failure stops the mover just
    before it, with the AP spent. With no grid, moving leaves any engagement, `distance` is checked against
    Move, and `difficult` says how many of those metres count twice. Given a combatant, it goes next to them, and
    engages them if they are a foe."""
    if distance is None:
        distance = difficult
    if distance is not None and step.fight.setup.mode == "grid":
        raise Invalid("The grid measures the move. Leave out distance= and difficult=")
    if distance is not None and isinstance(where, str) and where.lower().endswith(" difficult"):
        raise Invalid(f"Say how many of the metres are difficult, as in difficult={number(distance)}")
    for each in who.members:
        expect_separation(step, each, where)
        require_able(step, each)
        paid, price = price_move(step, each, pay)
        readout = spend(step, each, paid)
        (pace,) = paces(step.fight, each)
        gap = _recorded_gap(step, each, where) if distance is None else ""
        place = destination(step, each, where, pace)
        journey = plan_move(step, each, place, pace, tested=test is not None).noting(gap)
        if isinstance(journey.end, Cell):
            journey = _after_test(step, each, journey, test, name_of(place))
            _move_on_grid(step, each, journey.noting(price), readout, paid)
        elif test == "fail":
            text = FAILED_TEST.marked(f"{each.name} fails the test, and gets nowhere")
            step.log("move", text, each, working=price, readout=readout, figures=Figures(paid=paid))
            step.report(Moved(step.fight.position(each), cost=None, route=()))
            offer_reactions(step, each)
        else:
            if distance is not None:
                slowed = _difficult_metres(step, journey, distance) if difficult is None else difficult
                journey = journey.noting(move_working(step, each, distance, slowed, f"{number(distance)} m"))
            elif isinstance(journey.end, str) and pace.allowance:
                journey = journey.noting(pace.working)
            _move_off_grid(step, each, journey.noting(price), readout, paid, where)
            if distance is not None and isinstance(journey.end, str):
                count_move(step, each, movement_cost(distance, slowed), pace)
        step.report(Paid(paid))


def _recorded_gap(step: Step, who: Combatant, goal: Goal) -> str:
    """Judges a move in story mode across the gap that `apart` gave, and returns its working."""
    if isinstance(goal, Combatant) and step.fight.setup.mode == "story" and (gap := said_apart(step.fight, who, goal)):
        return cross_gap(step, who, goal, gap, None) or ""
    return ""


def _difficult_metres(step: Step, journey: Journey, distance: float) -> float:
    """With no `difficult=`, the whole distance is difficult if the move touches a rough zone."""
    is_rough = any(isinstance(stop, Zone) and is_difficult(step.game, stop) for stop in journey.stops)
    return distance if is_rough else 0


def _after_test(step: Step, who: Combatant, journey: Journey, test: str | None, goal: str) -> Journey:
    """Applies the result of the test at the first obstacle. A failure ends the journey just before it."""
    if not (journey.obstacles and test):
        return journey
    first = journey.obstacles[0]
    obstacle = journey.stops[first].name
    if test == "pass":
        return journey.noting(f"passed the test at {obstacle}")
    notes = [f"making for {goal}", f"failed the test at {obstacle}", FAILED_TEST.marked("stops just before it")]
    return replace(journey.cut_short(step.fight, who, first), notes=notes)


def _move_on_grid(step: Step, who: Combatant, journey: Journey, readout: str, paid: int) -> None:
    path = tuple(stop for stop in journey.stops if isinstance(stop, Cell))
    step.highlight_map(path=path)
    end_engagements(step, who)
    harry, intercept = reactions_along(step.fight, who, path)
    log_move(step, who, "moves", journey, readout=readout, paid=paid)
    finish_move(step, who, journey.arrival)
    offer_reactions(step, who, harry=harry, intercept=intercept)


def _move_off_grid(step: Step, who: Combatant, journey: Journey, readout: str, paid: int, goal: Goal) -> None:
    """Ends the mover's engagements. Going to a foe, or sharing a feature with one, keeps or starts one."""
    before = engagements_in(step.fight)
    end_engagements(step, who)
    log_move(step, who, "moves", journey, readout=readout, paid=paid)
    finish_move(step, who, journey.arrival)
    if isinstance(goal, Combatant) and goal.is_standing and goal.opposes(who):
        start_engagement(step, who, goal)
    opponents = engaged_with(step.fight, step.now(who))
    kept = {foe.id for foe in opponents}
    harry = [foe for foe in before.of(who) if foe.id not in kept]
    offer_reactions(step, who, harry=harry, intercept=[foe for foe in opponents if not before.of(foe)])
