"""Wording that answers share, and text that carries theme roles in place of colours."""

import re
from collections.abc import Iterable
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction

Span = tuple[str, str]
"""Some text and its roles, separated by spaces. The text is never read as markup."""
Line = list[Span]
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""Characters that would move the cursor, reorder the screen or fail to be saved."""
GLUE = "\u00a0"
"""A space at which a line does not wrap."""


def printable(text: str) -> str:
    """Replaces control characters. Commands refuse them, but a file's name or an edited save may still hold one."""
    return text if text.isprintable() else CONTROL.sub("\ufffd", text).replace(GLUE, " ")


def plain(line: Iterable[Span]) -> str:
    return "".join(text for text, _ in line)


def count(amount: int, one: str, many: str = "") -> str:
    return f"{amount} {one if amount == 1 else many or one + 's'}"


def possessive(name: str) -> str:
    """Writes "Goblins'" or "Mira's"."""
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def dice_count(amount: int) -> str:
    return count(amount, "die", "dice")


def number(value: Fraction | Decimal | float) -> str:
    return f"{float(value):.2f}".rstrip("0").rstrip(".")


def tidy(value: Fraction | float) -> int | float:
    """Rounds a number for JSON, and makes it an int if it is whole."""
    return round(value) if abs(float(value) - round(value)) < 1e-9 else round(float(value), 3)


def percent(chance: Fraction | float) -> str:
    """Words a chance. A half rounds up, but nothing uncertain is shown as 0% or 100%."""
    chance = Fraction(chance).limit_denominator(10**10) if isinstance(chance, float) else chance
    whole = int(chance * 100 + Fraction(1, 2))
    if 0 < chance < 1 and whole in (0, 100):
        return "<1%" if whole == 0 else ">99%"
    return f"{whole}%"


def listing(names: Iterable[str], last: str = "and", most: int = 8) -> str:
    """Joins names as in "Ana, Ben and Cy", and cuts the list short if there are more than `most`."""
    shown = list(names)
    if len(shown) > most:
        shown = [*shown[: most - 1], f"{len(shown) - most + 1} more"]
    if len(shown) < 2:
        return "".join(shown)
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}"


def clauses(*parts: str) -> str:
    """Joins the steps of some working, leaving out any that are empty."""
    return "; ".join(filter(None, parts))


def quote(name: str) -> str:
    """Writes a name as one word of the command language."""
    if name and not any(letter.isspace() or letter in '"=;' for letter in name):
        return name
    return '"' + name.replace('"', '""') + '"'


def excerpt(text: str) -> str:
    """Quotes what was typed, cut short enough to repeat in a refusal."""
    return f'"{text}"' if len(text) <= 40 else f'"{text[:39]}…"'


def near_words(word: str, known: Iterable[str]) -> list[str]:
    """Finds the known words that begin with this one, or else the few that are spelt most like it."""
    folded = {name.casefold(): name for name in known}
    word = word.casefold()[:64]
    close = [name for name in folded if word and name.startswith(word)] or get_close_matches(word, folded)
    return [folded[name] for name in close]


def nearest(word: str, known: Iterable[str]) -> str | None:
    return next(iter(near_words(word, known)), None)


def likely_typo_of(word: str, known: Iterable[str]) -> str | None:
    """Finds the known word that this is almost certainly a typo for. It is for places where any name is allowed."""
    folded = {name.casefold(): name for name in known}
    close = get_close_matches(word.casefold(), folded, 1, cutoff=0.85)
    return folded[close[0]] if close and word.casefold() not in folded else None


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """Words the end of a refusal. It suggests the nearest known word, or says `otherwise`, or lists them all."""
    names = list(known)
    if close := nearest(word, names):
        return f". Did you mean {quote(close)}?"
    if otherwise:
        return f". {otherwise}"
    return f". Try {listing(map(quote, names), 'or')}" if names else ""
