"""Harry and Intercept. The tracker says who may take them, and never takes them itself."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from tracker.core.combatant import Combatant
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.event import names_of
from tracker.core.fight import Fight
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.spaces import space_of, span_of
from tracker.games.saga.engagement import engagements_in, engaging_distance, is_within, standing_foes
from tracker.games.saga.sheet import sheet_of


class Reactions(Result, frozen=True):
    harry: list[str]
    intercept: list[str]


def reactions_along(fight: Fight, who: Combatant, path: Sequence[Cell]) -> tuple[list[Combatant], list[Combatant]]:
    """Returns the foes who may Harry and those who may Intercept. The fight is as it was before the move."""
    harry, intercept = [], []
    swept = _bounds_of(path, span_of(who))
    for foe in standing_foes(fight, who):
        distance = engaging_distance(fight, who, foe)
        if foe.cell is None or not swept.grown(ceil(distance)).meets(space_of(foe).block):
            continue
        engaged = [is_within(fight, who, cell, foe, distance) for cell in path]
        if any(before and not after for before, after in pairwise(engaged)):
            harry.append(foe)
        reach = sheet_of(fight, foe).reach
        if any(is_within(fight, who, cell, foe, reach) for cell in path) and not engagements_in(fight).of(foe):
            intercept.append(foe)
    return harry, intercept


def _bounds_of(path: Sequence[Cell], span: int) -> Block:
    """Returns the smallest rectangle that holds a creature of that span all along the path."""
    columns, rows = [cell.x for cell in path], [cell.y for cell in path]
    return Block(min(columns), min(rows), max(columns) + span - 1, max(rows) + span - 1)


def offer_reactions(
    step: Step, who: Combatant, *, harry: Sequence[Combatant] = (), intercept: Sequence[Combatant] = ()
) -> None:
    """Logs who may react to the mover, and adds them to those reported for the command's earlier movers."""
    earlier = step.results.get(Reactions) or Reactions([], [])
    step.report(
        Reactions(earlier.harry + [each.name for each in harry], earlier.intercept + [each.name for each in intercept])
    )
    for reaction, foes in (("Harry", harry), ("Intercept", intercept)):
        if foes:
            step.log("reaction", names_of(foes) + f" may {reaction} {who.name}", who)
