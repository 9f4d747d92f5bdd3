"""Reads the values of a loaded document. Formats differ in how they spell a key and in what they put under it."""

import re
from functools import lru_cache

from tracker.importers.stat_blocks.markup import plain_text

NUMBER = re.compile(r"(?<![0-9])[+-]?[0-9]{1,6}(?![0-9])")
THOUSANDS_SEPARATOR = re.compile(r"(?<=[0-9]),(?=[0-9]{3}\b)")
EMPTY: tuple[object, ...] = (None, "", [], {}, "null", "~")
MOST_ITEMS = 100
"""No more of a list inside a stat block is read than this."""


@lru_cache(maxsize=1024)
def _bare(key: str) -> str:
    """A hyphen at the end stays, since `actions-` is not `actions`."""
    return re.sub(r"[ _]|-(?!$)", "", key.lower())


class Fields:
    """An object of a document. Its keys are found in lower case, without spaces, hyphens or underscores."""

    def __init__(self, value: object) -> None:
        pairs = value.items() if isinstance(value, dict) else ()
        self.by_key: dict[str, object] = {_bare(key): each for key, each in pairs if each not in EMPTY}

    def get(self, *keys: str) -> object:
        """Returns the value of the first key that has one."""
        return next((self.by_key[key] for key in keys if key in self.by_key), None)

    def text(self, *keys: str) -> str:
        """Returns the value as one line."""
        return as_text(self.get(*keys)).replace("\n", " ")

    def number(self, *keys: str) -> int | None:
        return as_number(self.get(*keys))

    def nested(self, *keys: str) -> "Fields":
        return Fields(self.get(*keys))

    def items(self, *keys: str) -> list[object]:
        return as_list(self.get(*keys))


def as_list(value: object) -> list[object]:
    if isinstance(value, list):
        return value[:MOST_ITEMS]
    return [] if value is None else [value]


def as_text(value: object) -> str:
    """Words any value. An object that has a name stands for that name, and its description if it has one."""
    if isinstance(value, list):
        return ", ".join(filter(None, map(as_text, as_list(value))))
    if not isinstance(value, dict):
        return "" if value is None else plain_text(str(value))
    fields = Fields(value)
    if name := fields.text("name"):
        return f"{name} {fields.text('desc', 'modifier')}".strip()
    pairs = [(plain_text(key.replace("_", " ")), each) for key, each in value.items() if each not in (*EMPTY, False)]
    return ", ".join(key if each is True else f"{key} {as_text(each)}" for key, each in pairs[:MOST_ITEMS])


def as_number(value: object) -> int | None:
    """Finds the number in `17`, `"17 (natural armor)"`, `{"value": 17}` or a list that starts with one of those."""
    if isinstance(value, list):
        return next((found for each in as_list(value) if (found := as_number(each)) is not None), None)
    if isinstance(value, dict):
        return Fields(value).number("value", "average", "max", "ac", "desc")
    digits = NUMBER.search(THOUSANDS_SEPARATOR.sub("", as_text(value)))
    return int(digits[0]) if digits else None
