"""Tests that are not attacks."""

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actors
from tracker.core.commands.command import command
from tracker.core.commands.step import Step
from tracker.core.names import require_creature
from tracker.games.common.combat.checks import Outcomes
from tracker.games.saga.conditions import BOLSTERED, boons_on_test, end_condition
from tracker.games.saga.dice import Outcome, judge
from tracker.games.saga.latest_test import LatestTest
from tracker.games.saga.rolling import (
    Attempt,
    Modifiers,
    SkillName,
    StatName,
    Tested,
    odds_of_success,
    prepare,
    roll_test,
    shown_test,
)
from tracker.games.saga.sheet import set_latest_test


def make_test(step: Step, who: Combatant, attempt: Attempt, dr: int | None, text: str, if_closed: str) -> Outcome:
    """Rolls a test, logs it, and keeps it for Luck."""
    if dr is not None:
        text += f" against {dr}"
    thrown = roll_test(step, who, attempt, text, odds_of_success(step, attempt, dr))
    outcome = judge(thrown.throw, attempt.bonus, dr)
    step.log("roll", text, who, **shown_test(step, who, attempt, thrown, outcome) | {"if_closed": if_closed})
    set_latest_test(step, who, LatestTest(attempt.name, attempt.bonus, attempt.boons, dr))
    return outcome


@command(
    "Make a test",
    "check Mira per dr=10",
    "check Mira dex stealth boons=1 dr=12",
    key="c",
    is_action=True,
    rights="own",
)
def check(step: Step, who: Actors, stat: StatName, skill: SkillName | None = None, *, given: Modifiers) -> None:
    """A d10 plus the stat, the skill's rank and `mod`, to meet `dr`. A skill with no rank halves the stat. Boons and
    banes cancel, and each that is left adds a die: boons keep the highest die or pair, and banes the lowest die."""
    outcomes = []
    for each in who.members:
        require_creature(each, "make a test")
        attempt = prepare(step, each, stat, skill, given, boons_on_test(step.fight, each, stat))
        text = f"{each.name} tests {attempt.name}"
        outcomes.append((each, make_test(step, each, attempt, given.dr, text, f"{each.name} makes a test")))
        end_condition(step, each, BOLSTERED)
    passed = [each for each, outcome in outcomes if outcome.success]
    failed = [each for each, outcome in outcomes if outcome.success is False]
    if given.dr is not None:
        step.remember(passed=tuple(each.id for each in passed), failed=tuple(each.id for each in failed))
    if who.plural:
        step.report(Outcomes([each.name for each in passed], [each.name for each in failed]))
    else:
        step.report(Tested.of(outcomes[0][1]))
