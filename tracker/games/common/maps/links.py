"""Verbs that join zones and part them."""

from itertools import pairwise
from typing import Annotated, Literal

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import OneZone, zone_names
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.refusal import Forbidden, Impossible, Invalid
from tracker.core.commands.step import Step
from tracker.core.event import Site
from tracker.core.fight import Fight
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.sight import can_touch
from tracker.core.grid.spaces import space_of
from tracker.core.map import Link, Zone
from tracker.core.measuring.modes import mode_of
from tracker.core.measuring.places import means_a_cell, read_cell
from tracker.core.names import find, matches
from tracker.core.spelling import fold
from tracker.core.structs import replace
from tracker.core.words import listing, quote
from tracker.core.zones.routes import link_between
from tracker.games.common.maps.drawings import lay_out_chain
from tracker.games.common.maps.grids import swing_door, swing_doors_between
from tracker.games.common.maps.zones import ZoneName, forget_neighbour, new_zone
from tracker.games.zone_rules.descriptions import link_kinds


def _find_or_make(step: Step, names: tuple[str, ...]) -> list[Zone]:
    """Returns the zone for each name, and makes any that does not exist.

    Only zones from before this command are matched by prefix, so `link Hallway Hall` makes two.
    """
    known = step.before.zones.values()
    new: dict[str, Zone] = {}
    chain = []
    for name in names:
        if matches(name, known):
            chain.append(find(name, known, "zone"))
            continue
        if fold(name) not in new:
            new[fold(name)] = new_zone(step, name)
        chain.append(new[fold(name)])
    return chain


def _site(*links: Link) -> Site:
    return Site(links=tuple((each.start, each.end) for each in links))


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
    chain = _find_or_make(step, (first, second, *more))
    lay_out_chain(step, chain, secret=secret)
    made = []
    for start, end in pairwise(chain):
        if start.id == end.id:
            raise Invalid(f"{start.name} cannot be linked to itself. Name two different zones")
        old = link_between(step.fight, start.id, end.id)
        key = old.id if old else step.new_id()
        made.append(step.put(Link(key, start.id, end.id, one_way, shut, blind, gap, secret)))
    new = [*dict.fromkeys(zone.name for zone in chain if zone.id not in step.before.zones)]
    text = "Link " + (" → " if one_way else " – ").join(zone.name for zone in chain)
    if kinds := link_kinds(made[0]):
        text += f" ({', '.join(kinds)})"
    if new:
        text += f". New {'zones' if len(new) > 1 else 'zone'}: {listing(new, most=20)}"
    step.log("map", text, *chain, secret=secret, site=_site(*made))
    step.highlight_map(route=tuple(zone.id for zone in chain))


def _require_link(step: Step, one: Zone, other: Zone) -> Link:
    """Returns the link between two zones and highlights it, or refuses if there is none."""
    found = link_between(step.fight, one.id, other.id)
    if not found:
        raise Impossible(f"{one.name} and {other.name} are not linked. Use: link {quote(one.name)} {quote(other.name)}")
    step.highlight_map(route=(one.id, other.id))
    return found


def _read_zone_or_cell(text: str, context: Context) -> Zone | Cell:
    fight = context.fight
    if means_a_cell(text, fight, [*fight.zones.values()]):
        return read_cell(text, fight)
    return find(text, fight.zones.values(), "zone", "Make one with zone")


ZoneOrCell = Annotated[Zone | Cell, Kind("ZONE|CELL", _read_zone_or_cell, zone_names)]


def _is_at_door(fight: Fight, who: Combatant, sides: tuple[Zone | Cell, ...]) -> bool:
    """On the grid they are in or next to both of its cells. In zones they are in either zone."""
    cells = [side for side in sides if isinstance(side, Cell)]
    if not mode_of(fight).has_cells:
        return not cells and any(isinstance(side, Zone) and side.id == who.zone for side in sides)
    if not (cells and who.cell):
        return False
    block = space_of(who).block
    is_near = all(map(block.grown(1).holds, cells))
    return is_near and any(can_touch(board_of(fight), block, Block.square(cell)) for cell in cells)


def _require_at_hand(step: Step, one: Zone | Cell, other: Zone | Cell) -> None:
    own = (who for who in step.fight.roster() if step.is_own(who) and not who.defeated)
    if not any(_is_at_door(step.fight, who, (one, other)) for who in own):
        advice = ". Name the cells on either side of a door" if step.mode.has_cells and isinstance(one, Zone) else ""
        raise Forbidden(f"No character of yours is next to that{advice}")


def _open_or_shut(step: Step, one: ZoneOrCell, other: ZoneOrCell, state: Literal["open", "shut"]) -> None:
    if not step.is_gm:
        _require_at_hand(step, one, other)
    if isinstance(one, Cell) and isinstance(other, Cell):
        swing_door(step, one, other, state)
    elif isinstance(one, Zone) and isinstance(other, Zone):
        old = _require_link(step, one, other)
        # Opening a secret way into unexplored ground is how the party discovers it.
        is_discovered = state == "open" and (one.unexplored or other.unexplored)
        changed = step.put(replace(old, shut=state == "shut", secret=old.secret and not is_discovered))
        swing_doors_between(step, one, other, state)
        step.log("map", f"{one.name} – {other.name} is {state}", one, other, secret=changed.secret, site=_site(changed))
    else:
        raise Invalid("Give two zones, or two cells")


@command("Open a shut link or a door", "open Tower Cellar", "open C4 D4", rights="doors")
def open_(step: Step, one: ZoneOrCell, other: ZoneOrCell) -> None:
    _open_or_shut(step, one, other, "open")


@command("Shut a link or a door to movement and sight", "shut Bridge Tower", "shut C4 D4", rights="doors")
def shut(step: Step, one: ZoneOrCell, other: ZoneOrCell) -> None:
    _open_or_shut(step, one, other, "shut")


@command("Take a link away", "unlink Bank Bridge")
def unlink(step: Step, one: OneZone, other: OneZone) -> None:
    gone = _require_link(step, one, other)
    step.drop(gone)
    forget_neighbour(step, one.id, other.id)
    forget_neighbour(step, other.id, one.id)
    step.log(
        "map", f"{one.name} and {other.name} are no longer linked", one, other, secret=gone.secret, site=_site(gone)
    )
