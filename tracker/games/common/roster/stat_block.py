"""The part of a sheet that every game has: scores, the GM's note, and how each type of damage is taken."""

from typing import Annotated

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import one_of
from tracker.core.commands.command import Options
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.levels import Scores, merged_levels
from tracker.core.commands.reading import read_number
from tracker.core.commands.step import Step
from tracker.core.limits import NUMBER
from tracker.core.structs import replace
from tracker.core.tactics import TACTICS
from tracker.games.common.combat.damage import DamageTypes


class GivenScore(Struct, frozen=True):
    number: int
    is_change: bool


def _read_score(text: str, context: Context) -> GivenScore:
    return GivenScore(read_number(text, -NUMBER), is_change=text.startswith(("+", "-")))


class StatBlock(Options, frozen=True):
    ac: Annotated[GivenScore | None, Kind("N|+N", _read_score)] = None
    scores: Scores | None = None
    resist: DamageTypes | None = None
    immune: DamageTypes | None = None
    weak: DamageTypes | None = None
    tactic: Annotated[str | None, one_of(*TACTICS)] = None
    note: Annotated[str | None, Kind("TEXT", lambda text, _: "" if text.lower() == "none" else text)] = None


def set_stat_block(step: Step, who: Combatant, given: StatBlock) -> None:
    if given == StatBlock():
        return
    old = step.fight.sheets[who.id]
    scores = merged_levels(old.scores, given.scores)
    if given.ac:
        base = old.all_scores().get("ac", 0) if given.ac.is_change else 0
        scores = merged_levels(scores, {"ac": base + given.ac.number})
    new = replace(
        old,
        scores=scores,
        resist=old.resist if given.resist is None else given.resist,
        immune=old.immune if given.immune is None else given.immune,
        weak=old.weak if given.weak is None else given.weak,
        tactic=given.tactic or old.tactic,
        note=old.note if given.note is None else given.note,
    )
    step.put_sheet(who, new)
