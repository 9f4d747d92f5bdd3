"""Reads the `creatures` of an Obsidian encounter, such as `3: Wolf, 11, 13, 2`."""

import re

from tracker.core.words import excerpt
from tracker.importers.faults import BadFile, FileLine
from tracker.importers.stat_blocks.blocks import DICE, shortened_name
from tracker.importers.stat_blocks.model import Creature, StatBlock
from tracker.importers.stat_blocks.values import Fields, as_list, as_number, as_text

COPIES = re.compile(rf"[0-9]{{1,6}}|{DICE.pattern}")
COUNTED = re.compile(rf"({COPIES.pattern}) ?: ?(.*)")
STAT = re.compile(rf"[+-]?[0-9]{{1,6}}|{DICE.pattern}|")
"""Matches what may stand in the place of a number, which includes nothing."""
ALLY, HIDDEN = {"ally", "friend", "friendly"}, {"hidden"}


def encounter_items(encounter: Fields) -> list[object]:
    creatures = encounter.get("creatures")
    if isinstance(creatures, dict) and all(map(COPIES.fullmatch, creatures)):
        return [{copies: each} for copies, each in creatures.items()]
    return creatures if isinstance(creatures, list) else as_list(creatures)


def read_creature(item: object, line: int) -> Creature:
    """`line` is where the encounter's YAML starts."""
    copies, value = "1", item
    if isinstance(item, str) and (counted := COUNTED.fullmatch(item)):
        copies, value = counted.groups()
    elif isinstance(item, dict) and (key := next(filter(COPIES.fullmatch, item), None)):
        copies = key
        value = item[key] or {name: each for name, each in item.items() if name != key}
    creature = _from_keys(Fields(value), copies) if isinstance(value, dict) else _from_list(value, copies)
    if not creature.based_on:
        cause = f"the encounter's creature {excerpt(as_text(item))} cannot be read. Write it as 3: Name, hp, ac, bonus"
        raise BadFile(cause, at=FileLine(line - 1))
    return creature


def _from_keys(fields: Fields, copies: str) -> Creature:
    flags = {key for key in ALLY | HIDDEN if fields.text(key).lower() == "true"}
    stats = [fields.text("hp"), fields.text("ac"), fields.text("mod", "modifier")]
    return _creature(fields.text("creature", "name"), fields.text("name"), stats, flags, copies)


def _from_list(value: object, copies: str) -> Creature:
    """The list is a name and then numbers. The name may be a pair: the creature, and what to call it."""
    first, *others = as_list(value) or [""]
    if isinstance(first, list):
        names, words = [as_text(each) for each in first], [as_text(each) for each in others]
    else:
        words = [word.strip() for word in as_text(value).split(",")]
        ends = (at for at, word in enumerate(words) if at and (STAT.fullmatch(word) or word.lower() in ALLY | HIDDEN))
        end = next(ends, len(words))
        names, words = [", ".join(words[:end])], words[end:]
    flags = {word.lower() for word in words} & (ALLY | HIDDEN)
    model, name, *_ = [*names, "", ""]
    return _creature(model, name, [word for word in words if word.lower() not in flags], flags, copies)


def _creature(model: str, name: str, stats: list[str], flags: set[str], copies: str) -> Creature:
    hp, ac, bonus, *_ = [*stats, "", "", ""]
    dice = hp.replace(" ", "") if DICE.fullmatch(hp) else ""
    block = StatBlock(
        shortened_name(name or model),
        side="ally" if flags & ALLY else None,
        hp=None if dice else as_number(hp),
        hit_dice=dice,
        ac=as_number(ac),
        initiative=as_number(bonus),
    )
    return Creature(block, copies.replace(" ", ""), bool(flags & HIDDEN), shortened_name(model))
