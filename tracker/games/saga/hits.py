"""What follows from an attack's dice: the log's line, Stunned and the harm."""

from collections.abc import Mapping
from fractions import Fraction

from tracker.core.combatant import Combatant
from tracker.core.commands.blows import Harm
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.effects import bears
from tracker.core.fight import Effect
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import clauses
from tracker.games.common.combat.damage import resistance_working
from tracker.games.common.combat.sequence import Declaration, Strike
from tracker.games.saga.blows import armour_against, damage_of_hits, damage_through, mean_damage
from tracker.games.saga.body import FATIGUE
from tracker.games.saga.conditions import STUNNED
from tracker.games.saga.dice import Outcome, judge, margin_chances
from tracker.games.saga.house_rules import NO_DEFENCE
from tracker.games.saga.latest_test import Blow, LatestAttack, LatestTest
from tracker.games.saga.rolling import Attempt, Thrown, shown_test
from tracker.games.saga.sheet import set_latest_test, sheet_of, takes_wounds
from tracker.games.saga.taking_back import injuries_of

HIT_OR_MISS = {True: "hit", False: "miss"}


class Margin(Result, frozen=True):
    margin: int | None


def odds_of_attack(step: Step, target: Combatant, attempt: Attempt, blow: Blow, targets: Mapping[int, int]) -> str:
    """Words the chance to hit and the mean damage. `targets` has the ways in which each target number arises."""
    if step.is_silent or not (targets and step.knows(target)):
        return ""
    margins = margin_chances(attempt.boons, attempt.bonus, targets)
    step.expect_chance(sum(margins.values(), Fraction()), "to hit")
    odds = step.outlook.odds
    if blow.damage is None:
        return odds
    return f"{odds}, {float(mean_damage(blow, sheet_of(step.fight, target), margins)):.1f} damage on average"


def settle(step: Step, declared: Declaration, attempt: Attempt, thrown: Thrown, dr: int | None, blow: Blow) -> Strike:
    """Logs the attack, works out its harm for the caller to inflict, and keeps it all for Luck."""
    who, target = declared.attacker, declared.target
    outcome = judge(thrown.throw, attempt.bonus, dr)
    against = f"against {dr}" if dr is not None and step.is_own(target) else ""
    if dr is None and target.kind:
        against = NO_DEFENCE.marked("an object has no defence, so whether it is hit is the GM's call")
    shown = shown_test(step, who, attempt, thrown, outcome, against, verdicts=HIT_OR_MISS)
    shown["working"] = clauses(declared.working, shown["working"])
    step.log("attack", declared.text, who, **shown)
    hits = [] if outcome.success is False else damage_of_hits(blow, outcome.margin or 0)
    harms = _harms(step, who, target, blow, hits, outcome)
    attack = LatestAttack(target.id, blow, stunned=_stun(step, target) if blow.stun and outcome.success else None)
    if harms:
        attack = replace(attack, before=injuries_of(step.fight, target), after=injuries_of(step.fight, target, harms))
    set_latest_test(step, who, LatestTest(attempt.name, attempt.bonus, attempt.boons, dr, attack))
    step.report(Margin(outcome.margin))
    return Strike(outcome.total, outcome.success, outcome.critical, sum(max(each, 0) for each in hits), harms)


def _harms(
    step: Step, attacker: Combatant, target: Combatant, blow: Blow, hits: list[int], outcome: Outcome
) -> tuple[Harm, ...]:
    """Takes each hit through the target's armour and resistances, and logs what is left."""
    sheet = sheet_of(step.fight, target)
    armour, harms = armour_against(blow, sheet), []
    for index, damage in enumerate(hits):
        amount = damage_through(blow, sheet, damage)
        sums = f"{blow.damage} + margin {damage - (blow.damage or 0)}"
        if sheet.armor:
            sums += f" - Armor {armour}" if armour == sheet.armor else f" - {armour} of Armor {sheet.armor}"
        resisted = resistance_working(sheet, {blow.type: damage - armour})
        text = f"{'A further hit' if index else 'That'} is {amount} damage to {target.name}"
        step.log("wound", text, target, attacker, working=clauses(sums, resisted), if_closed="")
        options = {}
        # `wound` applies resistances too, so it is told the type only if they do nothing to it.
        if blow.type and not resisted:
            options["type"] = blow.type
        elif blow.type == FATIGUE:
            options["fatigue"] = "yes"
        if outcome.critical and not index and blow.type != FATIGUE and takes_wounds(step.fight, target):
            options["grave"] = "yes"
        if amount:
            harms.append(Harm(target, amount, options))
    return tuple(harms)


def _stun(step: Step, target: Combatant) -> Id | None:
    if bears(step.fight, target, STUNNED):
        return None
    step.log("effect", f"{target.name}: {STUNNED}", target, working="until cleared")
    return step.put(Effect(step.new_id(), STUNNED, (target.id,))).id
