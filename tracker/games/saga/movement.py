"""Moving, engaging and sneaking. Harry and Intercept are reminders, and never happen by themselves."""

from dataclasses import replace
from typing import Annotated

from tracker.core.commands.arguments import Amount, Destination, Many, Who, one_of
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.results import Moved, Paid, Result
from tracker.core.commands.step import Step
from tracker.core.effects import bears
from tracker.core.event import Figures, names_of
from tracker.core.fight import Combatant, Fight
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell
from tracker.core.grid.spaces import space_of
from tracker.core.measuring.measures import Pace
from tracker.core.measuring.places import name_of
from tracker.core.words import quote
from tracker.games.common.movement.moves import arrive, log_move, require_mover, travel
from tracker.games.common.movement.positions import said_apart
from tracker.games.saga.engagement import engaged_with, foes, reactions
from tracker.games.saga.sheet import set_engaged, sheet_of, spend


def paces(fight: Fight, who: Combatant) -> list[Pace]:
    sheet = sheet_of(fight, who)
    if fight.setup.mode == "zones":
        return [Pace("move", 1, "a move covers 1 Zone (house rule)")]
    if sheet.move is None:
        return [Pace("move", None, "Move needs spd, end and det on the sheet, so the distance was not checked")]
    return [Pace("move", sheet.move, f"Move is {sheet.move} m, the median of {sheet.spd}, {sheet.end} and {sheet.det}")]


class Reactions(Result, frozen=True):
    harry: list[str]
    intercept: list[str]


class Guards(Result, frozen=True):
    guards: list[str]


def _remind(step: Step, who: Combatant, harry: list[Combatant], intercept: list[Combatant]) -> None:
    earlier = step.results.get(Reactions) or Reactions([], [])
    step.report(
        Reactions(earlier.harry + [each.name for each in harry], earlier.intercept + [each.name for each in intercept])
    )
    for name, others in (("Harry", harry), ("Intercept", intercept)):
        if others:
            step.log("reaction", names_of(others) + f" may {name} {who.name}", who)


def _break_away(step: Step, who: Combatant) -> list[Combatant]:
    """Returns those with whom they were engaged."""
    left = engaged_with(step.fight, who)
    for other in filter(None, map(step.fight.combatants.get, sheet_of(step.fight, who).engaged)):
        set_engaged(step, other, tuple(each for each in sheet_of(step.fight, other).engaged if each != who.id))
    set_engaged(step, who, ())
    return left


@command("Take a move action", "move Mira behind the crates", "move Mira H4 test=pass", key="m", rights="own")
def move(
    step: Step,
    who: Many,
    where: Destination,
    *,
    test: Annotated[str | None, one_of("pass", "fail")] = None,
    pay: Amount = 1,
) -> None:
    """It costs 1 AP and covers up to Move. Crossing an obstacle needs `test`: a failure stops the mover just
    before it, with the AP spent. With no grid, moving leaves any engagement."""
    for each in who.members:
        if not (pay or step.is_gm):
            step.ruling("A move costs 1 AP", each)
        readout = spend(step, each, pay)
        journey = travel(step, each, where, paces(step.fight, each)[0], tested=test is not None)
        if test == "fail" and not isinstance(journey.end, Cell):
            step.log("move", f"{each.name} fails the test, and gets nowhere", each, readout=readout)
            step.report(Moved(step.fight.position(each), cost=None, route=()))
            _remind(step, each, [], [])
            continue
        note = (
            paces(step.fight, each)[0].working
            if isinstance(journey.end, str) and sheet_of(step.fight, each).move
            else ""
        )
        if journey.obstacles and test:
            note = f"{test}ed the test at {journey.stops[journey.obstacles[0]].name}"
            if test == "fail":
                journey = replace(
                    journey.cut_short(step.fight, each, journey.obstacles[0]), notes=[f"making for {name_of(where)}"]
                )
        harry, intercept = _break_away(step, each), list[Combatant]()
        if isinstance(journey.end, Cell):
            path = tuple(stop for stop in journey.stops if isinstance(stop, Cell))
            harry, intercept = reactions(step.fight, each, path)
            step.light(path=path)
        log_move(step, each, "moves", journey, note, readout=readout, paid=pay)
        arrive(step, each, journey.arrival)
        _remind(step, each, harry, intercept)
    step.report(Paid(pay))


def _require_no_grid(step: Step, verb: str) -> None:
    if step.fight.setup.mode == "grid":
        raise Impossible(f"On the grid, reach decides who is engaged. Use move, not {verb}")


@command("Close to melee with a foe", "engage Mira Brigand", "engage Mira Brigand pay=1", key="s", rights="own")
def engage(step: Step, who: Many, foe: Who, *, pay: Amount = 0) -> None:
    """For a fight with no grid. It is free unless you `pay` for the move. A foe who was engaged with nobody
    may Intercept."""
    _require_no_grid(step, "engage")
    for each in who.members:
        require_mover(step, each)
        if foe.id not in (other.id for other in foes(step.fight, each)):
            raise Impossible(f"{foe.name} is not a standing foe of {each.name}")
        if step.fight.setup.mode == "zones" and each.zone != foe.zone:
            raise Impossible(f"{each.name} and {foe.name} are in different zones. First: move {quote(each.name)}")
        if foe.id in sheet_of(step.fight, each).engaged:
            raise Impossible(f"{each.name} and {foe.name} are already engaged")
        intercept = [] if engaged_with(step.fight, foe) else [foe]
        if said := said_apart(step.fight, each, foe):
            step.drop(said)
        if step.fight.setup.mode == "story" and foe.whereabouts:
            step.change(each, whereabouts=foe.whereabouts)
        for one, other in ((each, foe), (foe, each)):
            set_engaged(step, one, (*sheet_of(step.fight, one).engaged, other.id))
        step.log("move", f"{each.name} engages {foe.name}", each, foe, readout=spend(step, each, pay))
        _remind(step, each, [], intercept)
    step.report(Paid(pay))


@command("Break away from melee", "disengage Mira", key="S", rights="own")
def disengage(step: Step, who: Many, *, pay: Amount = 0) -> None:
    """For a fight with no grid. It is free unless you `pay` for the move. Each foe who is left may Harry."""
    _require_no_grid(step, "disengage")
    for each in who.members:
        if not (left := _break_away(step, each)):
            raise Impossible(f"{each.name} is engaged with nobody")
        step.log("move", f"{each.name} disengages", each, readout=spend(step, each, pay))
        _remind(step, each, left, [])
    step.report(Paid(pay))


@command("Try to sneak, and see who is on guard", "sneak Mira", rights="own")
def sneak(step: Step, who: Who) -> None:
    """It needs a cover cell, or a Cover or Concealed effect. Every standing foe who is not Surprised is an
    active guard. The test is yours."""
    fight = step.fight
    require_mover(step, who)
    cells = space_of(who).block.cells() if step.mode.cell(who) else ()
    in_cover = any(board_of(fight).at(cell) == "cover" for cell in cells)
    if not (in_cover or bears(fight, who, "Cover") or bears(fight, who, "Concealed")):
        step.ruling(f"{who.name} is in the open: sneaking needs a cover cell, or a Cover or Concealed effect", who)
    guards = [foe for foe in foes(fight, who) if not bears(fight, foe, "Surprised")]
    step.report(Guards([guard.name for guard in guards]))
    step.log("move", f"{who.name} sneaks. Active guards: " + names_of(guards, if_nobody="none"), who)


@command("Spend Action Points", "pay Mira 1", key="p", rights="own")
def pay(step: Step, who: Many, n: Amount) -> None:
    """Only a move is charged for you. They come back as the combatant's turn starts."""
    for each in who.members:
        step.log("dice", f"{each.name} pays {n} AP", each, readout=spend(step, each, n), figures=Figures(paid=n))
    step.report(Paid(n * len(who.members)))
