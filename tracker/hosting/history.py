"""Answers a remote seat's review, with what `tracker review --as` would show that seat and no more."""

import time
from itertools import islice

from tracker.core.fight import Fight, Seat
from tracker.core.structs import replace
from tracker.hosting import protocol
from tracker.store import snapshots
from tracker.store.errors import FileError
from tracker.store.format import NO_PARTS, Entry
from tracker.table.preparation import after_set_up
from tracker.table.seat_log import Log
from tracker.table.table import Table
from tracker.visibility.view import seen_by

PAGE = 250
"""The most entries in one answer."""
UNREADABLE = "That part of the log cannot be read"


def recalled(table: Table, recall: protocol.Recall) -> protocol.Recalled:
    started = time.monotonic()
    try:
        answer = _answer(table, recall)
    except FileError:
        # The error names the host's file, and counts the entries that are hidden too.
        answer = None
    return replace(answer or protocol.Recalled(recall.seat, fault=UNREADABLE), seconds=time.monotonic() - started)


def _answer(table: Table, recall: protocol.Recall) -> protocol.Recalled | None:
    seat, n = table.fight.seat(recall.seat), recall.n
    if seat is None:
        return None
    log: Log = table.journal if seat.gm else table.seat_log(seat.name)
    if not 0 <= n <= len(log):
        return None
    if recall.wanted == "entries":
        entries = [replace(entry, parts=NO_PARTS) for entry in islice(log.backwards(n), min(n, PAGE))]
        return protocol.Recalled(seat.name, entries[::-1])
    source = n if seat.gm or not n else table.seat_log(seat.name).sources[n - 1]
    if recall.wanted == "fight":
        fight = table.journal.fight_at(source if seat.gm else _after_set_up(table, source))
    elif n and any(event.topic == "fight" for event in next(log.backwards(n)).events):
        fight = table.journal.fight_at(source - 1)
    else:
        return None
    return protocol.Recalled(seat.name, parts=snapshots.encode_unchecked(None, _as_seen(table, fight, seat)).decode())


def _after_set_up(table: Table, source: int) -> int:
    """Gives what `after_set_up` does for one entry, reading only the set-up that it is in."""
    journal = table.journal
    if source and journal.entry(source).round:
        return source
    following: list[Entry] = []
    # The save is read backwards, so the entries up to the next start are fetched a page at a time.
    for last in range(source + PAGE, len(journal) + PAGE, PAGE):
        end = min(last, len(journal))
        following += reversed(list(islice(journal.backwards(end), end - (last - PAGE))))
        if any(entry.round for entry in following):
            break
    return source + after_set_up(following)[0]


def _as_seen(table: Table, fight: Fight, seat: Seat) -> Fight:
    if seat.gm:
        return fight
    # A seat that was a GM's at the time is shown only what it may see now.
    then = replace(fight.seat(seat.name) or Seat(0, seat.name), gm=False)
    return seen_by(fight, table.games[fight.setup.game], then)
