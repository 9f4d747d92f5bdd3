"""Verbs that make zones, give them traits and lay them out."""

from collections.abc import Iterable
from typing import Annotated

from tracker.core import limits
from tracker.core.commands.arguments import ZONES, Cells, OneZone, new_name, one_of, zone_names
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.reading import read_choice, read_number
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.step import Step
from tracker.core.fight import Feature, Spot, Zone
from tracker.core.names import claim, find, fold, matches
from tracker.core.structs import replace
from tracker.core.words import did_you_mean, excerpt, listing, quote
from tracker.core.zones import layout
from tracker.games.common.maps import drawings
from tracker.games.common.movement.positions import put_at, switch_mode, tie
from tracker.games.zone_rules.descriptions import tags
from tracker.games.zone_rules.traits import TRAITS, neighbours_named, with_trait

DIRECTIONS = dict(zip(("right", "down", "left", "up"), layout.SIDES, strict=True))


def _read_trait(text: str, context: Context) -> str:
    word = text.removeprefix("-").lower()
    if not any(word and trait.startswith(word) for trait in TRAITS):
        fix = did_you_mean(word, TRAITS, f"Traits are {listing(TRAITS)}; a name with spaces needs quotes")
        raise Invalid(f"There is no trait {excerpt(text)}{fix}")
    return ("-" if text.startswith("-") else "") + read_choice(word, TRAITS)


def _traits(context: Context) -> Iterable[str]:
    zones = matches(context.words.get("name", ""), context.fight.zones.values())
    has = zones[0].traits if zones else ()
    return [f"-{trait}" if trait in has else trait for trait in TRAITS]


def _read_shift(text: str, context: Context) -> Spot:
    across, comma, down = text.partition(",")
    if comma:
        return read_number(across, -limits.ZONES, limits.ZONES), read_number(down, -limits.ZONES, limits.ZONES)
    return DIRECTIONS[read_choice(text, DIRECTIONS)]


ZoneName = Annotated[str, replace(new_name("ZONE", zone_names), refers_to="zone")]
Trait = Annotated[str, Kind("TRAIT", _read_trait, _traits)]
Shift = Annotated[Spot, Kind("left|right|up|down|X,Y", _read_shift, lambda _: DIRECTIONS)]


def new_zone(step: Step, name: str, *, is_tied: bool = False, secret: bool = False) -> Zone:
    fight = step.fight
    limits.at_most(len(fight.zones) + 1, limits.ZONES, "zones")
    claim(name, fight)
    if not (fight.zones or fight.setup.mode == "zones" or (is_tied and fight.setup.mode == "grid")):
        switch_mode(step, "zones")
    spot = layout.free_spot({zone.spot for zone in fight.zones.values()})
    made = step.put(Zone(step.new_id(), name, spot, secret=secret))
    drawings.follow_secrecy(step, made)
    for who in fight.combatants.values():
        if who.zone is None and fold(who.whereabouts) == fold(name):
            put_at(step, who, made)
    return step.now(made)


@command("Make a zone, or change its traits", "zone Marsh rough restricted", "zone Bridge narrow -rough", key="Z")
def zone(
    step: Step,
    name: ZoneName,
    *traits: Trait,
    lanes: Annotated[tuple[Zone, ...] | None, ZONES] = None,
    sight: Annotated[str | None, one_of("short", "normal")] = None,
    cells: Cells | None = None,
    secret: bool | None = None,
    unexplored: bool = False,
    note: Annotated[str, Kind("TEXT", lambda text, _: text)] = "",
    spot: Annotated[Spot | None, Kind("X,Y", _read_shift)] = None,
) -> None:
    """Terrain is `easy` or `rough`; confinement `wide-open`, `confining` or `narrow`; fog `restricted` or
    `terrible`. A new one of a kind replaces the old, and `-TRAIT` takes one off. `lanes` gives firing lanes
    all round, and `lanes=` only toward those neighbours. `sight=short` shortens a narrow zone's sight. `cells` ties it
    to the grid, so that positions carry between the two. An `unexplored` zone is secret until the party is next
    to an open way in. `note` is for the GM alone, and `spot` is the column and row of its box."""
    secret = unexplored or secret
    changes = note or spot or traits or lanes or sight or cells or secret is not None
    known = step.fight.zones.values()
    is_new = not (changes and matches(name, known))
    target = new_zone(step, name, is_tied=bool(cells), secret=bool(secret)) if is_new else find(name, known, "zone")
    for trait in traits:
        target = with_trait(target, trait)
    target = step.put(target)
    if lanes:
        target = step.put(with_trait(target, "lanes"))
        target = step.change(target, lanes_toward=neighbours_named(step.fight, target, lanes))
    if sight == "short" and "narrow" not in target.traits:
        raise Invalid(f"sight=short is for a narrow zone. For fog: zone {quote(target.name)} terrible")
    if sight:
        target = step.change(target, short_sight=sight == "short")
    if cells:
        target = tie(step, target, cells)
        step.light(cells=frozenset(cell for block in cells[:20] for cell in block.cells()))
    if secret is not None:
        drawings.follow_secrecy(step, target := step.change(target, secret=secret))
    target = step.change(
        target, unexplored=unexplored or (target.unexplored and secret is None), note=note or target.note
    )
    if spot:
        drawings.shift(step, target, (spot[0] - target.spot[0], spot[1] - target.spot[1]))
        step.change(target, pinned=True)
    described = ", ".join([*tags(step.fight, target), *(block.name for block in cells or ())]) or (
        "" if is_new else "no traits"
    )
    step.log(
        "map",
        f"{'New zone' if is_new else 'Zone'} {target.name}{': ' if described else ''}{described}",
        target,
        *map(step.fight.zones.__getitem__, target.lanes_toward),
    )
    step.light(zones=(target.id,))


def remove_place(step: Step, place: Zone | Feature) -> None:
    fight = step.fight
    inside = [who.name for who in fight.roster() if place.id in (who.zone, who.feature)]
    if inside:
        raise Impossible(f"{place.name} is occupied by {listing(inside)}. Place them elsewhere first")
    for feature in fight.features_of(place.id):
        step.drop(feature)
    for link in fight.links.values():
        if place.id in (link.start, link.end):
            step.drop(link)
            forget_neighbour(step, link.beyond(place.id), place.id)
    step.drop(place)


def forget_neighbour(step: Step, zone: int, neighbour: int) -> None:
    """Lanes and Vantage Points that faced only that way are lost, not widened to all round."""
    home = step.fight.zones[zone]
    if neighbour in home.lanes_toward:
        rest = tuple(each for each in home.lanes_toward if each != neighbour)
        step.put(with_trait(home, "lanes" if rest else "-lanes"))
        step.change(home, lanes_toward=rest)
    for feature in step.fight.features_of(zone):
        if neighbour in feature.vantage_toward:
            rest = tuple(each for each in feature.vantage_toward if each != neighbour)
            step.change(feature, vantage=bool(rest), vantage_toward=rest)


@command("Move a zone's box in the drawing", "nudge Bridge left", "nudge Bridge 2,-1")
def nudge(step: Step, zone: OneZone, by: Shift) -> None:
    """It trades places with any box that is there. Distances do not change."""
    spot = (zone.spot[0] + by[0], zone.spot[1] + by[1])
    limits.at_most(max(map(abs, spot)), limits.ZONES, "boxes from the first")
    drawings.shift(step, zone, by)
    step.change(zone, pinned=True)
    step.log("map", f"{zone.name} is moved in the drawing", zone)
    step.light(zones=(zone.id,))


@command("Lay the whole map out afresh", "arrange")
def arrange(step: Step) -> None:
    """Otherwise a box stays where it was first drawn."""
    if not step.fight.zones:
        raise Impossible("There is no map yet. Draw one: link Gate Yard Hall")
    drawings.lay_afresh(step)
    step.log("map", "The map is laid out afresh")
