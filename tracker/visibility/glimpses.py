"""Tells of a foe who crosses a seat's sight under fog, but starts and ends out of it."""

from collections.abc import Iterator

from tracker.core.combatant import Combatant
from tracker.core.commands.highlight import Highlight
from tracker.core.event import Event
from tracker.core.fight import PARTY
from tracker.core.grid.masks import holds, masks_of
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.words import listing
from tracker.visibility.events import Change
from tracker.visibility.onlookers import Onlooker
from tracker.visibility.secrets import secret_from


def glimpses(change: Change, highlight: Highlight) -> Iterator[Event]:
    """`highlight` has only one path or route, so of several who move together only the last is noticed."""
    before, after = change.before, change.after
    mover = _mover(change, highlight) if FOG_OF_WAR.of(after) != "off" else None
    if mover is None or mover.id in secret_from(before) | secret_from(after):
        return
    seats = [seat for seat in after.seats.values() if not seat.gm]
    told: dict[str, list[str]] = {}
    for seat in seats:
        was_hidden = change.was_hidden.get(seat.id, change.was_hidden[PARTY])
        if mover.id in was_hidden and mover.id in change.is_hidden[seat.id]:
            where = _last_seen(change, highlight, Onlooker(before, after, seat))
            if where:
                told.setdefault(where, []).append(seat.name)
    for where, names in told.items():
        yield Event("move", f"Something passes at {where}", working=f"for {listing(names)}", only_for=tuple(names))


def _mover(change: Change, highlight: Highlight) -> Combatant | None:
    path, route = highlight.path, highlight.route
    for who in change.after.combatants.values() if path or route else ():
        old = change.before.combatants.get(who.id, who)
        if len(path) > 2 and (old.cell, who.cell) == (path[0], path[-1]):
            return who
        if len(route) > 2 and (old.zone, who.zone) == (route[0], route[-1]):
            return who
    return None


def _last_seen(change: Change, highlight: Highlight, onlooker: Onlooker) -> str:
    cells = onlooker.seen_among(masks_of(highlight.path))
    names = [cell.name for cell in highlight.path[1:-1] if holds(cells, cell)]
    names += [change.after.zones[key].name for key in highlight.route[1:-1] if onlooker.sees_zone(key)]
    return names[-1] if names else ""
