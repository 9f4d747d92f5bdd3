"""What each zone trait sets."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from tracker.core.commands.refusal import Impossible
from tracker.core.fight import Fight
from tracker.core.game import Game
from tracker.core.map import Zone
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import quote
from tracker.core.zones.routes import link_between

SHORT, MEDIUM, LONG = range(3)
"""Indexes into `RANGE_BANDS`."""
NARROW_FIGHTERS = 2
"""How many of a side have room to fight in a narrow zone."""


class Confinement(Struct, frozen=True):
    """The limits that one Confinement trait sets."""

    name: str
    share: Fraction | None
    """The part of a group that may be protected. None means that all but `NARROW_FIGHTERS` must be."""
    melee_cap: int
    """The melee attacks that one character can receive in a round."""
    is_tight: bool
    """There is no room for Reach weapons, and there may be none for flight or large creatures."""
    bypass: int
    """The Hindrance on an attempt to bypass group defence."""
    sight: int
    """The farthest range band that can be seen."""

    @property
    def is_default(self) -> bool:
        return self == DEFAULT_CONFINEMENT


WIDE_OPEN = Confinement("wide-open", Fraction(1, 4), 4, is_tight=False, bypass=0, sight=LONG)
DEFAULT_CONFINEMENT = Confinement("default", Fraction(1, 3), 3, is_tight=False, bypass=0, sight=MEDIUM)
CONFINING = Confinement("confining", Fraction(1, 2), 2, is_tight=True, bypass=0, sight=MEDIUM)
NARROW = Confinement("narrow", None, 2, is_tight=True, bypass=4, sight=MEDIUM)
CONFINEMENTS = (WIDE_OPEN, DEFAULT_CONFINEMENT, CONFINING, NARROW)
"""They run from the most open to the tightest."""
TERRAIN = {"easy": 10, "rough": 20}
"""The sides of the movement die in each terrain."""
DEFAULT_DIE = 12
FOG = {"restricted": MEDIUM, "terrible": SHORT}
"""The farthest range band that normal vision sees in each fog."""
KINDS = (tuple(TERRAIN), ("wide-open", "confining", "narrow"), ("lanes",), tuple(FOG))
"""A zone has at most one trait of each kind."""
TRAITS = tuple(trait for kind in KINDS for trait in kind)


def with_trait(zone: Zone, change: str) -> Zone:
    """Applies a change such as `rough`, which replaces any other terrain, or `-rough`, which takes it off."""
    trait = change.removeprefix("-")
    if change == trait:
        kind = next(kind for kind in KINDS if trait in kind)
        kept = {trait, *(each for each in zone.traits if each not in kind)}
    elif trait in zone.traits:
        kept = set(zone.traits) - {trait}
    else:
        raise Impossible(f"{zone.name} does not have the trait {trait}")
    return replace(
        zone,
        traits=tuple(each for each in TRAITS if each in kept),
        lanes_toward=() if trait == "lanes" else zone.lanes_toward,
        short_sight=zone.short_sight and "narrow" in kept,
    )


def require_neighbours(fight: Fight, zone: Zone, named: Sequence[Zone]) -> tuple[Id, ...]:
    """Returns the ids of the named zones, or refuses if one is not linked to `zone`."""
    for other in named:
        if not link_between(fight, zone.id, other.id):
            advice = f"link {quote(zone.name)} {quote(other.name)}"
            raise Impossible(f"{other.name} is not a neighbour of {zone.name}. First: {advice}")
    return tuple(other.id for other in named)


def confinement_of(game: Game, zone: Zone) -> Confinement | None:
    """Returns the zone's limits. Outside Lur-Asko a zone with no Confinement trait has none."""
    default = DEFAULT_CONFINEMENT if game.measures.has_default_traits else None
    return next((each for each in CONFINEMENTS if each.name in zone.traits), default)


def confinement_reason(zone: Zone, confinement: Confinement) -> str:
    """Names the trait that decided something, as in "Hall is narrow"."""
    if confinement.is_default:
        return f"{zone.name} has the default confinement"
    return f"{zone.name} is {confinement.name}"


def sight_band(zone: Zone, confinement: Confinement) -> int:
    """Returns the farthest range band that the zone's confinement lets anyone see."""
    return SHORT if zone.short_sight else confinement.sight


def terrain_of(zone: Zone) -> str | None:
    return next((trait for trait in zone.traits if trait in TERRAIN), None)


def is_difficult(game: Game, zone: Zone) -> bool:
    """Whether each metre in the zone counts as two."""
    return game.measures.has_difficult_terrain and "rough" in zone.traits


def move_die(game: Game, zone: Zone) -> int | None:
    """Returns the sides of the zone's movement die, if it has one in this game."""
    if game.measures.has_difficult_terrain:
        return None
    if terrain := terrain_of(zone):
        return TERRAIN[terrain]
    return DEFAULT_DIE if game.measures.has_default_traits else None
