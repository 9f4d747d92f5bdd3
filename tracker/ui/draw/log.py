"""The log: each entry's events, with their working."""

from collections.abc import Mapping

from tracker.core.event import Event
from tracker.core.words import Line
from tracker.store.format import Entry
from tracker.transcript import headline
from tracker.ui.draw.text import fit, tinted, width, wrap


def event_rows(event: Event, marks: Mapping[str, str], columns: int) -> list[Line]:
    """Draws an event. Its working goes beside it if both fit on one row, and otherwise below it."""
    head = headline(event, marks)
    if not event.working:
        return wrap(head, columns, 2)
    working = [(f"  {event.working}", "muted")]
    beside = head + working
    if width(beside) <= columns:
        return [beside]
    return wrap(head, columns, 2) + wrap(working, columns, 2)


def entry_rows(entry: Entry, marks: Mapping[str, str], columns: int, *, undone: bool) -> list[Line]:
    """Draws an entry's events, with its number beside the first. The start of a round is a rule across the pane."""
    number = f"{entry.n:>3} "
    rows: list[Line] = []
    for event in entry.events:
        if event.topic == "round" and not undone:
            rows.append(fit([("─── ", "frame"), (f"{event.text} ", "heading")], columns, "─", "frame"))
            continue
        for row in event_rows(event, marks, columns - len(number)):
            rows.append([(number, "muted"), *(tinted(row, "undone") if undone else row)])
            number = " " * len(number)
    return rows
