"""The steps that every kind of check shares: prepare a pool of dice, roll it, and put the result on the sheet."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from tracker.core import limits
from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import Rolled, Unrolled
from tracker.core.event import Figures, Sentence
from tracker.core.house_rules import DICE
from tracker.core.spelling import fold
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import clauses, count, dice_count, listing, percent
from tracker.games.narateer.advantage import apply_advantage, called_advantage_note
from tracker.games.narateer.called_dots import certain_faces, require_dots_for_all, take_dots
from tracker.games.narateer.dice import DIE, MEAN, chance, wounding_odds
from tracker.games.narateer.latest_roll import Attack, Check, Purpose, Roll
from tracker.games.narateer.options import Attempt, ClosedScore
from tracker.games.narateer.payment import Payment, plan_payment, surcharges
from tracker.games.narateer.roll_wording import attempt_text, log_roll, odds_text, wounding_text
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
    # A weapon that is named after its skill has been named already.
    shown_skill = None if skill and fold(skill) == fold(step.action) else skill
    return Pool(who, dice, payment, attempt.known_dr, attempt.lean, attempt_text(shown_skill, boost, attempt), notes)


def roll_pool(step: Step, pool: Pool, purpose: Purpose, text: Sentence) -> Roll:
    """Pays for one pool, rolls it and logs it. `text` says who does what."""
    result = step.roll(DIE, pool.dice, "") if step.is_silent else _roll_with_odds(step, pool, purpose, text)
    roll = _finish_roll(step, pool, result, purpose, text)
    _update_sheets(step, [pool], [roll])
    return roll


def _roll_with_odds(step: Step, pool: Pool, purpose: Purpose, text: Sentence) -> Rolled | int:
    """Gives the dice, or the dots that were called. A preview stops here, and shows the odds."""
    preview = f"{text}{pool.details}: {odds_text(pool.dice, pool.dr)}"
    if isinstance(purpose, Attack):
        preview += f"; {wounding_text(pool.dice, pool.lean)}"
    _expect_odds(step, pool, purpose)
    if (dots := take_dots(step, pool.who, pool.dice)) is not None:
        return dots
    return step.roll(DIE, pool.dice, preview, by=pool.who, readout=pool.payment.readout, working=clauses(*pool.notes))


def _expect_odds(step: Step, pool: Pool, purpose: Purpose) -> None:
    """An attack's odds are against a defence of one die. With no Difficulty Rating, any dot counts as scoring."""
    if step.is_silent:
        return
    if pool.dr is not None:
        odds, outcome = chance(pool.dice, pool.dr), f"to make {count(pool.dr, 'dot')}"
    elif isinstance(purpose, Attack) and all(step.knows(step.fight.combatants[key]) for key in purpose.targets):
        odds, outcome = wounding_odds(pool.dice)[0], "to wound"
    else:
        odds, outcome = chance(pool.dice, 1), "to score"
    step.expect(chance=float(odds), odds=f"{dice_count(pool.dice)}, {percent(odds)} {outcome}")


def roll_checks(step: Step, pools: Sequence[Pool]) -> list[Roll]:
    """Pays for several pools of one size and rolls them at once, so that all their faces can be typed in one list."""
    limits.at_most(pools[0].dice * len(pools), limits.DICE, "dice in a roll")
    _expect_odds(step, pools[0], Check())
    called = {pool.who.id: dots for pool in pools if (dots := take_dots(step, pool.who, pool.dice)) is not None}
    rolled = _roll_in_turn_order(step, [pool for pool in pools if pool.who.id not in called])
    results: dict[Id, Rolled | int] = {**called, **rolled}
    rolls = [_finish_roll(step, pool, results[pool.who.id], Check(), f"{pool.who.name} checks") for pool in pools]
    require_dots_for_all(step, [(pool.who, roll) for pool, roll in zip(pools, rolls, strict=True)])
    _update_sheets(step, pools, rolls)
    return rolls


def _roll_in_turn_order(step: Step, pools: Sequence[Pool]) -> dict[Id, Rolled]:
    """Under `rule dice players`, the pcs' dice are rolled apart from the others'."""

    def is_real(pool: Pool) -> bool:
        return DICE.of(step.fight) == "players" and pool.who.side == "pc"

    rolled: dict[Id, Rolled] = {}
    try:
        for _, neighbours in groupby(pools, is_real):
            rolled |= _roll_at_once(step, list(neighbours))
    except Unrolled:
        # This raises again, to ask for all the pcs' faces in one list.
        if real := list(filter(is_real, pools)):
            _roll_at_once(step, real)
        raise
    return rolled


def _roll_at_once(step: Step, pools: Sequence[Pool]) -> dict[Id, Rolled]:
    size, dr = pools[0].dice, pools[0].dr
    odds = "" if step.is_silent else odds_text(size, dr)
    preview = f"{listing(pool.who.name for pool in pools)} check: each {odds}"
    rolled = step.roll(DIE, size * len(pools), preview, by=pools[0].who)
    return {
        pool.who.id: replace(rolled, faces=rolled.faces[index * size : (index + 1) * size])
        for index, pool in enumerate(pools)
    }


def _finish_roll(step: Step, pool: Pool, result: Rolled | int, purpose: Purpose, text: Sentence) -> Roll:
    """Applies Advantage or Disadvantage, and logs the result, which is either dice or the dots that were called."""
    roll = Roll(
        purpose, (), pool.lean, step.fight.turns.serial, pool.payment.cost.total, pool.dr, unknown_dice=pool.dice
    )
    if isinstance(result, int):
        roll = roll.showing(certain_faces(pool.dice, result), result)
        entered, advantage_note = True, called_advantage_note(step, pool.lean)
    else:
        rolled, advantage_note = apply_advantage(step, pool.who, result, pool.lean)
        roll, entered = roll.showing(rolled.faces), rolled.entered
    if step.is_silent:
        return roll
    log_roll(
        step,
        pool.who,
        roll,
        text + pool.details,
        entered=entered,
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
