"""Paying for an attempt, rolling it and logging it: the part that every kind of check shares."""

import re
from dataclasses import dataclass
from typing import Annotated

from msgspec import Struct

from tracker.core import limits
from tracker.core.commands.arguments import Amount, subjects, whole
from tracker.core.commands.command import Options
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.reading import read_number
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.step import Step
from tracker.core.effects import bears
from tracker.core.event import Figures, Sentence
from tracker.core.fight import Combatant, Fight
from tracker.core.names import find_one, find_several, read_name, select
from tracker.core.words import count, dice_count, did_you_mean, excerpt, listing, percent, quote, slip_of
from tracker.games.narateer.dice import DIE, MEAN, MISS, chance
from tracker.games.narateer.results import CheckResult
from tracker.games.narateer.rules import ADVANTAGE, SLOWED
from tracker.games.narateer.sheet import Lean, Purpose, Roll, body_of, set_body, sheet_of, write


def _read_skill(text: str, context: Context) -> str:
    if re.match(r"[+v-]?[0-9]", text.lower()):
        raise Invalid(f"{excerpt(text)} is not a skill. For Boost type +2, and for a Difficulty Rating v2")
    return read_name(text)


def _skills(context: Context) -> list[str]:
    return [*dict.fromkeys(name for who in subjects(context) for name in sheet_of(context.fight, who).skills)]


def _read_rating(text: str, context: Context) -> int | None:
    """Reads a number, someone's score (`orc.readiness`), or the target's (`readiness`).

    Returns None for a closed foe's score in a player's view. The table reads the real one when the dice are rolled.
    """
    if not any(letter.isalpha() for letter in text):
        return read_number(text)
    owner, _, name = text.rpartition(".")
    target = context.words.get("target") or context.words.get("on")
    if owner:
        owners: tuple[Combatant, ...] = (find_one(owner, context.fight),)
    elif target:
        owners = find_several(target, context.fight).members
    elif context.is_draft:
        return 0  # A stored action has no target yet.
    else:
        raise Invalid(f"{excerpt(text)} is not a number. For someone's score, write WHO.{text[:20]}")
    if any(who.condition for who in owners):
        return None
    return max(_score(context.fight, who, name) for who in owners)


def _score(fight: Fight, who: Combatant, name: str) -> int:
    scores = sheet_of(fight, who).scores
    if found := select(name, scores):
        return scores[found]
    fix = did_you_mean(name, scores, f"Give one: set {quote(who.name)} scores={name[:20]}:2")
    raise Invalid(f"{who.name} has no score {excerpt(name)}{fix}")


def _scores(context: Context) -> list[str]:
    fight = context.fight
    return [f"{who.name}.{score}" for who in fight.roster() for score in sheet_of(fight, who).scores]


Skill = Annotated[str, Kind("SKILL", _read_skill, _skills)]
Rating = Annotated[int, Kind("N|WHO.SCORE", _read_rating, _scores, prefix="v")]


@dataclass(frozen=True)
class Attempt(Options):
    boost: Annotated[int, whole(0, limits.DICE, prefix="+")] = 0
    dr: Rating | None = None
    bonus: Annotated[int, whole(0, limits.DICE)] = 0
    extra: Amount = 0
    adv: bool = False
    dis: bool = False

    @property
    def lean(self) -> Lean:
        return lean_of(advantage=self.adv, disadvantage=self.dis)


def lean_of(*, advantage: bool, disadvantage: bool) -> Lean:
    if advantage == disadvantage:
        return "none"
    return "advantage" if advantage else "disadvantage"


class Payment(Struct, frozen=True):
    paid: int
    readout: str
    working: str


def surcharge(fight: Fight, who: Combatant) -> int:
    return SLOWED.of(fight) if bears(fight, who, "Slowed") else 0


def spend(step: Step, who: Combatant, ad: int, md: int = 0) -> Payment:
    """One payment, raised if they are Slowed."""
    if not ad + md:
        return Payment(0, "", "")
    body, slowed = body_of(step, who), surcharge(step.fight, who)
    ad += slowed
    working = f"Slowed adds {slowed} AD (house rule)" if slowed else ""
    if not body.size:
        raise Impossible(f"{who.name} has no dice body to pay with")
    if ad > body.ad:
        raise Impossible(f"{who.name} needs {ad} Ready AD and has {body.ad}{'; ' if working else ''}{working}")
    if md > body.md:
        advice = f"trance {quote(who.name)} {md - body.md}"
        raise Impossible(f"{who.name} needs {md} Ready MD and has {body.md}. First: {advice}")
    return Payment(ad + md, set_body(step, who, body.spend(ad, md)), working)


class Pool(Struct, frozen=True):
    """Dice that are paid for and about to be rolled."""

    who: Combatant
    dice: int
    payment: Payment
    label: str
    notes: list[str]


def pay_for(step: Step, who: Combatant, skill: str | None, how: Attempt, md: int = 0, boost_md: int = 0) -> Pool:
    """An attempt's base is 1 AD, or for a casting its `md`."""
    boost, skills = how.boost + boost_md, sheet_of(step.fight, who).skills
    payment = spend(step, who, (0 if md else 1) + how.boost + how.extra, md + boost_md)
    notes = [payment.working]
    if skill:
        skill = select(skill, skills) or skill
        if (meant := slip_of(skill, skills)) and not step.forced:
            raise Invalid(f"{who.name} has no skill {excerpt(skill)}. Did you mean {meant}? If not, add force")
        level = skills.get(skill, 0)
        notes += [] if skill in skills else [f"{skill} is not on the sheet: level 0"]
        if boost > level:
            has = "" if skill in skills else f" (the sheet has {listing(skills) or 'no skills'})"
            step.ruling(f"Boost {boost} is more than {who.name}'s {skill} level of {level}{has}", who)
    elif boost:
        notes.append("no skill named, so the Boost cap was not checked")
    parts = [skill, boost and f"Boost {boost}", how.bonus and f"{how.bonus} bonus", how.extra and f"{how.extra} extra"]
    label = "".join(f", {part}" for part in parts if part)
    return Pool(who, (md or 1) + boost + how.bonus, payment, label, notes)


def prospects(dice: int, dr: int | None) -> str:
    limits.at_most(dice, limits.DICE, "dice in a roll")
    if dr is not None:
        return f"{dice_count(dice)}, {percent(chance(dice, dr))} to make {count(dr, 'dot')}"
    return f"{dice_count(dice)}, " + " ".join(
        f"v{dots} {percent(chance(dice, dots))}" for dots in (1, 2, 3)[: 2 * dice]
    )


class Throw(Struct, frozen=True):
    faces: tuple[int, ...]
    entered: bool
    note: str = ""


def lean_on(step: Step, throw: Throw, lean: Lean) -> Throw:
    """Advantage rerolls Misses and Disadvantage scoring dice, if the house rule leaves it to the tracker."""
    rule, faces = ADVANTAGE.of(step.fight), list(throw.faces)
    if lean == "none":
        return throw
    if rule == "manual":
        return Throw(throw.faces, throw.entered, f"{lean.title()}: apply it with reroll (house rule)")
    best_first = sorted(range(len(faces)), key=lambda at: -faces[at])
    chosen = [at for at in best_first if (faces[at] == MISS) == (lean == "advantage")][: 1 if rule == "one" else None]
    if not chosen:
        return Throw(throw.faces, throw.entered, f"{lean.title()} finds nothing to reroll")
    again = step.roll(DIE, len(chosen), f"{lean.title()} rerolls {dice_count(len(chosen))}", follow_up=True)
    for at, face in zip(chosen, again.faces, strict=True):
        faces[at] = face
    first = "".join(f"[{DIE.mark(face)}]" for face in throw.faces)
    by = " by the tracker" if throw.entered and not again.entered else ""
    return Throw(tuple(faces), throw.entered, f"{lean.title()}: {len(chosen)} of {first} rerolled{by} (house rule)")


def roll_pool(step: Step, pool: Pool, how: Attempt, purpose: Purpose, text: Sentence, dr: int | None = None) -> Roll:
    """Roll for one character and log it. `dr` stands in for a Difficulty Rating that was not given."""
    dr = dr if how.dr is None else how.dr
    about = f"{text}{pool.label}: {prospects(pool.dice, dr)}"
    rolled = step.roll(DIE, pool.dice, about, readout=pool.payment.readout, working="; ".join(filter(None, pool.notes)))
    return record(step, pool, Throw(rolled.faces, rolled.entered), how.lean, purpose, text, dr)


def record(step: Step, pool: Pool, throw: Throw, lean: Lean, purpose: Purpose, text: Sentence, dr: int | None) -> Roll:
    throw = lean_on(step, throw, lean)
    roll = Roll(purpose, throw.faces, lean, step.fight.turns.serial, pool.payment.paid, dr)
    write(step, pool.who, roll=roll)
    step.remember(roller=pool.who.id)
    working = "; ".join(filter(None, [*pool.notes, throw.note]))
    figures = Figures(checks=1, paid=roll.paid, rolled=roll.dots, expected=len(roll.faces) * MEAN)
    log_roll(step, pool.who, roll, text + pool.label, throw.entered, pool.payment.readout, working, figures)
    return roll


def log_roll(
    step: Step,
    who: Combatant,
    roll: Roll,
    text: Sentence,
    entered: bool,
    readout: str,
    working: str,
    figures: Figures,
) -> None:
    result = count(roll.dots, "dot")
    if roll.dr is not None:
        result = f"{roll.dots} vs {roll.dr}, {'success' if roll.success else 'failure'}"
    step.report(CheckResult(roll.paid, roll.faces, roll.dots, roll.success, roll.lean))
    step.log(
        "roll",
        text,
        who,
        faces=tuple(map(DIE.mark, roll.faces)),
        entered=entered,
        result=result,
        success=None if roll.dr is None else roll.success,
        readout=readout,
        working=working,
        figures=figures,
    )
