"""Who is engaged with whom. On the grid reach decides it, and elsewhere the `engage` command or a shared feature."""

from collections.abc import Iterable
from itertools import product
from math import ceil

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import TOLERANCE, Block, Cell
from tracker.core.grid.sight import can_touch
from tracker.core.grid.spaces import between, space_of
from tracker.core.measuring.modes import mode_of
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import quote
from tracker.games.saga.sheet import set_engaged, sheet_of
from tracker.games.zone_rules.membership import Membership, close_quarters

BUCKET = 4
"""The side, in cells, of the squares into which combatants are sorted to find those who are near each other."""


def standing_foes(fight: Fight, who: Combatant) -> list[Combatant]:
    return [other for other in fight.roster() if other.is_standing and other.opposes(who)]


def engaging_distance(fight: Fight, who: Combatant, other: Combatant) -> float:
    """Two are engaged when either is within the other's reach, so the longer reach decides."""
    return max(sheet_of(fight, who).reach, sheet_of(fight, other).reach)


def is_within(fight: Fight, who: Combatant, at: Cell, other: Combatant, metres: float) -> bool:
    """Whether `who`, standing on the cell `at`, is that close to `other` with no wall or window between them."""
    if other.cell is None:
        return False
    own, theirs = space_of(who, at), space_of(other)
    # Comparing rectangles rules out most pairs, and costs far less than measuring.
    if not own.block.grown(ceil(metres)).meets(theirs.block):
        return False
    return between(fight, own, theirs) <= metres + TOLERANCE and can_touch(board_of(fight), own.block, theirs.block)


def are_engaged(fight: Fight, who: Combatant, other: Combatant) -> bool:
    if fight.setup.mode == "grid":
        return who.cell is not None and is_within(fight, who, who.cell, other, engaging_distance(fight, who, other))
    if who.feature == other.feature and close_quarters(fight, who):
        return True
    if other.id not in sheet_of(fight, who).engaged:
        return False
    mode = mode_of(fight)
    return mode.zone(who) == mode.zone(other)


def engaged_with(fight: Fight, who: Combatant) -> list[Combatant]:
    """Lists one combatant's opponents in turn order. To ask about many combatants, use `engagements_in`."""
    if not who.is_standing:
        return []
    return [other for other in standing_foes(fight, who) if are_engaged(fight, who, other)]


class Engagements:
    """Answers as `engaged_with` does, but looks only at those who are near enough to matter."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        standing = [who for who in fight.roster() if who.is_standing]
        self._turn_order = {who.id: index for index, who in enumerate(standing)}
        self._membership = Membership(fight)
        self._nearby = _nearby_enemies(fight, standing) if fight.setup.mode == "grid" else None

    def of(self, who: Combatant) -> list[Combatant]:
        if not who.is_standing:
            return []
        keys = sorted(self._candidates(who) & self._turn_order.keys(), key=self._turn_order.__getitem__)
        others = (self.fight.combatants[key] for key in keys)
        return [other for other in others if other.opposes(who) and are_engaged(self.fight, who, other)]

    def _candidates(self, who: Combatant) -> set[Id]:
        if self._nearby is not None:
            return self._nearby.get(who.id, set())
        return {*sheet_of(self.fight, who).engaged, *(other.id for other in self._membership.enemies_beside(who))}


_latest: list[Engagements] = []


def engagements_in(fight: Fight) -> Engagements:
    """Returns the fight's engagements. The latest are reused, because `show` asks once for each combatant."""
    for known in _latest:
        if known.fight is fight:
            return known
    engagements = Engagements(fight)
    _latest[:] = [engagements]
    return engagements


def _buckets(block: Block) -> Iterable[tuple[int, int]]:
    columns = range(block.left // BUCKET, block.right // BUCKET + 1)
    return product(columns, range(block.top // BUCKET, block.bottom // BUCKET + 1))


def _nearby_enemies(fight: Fight, standing: list[Combatant]) -> dict[Id, set[Id]]:
    """Finds, for each combatant on the grid, the enemies who could be within reach of them or the other way round."""
    blocks = {who.id: space_of(who).block for who in standing if who.cell}
    buckets: dict[tuple[bool, tuple[int, int]], list[Id]] = {}
    for key, block in blocks.items():
        for bucket in _buckets(block):
            buckets.setdefault((fight.combatants[key].side == "foe", bucket), []).append(key)
    nearby: dict[Id, set[Id]] = {key: set() for key in blocks}
    bounds = board_of(fight).bounds
    for key, block in blocks.items():
        who = fight.combatants[key]
        reached = block.grown(ceil(sheet_of(fight, who).reach))
        for bucket in _buckets(reached.clipped(bounds)):
            for other in buckets.get((who.side != "foe", bucket), ()):
                if reached.meets(blocks[other]):
                    nearby[key].add(other)
                    nearby[other].add(key)
    return nearby


def melee_objection(fight: Fight, who: Combatant, target: Combatant) -> str:
    """Says why `who` cannot attack the target in melee. Returns an empty string if they can."""
    if fight.setup.mode == "grid":
        remedy = "move within reach"
    elif who.is_standing and target.is_standing and target.opposes(who):
        remedy = f"engage {quote(who.name)} {quote(target.name)}"
    else:
        # With no grid only standing foes can be engaged, so nothing is known about anyone else.
        return ""
    if are_engaged(fight, who, target):
        return ""
    return f"{who.name} and {target.name} are not engaged: first {remedy}, or say ranged"


def start_engagement(step: Step, who: Combatant, foe: Combatant) -> None:
    for one, other in ((who, foe), (foe, who)):
        set_engaged(step, one, (*sheet_of(step.fight, one).engaged, other.id))


def end_engagements(step: Step, who: Combatant) -> None:
    """Ends every engagement that is recorded for the combatant, on both sides."""
    for key in sheet_of(step.fight, who).engaged:
        if other := step.fight.combatants.get(key):
            set_engaged(step, other, (each for each in sheet_of(step.fight, other).engaged if each != who.id))
    set_engaged(step, who, ())


def keep_engagements(step: Step) -> None:
    """Records who is engaged on the grid, so that they stay engaged in the next mode."""
    fight = step.fight
    if fight.setup.mode != "grid":
        return
    engagements, sheets = engagements_in(fight), dict(fight.sheets)
    for who in fight.roster():
        sheet = sheet_of(fight, who)
        others = dict.fromkeys([*sheet.engaged, *(other.id for other in engagements.of(who))])
        sheets[who.id] = replace(sheet, engaged=tuple(others))
    step.update(sheets=sheets)
