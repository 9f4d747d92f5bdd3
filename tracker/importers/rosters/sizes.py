"""Reads the sizes of a monster list."""

import re

from tracker.core.game import Game

USUAL_SIZES = {
    **dict.fromkeys(("fine", "diminutive", "t"), "tiny"),
    **dict.fromkeys(("m", "med"), "medium"),
    **dict.fromkeys(("huge", "h"), "3"),
    **dict.fromkeys(("gargantuan", "garg", "g"), "4"),
    "colossal": "6",
}
"""The words of the d20 games that `size=` lacks, or gives another width."""
PLAIN_SIZES = ("tiny", "small", "medium", "large")


def size_option(text: str, game: Game) -> str:
    """Returns the value for `size=`. A game that lists a size column has sizes of its own, and keeps them."""
    if any(column.stat == "size" for column in game.columns):
        return text
    words: list[str] = re.findall(r"\w+", text.lower())
    first, *rest = words or [text]
    if first in PLAIN_SIZES and rest and rest[0] not in ("short", "tall", "long"):
        return first
    return USUAL_SIZES.get(first, text)
