"""A file to import: its bytes, and the same content as text or as JSON."""

import codecs
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from tracker.core.commands.refusal import Invalid
from tracker.core.limits import FILE
from tracker.core.words import excerpt

T = TypeVar("T")
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "utf-7")
LARGEST_TEXT = 20_000_000
"""The limit in bytes for a roster or a script. Only a map, with its picture, has reason to be larger."""


class Decoded(Struct, frozen=True):
    text: str
    guessed_encoding: str | None = None
    """The encoding that was used, if the file is not in Unicode and it had to be guessed."""


class Source(Struct, frozen=True, dict=True):
    """Each form of the content is worked out once, when it is first needed."""

    path: Path
    data: bytes
    is_save: bool = False
    encoding: str = ""
    """The one that the GM named, if any."""

    @cached_property
    def decoded(self) -> Decoded:
        """Raises `Invalid` if the file is not text."""
        if len(self.data) > LARGEST_TEXT:
            raise Invalid(f"it is no map, and past the limit of {LARGEST_TEXT // 10**6} MB for a roster or a script")
        try:
            decoded = _decode_as(self.data, self.encoding) if self.encoding else _decode(self.data)
        except UnicodeDecodeError:
            raise Invalid("it is not text, or it is cut short") from None
        if "\0" in decoded.text:
            raise Invalid("it is not text, a spreadsheet or a map")
        return decoded

    @cached_property
    def _utf8(self) -> bytes:
        encoding = _codec(self.encoding) if self.encoding else _evident_encoding(self.data)
        return self.data.decode(encoding, errors="replace").encode() if encoding else self.data

    @property
    def is_json_object(self) -> bool:
        """Only the start of the file is looked at, so the rest may still be damaged."""
        return self._utf8[:4096].lstrip().startswith(b"{")

    @cached_property
    def json_keys(self) -> frozenset[str]:
        """The keys at the top of a JSON object. Any other file has none."""
        return frozenset(self.json(dict[str, msgspec.Raw]) if self.is_json_object else ())

    def json(self, shape: type[T]) -> T:
        """Decodes the file. Fields that `shape` lacks, such as a map's picture, are skipped and never built."""
        try:
            return msgspec.json.decode(self._utf8, type=shape, strict=False)
        except msgspec.ValidationError as error:
            raise Invalid(f"its JSON is not laid out as expected ({error})") from None
        except (ValueError, RecursionError) as error:
            raise Invalid(f"it is damaged or cut short ({error})") from None


def read_bytes(path: Path) -> bytes:
    """Raises `Invalid` if the file is missing, empty or too large."""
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


def _decode(data: bytes) -> Decoded:
    if encoding := _evident_encoding(data):
        return Decoded(data.decode(encoding))
    try:
        return Decoded(data.decode("utf-8"))
    except UnicodeDecodeError:
        from tracker.importers.encodings import guess_encoding

        guess = guess_encoding(data)
        return Decoded(data.decode(guess), guess)


def _decode_as(data: bytes, encoding: str) -> Decoded:
    try:
        return Decoded(data.decode(_codec(encoding)))
    except UnicodeError:
        raise Invalid(f"it is not in {encoding}. Try another encoding=, or leave it out") from None


def _codec(encoding: str) -> str:
    """Returns Python's name for an encoding of text files, or raises `Invalid`."""
    unknown = Invalid(f"{excerpt(encoding)} is not an encoding. Try one such as cp1252, cp1251, gbk or macroman")
    try:
        name = codecs.lookup(encoding).name
        "a".encode(name)
    except (LookupError, ValueError):
        raise unknown from None
    if name in NOT_FOR_FILES:
        raise unknown
    return "utf-8-sig" if name == "utf-8" else name


def _evident_encoding(data: bytes) -> str | None:
    """Returns the encoding that a byte order mark gives, or UTF-16 if every other byte tends to be zero."""
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    head = data[:200]
    if head[1::2].count(0) > len(head) // 4:
        return "utf-16-le"
    if head[::2].count(0) > len(head) // 4:
        return "utf-16-be"
    return None
