"""An attack's roll to hit and its damage, in a game with hit points. No book gives this, so it is all ours."""

from functools import partial

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actors, Many, Roll
from tracker.core.commands.claims import claim
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Incomplete
from tracker.core.commands.step import Step
from tracker.core.dice.expression import doubled
from tracker.core.dice.notation import Notation
from tracker.core.dice.totals import Total
from tracker.core.event import Claim, Figures
from tracker.core.house_rules import choice_rule
from tracker.core.stat_block import score_name
from tracker.core.words import clauses, percent
from tracker.games.common.combat.attackers import attack_in_turn
from tracker.games.common.combat.attacks import Weapon, attack_without_roll
from tracker.games.common.combat.damage import Damage, DamageType, typed
from tracker.games.common.combat.harm import harm_from, inflict
from tracker.games.common.combat.hit_odds import (
    FUMBLE,
    TOO_MANY_DICE,
    HitOdds,
    TargetNumber,
    hit_odds,
    keeps_one_d20,
    mean_damage,
)
from tracker.games.common.combat.roll_options import Rolling, ScoreOrNumber
from tracker.games.common.combat.sequence import Declaration, Strike, Strikes, resolve_attack
from tracker.games.common.combat.targets import Targets
from tracker.games.common.session.rolls import shown

CRITS = "double: a 20 on the d20 hits and rolls the damage dice twice, and a 1 misses; none: they are like any face"
DOUBLE_CRITS = choice_rule("crit", CRITS, "double", "none")
NO_CRITS = choice_rule("crit", CRITS, "none", "double")
"""The same rule, for a game in which it starts switched off."""
OUTCOMES = {True: "hit", False: "miss", None: "the GM's call"}


class ToHit(Rolling, frozen=True):
    hit: Roll | None = None
    vs: ScoreOrNumber | None = None
    damage: Roll | None = None
    type_: DamageType | None = None


@command(
    "Attack",
    "attack Mira Brigand",
    "attack Mira Brigand hit=+5 damage=1d8+3",
    "attack Mira Brigand ranged hit=+3 vs=dodge adv damage=1d6 type=fire",
    key="F",
    is_action=True,
    rights="own",
)
def attack(step: Step, who: Actors, target: Targets, *, weapon: Weapon, to_hit: ToHit) -> None:
    """Melee unless `ranged`. It checks range, sight and the zone's traits first. `reach` marks a Reach weapon,
    and `bypass` goes round group defence. `hit` is dice, or a bonus to the game's die. It must meet the target's
    `ac`, or the score or number that `vs` gives, or with `under` be at most that. The `damage` is then offered,
    or dealt under `rule harm apply`. With no `hit`, whether it hits is your call.
    Several attackers go in turn order. `close` moves each into reach first, and `run` does so at a run."""
    attack_to_hit(step, who, target, weapon, to_hit)


def attack_to_hit(step: Step, who: Actors, targets: Many, weapon: Weapon, options: ToHit) -> None:
    attack_in_turn(step, who, targets, weapon, partial(_attack, targets=targets, weapon=weapon, options=options))


def _attack(step: Step, who: Combatant, targets: Many, weapon: Weapon, options: ToHit) -> None:
    if options.hit:
        to_hit = step.with_scores(options.dice(step, options.hit), who)
        damage = step.with_scores(options.damage, who) if options.damage else None
        resolve_attack(step, who, targets, weapon, _AttackDice(options, to_hit, damage).roll)
        return
    if options.vs is not None or options.adv or options.dis or options.under:
        raise Incomplete("That needs a roll to hit: add hit=+0, or other dice")
    attack_without_roll(step, who, targets, weapon)
    if options.damage:
        rolled = roll_damage(step, options.damage, options.type_, who)
        harms = [harm_from(step, each, rolled) for each in targets.members]
        claim(step, (Claim(harm.who.id, who.id, harm.amount) for harm in harms))
        inflict(step, harms, is_certain=False)


def expected_damage(step: Step, who: Combatant, target: Combatant, options: ToHit) -> float:
    """Gives the mean damage of one attack, misses included. One that the GM would have to call counts as a hit."""
    if options.damage is None:
        return 0
    damage, chances = step.with_scores(options.damage, who), None
    if options.hit:
        to_hit = step.with_scores(options.dice(step, options.hit), who)
        number = _AttackDice(options, to_hit, damage).target_number(step, target)
        chances = None if number.number is None else hit_odds(to_hit.expression, number)
    mean = mean_damage(chances or HitOdds(1, 0), damage.expression, options.type_, step.fight.sheets[target.id])
    return TOO_MANY_DICE if mean is None else mean


class _AttackDice(Struct, frozen=True):
    """One attacker's dice, with their scores filled in."""

    options: ToHit
    to_hit: Notation
    damage: Notation | None

    def roll(self, step: Step, attack: Declaration) -> Strike:
        target = self.target_number(step, attack.target)
        against = self._against(attack.target, target)
        rolled = step.total(
            self.to_hit,
            str(attack.text),
            by=attack.attacker,
            follow_up=step.results.get(Strikes) is not None,
            working=clauses(self._odds(step, attack.target, target), against, self.options.lean, attack.working),
        )
        hit, critical = target.is_hit(rolled.value, rolled.natural), target.is_critical(rolled.natural)
        self._log(step, attack, rolled, target, against)
        # A player's view cannot tell a hit on a closed foe from a miss. The command is run again on the real sheet.
        is_harmless = hit is False or attack.target.is_closed
        if self.damage is None:
            return Strike(rolled.value, hit, critical)
        dice = self.damage.changed(doubled) if critical else self.damage
        if is_harmless:
            if step.has_unused_dice and not step.knows(attack.target):
                # The player's faces are read in the same way for a miss, or a refusal would tell them which it was.
                step.total(dice, "Damage", by=attack.attacker, follow_up=True)
            return Strike(rolled.value, hit, critical)
        damage = roll_damage(step, dice, self.options.type_, attack.attacker, is_critical=critical, follow_up=True)
        harm = harm_from(step, attack.target, damage)
        return Strike(rolled.value, hit, critical, max(sum(damage.values()), 0), (harm,))

    def target_number(self, step: Step, who: Combatant) -> TargetNumber:
        vs, under = self.options.vs, self.options.under
        number = vs if isinstance(vs, int) else step.fight.sheets[who.id].all_scores().get(vs or "ac")
        rule = DOUBLE_CRITS if DOUBLE_CRITS in step.game.rules else NO_CRITS
        has_crits = rule.of(step.fight) == "double" and keeps_one_d20(self.to_hit.expression) and not under
        return TargetNumber(number, under, has_crits)

    def _against(self, who: Combatant, target: TargetNumber) -> str:
        vs = self.options.vs
        name = "" if isinstance(vs, int) else score_name(vs or "ac")
        if target.number is None:
            return "" if who.is_closed else f"{who.name} has no {name}"
        return " ".join(filter(None, ["at most" if target.is_under else "against", name, str(target.number)]))

    def _odds(self, step: Step, who: Combatant, target: TargetNumber) -> str:
        chances = None if target.number is None or step.is_silent else hit_odds(self.to_hit.expression, target)
        if chances is None:
            return ""
        if step.knows(who):
            step.expect_chance(chances.hit, "to hit")
        text, sheet = f"{percent(chances.hit)} to hit", step.fight.sheets[who.id]
        if self.damage and chances.hit:
            mean = mean_damage(chances, self.damage.expression, self.options.type_, sheet)
            if mean is not None:
                text += f", mean damage {mean:.1f} ({mean / chances.hit:.1f} on a hit)"
        return text

    def _log(self, step: Step, attack: Declaration, rolled: Total, target: TargetNumber, against: str) -> None:
        hit = target.is_hit(rolled.value, rolled.natural)
        outcome, natural = OUTCOMES[hit], ""
        if target.is_critical(rolled.natural):
            outcome, natural = "critical hit", DOUBLE_CRITS.marked("a 20 always hits")
        elif target.has_crits and rolled.natural == FUMBLE:
            natural = DOUBLE_CRITS.marked("a 1 always misses")
        step.log(
            "attack",
            attack.text,
            attack.attacker,
            faces=rolled.marks,
            entered=rolled.entered,
            result=f"= {rolled.value}, {outcome}",
            result_if_closed=outcome,
            success=hit,
            working=clauses(rolled.working, against, natural, self.options.lean, attack.working),
            figures=Figures(checks=1),
        )


def roll_damage(
    step: Step,
    dice: Notation,
    type_: str | None,
    by: Combatant | None,
    *,
    is_critical: bool = False,
    follow_up: bool = False,
    odds: str = "",
) -> Damage:
    what = f"{type_.capitalize()} damage" if type_ else "Damage"
    text = f"{what} {dice.text}" + (", dice doubled" if is_critical else "")
    rolled = step.total(dice, text, by=by, follow_up=follow_up, working=odds)
    step.log("roll", text if dice.has_dice else what, *filter(None, [by]), **shown(rolled) | {"if_closed": what})
    return typed(rolled.by_type, type_)
