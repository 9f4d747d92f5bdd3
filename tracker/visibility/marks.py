"""Works out what a change marks on the map, for the GM and for each seat."""

from collections.abc import Container, Mapping, Sequence
from itertools import takewhile

from tracker.core.commands.highlight import Highlight, as_far_as
from tracker.core.event import Event
from tracker.core.fight import Fight, Seat
from tracker.core.grid.masks import blocks_of, holds, masks_of
from tracker.core.marks import NO_MARKS, Marks
from tracker.core.state import Id
from tracker.visibility.onlookers import ANY_OTHER_SEAT, Onlooker, as_seen_by


def marks_of(
    events: Sequence[Event], highlight: Highlight, before: Fight, after: Fight, insiders: Mapping[str, tuple[Id, ...]]
) -> tuple[Marks, dict[str, Marks]]:
    """Returns the GM's marks, and each seat's if any seat may not see them all. The events have been stamped."""
    whole = _whole(events, highlight, after)
    if whole == NO_MARKS:
        return whole, {}
    seats: dict[str, Seat | None] = {seat.name: seat for seat in after.seats.values() if not seat.gm}
    seats[ANY_OTHER_SEAT] = None
    seen = {
        name: _seen(whole, events, name, insiders.get(name, ()), Onlooker(before, after, seat))
        for name, seat in seats.items()
    }
    return whole, {} if all(each == whole for each in seen.values()) else seen


def _whole(events: Sequence[Event], highlight: Highlight, after: Fight) -> Marks:
    attacks = [event for event in events if event.topic == "attack"]
    area, zones = (tuple(blocks_of(masks_of(highlight.cells))), highlight.zones) if attacks else ((), ())
    # A Narateer attack is logged as a check. An effect's damage has claims too, and is no attack.
    is_attack = bool(attacks) or any(event.claims and event.figures.checks for event in events)
    claims = () if area or zones or not is_attack else (each for event in events for each in event.claims)
    pairs = tuple(dict.fromkeys((each.by, each.victim) for each in claims if each.by))
    move = _last_move(events)
    mover = after.combatants.get(move.about[0]) if move else None
    if mover is None:
        return Marks(area, zones, attacks=pairs)
    return Marks(area, zones, as_far_as(highlight.path, mover.cell), as_far_as(highlight.route, mover.zone), pairs)


def _last_move(events: Sequence[Event]) -> Event | None:
    return next((event for event in reversed(events) if event.topic == "move" and event.about), None)


def _seen(whole: Marks, events: Sequence[Event], seat: str, known: Container[Id], onlooker: Onlooker) -> Marks:
    """Leaves out all that a hidden combatant did, and all that lies on ground that the seat did not see."""
    hidden = {key for event in events for key in event.hidden if key not in known}

    def is_witnessed(event: Event) -> bool:
        return not event.secret and bool(as_seen_by(event, seat)) and hidden.isdisjoint(event.essential)

    attacks = [event for event in events if event.topic == "attack"]
    told = {(each.by, each.victim) for event in filter(is_witnessed, events) for each in event.claims}
    pairs = tuple(pair for pair in whole.attacks if pair in told and hidden.isdisjoint(pair))
    area, zones, path, route = NO_MARKS.area, NO_MARKS.zones, NO_MARKS.path, NO_MARKS.route
    if (whole.area or whole.zones) and all(map(is_witnessed, attacks)):
        area = tuple(blocks_of(onlooker.seen_among(masks_of(whole.cells))))
        zones = tuple(filter(onlooker.sees_zone, whole.zones))
    move = _last_move(events)
    if (whole.path or whole.route) and move and is_witnessed(move):
        # Only the last stretch in sight is kept, since a gap would tell of a way round.
        cells = onlooker.seen_among(masks_of(whole.path)) if whole.path else {}
        path = tuple(takewhile(lambda cell: holds(cells, cell), reversed(whole.path)))[::-1]
        route = tuple(takewhile(onlooker.sees_zone, reversed(whole.route)))[::-1]
    return Marks(area, zones, path, route, pairs)
