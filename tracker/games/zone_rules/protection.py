"""The arithmetic of group defence: how many of a group can be protected, and who they are."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor

from tracker.core.combatant import Combatant
from tracker.games.zone_rules.traits import CONFINEMENTS, NARROW_FIGHTERS, Confinement


def protection_limit(confinement: Confinement, size: int, rounding: str) -> int:
    """Returns how many of a group of this size can be protected."""
    if confinement.share is None:
        return max(size - NARROW_FIGHTERS, 0)
    exact = confinement.share * size
    if rounding == "up":
        return ceil(exact)
    if rounding == "nearest":
        return floor(exact + Fraction(1, 2))
    return floor(exact)


def more_defensible(confinement: Confinement) -> Confinement | None:
    """Returns the next tighter confinement, if there is one."""
    tighter = CONFINEMENTS[CONFINEMENTS.index(confinement) + 1 :]
    return tighter[0] if tighter else None


def last_listed(members: Sequence[Combatant], protected: Sequence[Combatant], limit: int) -> list[Combatant]:
    """Chooses from the end of the group as many more members as it takes to protect `limit` in all."""
    missing = limit - len(protected)
    if missing <= 0:
        return []
    taken = {each.id for each in protected}
    return [each for each in members if each.id not in taken][-missing:]
