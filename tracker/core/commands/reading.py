"""Reading numbers and choices from what was typed."""

import re
from collections.abc import Iterable

from tracker.core import limits
from tracker.core.commands.refusal import Invalid
from tracker.core.words import did_you_mean, excerpt


def read_number(text: str, least: int = 0, most: int = limits.NUMBER) -> int:
    if not re.fullmatch(r"[+-]?[0-9]+", text):
        raise Invalid(f"{excerpt(text)} is not a whole number")
    if int(text) < least:
        raise Invalid(f"{excerpt(text)} is too low: give {least} or more")
    if int(text) > most:
        raise Invalid(f"{excerpt(text)} is past the limit of {most:,}")
    return int(text)


def read_numbers(text: str, least: int = 0) -> tuple[int, ...]:
    return tuple(read_number(part.strip(), least) for part in text.split(","))


def read_choice(text: str, choices: Iterable[str]) -> str:
    known = list(choices)
    found = [each for each in known if each == text.lower()] or [
        each for each in known if text and each.startswith(text.lower())
    ]
    if len(found) != 1:
        raise Invalid(f"{excerpt(text)} is not one of the choices{did_you_mean(text, known)}")
    return found[0]
