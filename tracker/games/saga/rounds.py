"""What happens as each round starts: defences lapse, the Dying are tested, and the Bleeding bleed."""

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.structs import replace
from tracker.games.saga.body import DEATH
from tracker.games.saga.checks import make_test
from tracker.games.saga.conditions import BOLSTERED, bleeding, boons_on_test, end_condition
from tracker.games.saga.dice import Outcome
from tracker.games.saga.latest_test import LatestTest
from tracker.games.saga.rolling import Attempt, Modifiers, prepare
from tracker.games.saga.sheet import SagaSheet, set_latest_test, set_wounds, sheet_of
from tracker.games.saga.wounds import announce_death


def start_round(step: Step) -> None:
    sheets = step.fight.sheets
    lapsed = {
        key: replace(sheet, round_defence=None)
        for key, sheet in sheets.items()
        if isinstance(sheet, SagaSheet) and sheet.round_defence
    }
    if lapsed:
        step.update(sheets=sheets | lapsed)
    for who in step.fight.roster():
        if who.is_standing and sheet_of(step.fight, who).is_full:
            _test_if_dying(step, who)
            _bleed(step, who)


def _test_if_dying(step: Step, who: Combatant) -> None:
    sheet = sheet_of(step.fight, who)
    dr = sheet.wounds.total - sheet.health
    if 0 < sheet.wounds.dying < DEATH and dr > 0:
        roll_for_dying(
            step, who, prepare(step, who, "end", None, Modifiers(), boons_on_test(step.fight, who, "end")), dr
        )
        end_condition(step, who, BOLSTERED)


def _dying_change(outcome: Outcome) -> int:
    if not outcome.success:
        return 1
    return -1 if outcome.critical else 0


def roll_for_dying(step: Step, who: Combatant, attempt: Attempt, dr: int | None, *, replacing: int = 0) -> Outcome:
    """Makes the test for Dying. `replacing` is the change from an earlier roll of it, which is taken back."""
    outcome = make_test(step, who, attempt, dr, f"{who.name} is Dying, and tests End", if_closed="")
    old = sheet_of(step.fight, who).wounds
    before = max(old.dying - replacing, 0)
    dying = max(before + _dying_change(outcome), 0)
    set_wounds(step, who, replace(old, dying=dying))
    set_latest_test(step, who, LatestTest(attempt.name, attempt.bonus, attempt.boons, dr, dying_change=dying - before))
    if dying != old.dying:
        text = f"{who.name} is Dying {dying}" if dying else f"{who.name} is no longer Dying"
        step.log("wound", text, who, readout=f"Dying {old.dying} → {dying}", if_closed="")
    announce_death(step, who, old)
    return outcome


def _bleed(step: Step, who: Combatant) -> None:
    amount = bleeding(step.fight, who)
    if amount > 0 and not sheet_of(step.fight, who).wounds.is_dead:
        # The effect may be secret, so players hear only of the Wound.
        step.log("effect", f"{who.name} bleeds", who, working=f"{amount} damage, ignoring armour", secret=True)
        step.follow_with(step.game.commands["wound"], {"who": who.name, "n": str(amount)})
