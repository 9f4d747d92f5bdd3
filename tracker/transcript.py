"""An event as one line of text."""

from collections.abc import Mapping
from itertools import groupby

from tracker.core.event import Event
from tracker.core.words import Line, plain, printable
from tracker.visibility.events import for_player

ROLES = {
    "round": "heading",
    "turn": "turn",
    "ruling": "warning",
    "reaction": "warning",
    "undo": "warning",
    "note": "secret",
}


def is_secret(event: Event) -> bool:
    return event.secret or bool(event.hidden and not for_player(event))


def headline(event: Event, marks: Mapping[str, str]) -> Line:
    """All but the working. `marks` gives the roles of the characters in a readout."""
    line: Line = [(event.text, ROLES.get(event.topic, ""))]
    if event.faces:
        line += [(": ", ""), ("".join(f"[{face}]" for face in event.faces), "faces")]
    if event.entered:
        line.append((" (entered)", "muted"))
    if event.result:
        line.append((f" {event.result}", {True: "success", False: "failure", None: "strong"}[event.success]))
    if event.readout:
        line.append(("  ", ""))
        line += [("".join(run), role) for role, run in groupby(event.readout, lambda mark: marks.get(mark, "muted"))]
    if is_secret(event):
        line.append((" (GM only)", "secret"))
    return line


def told(event: Event) -> str:
    return printable(plain(headline(event, {})) + (f" ({event.working})" if event.working else ""))
