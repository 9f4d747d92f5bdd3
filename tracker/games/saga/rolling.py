"""Making a test: its bonus and boons, its dice, and its wording."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import new_name, one_of, subjects, whole
from tracker.core.commands.command import Options
from tracker.core.commands.kinds import Context
from tracker.core.commands.levels import matching_skill
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.event import EventDetails, Figures
from tracker.core.house_rules import FOE_DICE
from tracker.core.limits import NUMBER
from tracker.core.words import clauses, count
from tracker.games.saga.conditions import Boons
from tracker.games.saga.dice import (
    D10,
    Outcome,
    Throw,
    chance_of_success,
    dice_for,
    mean_throw,
    read_throw,
    ways_to_throw,
)
from tracker.games.saga.house_rules import USUAL_STATS
from tracker.games.saga.sheet import STATS, sheet_of

MOST_BOONS = 20


def _skill_names(context: Context) -> list[str]:
    return [*dict.fromkeys(name for who in subjects(context) for name in sheet_of(context.fight, who).skills)]


StatName = Annotated[str, one_of(*STATS)]
SkillName = Annotated[str, new_name("SKILL", _skill_names)]


class Modifiers(Options, frozen=True):
    boons: Annotated[int, whole(0, MOST_BOONS)] = 0
    banes: Annotated[int, whole(0, MOST_BOONS)] = 0
    mod: Annotated[int, whole(-NUMBER)] = 0
    dr: Annotated[int | None, whole(0, prefix="v")] = None


class Attempt(Struct, frozen=True):
    """A test that is ready to roll."""

    name: str
    bonus: int
    boons: int
    """Boons less banes."""
    working: str


class Thrown(Struct, frozen=True):
    throw: Throw
    marks: tuple[str, ...]
    entered: bool


class Tested(Result, frozen=True):
    total: int
    success: bool | None
    margin: int | None
    critical: bool

    @classmethod
    def of(cls, outcome: Outcome) -> "Tested":
        return cls(outcome.total, outcome.success, outcome.margin, outcome.critical)


def boons_in_words(boons: int) -> str:
    return count(abs(boons), "boon" if boons > 0 else "bane") if boons else ""


def boons_working(boons: Boons) -> str:
    return ", ".join(f"{boons_in_words(amount)} for {cause}" for cause, amount in boons.items())


def prepare(step: Step, who: Combatant, stat: str, skill: str | None, given: Modifiers, boons: Boons) -> Attempt:
    """Adds up a test. `boons` are those that the tracker applies, besides the ones that were given."""
    sheet = sheet_of(step.fight, who)
    name, bonus = stat.title(), sheet.stat(stat)
    sums = f"{name} {bonus}"
    if not sheet.is_full and sheet.given_stats().get(stat) is None:
        sums = USUAL_STATS.marked(sums)
    if skill is not None:
        skill = matching_skill(skill, sheet.skills, who.name, is_forced=step.forced)
        name += f" ({skill})"
        if rank := sheet.skills.get(skill, 0):
            bonus += rank
            sums += f" + {skill} {rank}"
        else:
            bonus //= 2
            sums += f" halved to {bonus} with no {skill}"
    if given.mod:
        sums += f", mod {given.mod:+}"
    typed = [boons_in_words(given.boons), boons_in_words(-given.banes)]
    working = clauses(sums, ", ".join(filter(None, [*typed, boons_working(boons)])))
    return Attempt(name, bonus + given.mod, given.boons - given.banes + sum(boons.values()), working)


def roll_dice(
    step: Step, who: Combatant, boons: int, about: str, working: str = "", *, follow_up: bool = False
) -> Thrown:
    rolled = step.roll(D10, dice_for(boons), about, by=who, follow_up=follow_up, working=working)
    return Thrown(read_throw(rolled.faces, boons), rolled.marks, rolled.entered)


def roll_test(step: Step, who: Combatant, attempt: Attempt, about: str, odds: str = "") -> Thrown:
    """Rolls the dice, or works back to them from a result that was given with `total=`."""
    total = step.take_result(who)
    if total is None:
        return roll_dice(step, who, attempt.boons, about, clauses(odds, attempt.working))
    throw = Throw(total - attempt.bonus)
    if throw not in ways_to_throw(attempt.boons):
        dice = f"{dice_for(attempt.boons)}d10{attempt.bonus:+}"
        raise Invalid(f"{attempt.name} is {dice} for {who.name}, which cannot come to {total}")
    return Thrown(throw, (), entered=True)


def odds_of_success(step: Step, attempt: Attempt, dr: int | None) -> str:
    if dr is None:
        return ""
    step.expect_chance(chance_of_success(attempt.boons, attempt.bonus, {dr: 1}), "to succeed")
    return step.outlook.odds


VERDICTS = {True: "success", False: "failure"}


def shown_test(
    step: Step,
    who: Combatant,
    attempt: Attempt,
    thrown: Thrown,
    outcome: Outcome,
    *notes: str,
    verdicts: Mapping[bool, str] = VERDICTS,
) -> EventDetails:
    """Returns the parts of an event that show a test. `notes` end its working."""
    verdict = "" if outcome.success is None else verdicts[outcome.success]
    if outcome.critical:
        verdict = f"critical {verdict}"
    # Everyone sees the faces and the result, so a closed foe's total would give its bonus away.
    is_closed = who.side == "foe" and FOE_DICE.of(step.fight) == "closed"
    return {
        "faces": thrown.marks,
        "entered": thrown.entered,
        "result": verdict if is_closed else ", ".join(filter(None, [f"= {outcome.total}", verdict])),
        "success": outcome.success,
        "working": clauses(
            attempt.working,
            f"{thrown.throw.value} on the dice makes {outcome.total}",
            "two 1s under a bane" if thrown.throw.is_fumble else "",
            *notes,
            "" if outcome.margin is None else f"margin {outcome.margin}",
        ),
        "figures": Figures(checks=1, rolled=thrown.throw.value, expected=mean_throw(attempt.boons)),
    }
