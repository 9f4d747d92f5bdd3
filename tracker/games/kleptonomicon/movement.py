"""Moving, and the melee Reaction that leaving a foe invites.

The Reaction is described on the game's own site, not on its page about measurements.
"""

from itertools import pairwise
from typing import Annotated

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actors, one_of
from tracker.core.commands.command import command
from tracker.core.commands.results import Paid, Result
from tracker.core.commands.step import Step
from tracker.core.event import names_of
from tracker.core.fight import Fight
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import TOLERANCE, Cell
from tracker.core.grid.sight import can_touch
from tracker.core.grid.spaces import Space, between, space_of
from tracker.core.spelling import fold
from tracker.games.common.combat.gaps import recorded
from tracker.games.common.movement.approach import Goal, destination
from tracker.games.common.movement.moves import Journey, finish_move, log_move, pace_named, plan_move
from tracker.games.kleptonomicon.measures import DISTANCES

SWINGING = DISTANCES["swinging"]


class Reactions(Result, frozen=True):
    reactions: list[str]


@command("Move", "move Mira H4", "move Mira Bridge run", key="m", rights="own", shows_reach=True)
def move(
    step: Step, who: Actors, where: Goal, *, pace: Annotated[str, one_of("walk", "run", bare=True)] = "walk"
) -> None:
    """On the grid it covers the `move` stat by the cheapest path, and in zones one link. `run` doubles it.
    Each foe whose Swinging Distance it leaves is reminded of their melee Reaction. Given a combatant, it goes next to
    them."""
    reacting: list[str] = []
    for each in who.members:
        speed = pace_named(step, each, pace)
        journey = plan_move(step, each, destination(step, each, where, speed), speed)
        foes = (other for other in step.fight.roster() if other.is_standing and other.opposes(each))
        left = [foe for foe in foes if _leaves(step, each, journey, foe)]
        log_move(step, each, f"{pace}s", journey)
        finish_move(step, each, journey.arrival)
        if left:
            text = names_of(left) + f" may take a melee Reaction: {each.name} leaves Swinging Distance"
            step.log("reaction", text, each)
        reacting += [foe.name for foe in left]
    step.report(Paid(0), Reactions(reacting))


def _leaves(step: Step, who: Combatant, journey: Journey, foe: Combatant) -> bool:
    if isinstance(journey.end, str):
        gap = recorded(step, who, foe)
        is_going_away = fold(journey.end) not in (fold(who.whereabouts), fold(foe.whereabouts))
        return gap is not None and gap.cells <= SWINGING and is_going_away
    if zone := step.mode.zone(who):
        # In zones, melee reaches whoever shares the place.
        shares_place = (foe.zone, foe.feature) == (who.zone, who.feature)
        return shares_place and journey.end != (step.mode.feature(who) or zone)
    close = [_can_swing_at(step.fight, foe, space_of(who, stop)) for stop in journey.stops if isinstance(stop, Cell)]
    return any(before and not after for before, after in pairwise(close))


def _can_swing_at(fight: Fight, foe: Combatant, space: Space) -> bool:
    if foe.cell is None or between(fight, space_of(foe), space) > SWINGING + TOLERANCE:
        return False
    return can_touch(board_of(fight), space_of(foe).block, space.block)
