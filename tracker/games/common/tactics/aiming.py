"""Aiming an area so that it catches enemies and no friends. The rules themselves say whom each aim would catch."""

from collections.abc import Sequence
from itertools import combinations

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Refusal
from tracker.core.commands.silent import SilentStep
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.dice.rolls import Dice
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell
from tracker.core.map import FROM_CASTER
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.games.common.combat.attacks import is_in_reach
from tracker.games.common.combat.catching import catch
from tracker.games.common.combat.templates import size_in_cells
from tracker.games.common.tactics.rated_action import RatedAction

MOST_AIMED_AT = 5


class AreaAim(Struct, frozen=True):
    place: str
    """The name of a combatant or a cell. It is empty for a burst that spreads from its user."""
    caught: tuple[Id, ...]

    def suggestion(self, who: Combatant, rated: RatedAction) -> Suggestion:
        if self.place and rated.area and rated.area.shape == "cube":
            return Suggestion("use", (who.name,), (rated.name,), options=(("toward", self.place),))
        return Suggestion("use", (who.name,), (rated.name, self.place) if self.place else (rated.name,))


def safe_aims(step: Step, who: Combatant, rated: RatedAction, enemies: Sequence[Combatant]) -> list[AreaAim]:
    """Lists an aim for each set of enemies that can be caught without a friend."""
    assert rated.area
    found: dict[tuple[Id, ...], AreaAim] = {}
    for place in _places(step, who, rated, enemies[:MOST_AIMED_AT]):
        area = replace(rated.area, toward=place) if rated.area.shape in FROM_CASTER else replace(rated.area, at=place)
        trial = SilentStep(step.fight, step.games, Dice(None))
        try:
            caught = [each for each in catch(trial, who, area).caught if each.kind is None]
            trial.raise_objections()
        except Refusal:
            continue
        if caught and all(each.opposes(who) for each in caught):
            keys = tuple(each.id for each in caught)
            found.setdefault(keys, AreaAim(place.name if place else "", keys))
    return list(found.values())


def _places(
    step: Step, who: Combatant, rated: RatedAction, enemies: Sequence[Combatant]
) -> list[Combatant | Cell | None]:
    """Each enemy; on a grid, the cells round them and between them; and for a burst, the user's own place."""
    assert rated.area
    if rated.area.shape in FROM_CASTER and not step.mode.has_cells:
        # With no grid, the rules leave the length of a cone to the GM.
        return [each for each in enemies if is_in_reach(step, who, each, rated.weapon)]
    places: list[Combatant | Cell | None] = [*enemies]
    if rated.area.shape == "burst":
        places.append(None)
    if step.mode.has_cells:
        cells = [each.cell for each in enemies if each.cell]
        middles = (Cell((one.x + other.x) // 2, (one.y + other.y) // 2) for one, other in combinations(cells, 2))
        out = _offset(step, rated)
        around = (Cell(cell.x + x * out, cell.y + y * out) for cell in cells for x in (-1, 0, 1) for y in (-1, 0, 1))
        bounds = board_of(step.fight).bounds
        places += [cell for cell in dict.fromkeys([*middles, *around]) if bounds.holds(cell) and cell not in cells]
    return places


def _offset(step: Step, rated: RatedAction) -> int:
    """How far from an enemy to aim, so that the edge of the area takes them and leaves a friend beside them."""
    area = rated.area
    if area is None or area.shape in FROM_CASTER:
        return 1
    return max(int(size_in_cells(step, area) / (1 if area.shape == "burst" else 2)), 1)
