"""Reads one stat block from an object of a document. The formats mostly differ only in the names of their keys."""

import re

from tracker.core import limits
from tracker.core.spelling import fold
from tracker.importers.ability_scores import modifier_of
from tracker.importers.stat_blocks.abilities import read_abilities, removed_abilities
from tracker.importers.stat_blocks.model import SCORES, StatBlock
from tracker.importers.stat_blocks.values import Fields, as_number, as_text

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


def is_stat_block(fields: Fields) -> bool:
    return bool(fields.text("name")) and fields.get(*HP_KEYS, *AC_KEYS, "hitdice", "stats") is not None


def shortened_name(text: str) -> str:
    """Leaves room for the number of a copy."""
    return text[: limits.NAME - len(" s1000")].strip()


def read_block(fields: Fields) -> StatBlock:
    modifiers = ability_modifiers(fields)
    size = SIZE.search(fold(fields.text("size", "meta", "type")))
    dice = DICE.search(fields.text("hitpointsroll", "hitdice", *HP_KEYS))
    initiative = fields.number("initiativebonus", "initiativemodifier", "modifier")
    defences = fields.nested("resistancesandimmunities")
    return StatBlock(
        name=shortened_name(fields.text("name")),
        size=size[0] if size else "",
        ac=fields.number(*AC_KEYS),
        hp=None if DICE.match(fields.text(*HP_KEYS)) else fields.number(*HP_KEYS),
        hit_dice=dice[0].replace(" ", "") if dice else "",
        speed=fields.text("speed"),
        initiative=modifiers.get("dex") if initiative is None else initiative,
        saves=modifiers | _proficient_saves(fields),
        resistances=_types(fields, defences, "resistances"),
        immunities=_types(fields, defences, "immunities"),
        vulnerabilities=_types(fields, defences, "vulnerabilities"),
        abilities=read_abilities(fields),
        removed=removed_abilities(fields),
        details=_details(fields),
    )


def ability_modifiers(fields: Fields) -> dict[str, int]:
    """The scores may be keys of the block, keys of an object in it, or a list of six."""
    grouped, listed = fields.nested("abilities", "abilityscores", "stats"), fields.items("stats")
    modifiers = {}
    for at, name in enumerate(SCORES):
        short = name[:3]
        places = (fields.get(name, short), grouped.get(name, short), listed[at] if len(listed) == len(SCORES) else None)
        if (score := as_number(list(places))) is not None:
            modifiers[short] = modifier_of(score)
        elif (modifier := fields.number(f"{short}mod")) is not None:
            modifiers[short] = modifier
    return modifiers


def _proficiencies(fields: Fields, kind: str) -> str:
    """Words the SRD's proficiencies of one kind, such as "Skill", as in "Stealth +6"."""
    found = []
    for each in map(Fields, fields.items("proficiencies")):
        heading, _, name = (each.text("proficiency") or each.text("name")).partition(": ")
        if heading == kind and (bonus := each.number("value")) is not None:
            found.append(f"{name} {bonus:+}")
    return ", ".join(found)


def _proficient_saves(fields: Fields) -> dict[str, int]:
    listed = fields.text("savingthrows", "saves") or _proficiencies(fields, "Saving Throw")
    saves = {name.lower(): int(bonus) for name, bonus in SAVE.findall(listed)}
    return saves | {name[:3]: bonus for name in SCORES if (bonus := fields.number(f"{name}save")) is not None}


def _types(fields: Fields, defences: Fields, kind: str) -> str:
    """Each item of a list becomes a clause, so that a condition on one does not spread to the others."""
    items = fields.items(f"damage{kind}", kind) or defences.items(f"damage{kind}display", f"damage{kind}")
    texts = [as_text(each).replace("\n", " ") for each in items]
    # Some programs split a sentence at every comma, which leaves an item such as "and slashing from spells".
    was_split = any(text.startswith("and ") for text in texts)
    return (", " if was_split else "; ").join(texts)


def _details(fields: Fields) -> dict[str, str]:
    details = {"Type": fields.text("meta") or ", ".join(filter(None, map(fields.text, ("type", "alignment"))))}
    details |= {heading: fields.text(*keys) for heading, keys in DETAILS.items()}
    details["Skills"] = details["Skills"] or _proficiencies(fields, "Skill")
    # In a layout for Pathfinder, these two lines also hold the saves and the resistances.
    for heading, key in (("Defences", "armorclass"), ("Health", "health")):
        if any("desc" in Fields(each).by_key and "value" not in Fields(each).by_key for each in fields.items(key)):
            details[heading] = fields.text(key)
    return {heading: text for heading, text in details.items() if text}
