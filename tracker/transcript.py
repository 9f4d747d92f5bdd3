"""An event as one line of text."""

from collections.abc import Mapping
from itertools import groupby

from tracker.core.event import Event, Topic
from tracker.core.words import Line, listing, plain, printable
from tracker.visibility.events import for_player

ROLES: dict[Topic, str] = {
    "round": "heading",
    "turn": "turn",
    "ruling": "warning",
    "reaction": "warning",
    "undo": "warning",
    "note": "secret",
}
"""The theme's role for each topic that has one."""
RESULT_ROLES = {True: "success", False: "failure", None: "strong"}


def is_secret(event: Event) -> bool:
    """Whether the event is secret, or is kept from players because of someone hidden in it."""
    return event.secret or bool(event.hidden and not for_player(event))


def roll_of(event: Event) -> Line:
    """Returns the faces, the total and the outcome."""
    line: Line = [("".join(f"[{face}]" for face in event.faces), "faces")] if event.faces else []
    if event.entered:
        line.append((" (entered)", "muted"))
    if event.result:
        line.append((f" {event.result}", RESULT_ROLES[event.success]))
    return line


def _secrecy(event: Event) -> Line:
    return [(f" ({listing(['GM', *event.read_by])} only)", "secret")] if is_secret(event) else []


def headline_parts(event: Event, marks: Mapping[str, str]) -> list[Line]:
    """Returns an event's text, its roll, its readout and its secrecy. Any but the first may be empty."""
    text: Line = [(event.text, ROLES.get(event.topic, ""))]
    if event.faces:
        text.append((": ", ""))
    readout: Line = [("  ", "")] if event.readout else []
    readout += [("".join(run), role) for role, run in groupby(event.readout, lambda mark: marks.get(mark, "muted"))]
    return [text, roll_of(event), readout, _secrecy(event)]


def headline(event: Event, marks: Mapping[str, str]) -> Line:
    """Returns all of an event but its working. `marks` gives the role of each character in a readout."""
    return [span for part in headline_parts(event, marks) for span in part]


def told(event: Event) -> str:
    """Returns an event as plain text, with its working in brackets."""
    text = plain(headline(event, {}))
    if event.working:
        text += f" ({event.working})"
    return printable(text)
