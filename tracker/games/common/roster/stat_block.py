"""The part of a sheet that every game has: scores, the GM's note, and how each type of damage is taken."""

from typing import Annotated

from tracker.core.commands.arguments import whole
from tracker.core.commands.command import Options
from tracker.core.commands.kinds import Kind
from tracker.core.commands.levels import Scores, merged_levels
from tracker.core.commands.step import Step
from tracker.core.fight import Combatant
from tracker.core.limits import NUMBER
from tracker.core.structs import replace
from tracker.games.common.combat.damage import DamageTypes


class StatBlock(Options, frozen=True):
    ac: Annotated[int | None, whole(-NUMBER)] = None
    scores: Scores | None = None
    resist: DamageTypes | None = None
    immune: DamageTypes | None = None
    weak: DamageTypes | None = None
    note: Annotated[str | None, Kind("TEXT", lambda text, _: "" if text.lower() == "none" else text)] = None


def set_stat_block(step: Step, who: Combatant, given: StatBlock) -> None:
    if given == StatBlock():
        return
    old = step.fight.sheets[who.id]
    scores = merged_levels(old.scores, given.scores)
    new = replace(
        old,
        scores=scores if given.ac is None else merged_levels(scores, {"ac": given.ac}),
        resist=old.resist if given.resist is None else given.resist,
        immune=old.immune if given.immune is None else given.immune,
        weak=old.weak if given.weak is None else given.weak,
        note=old.note if given.note is None else given.note,
    )
    step.put_sheet(who, new)
