"""A fight's log as a file to share. Names and notes stay text in every format."""

from collections.abc import Callable

from tracker.export.data import as_csv, as_json
from tracker.export.html.page import as_html
from tracker.export.prose import as_markdown, as_text
from tracker.review.replay import Replay
from tracker.store.format import Entry

FORMATS: dict[str, Callable[[Replay, list[Entry]], str]] = {
    "md": as_markdown,
    "html": as_html,
    "txt": as_text,
    "csv": as_csv,
    "json": as_json,
}
