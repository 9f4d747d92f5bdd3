"""The `attack` verb, which is a test against the target's defence if it names a skill."""

from functools import partial
from typing import Annotated

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actors, Amount, Count, Many, Roll, one_of
from tracker.core.commands.command import Options, command
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.results import Paid
from tracker.core.commands.step import Step
from tracker.core.dice.expression import UNTYPED, labels_of, value_of
from tracker.core.event import Figures
from tracker.core.names import require_creature
from tracker.core.words import excerpt
from tracker.games.common.combat.action_phrases import ACTION_PHRASES
from tracker.games.common.combat.attackers import attack_in_turn
from tracker.games.common.combat.attacks import Weapon, attack_without_roll
from tracker.games.common.combat.damage import DamageType
from tracker.games.common.combat.sequence import Declaration, Strike, resolve_attack
from tracker.games.common.combat.targets import Targets
from tracker.games.saga.action_points import spend
from tracker.games.saga.blows import mean_damage
from tracker.games.saga.body import FATIGUE, FATIGUE_WORDS
from tracker.games.saga.conditions import (
    BOLSTERED,
    HIDDEN,
    boons_on_attack,
    end_condition,
    object_if_stunned,
    require_able,
)
from tracker.games.saga.defence import defend_against_attack, possible_targets, unrolled_targets
from tracker.games.saga.dice import margin_chances
from tracker.games.saga.engaging import close_and_engage
from tracker.games.saga.hits import odds_of_attack, settle
from tracker.games.saga.house_rules import ATTACK_AP, ATTACK_COST
from tracker.games.saga.latest_test import Blow
from tracker.games.saga.rolling import Attempt, Modifiers, SkillName, StatName, prepare, roll_test
from tracker.games.saga.sheet import sheet_of

PHRASES = {
    "skill": "{} skill",
    "stat": "with {}",
    **ACTION_PHRASES,
    "pierce": "Pierce {}",
    "ignores": "ignores armour",
    "stun": "stuns",
    "auto": "up to {} hits",
    "pay": "{} AP",
}
"""How a sheet words the options of a stored action."""


class AttackModifiers(Modifiers, frozen=True):
    # It has no short form here, since `v3` after a stored action is a cell to aim at.
    dr: Amount | None = None


class AttackRoll(Options, frozen=True):
    skill: SkillName | None = None
    stat: StatName | None = None
    damage: Roll | None = None
    pierce: Amount = 0
    ignores: bool = False
    type_: DamageType | None = None
    vs: Annotated[str, one_of("defense", "willpower")] = "defense"
    stun: bool = False
    auto: Count | None = None


def _blow(step: Step, who: Combatant, roll: AttackRoll) -> Blow:
    damage, type_ = None, roll.type_ or UNTYPED
    if type_ in FATIGUE_WORDS:
        type_ = FATIGUE
    if roll.damage is not None:
        if roll.damage.has_dice or labels_of(roll.damage.expression):
            written = excerpt(roll.damage.text)
            raise Invalid(f"Damage is a number or a sum such as @str+2, with its type in type=, and not {written}")
        damage = value_of(step.with_scores(roll.damage, who).expression)
    return Blow(damage, roll.pierce, roll.ignores, type_, roll.stun, roll.auto or 0)


def _attempt(
    step: Step, who: Combatant, target: Combatant, roll: AttackRoll, given: Modifiers, *, is_ranged: bool
) -> Attempt:
    stat = roll.stat or ("dex" if is_ranged else "str")
    boons = boons_on_attack(step.fight, who, target, stat, is_ranged=is_ranged)
    if roll.auto:
        boons["automatic fire"] = 1
    return prepare(step, who, stat, roll.skill, given, boons)


def expected_attack_damage(
    step: Step, who: Combatant, target: Combatant, roll: AttackRoll, given: Modifiers, *, is_ranged: bool
) -> float:
    """Gives the mean damage of one attack, misses included, as it is before the round's defence is rolled."""
    if roll.skill is None:
        return 0
    attempt = _attempt(step, who, target, roll, given, is_ranged=is_ranged)
    targets = unrolled_targets(step.fight, target, roll.vs) if given.dr is None else {given.dr: 1}
    margins = margin_chances(attempt.boons, attempt.bonus, targets)
    return float(mean_damage(_blow(step, who, roll), sheet_of(step.fight, target), margins))


def _strike(step: Step, declared: Declaration, *, roll: AttackRoll, given: Modifiers, is_ranged: bool) -> Strike:
    who, target, about = declared.attacker, declared.target, str(declared.text)
    blow, attempt = _blow(step, who, roll), _attempt(step, who, target, roll, given, is_ranged=is_ranged)
    if given.dr is not None or target.kind:
        odds = odds_of_attack(step, target, attempt, blow, {} if given.dr is None else {given.dr: 1})
        thrown, dr = roll_test(step, who, attempt, about, odds), given.dr
    else:
        odds = odds_of_attack(step, target, attempt, blow, possible_targets(step, target, roll.vs))
        # The GM types the defence die first. A player types only their own dice, so theirs must be taken first.
        if step.is_own(target):
            defend_against_attack(step, target, about, odds)
        thrown = roll_test(step, who, attempt, about, odds)
        defend_against_attack(step, target, about)
        dr = sheet_of(step.fight, target).target_number(roll.vs)
    strike = settle(step, declared, attempt, thrown, dr, blow)
    end_condition(step, who, BOLSTERED)
    end_condition(step, who, HIDDEN)
    return strike


def _log_payment(step: Step, who: Combatant, paid: int, readout: str, working: str = "") -> None:
    if paid:
        step.log(
            "dice", f"{who.name} pays {paid} AP", who, readout=readout, working=working, figures=Figures(paid=paid)
        )
    step.report(Paid(paid))


@command(
    "Attack",
    "attack Mira Brigand skill=melee damage=@str+2",
    "attack Mira Brigand ranged skill=guns damage=6 pierce=2",
    "attack Mira Brigand",
    key="F",
    is_action=True,
    rights="own",
)
def attack(
    step: Step,
    who: Actors,
    target: Targets,
    *,
    weapon: Weapon,
    roll: AttackRoll,
    given: AttackModifiers,
    pay: Amount | None = None,
) -> None:
    """With `skill` it costs 1 AP for each target, and tests Str, or Dex if `ranged`, against the round's Defense,
    `vs=willpower` or a fixed `dr`. A hit deals `damage` plus the margin, less the Armor that `pierce` leaves. `ignores`
    skips armour, `stun` adds Stunned, and `auto` gives a boon and up to that many hits. Typed faces are the defence
    die, if it is yet to be rolled, and then the attacker's. With no `skill` it only checks reach and sight.
    Several attackers go in turn order. `close` moves each into reach, or engages, first."""
    each_attacks = partial(_attack, target=target, weapon=weapon, roll=roll, given=given, pay=pay)
    attack_in_turn(step, who, target, weapon, each_attacks, close_and_engage)


def _attack(
    step: Step, who: Combatant, target: Many, weapon: Weapon, roll: AttackRoll, given: AttackModifiers, pay: int | None
) -> None:
    if roll.skill is None:
        _declare(step, who, target, weapon, pay, has_unused_options=(roll, given) != (AttackRoll(), AttackModifiers()))
        return
    require_creature(who, "make a test")
    if sheet_of(step.fight, who).is_full:
        require_able(step, who)
    else:
        object_if_stunned(step, who)
    cost, price = ATTACK_AP * len(target.members), ATTACK_COST.marked(f"an attack costs {ATTACK_AP} AP")
    paid = cost if pay is None else pay
    if paid < cost and not step.is_gm:
        step.ruling(ATTACK_COST.marked(f"An attack costs {ATTACK_AP} AP"), who)
    readout = spend(step, who, paid)
    resolve_attack(step, who, target, weapon, partial(_strike, roll=roll, given=given, is_ranged=weapon.ranged))
    _log_payment(step, who, paid, readout, price if pay is None else "")


def _declare(
    step: Step, who: Combatant, target: Many, weapon: Weapon, pay: int | None, *, has_unused_options: bool
) -> None:
    require_able(step, who)
    attack_without_roll(step, who, target, weapon)
    if has_unused_options:
        step.log("attack", f"{who.name}'s attack names no skill=, so nothing is rolled", who, if_closed="")
    if pay:
        _log_payment(step, who, pay, spend(step, who, pay))
