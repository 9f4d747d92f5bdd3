"""What the map allows from where everyone stands. A forecast meets the same positions again and again."""

from collections.abc import Sequence
from math import inf

from tracker.core.caching import Memo
from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Refusal
from tracker.core.commands.rehearsal import Rehearsal
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import TOLERANCE, Cell
from tracker.core.grid.sight import clear_line
from tracker.core.grid.spaces import between, space_of, span_of
from tracker.core.map import Feature, Zone
from tracker.core.measuring.measures import Pace
from tracker.core.measuring.modes import mode_of
from tracker.core.spelling import fold
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.games.common.combat.attacks import Weapon, is_in_reach
from tracker.games.common.combat.closing import place_in_reach
from tracker.games.common.combat.gaps import recorded
from tracker.games.common.combat.vision import vision
from tracker.games.common.movement.positions import said_apart
from tracker.games.common.tactics.aiming import AreaAim, safe_aims
from tracker.games.common.tactics.destinations import firing_position
from tracker.games.common.tactics.positions import everyone_key, pair_key
from tracker.games.common.tactics.rated_action import RatedAction
from tracker.games.common.tactics.ways import Way, find_way

FAR = 1000
"""It is added to the straight distance of someone who cannot be walked to, so that they come last."""
LONGEST_MELEE = 6
"""No melee weapon without a `range` is expected to reach further than this many cells."""
MOST_MEASURED = 20
"""Someone who is more cells away than this is ranked by the straight distance, since long paths are slow to find."""
NOT_YET_IN_CONTACT = 0.5
"""It is added for someone in the same place who has yet to be engaged, or who is in another feature."""


class MapCache:
    def __init__(self, *, knows_every_way: bool) -> None:
        """Without `knows_every_way`, the party does not know of secret links and doors."""
        self._knows_every_way = knows_every_way
        self._ways, self._distances, self._in_reach = Memo[Way](), Memo[float](), Memo[bool]()
        self._places = Memo[Cell | Zone | Feature | None]()
        self._aims, self._seen = Memo[list[AreaAim]](), Memo[frozenset[Id]]()

    def knows_secret_ways(self, who: Combatant) -> bool:
        return self._knows_every_way or not who.is_in_party

    def way(self, fight: Fight, who: Combatant, other: Combatant) -> Way:
        key = pair_key(fight, who, other)
        if key in self._ways:
            return self._ways[key]
        if not _are_on_map(fight, who, other):
            return Way()
        return self._ways.keep(key, find_way(fight, who, other, knows_secret_ways=self.knows_secret_ways(who)))

    def distance(self, step: Step, who: Combatant, other: Combatant) -> float:
        """How far there is to walk before they meet, in links or cells. It is 0 if they are already in contact."""
        fight, why_no_contact = step.fight, step.game.measures.contact
        if why_no_contact and not why_no_contact(fight, who, other):
            return 0
        if fight.setup.mode == "story":
            return _distance_in_story(step, who, other)
        key = pair_key(fight, who, other)
        if key in self._distances:
            return self._distances[key]
        return self._distances.keep(key, self._distance_on_map(step, who, other))

    def _distance_on_map(self, step: Step, who: Combatant, other: Combatant) -> float:
        if not _are_on_map(step.fight, who, other):
            return 0
        if (straight := straight_distance(step.fight, who, other)) > MOST_MEASURED:
            return straight
        length = self.way(step.fight, who, other).length
        if length == inf:
            return FAR + straight
        is_in_contact = step.mode.has_cells or (who.feature == other.feature and not step.game.measures.contact)
        return length if is_in_contact else length + NOT_YET_IN_CONTACT

    def is_in_reach(self, step: Step, who: Combatant, target: Combatant, rated: RatedAction) -> bool:
        """`who` may stand somewhere other than where the fight has them."""
        fight = step.fight
        if fight.setup.mode == "story" or (step.game.measures.contact and not rated.weapon.ranged):
            # The answer hangs on gaps or engagements, which are no part of the key.
            return _is_in_reach(step, who, target, rated)
        key = (pair_key(fight, who, target), rated.name)
        if key in self._in_reach:
            return self._in_reach[key]
        return self._in_reach.keep(key, _is_in_reach(step, who, target, rated))

    def place_in_reach(
        self, step: Step, who: Combatant, target: Combatant, rated: RatedAction, pace: Pace
    ) -> Cell | Zone | Feature | None:
        """Finds the nearest place from which the attack can be made, if there is one."""
        where = everyone_key(step.fight) if step.mode.has_cells else pair_key(step.fight, who, target)
        key = (where, who.id, target.id, rated.name, pace.allowance)
        if key in self._places:
            return self._places[key]
        if step.mode.has_cells and rated.weapon.ranged and pace.allowance is not None:
            return self._places.keep(key, _firing_position(step, who, target, rated, pace.allowance))
        try:
            place = place_in_reach(Rehearsal(step, step.fight), who, target, rated.weapon, pace)
        except Refusal:
            return self._places.keep(key, None)
        return self._places.keep(key, place if self.is_in_reach(step, moved_to(who, place), target, rated) else None)

    def aims(self, step: Step, who: Combatant, rated: RatedAction, enemies: Sequence[Combatant]) -> list[AreaAim]:
        if not step.mode.has_map:
            return safe_aims(step, who, rated, enemies)
        key = (everyone_key(step.fight), who.id, rated.name, *(each.id for each in enemies))
        if key in self._aims:
            return self._aims[key]
        return self._aims.keep(key, safe_aims(step, who, rated, enemies))

    def seen_by(self, step: Step, who: Combatant) -> frozenset[Id]:
        key = (everyone_key(step.fight), who.id)
        if key in self._seen:
            return self._seen[key]
        return self._seen.keep(key, vision(step.fight, step.game, who).combatants)


def _firing_position(step: Step, who: Combatant, target: Combatant, rated: RatedAction, allowance: int) -> Cell | None:
    fight, weapon, theirs = step.fight, rated.weapon, space_of(target)
    limit = weapon.range_in_cells or inf
    needs_sight = not (weapon.true or (weapon.range and weapon.range.is_any))

    def can_shoot_from(cell: Cell) -> bool:
        """The two quick tests spare most cells the rules' own."""
        own = space_of(who, cell)
        if between(fight, own, theirs) > limit + TOLERANCE:
            return False
        if needs_sight and clear_line(board_of(fight), own.block, theirs.block) is None:
            return False
        return _is_in_reach(step, moved_to(who, cell), target, rated)

    return firing_position(fight, step.game, who, allowance, can_shoot_from)


def moved_to(who: Combatant, place: Cell | Zone | Feature) -> Combatant:
    if isinstance(place, Cell):
        return replace(who, cell=place)
    if isinstance(place, Feature):
        return replace(who, zone=place.zone, feature=place.id)
    return replace(who, zone=place.id, feature=None)


def straight_distance(fight: Fight, who: Combatant, other: Combatant) -> float:
    """It is quick, and takes no notice of walls. Off the grid it is always 0."""
    if fight.setup.mode == "grid" and who.cell and other.cell:
        return max(abs(who.cell.x - other.cell.x), abs(who.cell.y - other.cell.y))
    return 0


def shortfall(fight: Fight, who: Combatant, other: Combatant, weapon: Weapon) -> float:
    """The weapon falls short by at least this many cells. It is quick, and is 0 or less if the rules must be asked."""
    reach = weapon.range_in_cells
    if reach is None and (weapon.ranged or weapon.range):
        return 0
    return straight_distance(fight, who, other) - (reach or LONGEST_MELEE) - span_of(who) - span_of(other)


def _are_on_map(fight: Fight, who: Combatant, other: Combatant) -> bool:
    mode = mode_of(fight)
    return mode.has_map and not (mode.is_unplaced(who) or mode.is_unplaced(other))


def _distance_in_story(step: Step, who: Combatant, other: Combatant) -> float:
    if gap := recorded(step, who, other):
        return float(gap.cells)
    if said := said_apart(step.fight, who, other):
        return FAR if said.far else 1
    if fold(who.whereabouts) != fold(other.whereabouts):
        return 1
    return NOT_YET_IN_CONTACT if step.game.measures.contact else 0


def _is_in_reach(step: Step, who: Combatant, target: Combatant, rated: RatedAction) -> bool:
    if shortfall(step.fight, who, target, rated.weapon) > 0:
        return False
    try:
        return all(is_in_reach(step, who, target, weapon) for weapon in (rated.weapon, *rated.other_weapons))
    except Refusal:
        # A weapon may give a range that the present mode cannot measure.
        return False
