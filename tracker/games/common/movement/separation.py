"""The distance that a picker shows when the rules refuse before they have measured the way."""

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.grid.cells import Cell
from tracker.core.grid.spaces import Space, between, space_of
from tracker.core.map import Feature, Zone
from tracker.core.measuring.places import Place
from tracker.core.zones.routes import regardless, routes_from


def expect_separation(step: Step, who: Combatant, goal: Place | Combatant) -> None:
    """Records how far off the goal is, with no regard to what lies between. It needs both to be on the map."""
    if step.is_silent:
        return
    fight, mode = step.fight, step.mode
    there = (mode.cell(goal) or mode.zone(goal)) if isinstance(goal, Combatant) else goal
    if isinstance(there, Cell) and mode.cell(who):
        space = space_of(goal) if isinstance(goal, Combatant) else Space(there, up=who.up)
        step.expect_distance(between(fight, space_of(who), space))
    elif isinstance(there, Zone | Feature) and (start := mode.zone(who)):
        end = there.zone if isinstance(there, Feature) else there.id
        if route := routes_from(fight, start.id, regardless).get(end):
            step.expect_distance(len(route) - 1)
