"""Events as a player hears of them.

An event is stamped when it is saved with what was hidden then, so revealing something later does not
reveal its past.
"""

from collections.abc import Container, Iterable

from tracker.core.event import Event
from tracker.core.fight import Fight, Id, Seat
from tracker.core.structs import replace
from tracker.core.words import listing
from tracker.visibility.view import hidden, veiled

EXACT = ("paid", "wounds", "healed")
"""The figures that would add up to a foe's exact state."""


def _hidden_across(before: Fight, after: Fight, seat: Seat | None = None) -> set[Id]:
    """What is hidden afterwards, and what was hidden until it was removed."""
    collections = (after.combatants, after.zones, after.features)
    return hidden(after, seat) | {
        key for key in hidden(before, seat) if not any(key in collection for collection in collections)
    }


def stamped(events: Iterable[Event], before: Fight, after: Fight) -> tuple[Event, ...]:
    gone, foes = _hidden_across(before, after), veiled(after)
    found = []
    for event in events:
        unseen = tuple(key for key in event.about if key in gone)
        is_veiled = any(key in foes for key in event.about[:1])
        listed, if_nobody = (event.listed, event.if_nobody) if unseen else ((), "")
        found.append(
            replace(
                event,
                hidden=unseen,
                listed=listed,
                if_nobody=if_nobody,
                veiled=is_veiled,
                outward=event.outward if is_veiled else None,
            )
        )
    return tuple(found)


def insiders(events: Iterable[Event], before: Fight, after: Fight) -> dict[str, tuple[Id, ...]]:
    """For each seat that can see some of what these events hide from others, which things."""
    unseen = {key for event in events for key in event.hidden}
    known = ((seat, unseen - _hidden_across(before, after, seat)) for seat in after.seats.values() if unseen)
    return {seat.name: tuple(sorted(keys)) for seat, keys in known if keys}


def retold(event: Event, *, known: Container[Id] = (), is_own: bool = False) -> Event | None:
    """None if the player is to hear nothing of it.

    Working can name anything, so it is kept only if the event `is_own`: worked out from that player's view.
    """
    if event.topic == "note" or (not is_own and (event.secret or event.topic == "ruling")):
        return None
    if event.veiled and (event.topic == "dice" or event.outward == ""):
        return None
    text, unseen = event.text, {key for key in event.hidden if key not in known}
    if unseen:
        names = [name for key, name in event.listed if key not in unseen]
        if not (unseen.isdisjoint(event.named) and (names or event.if_nobody)):
            return None
        start, found, end = text.rpartition(listing(name for _, name in event.listed))
        if not found or any(name in start + end for key, name in event.listed if key in unseen):
            return None
        text = start + (listing(names) or event.if_nobody) + end
    return Event(
        event.topic,
        event.outward or text,
        tuple(key for key in event.about if key not in unseen),
        event.faces,
        event.entered,
        event.result,
        event.success,
        readout="" if event.veiled else event.readout,
        working=event.working if is_own and not event.veiled else "",
        secret=event.secret,
        figures={name: value for name, value in event.figures.items() if not (event.veiled and name in EXACT)},
    )
