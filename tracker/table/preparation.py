"""Tells the GM's preparation from play. It goes by what an entry holds, so it works on a save of any age."""

from collections.abc import Sequence

from tracker.core.event import Event, Topic
from tracker.store.format import Entry

ALWAYS_TOLD: set[Topic] = {"fight", "say", "round"}
ONLY_IN_SET_UP: set[Topic] = {"fight", "setup", "roster"}
"""An entry with one of these is set-up even if it rolled dice, as an import or an `add` can."""
CHANGING_NOTHING: set[Topic] = {"say", "note", "roll"}


def _is_play(events: Sequence[Event]) -> bool:
    """Whether the events are those of an attack, a check or a plain roll."""
    topics = {event.topic for event in events}
    if topics & ONLY_IN_SET_UP:
        return False
    if "attack" in topics or any(event.figures.checks or event.figures.rerolled for event in events):
        return True
    return "roll" in topics and topics <= {"roll", "dice", "note", "ruling"}


def _set_up_in(entry: Entry, round_before: int) -> tuple[Event, ...]:
    """Returns the events at the start of the entry that are the GM's set-up."""
    if entry.is_from_seat_view:
        return ()
    if entry.round == 0:
        return () if _is_play(entry.events) else entry.events
    topics = [event.topic for event in entry.events]
    if (round_before == 0 or "fight" in topics) and "setup" in topics and "round" in topics:
        # An imported script has set the fight up and then started it.
        return entry.events[: topics.index("round")]
    return ()


def without_set_up(entry: Entry, round_before: int) -> list[Event]:
    """Returns the entry's events, less those of preparation. `round_before` is that of the entry before it."""
    set_up = _set_up_in(entry, round_before)
    return [*(event for event in set_up if event.topic in ALWAYS_TOLD), *entry.events[len(set_up) :]]


def after_set_up(entries: Sequence[Entry]) -> list[int]:
    """For each entry's number, and for 0, gives the entry whose state a player may be shown in its place.

    That is the entry itself, unless the GM had more to set up before the fight started.
    """
    rounds = [0, *(entry.round for entry in entries)]
    shown, finished = [], 0
    for n in reversed(range(len(rounds))):
        if rounds[n]:
            finished = 0
        shown.append(finished or n)
        if n and not finished:
            set_up = _set_up_in(entries[n - 1], rounds[n - 1])
            if any(event.topic not in CHANGING_NOTHING for event in set_up):
                finished = n
    return shown[::-1]
