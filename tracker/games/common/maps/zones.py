"""Verbs that make zones, give them traits and lay them out."""

from collections.abc import Iterable
from typing import Annotated

from tracker.core import limits
from tracker.core.commands.arguments import ZONES, Cells, OneZone, new_name, one_of, zone_names
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.reading import read_choice, read_number
from tracker.core.commands.refusal import Impossible, Incomplete, Invalid
from tracker.core.commands.step import Step
from tracker.core.effects import end_effects
from tracker.core.event import Site
from tracker.core.fight import Fight
from tracker.core.map import Feature, Spot, Zone
from tracker.core.names import called, claim, find, matches
from tracker.core.spelling import fold
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import did_you_mean, excerpt, listing, quote
from tracker.core.zones import layout
from tracker.games.common.maps import drawings
from tracker.games.common.movement.positions import put_at, switch_mode, tie
from tracker.games.zone_rules.descriptions import name_with_tags, trait_tags
from tracker.games.zone_rules.traits import TRAITS, require_neighbours, with_trait

DIRECTIONS = dict(zip(("right", "down", "left", "up"), layout.SIDES, strict=True))


def _read_trait(text: str, context: Context) -> str:
    word = text.removeprefix("-").lower()
    if not any(word and trait.startswith(word) for trait in TRAITS):
        fix = did_you_mean(word, TRAITS, f"Traits are {listing(TRAITS)}; a name with spaces needs quotes")
        raise Invalid(f"There is no trait {excerpt(text)}{fix}")
    trait = read_choice(word, TRAITS)
    return f"-{trait}" if text.startswith("-") else trait


def _trait_changes(context: Context) -> Iterable[str]:
    """Offers each trait to put on, or to take off if the zone has it already."""
    zones = matches(context.words.get("name", ""), context.fight.zones.values())
    present = zones[0].traits if zones else ()
    return [f"-{trait}" if trait in present else trait for trait in TRAITS]


def _read_shift(text: str, context: Context) -> Spot:
    across, comma, down = text.partition(",")
    if comma:
        return read_number(across, -limits.ZONES, limits.ZONES), read_number(down, -limits.ZONES, limits.ZONES)
    return DIRECTIONS[read_choice(text, DIRECTIONS)]


ZoneName = Annotated[str, replace(new_name("ZONE", zone_names), refers_to="zone")]
Trait = Annotated[str, Kind("TRAIT", _read_trait, _trait_changes)]
Shift = Annotated[Spot, Kind("left|right|up|down|X,Y", _read_shift, lambda _: DIRECTIONS)]


def new_zone(step: Step, name: str, *, is_tied: bool = False, secret: bool = False) -> Zone:
    """Makes a zone, and moves into it anyone whose place in story mode has its name.

    The first zone switches the fight to zones, unless it `is_tied` to cells of the grid that is in use.
    """
    fight = step.fight
    limits.at_most(len(fight.zones) + 1, limits.ZONES, "zones")
    claim(name, fight)
    keeps_mode = fight.setup.mode == "zones" or (is_tied and fight.setup.mode == "grid")
    if not fight.zones and not keeps_mode:
        switch_mode(step, "zones")
    spot = layout.free_spot({zone.spot for zone in fight.zones.values()})
    made = step.put(Zone(step.new_id(), name, spot, secret=secret))
    drawings.follow_secrecy(step, made)
    for who in fight.combatants.values():
        if who.zone is None and fold(who.whereabouts) == fold(name):
            put_at(step, who, made)
    return step.now(made)


def _what_can_be_added(fight: Fight, zone: Zone) -> str:
    present = name_with_tags(f"There is already a zone called {zone.name}", trait_tags(fight, zone) or ["no traits"])
    return f"{present}. Add {listing((trait for trait in TRAITS if trait not in zone.traits), 'or')}"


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
    if unexplored:
        secret = True
    has_changes = any((note, spot, traits, lanes, sight, cells, secret is not None))
    known = step.fight.zones.values()
    if not has_changes and isinstance(existing := called(name, step.fight), Zone):
        raise Incomplete(_what_can_be_added(step.fight, existing))
    # With nothing to change, the start of a name that is in use means a new zone.
    is_new = not (has_changes and matches(name, known))
    target = new_zone(step, name, is_tied=bool(cells), secret=bool(secret)) if is_new else find(name, known, "zone")
    for trait in traits:
        target = with_trait(target, trait)
    target = step.put(target)
    if lanes:
        target = step.put(with_trait(target, "lanes"))
        target = step.change(target, lanes_toward=require_neighbours(step.fight, target, lanes))
    if sight == "short" and "narrow" not in target.traits:
        raise Invalid(f"sight=short is for a narrow zone. For fog: zone {quote(target.name)} terrible")
    if sight:
        target = step.change(target, short_sight=sight == "short")
    if cells:
        target = tie(step, target, cells)
        step.highlight_map(cells=frozenset(cell for block in cells[:20] for cell in block.cells()))
    if secret is not None:
        target = step.change(target, secret=secret, unexplored=unexplored)
        drawings.follow_secrecy(step, target)
    if note:
        target = step.change(target, note=note)
    if spot:
        drawings.shift(step, target, (spot[0] - target.spot[0], spot[1] - target.spot[1]))
        step.change(target, pinned=True)
    words = [*trait_tags(step.fight, target), *(block.name for block in cells or ())]
    if is_new:
        text = name_with_tags(f"New zone {target.name}", words)
    else:
        text = name_with_tags(f"Zone {target.name}", words or ["no traits"])
    is_redrawn = bool(spot) and drawings.is_shown_to_players(step.fight)
    is_told = is_new or is_redrawn or any((traits, lanes, sight, cells, secret is not None))
    faced = (step.fight.zones[key] for key in target.lanes_toward)
    step.log("map", text, target, *faced, secret=not is_told, site=Site(blocks=cells or ()))
    step.highlight_map(zones=(target.id,))


def remove_place(step: Step, place: Zone | Feature) -> None:
    """Removes a feature, or a zone with its features, links and effects. It refuses if anyone is there."""
    fight = step.fight
    inside = [who.name for who in fight.roster() if place.id in (who.zone, who.feature)]
    if inside:
        raise Impossible(f"{place.name} is occupied by {listing(inside)}. Place them elsewhere first")
    if isinstance(place, Zone):
        end_effects(step, fight.effects_of(place))
    for feature in fight.features_of(place.id):
        step.drop(feature)
    for link in fight.links.values():
        if place.id in (link.start, link.end):
            step.drop(link)
            forget_neighbour(step, link.beyond(place.id), place.id)
    step.drop(place)


def forget_neighbour(step: Step, zone: Id, neighbour: Id) -> None:
    """Stops the zone's firing lanes and Vantage Points from facing a zone that is no longer its neighbour.

    One that faced only that way is removed, because with no neighbours named it would face all round.
    """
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
    step.log("map", f"{zone.name} is moved in the drawing", zone, secret=not drawings.is_shown_to_players(step.fight))
    step.highlight_map(zones=(zone.id,))


@command("Lay the whole map out afresh", "arrange")
def arrange(step: Step) -> None:
    """Otherwise a box stays where it was first drawn."""
    if not step.fight.zones:
        raise Impossible("There is no map yet. Draw one: link Gate Yard Hall")
    if not step.is_preview:
        drawings.lay_out_afresh(step)
    step.log("map", "The map is laid out afresh", secret=not drawings.is_shown_to_players(step.fight))
