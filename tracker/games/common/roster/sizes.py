"""The seven sizes, with the words that may follow one."""

import re
from typing import Annotated

from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.reading import read_choice, read_number
from tracker.core.game import StatColumn
from tracker.core.grid.spaces import SPANS

MODIFIERS = ("short", "tall", "long")
OWN_SIZES = StatColumn("size", ("size",), "word")
"""In a game that lists this column, a roster's Huge is the size of that name. In any other, it is 3 cells wide."""


def _read_size(text: str, context: Context) -> tuple[str, str]:
    size, *rest = re.split(r"[ ,:-]", text, maxsplit=1)
    if size.isdigit():
        return str(read_number(size, 1, max(SPANS.values()))), ""
    if size.lower() in MODIFIERS:
        size, rest = "".join(rest) or "medium", [size]
    return read_choice(size, SPANS), read_choice(rest[0], MODIFIERS) if rest else ""


Size = Annotated[tuple[str, str], Kind("SIZE", _read_size, lambda _: SPANS)]
"""A size, and a modifier such as "tall". The modifier changes no rule."""
