"""What the map allows from where everyone stands. A forecast meets the same positions again and again."""

from collections.abc import Sequence
from math import inf

from tracker.core.caching import Memo
from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Refusal
from tracker.core.commands.rehearsal import Rehearsal
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.grid.cells import Cell
from tracker.core.map import Feature, Zone
from tracker.core.measuring.measures import Pace
from tracker.core.measuring.modes import mode_of
from tracker.core.spelling import fold
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.games.common.combat.attacks import is_in_reach
from tracker.games.common.combat.closing import place_in_reach
from tracker.games.common.combat.gaps import recorded
from tracker.games.common.combat.vision import vision
from tracker.games.common.movement.positions import said_apart
from tracker.games.common.tactics.aiming import Aim, safe_aims
from tracker.games.common.tactics.means import Means
from tracker.games.common.tactics.positions import everyone_key, pair_key
from tracker.games.common.tactics.ways import Way, find_way

FAR = 1000
"""It is added to the straight distance of someone who cannot be walked to, so that they come last."""


class Survey:
    def __init__(self, *, is_forecast: bool) -> None:
        self.is_forecast = is_forecast
        self._ways, self._distances, self._in_reach = Memo[Way](), Memo[float](), Memo[bool]()
        self._places = Memo[Cell | Zone | Feature | None]()
        self._aims, self._seen = Memo[list[Aim]](), Memo[frozenset[Id]]()

    def way(self, fight: Fight, who: Combatant, other: Combatant) -> Way:
        key = pair_key(fight, who, other)
        if key in self._ways:
            return self._ways[key]
        if not _are_on_map(fight, who, other):
            return Way()
        knows_secret_ways = self.is_forecast or not who.is_in_party
        return self._ways.keep(key, find_way(fight, who, other, knows_secret_ways=knows_secret_ways))

    def distance(self, step: Step, who: Combatant, other: Combatant) -> float:
        """How far there is to walk before they meet, in links or cells. It is 0 if they are already in contact."""
        fight, contact = step.fight, step.game.measures.contact
        if contact and not contact(fight, who, other):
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
        length = self.way(step.fight, who, other).length
        if length == inf:
            return FAR + straight_distance(step.fight, who, other)
        is_in_contact = step.mode.has_cells or (who.feature == other.feature and not step.game.measures.contact)
        return length if is_in_contact else length + 0.5

    def is_in_reach(self, step: Step, who: Combatant, target: Combatant, means: Means) -> bool:
        """`who` may stand somewhere other than where the fight has them."""
        fight = step.fight
        if fight.setup.mode == "story" or (step.game.measures.contact and not means.weapon.ranged):
            # The answer hangs on gaps or engagements, which are no part of the key.
            return _is_in_reach(step, who, target, means)
        key = (pair_key(fight, who, target), means.name)
        if key in self._in_reach:
            return self._in_reach[key]
        return self._in_reach.keep(key, _is_in_reach(step, who, target, means))

    def place_in_reach(
        self, step: Step, who: Combatant, target: Combatant, means: Means, pace: Pace
    ) -> Cell | Zone | Feature | None:
        """Finds the nearest place from which the attack can be made, if there is one."""
        where = everyone_key(step.fight) if step.mode.has_cells else pair_key(step.fight, who, target)
        key = (where, who.id, target.id, means.name, pace.allowance)
        if key in self._places:
            return self._places[key]
        try:
            place = place_in_reach(Rehearsal(step, step.fight), who, target, means.weapon, pace)
        except Refusal:
            return self._places.keep(key, None)
        return self._places.keep(key, place if self.is_in_reach(step, moved_to(who, place), target, means) else None)

    def aims(self, step: Step, who: Combatant, means: Means, enemies: Sequence[Combatant]) -> list[Aim]:
        if not step.mode.has_map:
            return safe_aims(step, who, means, enemies)
        key = (everyone_key(step.fight), who.id, means.name, *(each.id for each in enemies))
        if key in self._aims:
            return self._aims[key]
        return self._aims.keep(key, safe_aims(step, who, means, enemies))

    def seen_by(self, step: Step, who: Combatant) -> frozenset[Id]:
        key = (everyone_key(step.fight), who.id)
        if key in self._seen:
            return self._seen[key]
        return self._seen.keep(key, vision(step.fight, step.game, who).combatants)


def moved_to(who: Combatant, place: Cell | Zone | Feature) -> Combatant:
    if isinstance(place, Cell):
        return replace(who, cell=place)
    if isinstance(place, Feature):
        return replace(who, zone=place.zone, feature=place.id)
    return replace(who, zone=place.id, feature=None)


def straight_distance(fight: Fight, who: Combatant, other: Combatant) -> float:
    """It is quick, and takes no notice of walls. Off the grid it tells nobody apart."""
    if fight.setup.mode == "grid" and who.cell and other.cell:
        return max(abs(who.cell.x - other.cell.x), abs(who.cell.y - other.cell.y))
    return 0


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
    return 0.5 if step.game.measures.contact else 0


def _is_in_reach(step: Step, who: Combatant, target: Combatant, means: Means) -> bool:
    try:
        return is_in_reach(step, who, target, means.weapon)
    except Refusal:
        # A weapon may give a range that the present mode cannot measure.
        return False
