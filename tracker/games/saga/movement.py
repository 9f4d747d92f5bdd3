"""Moving, engaging and sneaking. Harry and Intercept are reminders, and never happen by themselves."""

from dataclasses import replace
from typing import Annotated

from tracker.core.commands.arguments import Amount, Destination, Many, Who, one_of
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.step import Step
from tracker.core.effects import bears
from tracker.core.fight import Combatant, Fight
from tracker.core.game import Pace
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell
from tracker.core.grid.spaces import space_of
from tracker.core.measuring.places import name_of
from tracker.core.words import listing, quote
from tracker.games.common.movement.moves import arrive, log_move, require_mover, travel
from tracker.games.common.movement.positions import said_apart
from tracker.games.saga.engagement import engaged_with, foes, reactions
from tracker.games.saga.sheet import sheet_of, spend, write


def paces(fight: Fight, who: Combatant) -> list[Pace]:
    sheet = sheet_of(fight, who)
    if fight.setup.mode == "zones":
        return [Pace("move", 1, "a move covers 1 Zone (house rule)")]
    if sheet.move is None:
        return [Pace("move", None, "Move needs spd, end and det on the sheet, so the distance was not checked")]
    return [Pace("move", sheet.move, f"Move is {sheet.move} m, the median of {sheet.spd}, {sheet.end} and {sheet.det}")]


def _remind(step: Step, who: Combatant, harry: list[Combatant], intercept: list[Combatant]) -> None:
    for name, others in (("Harry", harry), ("Intercept", intercept)):
        step.data.setdefault(name.lower(), []).extend(other.name for other in others)
        if others:
            step.log("reaction", f"{listing(other.name for other in others)} may {name} {who.name}", who, listed=others)


def _break_away(step: Step, who: Combatant) -> list[Combatant]:
    """Returns those with whom they were engaged."""
    left = engaged_with(step.fight, who)
    for other in filter(None, map(step.fight.combatants.get, sheet_of(step.fight, who).engaged)):
        write(step, other, engaged=tuple(each for each in sheet_of(step.fight, other).engaged if each != who.id))
    write(step, who, engaged=())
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
        if not (pay or step.is_own(None)):
            step.ruling("A move costs 1 AP", each)
        readout = spend(step, each, pay)
        journey = travel(step, each, where, paces(step.fight, each)[0], tested=test is not None)
        if test == "fail" and not isinstance(journey.end, Cell):
            step.log("move", f"{each.name} fails the test, and gets nowhere", each, readout=readout)
            step.data.update(at=step.fight.position(each), cost=None, route=[])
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
            harry, intercept = reactions(step.fight, each, [stop for stop in journey.stops if isinstance(stop, Cell)])
            step.light(path=journey.stops)
        log_move(step, each, "moves", journey, note, readout=readout, figures={"paid": pay})
        arrive(step, each, journey.arrival)
        _remind(step, each, harry, intercept)
    step.data["paid"] = pay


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
            write(step, one, engaged=(*sheet_of(step.fight, one).engaged, other.id))
        step.log("move", f"{each.name} engages {foe.name}", each, foe, readout=spend(step, each, pay))
        _remind(step, each, [], intercept)
    step.data["paid"] = pay


@command("Break away from melee", "disengage Mira", key="S", rights="own")
def disengage(step: Step, who: Many, *, pay: Amount = 0) -> None:
    """For a fight with no grid. It is free unless you `pay` for the move. Each foe who is left may Harry."""
    _require_no_grid(step, "disengage")
    for each in who.members:
        if not (left := _break_away(step, each)):
            raise Impossible(f"{each.name} is engaged with nobody")
        step.log("move", f"{each.name} disengages", each, readout=spend(step, each, pay))
        _remind(step, each, left, [])
    step.data["paid"] = pay


@command("Try to sneak, and see who is on guard", "sneak Mira", rights="own")
def sneak(step: Step, who: Who) -> None:
    """It needs a cover cell, or a Cover or Concealed effect. Every standing foe who is not Surprised is an
    active guard. The test is yours."""
    fight = step.fight
    require_mover(step, who)
    cells = space_of(who).block.cells() if who.cell and fight.setup.mode == "grid" else ()
    in_cover = any(board_of(fight).at(cell) == "cover" for cell in cells)
    if not (in_cover or bears(fight, who, "Cover") or bears(fight, who, "Concealed")):
        step.ruling(f"{who.name} is in the open: sneaking needs a cover cell, or a Cover or Concealed effect", who)
    guards = [foe for foe in foes(fight, who) if not bears(fight, foe, "Surprised")]
    step.data["guards"] = [guard.name for guard in guards]
    step.log(
        "move",
        f"{who.name} sneaks. Active guards: {listing(step.data['guards']) or 'none'}",
        who,
        listed=guards,
        if_nobody="none",
    )


@command("Spend Action Points", "pay Mira 1", key="p", rights="own")
def pay(step: Step, who: Many, n: Amount) -> None:
    """Only a move is charged for you. They come back as the combatant's turn starts."""
    for each in who.members:
        step.log("dice", f"{each.name} pays {n} AP", each, readout=spend(step, each, n), figures={"paid": n})
    step.data["paid"] = n * len(who.members)
