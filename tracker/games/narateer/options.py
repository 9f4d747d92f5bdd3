"""The options that every kind of check takes, and how their words are read and completed."""

import re
from typing import Annotated

from msgspec import Struct

from tracker.core import limits
from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Amount, subjects, whole
from tracker.core.commands.candidates import Candidate
from tracker.core.commands.command import Options
from tracker.core.commands.kinds import CandidateSource, Context, Kind
from tracker.core.commands.reading import read_number
from tracker.core.commands.refusal import Invalid
from tracker.core.fight import Fight
from tracker.core.names import find_one, find_several, read_name, select
from tracker.core.structs import replace
from tracker.core.words import did_you_mean, excerpt, quote
from tracker.games.narateer.rolling import Lean, net_lean
from tracker.games.narateer.sheet import sheet_of


class ClosedScore(Struct, frozen=True):
    """Stands for a closed foe's score in a player's view. The table reads the real one when the dice are rolled."""


def _read_skill(text: str, context: Context) -> str:
    if re.match(r"[+v-]?[0-9]", text.lower()):
        raise Invalid(f"{excerpt(text)} is not a skill. For Boost type +2, and for a Difficulty Rating v2")
    return read_name(text)


def _skill_names(context: Context) -> list[str]:
    return [*dict.fromkeys(name for who in subjects(context) for name in sheet_of(context.fight, who).skills)]


def _skills(context: Context, typed: str) -> list[Candidate]:
    levels = {name: level for who in subjects(context) for name, level in sheet_of(context.fight, who).skills.items()}
    best_first = sorted(levels.items(), key=lambda skill: -skill[1])
    return [Candidate.named(name, f"level {level}") for name, level in best_first]


def _read_rating(text: str, context: Context) -> int | ClosedScore:
    """Reads a number, someone's score (`orc.readiness`), or the highest among the targets (`readiness`)."""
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
    if any(who.is_closed for who in owners):
        return ClosedScore()
    return max(_score(context.fight, who, name) for who in owners)


def _score(fight: Fight, who: Combatant, name: str) -> int:
    scores = sheet_of(fight, who).scores
    if found := select(name, scores):
        return scores[found]
    advice = did_you_mean(name, scores, f"Give one: set {quote(who.name)} scores={name[:20]}:2")
    raise Invalid(f"{who.name} has no score {excerpt(name)}{advice}")


def _score_names(context: Context) -> list[str]:
    fight = context.fight
    return [f"{who.name}.{score}" for who in fight.roster() for score in sheet_of(fight, who).scores]


Skill = Annotated[
    str, Kind("SKILL", _read_skill, _skill_names, source=CandidateSource("which skill, if any?", _skills))
]
Rating = Annotated[int | ClosedScore, Kind("N|WHO.SCORE", _read_rating, _score_names, prefix="v")]


class Attempt(Options, frozen=True):
    boost: Annotated[int, replace(whole(0, limits.DICE, prefix="+"), arrows_set="Boost")] = 0
    dr: Rating | None = None
    bonus: Annotated[int, whole(0, limits.DICE)] = 0
    extra: Amount = 0
    adv: bool = False
    dis: bool = False

    @property
    def known_dr(self) -> int | None:
        return None if isinstance(self.dr, ClosedScore) else self.dr

    @property
    def lean(self) -> Lean:
        return net_lean(advantage=self.adv, disadvantage=self.dis)
