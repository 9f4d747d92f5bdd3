"""The kinds of word that commands take, as types to put in their signatures."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from tracker.core import limits, names
from tracker.core.command import Context, Kind
from tracker.core.distance import Distance, read_distance
from tracker.core.fight import Combatant, Feature, Zone
from tracker.core.notation import Notation, read_notation
from tracker.core.refusal import Invalid, Refusal
from tracker.core.words import did_you_mean, excerpt


def read_number(text: str, least: int = 0, most: int = limits.NUMBER) -> int:
    if not re.fullmatch(r"[+-]?[0-9]+", text):
        raise Invalid(f"{excerpt(text)} is not a whole number")
    if int(text) < least:
        raise Invalid(f"{excerpt(text)} is too low: give {least} or more")
    if int(text) > most:
        raise Invalid(f"{excerpt(text)} is past the limit of {most:,}")
    return int(text)


def read_numbers(text: str, least: int = 0) -> tuple[int, ...]:
    return tuple(read_number(part.strip(), least) for part in text.split(","))


def whole(least: int, most: int = limits.NUMBER, prefix: str = "") -> Kind:
    return Kind("N", lambda text, _: read_number(text, least, most), prefix=prefix)


def read_choice(text: str, choices: Iterable[str]) -> str:
    known = list(choices)
    found = [each for each in known if each == text.lower()] or [
        each for each in known if text and each.startswith(text.lower())
    ]
    if len(found) != 1:
        raise Invalid(f"{excerpt(text)} is not one of the choices{did_you_mean(text, known)}")
    return found[0]


def one_of(*choices: str, bare: bool = False) -> Kind:
    """With `bare`, a choice stands alone among the options, as a flag does."""
    return Kind(
        "|".join(choices), lambda text, _: read_choice(text, choices), lambda _: choices, bare=choices if bare else ()
    )


def subjects(context: Context) -> tuple[Combatant, ...]:
    """Whom the line is about so far, for completing their skills, actions and effects."""
    try:
        return names.find_several(context.words.get("who", ""), context.fight).members
    except Refusal:
        return ()


def _combatant_names(context: Context) -> list[str]:
    latest = [word for word in names.LATEST if getattr(context.fight.latest, word)]
    return [who.name for who in context.fight.roster()] + latest


def _places(context: Context) -> list[Zone | Feature]:
    return [*context.fight.zones.values(), *context.fight.features.values()]


def _place_names(context: Context) -> list[str]:
    if context.fight.setup.mode == "story":
        return [*dict.fromkeys(who.whereabouts for who in context.fight.roster() if who.whereabouts)]
    return [place.name for place in _places(context)]


def _read_place(text: str, context: Context) -> Zone | Feature | str:
    if context.fight.setup.mode == "story":
        return names.read_name(text)
    return names.find(text, _places(context), "zone or feature", "Make one with zone")


def _read_aim(text: str, context: Context) -> names.Thing | str:
    fight = context.fight
    if fight.setup.mode == "story":
        known = text == "." or names.matches(text, fight.roster())
        return names.find_one(text, fight) if known else names.read_name(text)
    found = names.find_things(text, fight)
    return found[0] if len(found) == 1 else names.find_one(text, fight)


def _read_zone(text: str, context: Context) -> Zone:
    return names.find(text, context.fight.zones.values(), "zone", "Make one with zone")


def _read_zones(text: str, context: Context) -> tuple[Zone, ...]:
    parts = [text] if names.matches(text, context.fight.zones.values()) else text.split(",")
    return tuple(dict.fromkeys(_read_zone(part.strip(), context) for part in parts if text))


def _read_reach(text: str, context: Context) -> Distance:
    return Distance(Fraction(0), "any") if text.lower() == "any" else read_distance(text)


def zone_names(context: Context) -> list[str]:
    return [zone.name for zone in context.fight.zones.values()]


def all_names(context: Context) -> list[str]:
    return _combatant_names(context) + [place.name for place in _places(context)]


def new_name(label: str, complete: Callable[[Context], Iterable[str]] = lambda _: ()) -> Kind:
    return Kind(label, lambda text, _: names.read_name(text), complete)


PLACE = Kind("PLACE", _read_place, _place_names)
ZONES = Kind("ZONES", _read_zones, zone_names)

Amount = Annotated[int, whole(0)]
Count = Annotated[int, whole(1)]
Name = Annotated[str, new_name("NAME")]
Text = Annotated[str, Kind("TEXT", lambda text, _: text, takes_line=True)]
Who = Annotated[Combatant, Kind("WHO", lambda text, at: names.find_one(text, at.fight), _combatant_names)]
Many = Annotated[names.Several, Kind("WHO", lambda text, at: names.find_several(text, at.fight), _combatant_names)]
Things = Annotated[tuple[names.Thing, ...], Kind("NAME", lambda text, at: names.find_things(text, at.fight), all_names)]
Place = Annotated[Zone | Feature | str, PLACE]
Destination = Annotated[Zone | Feature | str, replace(PLACE, takes_words=True)]
Aim = Annotated[names.Thing | str, Kind("WHO|PLACE", _read_aim, all_names)]
OneZone = Annotated[Zone, Kind("ZONE", _read_zone, zone_names)]
Zones = Annotated[tuple[Zone, ...], ZONES]
Length = Annotated[Distance, Kind("DISTANCE", lambda text, _: read_distance(text))]
Reach = Annotated[Distance, Kind("DISTANCE", _read_reach)]
Roll = Annotated[Notation, Kind("DICE", lambda text, at: read_notation(text, at.game.dice), takes_words=True)]
