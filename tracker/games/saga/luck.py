"""Spending Luck to roll a test again."""

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actor
from tracker.core.commands.claims import claim
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.step import Step
from tracker.core.event import Figures, names_of
from tracker.core.structs import replace
from tracker.core.words import clauses
from tracker.games.common.combat.harm import inflict
from tracker.games.common.combat.sequence import Declaration, result_of
from tracker.games.saga.checks import make_test
from tracker.games.saga.hits import odds_of_attack, settle
from tracker.games.saga.latest_test import LatestAttack
from tracker.games.saga.rolling import Attempt, Tested, boons_in_words, roll_test
from tracker.games.saga.rounds import roll_for_dying
from tracker.games.saga.sheet import sheet_of
from tracker.games.saga.taking_back import can_take_back, take_back


@command("Spend Luck to roll a test again", "luck Mira", rights="own")
def luck(step: Step, who: Actor) -> None:
    """Rolls their latest check, attack or test for Dying again with one more boon. The new result stands. An attack's
    harm is taken back and worked out again, which is a ruling if the target has been wounded or healed otherwise
    since."""
    sheet = sheet_of(step.fight, who)
    test = sheet.latest_test
    if test is None:
        raise Impossible(f"{who.name} has no test to roll again")
    if sheet.luck_left < 1:
        raise Impossible(f"{who.name} has no Luck left")
    step.put_sheet(who, replace(sheet, luck_spent=sheet.luck_spent + 1))
    readout = f"{sheet.luck_left} → {sheet.luck_left - 1} Luck"
    step.log("dice", f"{who.name} spends Luck", who, readout=readout, figures=Figures(rerolled=1))
    boons = test.boons + 1
    working = clauses(f"{test.name} {test.bonus:+}", f"with Luck, {boons_in_words(boons) or 'no boon or bane'}")
    attempt = Attempt(test.name, test.bonus, boons, working)
    if test.attack:
        _attack_again(step, who, attempt, test.dr, test.attack)
    elif test.dying_change is not None:
        step.report(Tested.of(roll_for_dying(step, who, attempt, test.dr, replacing=test.dying_change)))
    else:
        _check_again(step, who, attempt, test.dr)


def _check_again(step: Step, who: Combatant, attempt: Attempt, dr: int | None) -> None:
    outcome = make_test(step, who, attempt, dr, f"{who.name} tests {attempt.name} again", f"{who.name} tests again")
    step.report(Tested.of(outcome))
    latest = step.fight.latest
    if who.id in (*latest.passed, *latest.failed):
        passed = tuple(key for key in latest.passed if key != who.id)
        failed = tuple(key for key in latest.failed if key != who.id)
        if outcome.success:
            step.remember(passed=(*passed, who.id), failed=failed)
        else:
            step.remember(passed=passed, failed=(*failed, who.id))


def _attack_again(step: Step, who: Combatant, attempt: Attempt, dr: int | None, attack: LatestAttack) -> None:
    target = step.fight.combatants.get(attack.target)
    if target is None:
        raise Impossible(f"The target of {who.name}'s attack has left the fight")
    is_reversible = can_take_back(step.fight, target, attack)
    if not is_reversible:
        step.ruling(f"{target.name} has been wounded or healed since, so the first harm cannot be taken back", target)
    text = f"{who.name} rolls the attack on " + names_of([target]) + " again"
    targets = {dr: 1} if dr is not None and step.is_own(target) else {}
    thrown = roll_test(step, who, attempt, str(text), odds_of_attack(step, target, attempt, attack.blow, targets))
    take_back(step, target, attack)
    strike = settle(step, Declaration(who, step.now(target), text, ""), attempt, thrown, dr, attack.blow)
    claim(step, [strike.claim(who, target)])
    inflict(step, strike.harms, is_certain=is_reversible and strike.hit is not None)
    others = tuple(key for key in step.fight.latest.targets if key != target.id)
    step.remember(targets=(*others, target.id) if strike.awaits_damage else others)
    step.report(result_of(step, target, strike))
