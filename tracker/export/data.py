"""The exports for programs: CSV and JSON. Their columns and field names are public."""

import csv
import io

import msgspec

from tracker.core.event import Event
from tracker.core.house_rules import LEGEND, MARK
from tracker.core.structs import replace
from tracker.core.words import printable
from tracker.export.titles import save_fault, title_of
from tracker.review.chapters import chapter_at, covered
from tracker.review.replay import Replay
from tracker.review.statistics import statistics
from tracker.store.format import Entry
from tracker.transcript import is_secret, told

ENTRY_COLUMNS = ("entry", "time", "round", "seat", "undone")
EVENT_COLUMNS = ("kind", "text", "faces", "entered", "result", "success", "readout", "working", "secret")
FORMULA_STARTS = tuple("=+-@＝＋－＠")


def _entry_values(replay: Replay, entry: Entry) -> tuple[object, ...]:
    """Returns a value for each of ENTRY_COLUMNS."""
    return entry.n, entry.time, entry.round, entry.seat, entry.n in replay.undone


def _event_values(event: Event) -> tuple[object, ...]:
    """Returns a value for each of EVENT_COLUMNS."""
    return (
        event.topic,
        event.text,
        event.faces,
        event.entered,
        event.result,
        event.success,
        event.readout,
        event.working,
        is_secret(event),
    )


def _cell(value: object) -> str:
    """Writes a value for a spreadsheet. An apostrophe goes before anything that would be run as a formula."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        value = "".join(f"[{face}]" for face in value)
    text = printable(str(value))
    return "'" + text if text.lstrip().startswith(FORMULA_STARTS) else text


def _with_legend(event: Event) -> Event:
    return replace(event, working=f"{event.working}; {LEGEND}" if event.working else LEGEND)


def as_csv(replay: Replay, entries: list[Entry]) -> str:
    """Writes a row for each event. The legend goes in the first marked row's working, so it adds no row or column."""
    out = io.StringIO()
    # Quoting every cell keeps it whole in a spreadsheet that splits on semicolons.
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerow((*ENTRY_COLUMNS, *EVENT_COLUMNS, "fight"))
    fights, is_explained = covered(replay), False
    for entry in entries:
        for event in entry.events:
            if not is_explained and MARK in told(event):
                event, is_explained = _with_legend(event), True
            values = (*_entry_values(replay, entry), *_event_values(event), chapter_at(fights, entry.n).number)
            writer.writerow(map(_cell, values))
    return out.getvalue()


def _entry_object(replay: Replay, entry: Entry, fight: int) -> dict[str, object]:
    fields = dict(zip(ENTRY_COLUMNS, _entry_values(replay, entry), strict=True))
    events = [dict(zip(EVENT_COLUMNS, _event_values(event), strict=True)) for event in entry.events]
    return {**fields, "fight": fight, "line": entry.line, "events": events}


def as_json(replay: Replay, entries: list[Entry]) -> str:
    fights = covered(replay)
    whole = {
        "title": title_of(fights),
        "game": fights[-1].game.name,
        "seat": replay.seat.name if replay.seat else None,
        "damage": save_fault(replay) or None,
        "legend": LEGEND,
        "entries": [_entry_object(replay, entry, chapter_at(fights, entry.n).number) for entry in entries],
        "statistics": statistics(replay),
    }
    return msgspec.json.format(msgspec.json.encode(whole)).decode() + "\n"
