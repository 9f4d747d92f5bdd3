"""Answers a remote seat's review, with what `tracker review --as` would show that seat and no more."""

import time
from itertools import islice

from tracker.core.structs import replace
from tracker.hosting import protocol
from tracker.store import snapshots
from tracker.store.errors import FileError
from tracker.store.format import NO_PARTS
from tracker.table.past_views import shown_at, view_at
from tracker.table.seat_log import Log
from tracker.table.table import Table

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
        fight = shown_at(table.journal, source, seat)
    elif n and any(event.topic == "fight" for event in next(log.backwards(n)).events):
        fight = view_at(table.journal, source - 1, seat)
    else:
        return None
    return protocol.Recalled(seat.name, parts=snapshots.encode_unchecked(None, fight).decode())
