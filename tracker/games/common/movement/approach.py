"""Where someone must go to be next to another combatant, or within some distance of them."""

from collections.abc import Callable
from functools import cache
from math import inf
from typing import Annotated

from tracker.core import names
from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import subjects
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import TOLERANCE, Cell, cell_named
from tracker.core.grid.paths import Path, Pathfinder
from tracker.core.grid.sight import can_touch, clear_line
from tracker.core.grid.spaces import Space, between, on_grid, space_of, span_of
from tracker.core.house_rules import DIAGONAL
from tracker.core.measuring.measures import Pace
from tracker.core.measuring.modes import mode_of
from tracker.core.measuring.places import Place
from tracker.games.common.movement.destinations import DESTINATIONS
from tracker.games.common.movement.grid_moves import blocked_positions
from tracker.games.common.movement.positions import cell_of, said_apart, zone_of
from tracker.games.common.movement.separation import expect_separation

DETOUR = 12
"""A search gives up at twice the cost of the direct way, plus this many cells."""
FIRING_SEARCH = 16
"""How many cells out of the way a shot is looked for. For a longer walk, only the way to the target is tried."""


def _read_goal(text: str, context: Context) -> Place | Combatant:
    """A word that names a place means that place. Otherwise it may name a combatant."""
    fight = context.fight
    if not mode_of(fight).has_map:
        return _named_in_story(text, fight) or names.read_name(text)
    try:
        return mode_of(fight).read_place(text)
    except Invalid as no_place:
        if names.matches(text, fight.roster()):
            return names.find_one(text, fight)
        if cell_named(text):
            raise
        try:
            return names.find_one(text, fight)
        except Invalid:
            raise no_place from None


def _named_in_story(text: str, fight: Fight) -> Combatant | None:
    """Any words are a place in story mode, so it takes a whole name, and not one that a place has already."""
    who = names.called(text, fight)
    if not isinstance(who, Combatant) or who.kind == "event":
        return None
    is_a_place = any(names.fold(each.whereabouts) == names.fold(text) for each in fight.roster())
    return None if who.whereabouts and is_a_place else who


def _goal_names(context: Context) -> list[str]:
    fight, movers = context.fight, subjects(context)
    others = (who.name for who in fight.roster() if who.is_standing and who not in movers)
    return [*dict.fromkeys([*mode_of(fight).place_names(), *others])]


Goal = Annotated[
    Place | Combatant,
    Kind("PLACE|WHO", _read_goal, _goal_names, refers_to="place", takes_words=True, source=DESTINATIONS),
]
"""Where a move goes: to a place, or next to someone."""


def destination(step: Step, who: Combatant, goal: Place | Combatant, pace: Pace) -> Place:
    """Turns a move's goal into a place. Joining someone in story mode ends any gap that `apart` gave the two."""
    if not isinstance(goal, Combatant):
        expect_separation(step, who, goal)
        return goal
    fight, mode, other = step.fight, step.mode, step.now(goal)
    # With no map, a whole party may gather round one of its members.
    if other.id == who.id and (mode.has_map or not names.find_several(step.words["who"], fight).plural):
        raise Invalid(f"{who.name} is the one who moves. Name a place, or someone else")
    if not mode.has_map:
        if gap := said_apart(fight, who, other):
            step.drop(gap)
        return other.whereabouts or names.read_name(step.words["where"])
    step.is_approaching = True
    expect_separation(step, who, other)
    if mode.has_cells:
        return Approach(step, who, other, pace).next_to()
    return fight.feature_of(other) or fight.zones[zone_of(other)]


class Approach:
    """Finds the cheapest free cell near another combatant. It goes round enemies if the pace allows that."""

    def __init__(self, step: Step, who: Combatant, other: Combatant, pace: Pace) -> None:
        self._fight, self._who, self._other = step.fight, who, other
        self._board, self._start = board_of(step.fight), cell_of(who)
        self._theirs = Space(cell_of(other), span_of(other))
        self._allowance = inf if pace.allowance is None else pace.allowance
        self._blocked = blocked_positions(step.fight, step.game, who)
        self._taken = {
            cell
            for each in on_grid(step.fight)
            if each.id != who.id and not space_of(who).rise_to(space_of(each))
            for cell in space_of(each).block.cells()
        }
        direct = Pathfinder(self._board, DIAGONAL.of(step.fight)).path(self._start, self._theirs.corner)
        if direct is None:
            raise Impossible(f"There is no way from {self._start.name} to {other.name}: walls cut it off")
        self._direct = direct

    def next_to(self) -> Cell:
        if path := self._contact():
            return path.cells[-1]
        raise Impossible(f"There is no free cell next to {self._other.name} that {self._who.name} can get to")

    def within(self, cells: float | None, is_in_reach: Callable[[Cell], bool], *, needs_sight: bool) -> Cell:
        """Finds where an attack with that range is allowed. If that is nowhere, it gives a cell next to the target."""
        reach = inf if cells is None else cells

        @cache
        def is_goal(cell: Cell) -> bool:
            return self._can_stand(cell, reach, needs_sight=needs_sight) and is_in_reach(cell)

        shortfall = max(self._direct.cost - reach, 0)
        if shortfall <= FIRING_SEARCH and (path := self._search(reach, is_goal, shortfall + FIRING_SEARCH)):
            return path.cells[-1]
        return next(filter(is_goal, (self._contact() or self._direct).cells), None) or self.next_to()

    def _contact(self) -> Path | None:
        around = self._theirs.block.grown(span_of(self._who)).clipped(self._board.bounds)
        goals = {
            cell
            for cell in around.cells()
            if not self._space_at(cell).meets(self._theirs)
            and self._can_stand(cell, 1, needs_sight=False)
            and can_touch(self._board, self._space_at(cell).block, self._theirs.block)
        }
        return self._search(1, goals.__contains__, 2 * self._direct.cost + DETOUR) if goals else None

    def _space_at(self, cell: Cell) -> Space:
        return Space(cell, span_of(self._who))

    def _can_stand(self, cell: Cell, reach: float, *, needs_sight: bool) -> bool:
        """Whether the cell is free, and that near to the other along the ground."""
        own = self._space_at(cell)
        if between(self._fight, own, self._theirs) > reach + TOLERANCE:
            return False
        if not (self._taken.isdisjoint(own.block.cells()) and self._board.is_clear(own.block)):
            return False
        return not needs_sight or clear_line(self._board, own.block, self._theirs.block) is not None

    def _search(self, reach: float, is_goal: Callable[[Cell], bool], limit: float) -> Path | None:
        board, diagonal, span = self._board, DIAGONAL.of(self._fight), span_of(self._who)
        # Positions are top-left cells, which lie further apart than the nearest cells of big creatures do.
        slack = reach + 2 * (max(span, self._theirs.span) - 1)
        one_move = min(limit, self._allowance)
        ways = (
            (Pathfinder(board, diagonal, span, self._blocked, shuns_obstacles=True), one_move),
            (Pathfinder(board, diagonal, span, self._blocked), limit),
            (Pathfinder(board, diagonal, span), limit),
        )
        paths = (finder.nearest(self._start, self._theirs.corner, slack, is_goal, most) for finder, most in ways)
        return next(filter(None, paths), None)
