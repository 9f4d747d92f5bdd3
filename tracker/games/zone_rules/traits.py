"""What each zone trait sets."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from tracker.core.commands.refusal import Impossible
from tracker.core.fight import Fight, Id, Zone
from tracker.core.game import Game
from tracker.core.structs import replace
from tracker.core.words import quote
from tracker.core.zones.routes import link_between

BANDS = ("short", "medium", "long")
SHORT, MEDIUM, LONG = range(3)


class Confinement(Struct, frozen=True):
    name: str
    share: Fraction | None
    """Of a group, how many may be protected. With none, all but two must be."""
    melee_cap: int
    is_tight: bool
    """No room for Reach weapons, and perhaps none for wings or bulk."""
    bypass: int
    sight: int


CONFINEMENTS = (
    Confinement("wide-open", Fraction(1, 4), 4, is_tight=False, bypass=0, sight=LONG),
    Confinement("default", Fraction(1, 3), 3, is_tight=False, bypass=0, sight=MEDIUM),
    Confinement("confining", Fraction(1, 2), 2, is_tight=True, bypass=0, sight=MEDIUM),
    Confinement("narrow", None, 2, is_tight=True, bypass=4, sight=MEDIUM),
)
TERRAIN = {"easy": 10, "rough": 20}
DEFAULT_DIE = 12
FOG = {"restricted": MEDIUM, "terrible": SHORT}
KINDS = (tuple(TERRAIN), ("wide-open", "confining", "narrow"), ("lanes",), tuple(FOG))
"""A zone has at most one trait of each kind."""
TRAITS = tuple(trait for kind in KINDS for trait in kind)


def with_trait(zone: Zone, change: str) -> Zone:
    """`rough` puts that trait on in place of any other terrain, and `-rough` takes it off."""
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


def neighbours_named(fight: Fight, zone: Zone, named: Iterable[Zone]) -> tuple[Id, ...]:
    for other in named:
        if not link_between(fight, zone.id, other.id):
            advice = f"link {quote(zone.name)} {quote(other.name)}"
            raise Impossible(f"{other.name} is not a neighbour of {zone.name}. First: {advice}")
    return tuple(other.id for other in named)


def confinement(game: Game, zone: Zone) -> Confinement | None:
    default = CONFINEMENTS[1] if game.measures.zone_defaults else None
    return next((row for row in CONFINEMENTS if row.name in zone.traits), default)


def because(zone: Zone, row: Confinement) -> str:
    """Names the trait that decided something."""
    return f"{zone.name} has the default confinement" if row.name == "default" else f"{zone.name} is {row.name}"


def move_die(game: Game, zone: Zone) -> int | None:
    default = DEFAULT_DIE if game.measures.zone_defaults else None
    return next((TERRAIN[trait] for trait in zone.traits if trait in TERRAIN), default)
