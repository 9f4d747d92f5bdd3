"""Reads a path in the forms that a terminal pastes when a file is dropped on it.

    my\\ party.csv    'my party.csv'    'ana'\\''s party.csv'    file:///home/ana/my%20party.csv

Apostrophes and backslashes mean nothing in the rest of the language, so a path is decoded only if the whole of it has
one of these forms.
"""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from tracker.core.words import CONTROL
from tracker.language.tokens import Token

APOSTROPHE = r"""'\\''|'"'"'|''"""
"""The ways to write an apostrophe inside single quotes: two for a POSIX shell, and one for PowerShell."""
SINGLE_QUOTED = re.compile(rf"'((?:[^']|{APOSTROPHE})+)'(?=\s|$)")
ESCAPED = re.compile(r'(?![A-Za-z]:\\|\\\\|[“„])(?:[^ \\"]|\\[^A-Za-z0-9])+(?= |$)')
"""No terminal escapes a letter or a digit. Those, a drive or a leading `\\\\` make it a Windows path."""
FILE_URL = re.compile(r"file:(?://(?:localhost)?)?(/(?!/).*)", re.IGNORECASE)
IS_WINDOWS = os.name == "nt"


def dropped_path(line: str, word: Token, start: int) -> Token | None:
    """Returns the path that begins at `start` as one token, or None if it needs no decoding.

    `word` is the ordinary token in which the path begins. If a file has exactly the name that was typed, that name
    is kept.
    """
    if match := SINGLE_QUOTED.match(line, start):
        end, typed, decoded = match.end(), match[0], re.sub(APOSTROPHE, "'", match[1])
    elif not IS_WINDOWS and (match := ESCAPED.match(line, start)) and "\\" in match[0]:
        end, typed, decoded = match.end(), match[0], re.sub(r"\\(.)", r"\1", match[0])
    elif word.is_open:
        return None
    else:
        end = word.end
        typed = decoded = word.text if word.quoted else line[start:end]
    decoded = _without_url(decoded)
    if decoded == typed:
        return None
    return Token(word.start, end, typed if _exists(typed) else decoded, quoted=True)


def _without_url(text: str) -> str:
    """Returns the path of a `file:` URL on this machine. Any other text comes back unchanged."""
    url = FILE_URL.fullmatch(text)
    if not url:
        return text
    path = unquote(url[1])
    if CONTROL.search(path):
        return text
    has_drive = re.match(r"/[A-Za-z]:", path)
    return path.removeprefix("/") if IS_WINDOWS and has_drive else path


def _exists(name: str) -> bool:
    try:
        return Path(name).expanduser().exists()
    except (OSError, RuntimeError):
        return False
