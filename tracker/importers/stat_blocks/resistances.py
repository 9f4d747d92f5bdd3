"""Sorts a line of resistances into the types that always apply, and the clauses that have a condition."""

import re

from msgspec import Struct

from tracker.core.spelling import fold

PHYSICAL = ("bludgeoning", "piercing", "slashing")
SEPARATOR = re.compile(r", ?(?:and )?| and ")


class Types(Struct, frozen=True):
    always: list[str]
    conditional: list[str]


def read_types(line: str) -> Types:
    always: list[str] = []
    conditional: list[str] = []
    for clause in filter(None, map(str.strip, fold(line).split(";"))):
        items = [item.strip(" .").removesuffix(" damage") for item in SEPARATOR.split(clause)]
        first_phrase = next((at for at, item in enumerate(items) if not re.fullmatch(r"[\w-]{0,30}", item)), None)
        if first_phrase is None:
            always += items
            continue
        # "Fire, piercing and slashing from nonmagical attacks" puts its condition on the types of weapon only.
        start = 0
        if items[first_phrase].startswith(PHYSICAL):
            start = next(at for at, item in enumerate(items) if item.startswith(PHYSICAL))
        always += items[:start]
        conditional.append(SEPARATOR.split(clause, start)[-1] if start else clause)
    return Types([each for each in dict.fromkeys(always) if each.strip("-") not in ("", "none")], conditional)
