"""The arithmetic of a movement roll. The page names the dice but not the roll, so how it succeeds is our inference."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from tracker.core.fight import Fight
from tracker.core.map import Zone
from tracker.core.zones.routes import Route
from tracker.games.zone_rules.access import DifficultAccess
from tracker.games.zone_rules.traits import DEFAULT_DIE, TERRAIN, terrain_of


def die_of(zone: Zone) -> int:
    """Returns the sides of the zone's movement die."""
    terrain = terrain_of(zone)
    return TERRAIN[terrain] if terrain else DEFAULT_DIE


class SpdRoll(Struct, frozen=True):
    """A movement roll that has yet to be made."""

    zone: Zone
    """The zone whose terrain sets the die."""
    spd: int
    hindrance: int

    @property
    def sides(self) -> int:
        return die_of(self.zone)

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(self.succeeds(face) for face in range(1, self.sides + 1)), self.sides)

    def succeeds(self, face: int) -> bool:
        return face + self.hindrance <= self.spd


def spd_roll(fight: Fight, route: Route, spd: int, access: Iterable[DifficultAccess], hindrance: int = 0) -> SpdRoll:
    """Sets up the roll for a route. The zone with the largest die sets it, and on a tie the later zone does."""
    zone = max((fight.zones[key] for key in reversed(route)), key=die_of)
    return SpdRoll(zone, spd, hindrance + sum(each.feature.hindrance for each in access))
