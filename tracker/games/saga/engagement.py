"""Who is engaged with whom, and the reactions that moving invites."""

from collections.abc import Sequence
from itertools import pairwise

from tracker.core.commands.step import Step
from tracker.core.fight import Combatant, Fight
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell
from tracker.core.grid.paths import SLACK
from tracker.core.grid.sight import clear_line
from tracker.core.grid.spaces import between, space_of
from tracker.core.words import quote
from tracker.games.saga.sheet import set_engaged, sheet_of


def foes(fight: Fight, who: Combatant) -> list[Combatant]:
    return [other for other in fight.roster() if other.is_standing and other.opposes(who)]


def _is_within(fight: Fight, who: Combatant, at: Cell, other: Combatant, reach: float) -> bool:
    if other.cell is None:
        return False
    own, theirs = space_of(who, at), space_of(other)
    return between(fight, own, theirs) <= reach + SLACK and bool(clear_line(board_of(fight), own.block, theirs.block))


def _in_melee(fight: Fight, who: Combatant, at: Cell, other: Combatant) -> bool:
    """Either one's reach will do."""
    return _is_within(fight, who, at, other, max(sheet_of(fight, who).reach, sheet_of(fight, other).reach))


def are_engaged(fight: Fight, who: Combatant, other: Combatant) -> bool:
    if fight.setup.mode == "grid":
        return who.cell is not None and _in_melee(fight, who, who.cell, other)
    is_apart = fight.setup.mode == "zones" and who.zone != other.zone
    shares_feature = fight.setup.mode == "zones" and who.feature is not None and who.feature == other.feature
    return shares_feature or (other.id in sheet_of(fight, who).engaged and not is_apart)


def engaged_with(fight: Fight, who: Combatant) -> list[Combatant]:
    return [other for other in foes(fight, who) if are_engaged(fight, who, other)] if who.is_standing else []


def reactions(fight: Fight, who: Combatant, path: Sequence[Cell]) -> tuple[list[Combatant], list[Combatant]]:
    """Those who may Harry, and those who may Intercept, as `who` sets out along the path."""
    harry, intercept = [], []
    for foe in foes(fight, who):
        close = [_in_melee(fight, who, cell, foe) for cell in path]
        if any(before and not after for before, after in pairwise(close)):
            harry.append(foe)
        reach = sheet_of(fight, foe).reach
        enters = any(near and _is_within(fight, who, cell, foe, reach) for cell, near in zip(path, close, strict=True))
        if enters and not engaged_with(fight, foe):
            intercept.append(foe)
    return harry, intercept


def contact(fight: Fight, who: Combatant, target: Combatant) -> str:
    is_judged = fight.setup.mode == "grid" or (target.is_standing and who.is_standing and target.opposes(who))
    if not is_judged or are_engaged(fight, who, target):
        return ""
    close = "move within reach" if fight.setup.mode == "grid" else f"engage {quote(who.name)} {quote(target.name)}"
    return f"{who.name} and {target.name} are not engaged: first {close}, or say ranged"


def keep_engagements(step: Step) -> None:
    """Those who are engaged on the grid stay so when it is put away."""
    for who in step.fight.roster() if step.fight.setup.mode == "grid" else ():
        others = (*sheet_of(step.fight, who).engaged, *(other.id for other in engaged_with(step.fight, who)))
        set_engaged(step, who, dict.fromkeys(others))
