"""Numbers the exits to the unknown in the order in which each viewer finds them. In play, no number changes."""

from collections.abc import Container, Mapping

from tracker.core.commands.step import Step
from tracker.core.fight import PARTY, Fight
from tracker.core.map import KnownPlaces, Link
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.zones.exits import as_exit
from tracker.visibility.secrets import viewer_of


def numbered_exits(fight: Fight, hidden: Container[Id], viewer: Id | None) -> dict[Id, list[Link]]:
    """Returns each known zone's exits. `viewer` is None if there is no fog."""
    exits = _exits(fight, hidden, viewer)
    order = _extended(fight.exits_found.get(viewer or PARTY, ()), exits)
    numbers = {key: number for number, key in enumerate(order, 1)}
    found: dict[Id, list[Link]] = {}
    for zone, link in exits:
        found.setdefault(zone, []).append(replace(as_exit(link, zone), number=numbers[link.id]))
    return found


def record_exits(step: Step, before: Fight, hidden: Mapping[Id, Container[Id]]) -> None:
    """`hidden` is by viewer. Nothing is kept until a player has a seat, so that preparation leaves no gaps."""
    fight = step.fight
    seats = [seat for seat in fight.seats.values() if not seat.gm]
    earlier = fight.exits_found if fight.setup.earlier_fights == before.setup.earlier_fights else {}
    found: dict[Id, tuple[Id, ...]] = {}
    for seat in (None, *seats) if seats else ():
        viewer = viewer_of(fight, seat)
        key = viewer or PARTY
        if key not in found:
            # A seat that gets a fog of its own keeps the numbers that it shared with the party.
            had_the_partys = key in before.seats and not viewer_of(before, before.seats[key])
            known = earlier.get(PARTY if had_the_partys else key, ())
            exits = _exits(fight, hidden[key], viewer)
            if not fight.turns.round:
                known = _without_withdrawn(known, exits, fight, hidden[key])
            found[key] = _extended(known, exits)
    found = {key: links for key, links in found.items() if links}
    if found != fight.exits_found:
        step.update(exits_found=found)


def _without_withdrawn(
    known: tuple[Id, ...], exits: list[tuple[Id, Link]], fight: Fight, hidden: Container[Id]
) -> tuple[Id, ...]:
    """Keeps what is still an exit or has been explored. A gap would tell of one that the GM has hidden or removed."""
    kept = {link.id for _, link in exits}
    links = (link for link in fight.links.values() if not link.secret)
    kept.update(link.id for link in links if link.start not in hidden and link.end not in hidden)
    return tuple(key for key in known if key in kept)


def _extended(known: tuple[Id, ...], exits: list[tuple[Id, Link]]) -> tuple[Id, ...]:
    return tuple(dict.fromkeys([*known, *(link.id for _, link in exits)]))


def _exits(fight: Fight, hidden: Container[Id], viewer: Id | None) -> list[tuple[Id, Link]]:
    """Lists each exit with the zone that it leads out of.

    A way to a zone that is only unexplored can be seen. A way to one that the GM keeps secret cannot.
    """
    links = fight.links.values() if viewer is None else fight.known_places.get(viewer, KnownPlaces()).links
    exits = []
    for link in links:
        if link.secret or (link.start in hidden) == (link.end in hidden):
            continue
        known = link.end if link.start in hidden else link.start
        beyond = fight.zones[link.beyond(known)]
        if beyond.unexplored or not beyond.secret:
            exits.append((known, link))
    return sorted(exits, key=lambda each: each[0])
