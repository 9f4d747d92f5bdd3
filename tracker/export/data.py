"""CSV and JSON."""

import csv
import io

import msgspec

from tracker.core.event import Event
from tracker.core.words import printable
from tracker.export.prose import damage
from tracker.review.replay import Replay
from tracker.review.statistics import statistics
from tracker.store.format import Entry
from tracker.transcript import is_secret

ENTRY_COLUMNS = ("entry", "time", "round", "seat", "undone")
EVENT_COLUMNS = ("kind", "text", "faces", "entered", "result", "success", "readout", "working", "secret")
FORMULA = tuple("=+-@＝＋－＠")


def _entry(replay: Replay, entry: Entry) -> tuple[object, ...]:
    return entry.n, entry.time, entry.round, entry.seat, entry.n in replay.undone


def _event(event: Event) -> tuple[object, ...]:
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
    """A spreadsheet would run a cell that starts like a formula; after an apostrophe it is text."""
    if isinstance(value, tuple):
        value = "".join(f"[{face}]" for face in value)
    text = printable("" if value is None else ("no", "yes")[value] if isinstance(value, bool) else str(value))
    return "'" + text if text.lstrip().startswith(FORMULA) else text


def as_csv(replay: Replay, entries: list[Entry]) -> str:
    out = io.StringIO()
    # Quoting every cell keeps it whole in a spreadsheet that splits on semicolons.
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerow(ENTRY_COLUMNS + EVENT_COLUMNS)
    writer.writerows(map(_cell, _entry(replay, entry) + _event(event)) for entry in entries for event in entry.events)
    return out.getvalue()


def as_json(replay: Replay, entries: list[Entry]) -> str:
    log = [
        dict(zip(ENTRY_COLUMNS, _entry(replay, entry), strict=True))
        | {"line": entry.line, "events": [dict(zip(EVENT_COLUMNS, _event(each), strict=True)) for each in entry.events]}
        for entry in entries
    ]
    whole = {
        "title": replay.title,
        "game": replay.game.name,
        "seat": replay.seat and replay.seat.name,
        "damage": damage(replay) or None,
        "entries": log,
        "statistics": statistics(replay),
    }
    return msgspec.json.format(msgspec.json.encode(whole)).decode() + "\n"
