"""Keeps Textual from raising on the parts of the kitty keyboard protocol that it does not ask for.

Another program may have left them switched on, and an error in the parser would end the app.
"""

import re

from textual import events
from textual._xterm_parser import XTermParser
from textual.keys import Keys

RELEASE = re.compile(r"\x1b\[[\d:]*;\d*:3(?!\d)")
EXTRAS = re.compile(r"^(\x1b\[\d*)[\d:]*(;\d*)?[\d:]*")
"""The key and its modifiers, each of which may be followed by a colon and more numbers."""

IGNORED = [events.Key(Keys.Ignore, None)]

_parse = XTermParser._sequence_to_key_events


def _parse_leniently(parser: XTermParser, sequence: str, alt: bool = False) -> list[events.Key]:
    try:
        keys = list(_parse(parser, EXTRAS.sub(r"\1\2", sequence), alt))
    except (ValueError, OverflowError):
        return IGNORED
    return IGNORED if keys and RELEASE.match(sequence) else keys


def tolerate_extras() -> None:
    XTermParser._sequence_to_key_events = _parse_leniently  # type: ignore[assignment, method-assign]
