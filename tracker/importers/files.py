"""Getting a file's bytes, and its text whatever the encoding."""

import codecs
import re
from pathlib import Path

from tracker.core.commands.refusal import Invalid
from tracker.core.limits import FILE

MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
LARGEST_TEXT = 20_000_000
"""Of a roster or a script. Only a map's picture has reason to be larger."""


def read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise Invalid("it is not a file")
        if path.stat().st_size > FILE:
            raise Invalid(f"it is past the limit of {FILE // 10**6} MB")
        data = path.read_bytes()
    except OSError as error:
        raise Invalid(error.strerror or str(error)) from None
    if len(data) < 4096 and not data.removeprefix(codecs.BOM_UTF8).strip():
        raise Invalid("it is empty")
    return data


def marked_encoding(data: bytes) -> str | None:
    if found := next((name for mark, name in MARKS.items() if data.startswith(mark)), None):
        return found
    head = data[:200]
    if head[1::2].count(0) > len(head) // 4:
        return "utf-16-le"
    return "utf-16-be" if head[::2].count(0) > len(head) // 4 else None


def _guessed_encoding(data: bytes) -> str:
    # In Western text the accents are few and far between, and too few for a detector to go on.
    if not re.search(rb"[\x80-\xff]{3}", data):
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(data[:200_000]).best()
    return best.encoding if best else "cp1252"


def decoded(data: bytes) -> tuple[str, str]:
    """The text, and the encoding if that had to be guessed."""
    if len(data) > LARGEST_TEXT:
        raise Invalid(f"it is no map, and past the limit of {LARGEST_TEXT // 10**6} MB for a roster or a script")
    guess = ""
    try:
        try:
            text = data.decode(marked_encoding(data) or "utf-8")
        except UnicodeDecodeError:
            if marked_encoding(data):
                raise
            text = data.decode(guess := _guessed_encoding(data))
    except UnicodeDecodeError:
        raise Invalid("it is not text, or it is cut short") from None
    if "\0" in text:
        raise Invalid("it is not text, a spreadsheet or a map")
    return text, guess
