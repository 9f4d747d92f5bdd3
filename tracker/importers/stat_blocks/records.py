"""Reads one stat block from an object of a document. The formats mostly differ only in the names of their keys."""

import re

from tracker.core import limits
from tracker.core.spelling import fold
from tracker.importers.stat_blocks.abilities import read_abilities
from tracker.importers.stat_blocks.model import SCORES, StatBlock
from tracker.importers.stat_blocks.values import Record, as_number, as_text

HP_KEYS = ("hitpoints", "hp", "maxhp", "health")
AC_KEYS = ("armorclass", "ac", "armourclass")
DICE = re.compile(r"\b[0-9]{1,3}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,4})?")
SIZE = re.compile(r"(?i)\b(tiny|small|medium|large|huge|gargantuan)\b")
SAVE = re.compile(r"(?i)\b(str|dex|con|int|wis|cha)[a-z]{0,9}:? ?([+-]?[0-9]{1,3})\b")
DETAILS = {
    "Condition immunities": ("conditionimmunities",),
    "Senses": ("senses", "perception"),
    "Skills": ("skills", "skillsaves"),
    "Languages": ("languages",),
    "Challenge": ("challengerating", "challenge", "cr", "level"),
}


def is_stat_block(record: Record) -> bool:
    return bool(record.text("name")) and record.get(*HP_KEYS, *AC_KEYS, "hitdice", "stats") is not None


def read_name(text: str) -> str:
    """Leaves room for the number of a copy."""
    return text[: limits.NAME - len(" s1000")].strip()


def read_block(record: Record) -> StatBlock:
    modifiers = ability_modifiers(record)
    size = SIZE.search(fold(record.text("size", "meta", "type")))
    dice = DICE.search(record.text("hitpointsroll", "hitdice", *HP_KEYS))
    initiative = record.number("initiativebonus", "initiativemodifier", "modifier")
    defences = record.record("resistancesandimmunities")
    return StatBlock(
        name=read_name(record.text("name")),
        size=size[0] if size else "",
        ac=record.number(*AC_KEYS),
        hp=None if DICE.match(record.text(*HP_KEYS)) else record.number(*HP_KEYS),
        hit_dice=dice[0].replace(" ", "") if dice else "",
        speed=record.text("speed"),
        initiative=modifiers.get("dex") if initiative is None else initiative,
        saves=modifiers | _proficient_saves(record),
        resistances=_types(record, defences, "resistances"),
        immunities=_types(record, defences, "immunities"),
        vulnerabilities=_types(record, defences, "vulnerabilities"),
        abilities=read_abilities(record),
        details=_details(record),
    )


def ability_modifiers(record: Record) -> dict[str, int]:
    """The scores may be keys of the block, keys of an object in it, or a list of six."""
    grouped, listed = record.record("abilities", "abilityscores", "stats"), record.items("stats")
    modifiers = {}
    for at, name in enumerate(SCORES):
        short = name[:3]
        places = (record.get(name, short), grouped.get(name, short), listed[at] if len(listed) == len(SCORES) else None)
        if (score := as_number(list(places))) is not None:
            modifiers[short] = (score - 10) // 2
        elif (modifier := record.number(f"{short}mod")) is not None:
            modifiers[short] = modifier
    return modifiers


def _proficiencies(record: Record, kind: str) -> str:
    """Words the SRD's proficiencies of one kind, such as "Skill", as in "Stealth +6"."""
    found = []
    for each in map(Record, record.items("proficiencies")):
        heading, _, name = (each.text("proficiency") or each.text("name")).partition(": ")
        if heading == kind and (bonus := each.number("value")) is not None:
            found.append(f"{name} {bonus:+}")
    return ", ".join(found)


def _proficient_saves(record: Record) -> dict[str, int]:
    listed = record.text("savingthrows", "saves") or _proficiencies(record, "Saving Throw")
    saves = {name.lower(): int(bonus) for name, bonus in SAVE.findall(listed)}
    return saves | {name[:3]: bonus for name in SCORES if (bonus := record.number(f"{name}save")) is not None}


def _types(record: Record, defences: Record, kind: str) -> str:
    """Each item of a list becomes a clause, so that a condition on one does not spread to the others."""
    items = record.items(f"damage{kind}", kind) or defences.items(f"damage{kind}display", f"damage{kind}")
    texts = [as_text(each).replace("\n", " ") for each in items]
    # Some programs split a sentence at every comma, which leaves an item such as "and slashing from spells".
    was_split = any(text.startswith("and ") for text in texts)
    return (", " if was_split else "; ").join(texts)


def _details(record: Record) -> dict[str, str]:
    details = {"Type": record.text("meta") or ", ".join(filter(None, map(record.text, ("type", "alignment"))))}
    details |= {heading: record.text(*keys) for heading, keys in DETAILS.items()}
    details["Skills"] = details["Skills"] or _proficiencies(record, "Skill")
    # In a layout for Pathfinder, these two lines also hold the saves and the resistances.
    for heading, key in (("Defences", "armorclass"), ("Health", "health")):
        if any("desc" in Record(each).fields and "value" not in Record(each).fields for each in record.items(key)):
            details[heading] = record.text(key)
    return {heading: text for heading, text in details.items() if text}
