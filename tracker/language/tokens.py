"""Splits a line into words."""

import re
from collections.abc import Iterable

from msgspec import Struct

from tracker.core import limits
from tracker.core.commands.refusal import Invalid
from tracker.core.words import CONTROL

QUOTES = {'"': '"', "“": '”"', "„": '“”"'}
"""Each opening quote, with the quotes that close it. Word processors replace straight quotes with curly ones."""
ENDS_IN_DICE = re.compile(r"(?<![a-z])d[0-9%][^/.]*$|[<>]$", re.IGNORECASE)
"""An `=` after this is part of a roll, as in `3d10cs>=8`, and does not end a key."""
ONE_OF_SEVERAL = re.compile(r'(?:"[^"]*"?|[“„][^”"]*[”"]?|[^;])+')
LONGEST_UNQUOTED_NAME = 4
"""The most words that a name can have and still be recognised without quotes."""


class Token(Struct, frozen=True):
    """One word of a line. `start` and `end` cover it as typed, and `text` has no key or quotes."""

    start: int
    end: int
    text: str
    key: str | None = None
    """What came before an `=`, in lower case."""
    quoted: bool = False
    is_open: bool = False
    """Its closing quote is missing."""


def cleaned(line: str) -> str:
    """Returns the line without the space around it. It is refused if it is too long or has a control character."""
    limits.at_most(len(line), limits.LINE, "characters in a line")
    line = line.replace("\t", " ").strip(" \r\n\ufeff")
    if control := CONTROL.search(line):
        raise Invalid(f"The line has a control character (U+{ord(control[0]):04X}). Type it again without")
    return line.strip()


def text_of(words: Iterable[Token]) -> str:
    return " ".join(word.text for word in words)


def tokens(line: str, start: int = 0) -> list[Token]:
    found, at = [], start
    while at < len(line):
        if line[at].isspace():
            at += 1
        else:
            found.append(_token(line, at))
            at = found[-1].end
    return found


def commands_in(text: str) -> list[str]:
    """Parts several commands at each semicolon that is outside quotes."""
    return [part.strip() for part in ONE_OF_SEVERAL.findall(text) if part.strip()]


def _token(line: str, start: int) -> Token:
    """Reads the word at `start`. Inside quotes, a space or an `=` is text, and `""` stands for one quote."""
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
        elif letter == "=" and key is None and letters and not quoted and not ENDS_IN_DICE.search("".join(letters)):
            key, letters = "".join(letters).lower(), []
        else:
            letters.append(letter)
        at += 1
    return Token(start, at, "".join(letters), key, quoted, is_open=bool(closers))
