"""The steps that every kind of check shares: prepare a pool of dice, roll it, and put the result on the sheet."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.core.commands.step import Step
from tracker.core.dice.rolls import Rolled
from tracker.core.event import Figures, Sentence
from tracker.core.fight import Combatant
from tracker.core.structs import replace
from tracker.core.words import clauses, listing
from tracker.games.narateer.advantage import apply_advantage
from tracker.games.narateer.dice import DIE, MEAN
from tracker.games.narateer.latest_roll import Check, Purpose, Roll
from tracker.games.narateer.options import Attempt, ClosedScore
from tracker.games.narateer.payment import Payment, plan_payment, surcharges
from tracker.games.narateer.roll_wording import attempt_text, log_roll, odds_text
from tracker.games.narateer.rolling import Lean, Magic, cost, pool_size, total_boost
from tracker.games.narateer.sheet import sheet_of
from tracker.games.narateer.skills import find_skill, judge_boost


class Pool(Struct):
    """Dice that someone can pay for and is about to roll. The payment is made when they are rolled."""

    who: Combatant
    dice: int
    payment: Payment
    dr: int | None
    lean: Lean
    details: str
    """The skill, Boost and so on, in words."""
    notes: list[str]
    """The working so far. The caller may add to it."""


def prepare_pool(
    step: Step,
    who: Combatant,
    skill: str | None,
    attempt: Attempt,
    magic: Magic | None = None,
    *,
    surcharge: int | None = None,
) -> Pool:
    """Refuses an attempt that cannot be paid for, and objects to too much Boost.

    A caller with many pools to prepare passes each `surcharge`, so that the effects are searched only once.
    """
    if surcharge is None:
        surcharge = surcharges(step.fight)[who.id]
    payment = plan_payment(step.fight, who, cost(attempt.boost, attempt.extra, magic), surcharge)
    if skill:
        skill = find_skill(step, who, skill)
    boost = total_boost(attempt.boost, magic)
    notes = [payment.working, judge_boost(step, who, skill, boost)]
    if isinstance(attempt.dr, ClosedScore):
        notes.append("the foe's score is shown once you have rolled against it")
    dice = pool_size(attempt.boost, attempt.bonus, magic)
    return Pool(who, dice, payment, attempt.known_dr, attempt.lean, attempt_text(skill, boost, attempt), notes)


def roll_pool(step: Step, pool: Pool, purpose: Purpose, text: Sentence) -> Roll:
    """Pays for one pool, rolls it and logs it. `text` says who does what."""
    preview = f"{text}{pool.details}: {odds_text(pool.dice, pool.dr)}"
    rolled = step.roll(DIE, pool.dice, preview, readout=pool.payment.readout, working=clauses(*pool.notes))
    roll = _finish_roll(step, pool, rolled, purpose, text)
    _update_sheets(step, [pool], [roll])
    return roll


def roll_checks(step: Step, pools: Sequence[Pool]) -> list[Roll]:
    """Pays for several pools of one size and rolls them at once, so that all their faces can be typed in one list."""
    size, dr = pools[0].dice, pools[0].dr
    preview = f"{listing(pool.who.name for pool in pools)} check: each {odds_text(size, dr)}"
    rolled = step.roll(DIE, size * len(pools), preview)
    rolls = []
    for index, pool in enumerate(pools):
        share = replace(rolled, faces=rolled.faces[index * size : (index + 1) * size])
        rolls.append(_finish_roll(step, pool, share, Check(), f"{pool.who.name} checks"))
    _update_sheets(step, pools, rolls)
    return rolls


def _finish_roll(step: Step, pool: Pool, rolled: Rolled, purpose: Purpose, text: Sentence) -> Roll:
    """Applies Advantage or Disadvantage, and logs the result."""
    rolled, advantage_note = apply_advantage(step, rolled, pool.lean)
    roll = Roll(purpose, rolled.faces, pool.lean, step.fight.turns.serial, pool.payment.cost.total, pool.dr)
    log_roll(
        step,
        pool.who,
        roll,
        text + pool.details,
        entered=rolled.entered,
        working=clauses(*pool.notes, advantage_note),
        figures=Figures(checks=1, paid=roll.paid, rolled=roll.dots, expected=pool.dice * MEAN),
        readout=pool.payment.readout,
    )
    return roll


def _update_sheets(step: Step, pools: Sequence[Pool], rolls: Sequence[Roll]) -> None:
    """Makes the payments and keeps the rolls. It is one update, because each update copies the table of sheets."""
    sheets = dict(step.fight.sheets)
    for pool, roll in zip(pools, rolls, strict=True):
        sheets[pool.who.id] = replace(sheet_of(step.fight, pool.who), body=pool.payment.after, roll=roll)
    step.update(sheets=sheets)
    step.remember(roller=pools[-1].who.id)
