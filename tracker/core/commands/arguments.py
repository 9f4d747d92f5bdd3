"""The kinds of word that commands take, as types to put in their signatures."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Annotated

from tracker.core import limits, names
from tracker.core.combatant import Combatant
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.reading import read_choice, read_number
from tracker.core.commands.refusal import Refusal
from tracker.core.dice.notation import Notation, read_notation
from tracker.core.fight import Squad
from tracker.core.grid.cells import Block, Cell
from tracker.core.map import Zone
from tracker.core.measuring import places
from tracker.core.measuring.distance import ANY, RANGE_BANDS, Distance
from tracker.core.measuring.modes import mode_of
from tracker.core.structs import replace


def whole(least: int, most: int = limits.NUMBER, prefix: str = "") -> Kind:
    """A whole number in that range."""
    return Kind("N", lambda text, _: read_number(text, least, most), prefix=prefix)


def one_of(*choices: str, bare: bool = False) -> Kind:
    """One of some fixed words. With `bare`, it can be typed without its key, like a flag."""
    return Kind(
        "|".join(choices), lambda text, _: read_choice(text, choices), lambda _: choices, bare=choices if bare else ()
    )


def subjects(context: Context) -> tuple[Combatant, ...]:
    """The combatants that the line has named so far. Their skills, actions and effects can then be completed."""
    try:
        return names.find_several(context.words.get("who", ""), context.fight).members
    except Refusal:
        return ()


def _combatant_names(context: Context) -> list[str]:
    fight = context.fight
    latest = [word for word in names.LATEST if word != "added" and names.latest_named(word, fight)]
    present = {who.side for who in fight.combatants.values() if who.kind is None}
    sides = [word for word, meant in names.SIDES.items() if not present.isdisjoint(meant)]
    return [*(who.name for who in fight.roster()), *(squad.name for squad in fight.squads.values()), *sides, *latest]


def _place_names(context: Context) -> list[str]:
    return mode_of(context.fight).place_names()


def read_length(text: str, context: Context, assumed_unit: str = "") -> Distance:
    return context.game.measures.scale.read(text, context.fight, assumed_unit)


def length_names(context: Context) -> list[str]:
    return list(context.game.measures.scale.names)


def _read_zone(text: str, context: Context) -> Zone:
    return names.find(text, context.fight.zones.values(), "zone", "Make one with zone")


def _read_zones(text: str, context: Context) -> tuple[Zone, ...]:
    parts = [text] if names.matches(text, context.fight.zones.values()) else text.split(",")
    return tuple(dict.fromkeys(_read_zone(part.strip(), context) for part in parts if text))


def _read_reach(text: str, context: Context) -> Distance:
    word = text.lower()
    if word == "any":
        return ANY
    if word not in RANGE_BANDS:
        return read_length(text, context)
    # A game may use the same word for a length, which is then its meaning outside zones.
    if word in context.game.measures.scale.names:
        return replace(read_length(text, context), band=word)
    return Distance(word, Fraction(0), Fraction(0), band=word)


def _reach_names(context: Context) -> list[str]:
    return [*(RANGE_BANDS if context.fight.zones else ()), *length_names(context)]


def zone_names(context: Context) -> list[str]:
    return [zone.name for zone in context.fight.zones.values()]


def all_names(context: Context) -> list[str]:
    return _combatant_names(context) + [place.name for place in places.known_places(context.fight)]


def new_name(label: str, complete: Callable[[Context], Iterable[str]] = lambda _: ()) -> Kind:
    return Kind(label, lambda text, _: names.read_name(text), complete)


PLACEMENT = Kind("PLACE", lambda text, at: mode_of(at.fight).read_placement(text), _place_names, refers_to="place")
ONE_COMBATANT = Kind("WHO", lambda text, at: names.find_one(text, at.fight), _combatant_names)
SEVERAL = Kind("WHO", lambda text, at: names.find_several(text, at.fight), _combatant_names, takes_several=True)
ZONES = Kind("ZONES", _read_zones, zone_names)

Amount = Annotated[int, whole(0)]
Count = Annotated[int, whole(1)]
Name = Annotated[str, new_name("NAME")]
Text = Annotated[str, Kind("TEXT", lambda text, _: text, takes_line=True)]
Who = Annotated[Combatant, ONE_COMBATANT]
Many = Annotated[names.Several, SEVERAL]
Actors = Annotated[names.Several, replace(SEVERAL, read=lambda text, at: names.find_actors(text, at.fight))]
"""Like `Many`, for those who would act: a pattern, a side or a squad passes over the defeated."""
Actor = Annotated[Combatant, Kind("WHO", lambda text, at: names.find_actor(text, at.fight), _combatant_names)]
"""Like `Actors`, where only one may be left."""
Things = Annotated[tuple[names.Thing, ...], Kind("NAME", lambda text, at: names.find_things(text, at.fight), all_names)]
SquadOrThings = Annotated[
    Squad | tuple[names.Thing, ...],
    Kind("NAME", lambda text, at: names.find_squad_or_things(text, at.fight), all_names),
]
Placement = Annotated[places.Place | list[Cell], PLACEMENT]
"""Where to put someone: a place, or a list of cells of which they take the first that is free."""
PlacementWords = Annotated[places.Place | list[Cell], replace(PLACEMENT, takes_words=True)]
Destination = Annotated[
    places.Place,
    Kind(
        "PLACE", lambda text, at: mode_of(at.fight).read_place(text), _place_names, refers_to="place", takes_words=True
    ),
]
Aim = Annotated[
    places.Place | Combatant,
    Kind("WHO|PLACE", lambda text, at: mode_of(at.fight).read_aim(text), all_names, refers_to="place"),
]
OneCell = Annotated[Cell, Kind("CELL", lambda text, at: places.read_cell(text, at.fight))]
Cells = Annotated[tuple[Block, ...], Kind("CELLS", lambda text, at: places.read_blocks(text, at.fight))]
OneZone = Annotated[Zone, Kind("ZONE", _read_zone, zone_names, refers_to="zone")]
Zones = Annotated[tuple[Zone, ...], ZONES]
Metres = Annotated[float, Kind("METRES", lambda text, at: float(read_length(text, at, "m").metres))]
Length = Annotated[Distance, Kind("DISTANCE", read_length, length_names)]
Reach = Annotated[Distance, Kind("DISTANCE", _read_reach, _reach_names)]
LabelledRoll = Annotated[
    Notation, Kind("DICE", lambda text, at: read_notation(text, at.game.dice, takes_label=True), takes_words=True)
]
Roll = Annotated[Notation, Kind("DICE", lambda text, at: read_notation(text, at.game.dice), takes_words=True)]
