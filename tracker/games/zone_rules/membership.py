"""Who is grouped with whom, and who is engaged by sharing a feature."""

from collections.abc import Iterable
from functools import cached_property

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight, Group
from tracker.core.map import Feature
from tracker.core.measuring.modes import mode_of
from tracker.core.state import Id

FeatureSide = tuple[Id, bool]
"""A feature, and whether the side in it is the foes'."""


def declared_group(fight: Fight, who: Combatant) -> Group | None:
    """Returns the group that the `group` command put the combatant in."""
    return next((group for group in fight.groups.values() if who.id in group.members), None)


def close_quarters(fight: Fight, who: Combatant) -> Feature | None:
    """Returns the combatant's feature if everyone in it counts as engaged and grouped."""
    feature = mode_of(fight).feature(who)
    return feature if feature and not feature.roomy else None


class Membership:
    """Answers for any number of combatants after one pass over the fight."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._declared = {key: group for group in fight.groups.values() for key in group.members}

    def group_of(self, who: Combatant) -> list[Combatant]:
        """Lists the standing members of the combatant's group.

        Those of one side in close quarters are a group without being declared one.
        """
        if group := self._declared.get(who.id):
            return self._declared_members[group.id]
        if feature := close_quarters(self._fight, who):
            return self._undeclared_members.get((feature.id, who.side == "foe"), [])
        return []

    def enemies_beside(self, who: Combatant) -> list[Combatant]:
        """Lists the standing enemies who are in close quarters with the combatant."""
        if feature := close_quarters(self._fight, who):
            return self._occupants.get((feature.id, who.side != "foe"), [])
        return []

    @cached_property
    def _declared_members(self) -> dict[Id, list[Combatant]]:
        standing = {key: who for key, who in self._fight.combatants.items() if who.is_standing}
        groups = self._fight.groups.values()
        return {group.id: [standing[key] for key in group.members if key in standing] for group in groups}

    @cached_property
    def _undeclared_members(self) -> dict[FeatureSide, list[Combatant]]:
        return _by_feature_and_side(who for who in self._fight.roster() if who.id not in self._declared)

    @cached_property
    def _occupants(self) -> dict[FeatureSide, list[Combatant]]:
        return _by_feature_and_side(self._fight.combatants.values())


def _by_feature_and_side(combatants: Iterable[Combatant]) -> dict[FeatureSide, list[Combatant]]:
    found: dict[FeatureSide, list[Combatant]] = {}
    for who in combatants:
        if who.feature and who.is_standing:
            found.setdefault((who.feature, who.side == "foe"), []).append(who)
    return found
