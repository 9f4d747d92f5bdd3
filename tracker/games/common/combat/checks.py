"""Checks and saves, in a game with hit points."""

from collections.abc import Sequence
from typing import Annotated

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actors, subjects
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.dice import odds
from tracker.core.dice.notation import Notation, looks_like_dice, read_notation
from tracker.core.dice.totals import Total
from tracker.core.event import Figures
from tracker.core.names import select
from tracker.core.stat_block import score_name
from tracker.core.words import clauses, did_you_mean, excerpt, listing, percent
from tracker.games.common.combat.roll_options import Difficulty, Rolling


class Checked(Result, frozen=True):
    total: int
    success: bool | None


class Outcomes(Result, frozen=True):
    passed: list[str]
    failed: list[str]


def _own_scores(context: Context) -> list[str]:
    sheets = (context.fight.sheets[who.id] for who in subjects(context))
    return [*dict.fromkeys(name for sheet in sheets for name in sheet.all_scores())]


def _read_test(text: str, context: Context) -> str | Notation:
    """Reads dice or a bonus, or a score that at least one of those who check has."""
    known = _own_scores(context)
    if text.lower() in known:
        return text.lower()
    if looks_like_dice(text) or not text[:1].isalpha():
        return read_notation(text, context.game.dice)
    if found := select(text, known):
        return found
    names = listing(who.name for who in subjects(context))
    advice = did_you_mean(text, known, "Give a bonus such as +2, or store the score with set WHO scores=")
    raise Invalid(f"{excerpt(text)} is not a score of {names}{advice}")


Test = Annotated[str | Notation, Kind("SCORE|DICE", _read_test, _own_scores, takes_words=True)]


@command(
    "Roll a check", "check Mira +3 dr=15", "check Mira 1d20+2 adv", "check Mira,Brigand v12", key="c", rights="own"
)
def check(step: Step, who: Actors, test: Test | None = None, *, dr: Difficulty | None = None, rolling: Rolling) -> None:
    """Rolls the game's die plus a score or a bonus, or any dice. It succeeds if it meets `dr`, or with `under` if
    it is at most that. Several roll in turn order, and afterwards `passed` and `failed` name them."""
    if event := next((each for each in who.members if each.kind == "event"), None):
        raise Impossible(f"{event.name} is an event and makes no checks")
    chosen = {each.id for each in who.members}
    people = [each for each in step.fight.roster() if each.id in chosen]
    totals = [roll_check(step, each, test, dr, rolling, "checks") for each in people]
    outcomes = record_outcomes(step, people, totals, dr, rolling)
    if who.plural:
        step.report(outcomes)
    else:
        step.report(Checked(totals[0].value, None if dr is None else bool(outcomes.passed)))


def roll_check(
    step: Step,
    who: Combatant,
    test: str | Notation | None,
    dr: int | None,
    rolling: Rolling,
    verb: str,
    *,
    follow_up: bool = False,
) -> Total:
    """`test` is a score, which counts as 0 for someone who lacks it, or a bonus, or dice."""
    text, missing = f"{who.name} {verb}", ""
    if isinstance(test, Notation):
        given = test
    else:
        scores = step.fight.sheets[who.id].all_scores()
        given = Notation("", scores.get(test or "", 0))
        if test:
            text += f" with {score_name(test)}"
            missing = "" if test in scores else f"no {score_name(test)}, so +0"
    dice = step.with_scores(rolling.dice(step, given), who)
    comparison = "at most" if rolling.under else "against"
    against = "" if dr is None else f"{comparison} {dr}"
    preview = clauses(_odds(step, who, dice, dr, rolling) if not who.is_closed else "", against, rolling.lean)
    rolled = step.total(dice, text, by=who, follow_up=follow_up, working=preview)
    success = None if dr is None else rolling.meets(rolled.value, dr)
    outcome = {True: "pass", False: "fail", None: ""}[success]
    step.log(
        "roll",
        text,
        who,
        faces=rolled.marks,
        entered=rolled.entered,
        result=", ".join(filter(None, [f"= {rolled.value}", outcome])),
        result_if_closed=outcome,
        success=success,
        working=clauses(rolled.working, against, missing, rolling.lean),
        figures=Figures(checks=1),
    )
    return rolled


def _odds(step: Step, who: Combatant, dice: Notation, dr: int | None, rolling: Rolling) -> str:
    chances = odds.distribution(dice.expression)
    if chances is None:
        return ""
    if dr is None:
        return f"mean {odds.mean(chances):.1f}"
    chance = odds.chance_that(chances, lambda total: rolling.meets(total, dr))
    if step.knows(who):
        step.expect_chance(chance, "to pass")
    return f"{percent(chance)} to pass"


def record_outcomes(
    step: Step, people: Sequence[Combatant], totals: Sequence[Total], dr: int | None, rolling: Rolling
) -> Outcomes:
    """Remembers who `passed` and who `failed`. With no difficulty, nobody did either."""
    if dr is None:
        return Outcomes([], [])
    passed, failed = list[Combatant](), list[Combatant]()
    for who, total in zip(people, totals, strict=True):
        (passed if rolling.meets(total.value, dr) else failed).append(who)
    step.remember(passed=tuple(who.id for who in passed), failed=tuple(who.id for who in failed))
    return Outcomes([who.name for who in passed], [who.name for who in failed])
