"""Verbs that join zones and part them."""

from itertools import pairwise
from typing import Annotated, Literal

from tracker.core.commands.arguments import OneZone, zone_names
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.step import Step
from tracker.core.fight import Fight, Link, Zone
from tracker.core.grid.cells import Cell
from tracker.core.measuring.places import means_a_cell, read_cell
from tracker.core.names import find, fold, matches
from tracker.core.structs import replace
from tracker.core.words import listing, quote
from tracker.core.zones.routes import link_between
from tracker.games.common.maps.drawings import lay_along
from tracker.games.common.maps.grids import swing_door, swing_doors_between
from tracker.games.common.maps.zones import ZoneName, forget_neighbour, new_zone
from tracker.games.zone_rules.descriptions import link_kinds


def _existing(fight: Fight, name: str) -> Zone | None:
    return find(name, fight.zones.values(), "zone") if matches(name, fight.zones.values()) else None


def _chain(step: Step, names: tuple[str, ...]) -> list[Zone]:
    """The named zones, made where need be."""
    new: dict[str, Zone] = {}
    chain = []
    for name in names:
        zone = _existing(step.before, name) or new.get(fold(name))
        chain.append(zone or new.setdefault(fold(name), new_zone(step, name)))
    return chain


@command("Join zones in a chain, making any that are new", "link Bank Bridge Tower", "link Tower Cellar shut", key="L")
def link(
    step: Step,
    first: ZoneName,
    second: ZoneName,
    *more: ZoneName,
    one_way: bool = False,
    shut: bool = False,
    blind: bool = False,
    gap: bool = False,
    secret: bool = False,
) -> None:
    """`shut` stops movement and sight, `blind` only sight, `gap` only movement. `one-way` lets movement go
    only in the order given. Linking two zones again replaces their link."""
    chain = _chain(step, (first, second, *more))
    lay_along(step, chain, secret=secret)
    made = []
    for start, end in pairwise(chain):
        if start.id == end.id:
            raise Invalid(f"{start.name} cannot be linked to itself. Name two different zones")
        old = link_between(step.fight, start.id, end.id)
        made.append(
            step.put(Link(old.id if old else step.new_id(), start.id, end.id, one_way, shut, blind, gap, secret))
        )
    new = [*dict.fromkeys(zone.name for zone in chain if zone.id not in step.before.zones)]
    text = "Link " + (" → " if one_way else " – ").join(zone.name for zone in chain)
    text += f" ({', '.join(kinds)})" if (kinds := link_kinds(made[0])) else ""
    text += f". New {'zones' if len(new) > 1 else 'zone'}: {listing(new, most=20)}" if new else ""
    step.log("map", text, *chain, secret=secret)
    step.light(route=tuple(zone.id for zone in chain))


def _link(step: Step, one: Zone, other: Zone) -> Link:
    found = link_between(step.fight, one.id, other.id)
    if not found:
        raise Impossible(f"{one.name} and {other.name} are not linked. Use: link {quote(one.name)} {quote(other.name)}")
    step.light(route=(one.id, other.id))
    return found


def _read_end(text: str, context: Context) -> Zone | Cell:
    fight = context.fight
    if means_a_cell(text, fight, [*fight.zones.values()]):
        return read_cell(text, fight)
    return find(text, fight.zones.values(), "zone", "Make one with zone")


End = Annotated[Zone | Cell, Kind("ZONE|CELL", _read_end, zone_names)]


def _swing(step: Step, one: End, other: End, state: Literal["open", "shut"]) -> None:
    if isinstance(one, Cell) and isinstance(other, Cell):
        swing_door(step, one, other, state)
    elif isinstance(one, Zone) and isinstance(other, Zone):
        old = _link(step, one, other)
        is_found = state == "open" and (one.unexplored or other.unexplored)
        changed = step.put(replace(old, shut=state == "shut", secret=old.secret and not is_found))
        swing_doors_between(step, one, other, state)
        step.log("map", f"{one.name} – {other.name} is {state}", one, other, secret=changed.secret)
    else:
        raise Invalid("Give two zones, or two cells")


@command("Open a shut link or a door", "open Tower Cellar", "open C4 D4")
def open_(step: Step, one: End, other: End) -> None:
    _swing(step, one, other, "open")


@command("Shut a link or a door to movement and sight", "shut Bridge Tower", "shut C4 D4")
def shut(step: Step, one: End, other: End) -> None:
    _swing(step, one, other, "shut")


@command("Take a link away", "unlink Bank Bridge")
def unlink(step: Step, one: OneZone, other: OneZone) -> None:
    gone = _link(step, one, other)
    step.drop(gone)
    forget_neighbour(step, one.id, other.id)
    forget_neighbour(step, other.id, one.id)
    step.log("map", f"{one.name} and {other.name} are no longer linked", one, other, secret=gone.secret)
