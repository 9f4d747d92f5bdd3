"""Paying, Skill Checks and their odds."""

from typing import Annotated

from tracker.core import limits
from tracker.core.commands.arguments import Amount, Many, whole
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Forbidden, Impossible
from tracker.core.commands.results import Paid
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.event import Figures
from tracker.core.fight import Combatant
from tracker.core.words import listing
from tracker.games.narateer.dice import DIE, chance
from tracker.games.narateer.results import CheckResult, Odds, PassedAndFailed
from tracker.games.narateer.rolling import (
    Attempt,
    Pool,
    Rating,
    Skill,
    Throw,
    pay_for,
    prospects,
    record,
    roll_pool,
    spend,
)
from tracker.games.narateer.sheet import Check, Roll


@command("Spend Action Dice with no roll", "pay Mira 1", key="p", rights="own")
def pay(step: Step, who: Many, n: Amount) -> None:
    """Slowed adds to it."""
    total = 0
    for each in who.members:
        payment = spend(step, each, n)
        total += payment.paid
        text = f"{each.name} pays {payment.paid} AD"
        step.log(
            "dice", text, each, readout=payment.readout, working=payment.working, figures=Figures(paid=payment.paid)
        )
    step.report(Paid(total))


def in_turn_order(step: Step, who: Many) -> list[Combatant]:
    named = {each.id for each in who.members}
    return [each for each in step.fight.roster() if each.id in named]


@command(
    "Make a Skill Check",
    "check Mira v2",
    "check Mira athletics +2 v3",
    "check caught v1",
    key="c",
    is_action=True,
    rights="own",
)
def check(step: Step, who: Many, skill: Skill | None = None, *, how: Attempt) -> None:
    """Pays 1 AD and rolls 1 die. `boost` dice are paid and rolled, up to the skill's level; `bonus` dice are
    only rolled; `extra` dice are only paid. Meeting `dr` succeeds. When several check at once, their faces
    go in turn order, one who cannot pay fails, and `passed` and `failed` name them afterwards."""
    if who.plural:
        results = _check_together(step, in_turn_order(step, who), skill, how)
    else:
        (one,) = who.members
        roll = roll_pool(step, pay_for(step, one, skill, how), how, Check(), f"{one.name} checks")
        results = {one.id: roll.success}
    passed, failed = (tuple(key for key, success in results.items() if success is side) for side in (True, False))
    latest = step.fight.latest
    step.remember(passed=passed, failed=failed, is_area=False)
    _report(step, offer=latest.is_area and bool(latest.targets) and set(latest.targets) <= set(results))


def _check_together(step: Step, everyone: list[Combatant], skill: str | None, how: Attempt) -> dict[int, bool | None]:
    pools: list[Pool] = []
    results: dict[int, bool | None] = {who.id: False for who in everyone}
    for who in everyone:
        try:
            pools.append(pay_for(step, who, skill, how))
        except Impossible as short:
            step.log(
                "roll",
                f"{who.name} cannot pay:",
                who,
                result="failure",
                success=False,
                working=str(short),
                figures=Figures(checks=1),
                if_closed=f"{who.name} checks:",
            )
    if not pools:
        return results
    each = pools[0].dice
    about = f"{listing(pool.who.name for pool in pools)} check: each {prospects(each, how.dr)}"
    rolled = step.roll(DIE, each * len(pools), about)
    for at, pool in enumerate(pools):
        throw = Throw(rolled.faces[at * each : (at + 1) * each], rolled.entered)
        results[pool.who.id] = record(step, pool, throw, how.lean, Check(), f"{pool.who.name} checks", how.dr).success
    if len(everyone) > 1:
        step.results.discard(CheckResult)
    return results


def _report(step: Step, *, offer: bool) -> None:
    latest, roster = step.fight.latest, step.fight.roster()
    passed, failed = set(latest.passed), set(latest.failed)
    step.report(
        PassedAndFailed(
            [who.name for who in roster if who.id in passed], [who.name for who in roster if who.id in failed]
        )
    )
    if offer and latest.failed:
        step.offers.append(Suggestion("wound", latest="failed", words=("1",)))


def amend_check(step: Step, who: Combatant, roll: Roll) -> None:
    latest = step.fight.latest
    if who.id in latest.passed + latest.failed:
        passed, failed = (tuple(each for each in side if each != who.id) for side in (latest.passed, latest.failed))
        step.remember(passed=passed + (who.id,) * bool(roll.success), failed=failed + (who.id,) * (not roll.success))
        _report(step, offer=False)


@command("Work out the exact chance of a roll", "odds 3 v2", rights="anyone")
def odds(step: Step, dice: Annotated[int, whole(0, limits.DICE)], *, dr: Rating) -> None:
    if dr is None:
        raise Forbidden("A foe's scores are not yours to know. Give a number, as in v2")
    exact = chance(dice, dr)
    step.report(Odds(f"{exact.numerator}/{exact.denominator}"))
    step.answer(prospects(dice, dr), f"exactly {exact}" if dice <= 20 else "")
