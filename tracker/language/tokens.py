"""Splitting a line into words."""

from msgspec import Struct

from tracker.core import limits
from tracker.core.commands.refusal import Invalid
from tracker.core.words import CONTROL

QUOTES = {'"': '"', "“": '”"', "„": '“”"'}
"""Each opening mark and those that close it. Word processors curl them."""


class Token(Struct, frozen=True):
    start: int
    end: int
    text: str
    key: str | None = None
    """What came before an `=`, in lower case."""
    quoted: bool = False
    is_open: bool = False
    """Its closing quote is missing."""


def cleaned(line: str) -> str:
    limits.at_most(len(line), limits.LINE, "characters in a line")
    line = line.replace("\t", " ").strip(" \r\n\ufeff")
    if control := CONTROL.search(line):
        raise Invalid(f"The line has a control character (U+{ord(control[0]):04X}). Type it again without")
    return line.strip()


def tokens(line: str) -> list[Token]:
    found, at = [], 0
    while at < len(line):
        if line[at].isspace():
            at += 1
        else:
            found.append(_token(line, at))
            at = found[-1].end
    return found


def _token(line: str, start: int) -> Token:
    letters: list[str] = []
    key, closers, quoted, at = None, "", False, start
    while at < len(line) and (closers or not line[at].isspace()):
        letter = line[at]
        if closers and line[at : at + 2] == '""':
            letters.append('"')
            at += 1
        elif letter in closers:
            closers = ""
        elif not closers and letter in QUOTES:
            closers, quoted = QUOTES[letter], True
        elif letter == "=" and key is None and letters and not quoted:
            key, letters = "".join(letters).lower(), []
        else:
            letters.append(letter)
        at += 1
    return Token(start, at, "".join(letters), key, quoted, is_open=bool(closers))
