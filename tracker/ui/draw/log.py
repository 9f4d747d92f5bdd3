"""The log: each entry's events, with their working."""

import re
from collections.abc import Mapping, Sequence

from tracker.core.event import Event
from tracker.core.words import Line, plain
from tracker.store.format import Entry
from tracker.transcript import headline_parts
from tracker.ui.draw.text import crop, fit, tinted, width, wrap_between

LAST_WORD = re.compile(r" \S+( [-+]?\d+:?)? ?$")
CLAUSE_ENDS = re.compile(r"(?<=;)(?= )")


def _with_roll(text: Line, roll: Line, columns: int) -> list[Line]:
    """Moves the text's last word, such as `2d6+3:` or `Boost 2:`, to the roll, if the two fit on one row."""
    before = LAST_WORD.sub("", plain(text))
    cut = width([(before, "")])
    whole = [*crop(text, cut, width(text)), *roll]
    return [crop(text, 0, cut), whole] if roll and width(whole) <= columns else [text, roll]


def event_rows(event: Event, marks: Mapping[str, str], columns: int) -> list[Line]:
    """Draws an event. Its working goes beside it if both fit on one row, and otherwise below it.

    A roll, a readout and each step of the working stay whole if they fit on a row.
    """
    text, roll, *rest = parts = headline_parts(event, marks)
    working = [(f"  {event.working}", "muted")] if event.working else []
    beside = [span for part in (*parts, working) for span in part]
    if width(beside) <= columns:
        return [beside]
    rows = wrap_between([*_with_roll(text, roll, columns), *rest], columns, 2)
    if working:
        rows += wrap_between(([(clause, "muted")] for clause in CLAUSE_ENDS.split(plain(working))), columns, 2)
    return rows


def main_event_index(events: Sequence[Event]) -> int:
    """Returns the index of the event that says most: an outcome, a new turn, harm, a roll, or else the first."""

    def weight(at: int) -> tuple[bool, ...]:
        event = events[at]
        return event.success is not None, bool(event.figures.turns), event.topic == "wound", bool(event.faces)

    return max(range(len(events)), key=weight, default=0)


def last_result(events: Sequence[Event]) -> int:
    """Returns the index of the last event that tells how an action came out, or else that of the main event."""
    results = (
        at
        for at, event in enumerate(events)
        if event.success is not None or event.result or event.topic in ("attack", "wound")
    )
    return max(results, default=main_event_index(events))


def rows_by_event(
    entry: Entry, marks: Mapping[str, str], columns: int, *, undone: bool, is_latest: bool = False
) -> list[list[Line]]:
    """Draws an entry's events, with its number beside the first. The start of a round is a rule across the pane.

    The latest entry has a bar down its side, and its main event is bold.
    """
    number = f"{entry.n:>3}"
    edge, main = (("▌", "heading"), main_event_index(entry.events)) if is_latest else ((" ", ""), None)
    drawn: list[list[Line]] = []
    for at, event in enumerate(entry.events):
        if event.topic == "round" and not undone:
            drawn.append([fit([("─── ", "frame"), (f"{event.text} ", "heading")], columns, "─", "frame")])
            continue
        drawn.append([])
        for row in event_rows(event, marks, columns - len(number) - 1):
            words = [(text, role or "strong") for text, role in row] if at == main else row
            margin = [(number, "heading" if is_latest else "muted"), edge]
            drawn[-1].append([*margin, *(tinted(words, "undone") if undone else words)])
            number = " " * len(number)
    return drawn


def entry_rows(
    entry: Entry, marks: Mapping[str, str], columns: int, *, undone: bool, is_latest: bool = False
) -> list[Line]:
    return [row for rows in rows_by_event(entry, marks, columns, undone=undone, is_latest=is_latest) for row in rows]
