"""The verbs for paying, for Skill Checks and for their odds."""

from typing import Annotated

from tracker.core import limits
from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actors, Amount, whole
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import Paid
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.event import Figures
from tracker.core.state import Id
from tracker.games.narateer.dice import chance
from tracker.games.narateer.house_rules import UNPAID_FAILS
from tracker.games.narateer.latest_roll import Check, Roll
from tracker.games.narateer.options import Attempt, ClosedScore, Rating, Skill
from tracker.games.narateer.payment import spend, surcharges
from tracker.games.narateer.pools import prepare_pool, roll_checks, roll_pool
from tracker.games.narateer.results import CheckResult, Odds, PassedAndFailed
from tracker.games.narateer.roll_wording import cost_text, odds_text
from tracker.games.narateer.rolling import Cost

MOST_DICE_FOR_A_FRACTION = 20
"""With more dice than this, the exact chance is too long to read."""


@command("Spend dice with no roll", "pay Mira 1", "pay Odo 1 md", key="p", rights="own")
def pay(step: Step, who: Actors, n: Amount, *, md: bool = False) -> None:
    """Spends Ready AD, or with `md` Ready MD, as for a relic. They become Used. Slowed adds AD to either."""
    price = Cost(md=n) if md else Cost(ad=n)
    total, surcharge_of = 0, surcharges(step.fight)
    for each in who.members:
        payment = spend(step, each, price, surcharge_of[each.id])
        paid = payment.cost.total
        total += paid
        text = f"{each.name} pays {cost_text(payment.cost)}"
        step.log("dice", text, each, readout=payment.readout, working=payment.working, figures=Figures(paid=paid))
    step.report(Paid(total))


@command(
    "Make a Skill Check",
    "check Mira v2",
    "check Mira athletics +2 v3",
    "check caught v1",
    key="c",
    is_action=True,
    rights="own",
)
def check(step: Step, who: Actors, skill: Skill | None = None, *, attempt: Attempt) -> None:
    """Pays 1 AD and rolls 1 die. `boost` dice are paid and rolled, up to the skill's level, or with no skill
    named, the best one's; `bonus` dice are only rolled; `extra` dice are only paid. Meeting `dr` succeeds. When
    several check at once, their faces go in turn order, one who cannot pay fails, and `passed` and `failed` name
    them afterwards."""
    if who.plural:
        successes = _check_together(step, step.fight.in_turn_order(who.members), skill, attempt)
    else:
        (one,) = who.members
        roll = roll_pool(step, prepare_pool(step, one, skill, attempt), Check(), f"{one.name} checks")
        successes = {one.id: roll.success}
    passed = tuple(key for key, success in successes.items() if success is True)
    failed = tuple(key for key, success in successes.items() if success is False)
    latest = step.fight.latest
    answers_an_area = latest.is_area and latest.targets and all(key in successes for key in latest.targets)
    step.remember(passed=passed, failed=failed, is_area=False)
    _report_passed_and_failed(step)
    if answers_an_area and failed:
        step.offers.append(Suggestion("wound", latest="failed", words=("1",)))


def _check_together(
    step: Step, everyone: list[Combatant], skill: str | None, attempt: Attempt
) -> dict[Id, bool | None]:
    """Returns whether each succeeded. One who cannot pay fails without rolling."""
    successes: dict[Id, bool | None] = {who.id: False for who in everyone}
    pools, surcharge_of = [], surcharges(step.fight)
    for who in everyone:
        try:
            pools.append(prepare_pool(step, who, skill, attempt, surcharge=surcharge_of[who.id]))
        except Impossible as shortage:
            _log_unpaid_check(step, who, shortage)
    if pools:
        for pool, roll in zip(pools, roll_checks(step, pools), strict=True):
            successes[pool.who.id] = roll.success
    if len(everyone) > 1:
        step.results.discard(CheckResult)
    return successes


def _log_unpaid_check(step: Step, who: Combatant, shortage: Impossible) -> None:
    step.log(
        "roll",
        f"{who.name} cannot pay:",
        who,
        result="failure",
        success=False,
        working=f"{shortage}; " + UNPAID_FAILS.marked("one who cannot pay fails without rolling"),
        figures=Figures(checks=1),
        if_closed=f"{who.name} checks:",
    )


def _report_passed_and_failed(step: Step) -> None:
    def names(keys: tuple[Id, ...]) -> list[str]:
        wanted = set(keys)
        return [who.name for who in step.fight.roster() if who.id in wanted]

    step.report(PassedAndFailed(names(step.fight.latest.passed), names(step.fight.latest.failed)))


def amend_check(step: Step, who: Combatant, roll: Roll) -> None:
    """After a reroll, moves the roller to `passed` or `failed`."""
    latest = step.fight.latest
    if who.id not in latest.passed + latest.failed:
        return
    passed = tuple(key for key in latest.passed if key != who.id)
    failed = tuple(key for key in latest.failed if key != who.id)
    if roll.success:
        passed += (who.id,)
    else:
        failed += (who.id,)
    step.remember(passed=passed, failed=failed)
    _report_passed_and_failed(step)


@command("Work out the exact chance of a roll", "odds 3 v2", rights="anyone")
def odds(step: Step, dice: Annotated[int, whole(0, limits.DICE)], *, dr: Rating) -> None:
    if isinstance(dr, ClosedScore):
        raise Invalid("A foe's scores are not yours to know. Give a number, as in v2")
    exact = chance(dice, dr)
    step.report(Odds(f"{exact.numerator}/{exact.denominator}"))
    step.answer(odds_text(dice, dr), f"exactly {exact}" if dice <= MOST_DICE_FOR_A_FRACTION else "")
