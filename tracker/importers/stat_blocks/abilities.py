"""Reads the named paragraphs of a stat block: its actions, traits and the like."""

import re
from collections import Counter

from tracker.core.structs import replace
from tracker.importers.stat_blocks.model import Ability, DamagePart, Save, Section, Uses
from tracker.importers.stat_blocks.values import MOST_ITEMS, Fields, as_list, as_text

SECTIONS: dict[Section, tuple[str, ...]] = {
    "action": ("actions", "attacks"),
    "bonus action": ("bonusactions",),
    "reaction": ("reactions", "triggeredactions"),
    "trait": (
        *("specialabilities", "traits", "spells", "spellcasting", "lairactions", "mythicactions", "regionaleffects"),
        *("abilitiestop", "abilitiesmid", "abilitiesbot"),
    ),
    "legendary": ("legendaryactions",),
}
"""The keys under which each section is found."""
SECTION_OF_TYPE: dict[str, Section] = {
    "BONUS_ACTION": "bonus action",
    "REACTION": "reaction",
    "LEGENDARY_ACTION": "legendary",
}
"""Open5e's second version has one list of actions, each with one of these types."""
TITLE = re.compile(
    r"((?:[A-Z][\w'’/-]{0,24})(?: (?:[A-Z][\w'’/-]{0,24}|of|the|and|or|in|to|with|from)){0,5}"
    r"(?: ?\([^()]{1,80}\))?)(?:\. ?|(?<=\)) )(?=\S)"
)
"""Matches the name at the start of a paragraph, as in "Fire Breath (Recharge 5-6). The dragon…"."""
BOLD_TITLE = re.compile(r"\s*(?:<(?:p|em|i)>\s*){0,3}<(?:strong|b)>(.{1,200}?)</(?:strong|b)>", re.DOTALL)


def read_abilities(fields: Fields) -> tuple[Ability, ...]:
    found: list[Ability] = []
    for section, keys in SECTIONS.items():
        for item in (item for key in keys for item in (*fields.items(key), *fields.items(f"{key}+"))):
            if isinstance(item, dict):
                found.append(_from_fields(item, section))
            elif isinstance(item, list) and len(item) == 2:
                found.append(named(as_text(item[0]), as_text(item[1]), section))
            else:
                found += _from_paragraphs(item, section)
    return tuple(each for each in found if each.text or each.to_hit is not None or each.save or each.parts)


def removed_abilities(fields: Fields) -> tuple[str, ...]:
    """Returns the names under keys such as `actions-`."""
    items = (item for keys in SECTIONS.values() for key in keys for item in fields.items(f"{key}-"))
    return tuple(Fields(item).text("name") or as_text(as_list(item)[:1]) for item in items if as_text(item))


def named(name: str, text: str, section: Section) -> Ability:
    """Reads any limit on its use from its name, as in "Web (Recharge 5-6)"."""
    name = name.strip(" .:")
    uses = None
    if recharge := re.search(r"(?i)recharges? (?:on )?([1-6])", name):
        uses = Uses(recharge=int(recharge[1]))
    elif daily := re.search(r"(?i)\b([1-9][0-9]?) ?/ ?(?:day|short|long|rest)", name):
        uses = Uses(int(daily[1]))
    elif re.search(r"(?i)recharges? after", name):
        uses = Uses()
    cost = re.search(r"(?i)\b([1-9]) actions", name)
    return Ability(name, text, section, uses, int(cost[1]) if cost else 1)


def _from_paragraphs(value: object, section: Section) -> list[Ability]:
    """Splits a whole section. A paragraph that has no name continues the one before it."""
    paragraphs: list[tuple[str, str]] = []
    is_html = isinstance(value, str) and "</p>" in value
    for marked in str(value).split("</p>", MOST_ITEMS) if is_html else as_text(value).split("\n", MOST_ITEMS):
        text = as_text(marked)
        if bold := BOLD_TITLE.match(marked):
            paragraphs.append((as_text(bold[1]), as_text(marked[bold.end() :]).lstrip(". ")))
        elif title := TITLE.match(text):
            paragraphs.append((title[1], text[title.end() :]))
        elif paragraphs:
            name, before = paragraphs.pop()
            paragraphs.append((name, f"{before}\n{text}".strip()))
        else:
            paragraphs.append(("", text))
    return [named(name, text, section) for name, text in paragraphs]


def _from_fields(item: object, section: Section) -> Ability:
    fields = Fields(item)
    text = as_text(fields.get("desc", "content", "description", "text"))
    if "name" not in fields.by_key and not text:
        return Ability("", as_text(item), section)
    name = fields.text("name")
    if isinstance(usage := fields.get("usage"), str):
        name = f"{name} ({as_text(usage)})"
    if spells := fields.nested("spellcasting").items("spells"):
        names = [Fields(spell).text("name") for spell in spells]
        text = " ".join([text, ", ".join(each for each in names if each.lower() not in text.lower())]).strip()
    ability = named(name, text, SECTION_OF_TYPE.get(fields.text("actiontype"), section))
    return replace(
        ability,
        uses=_uses(fields.nested("usage", "usagelimits")) or ability.uses,
        # Some lists give a bonus of 0 to everything that is not an attack.
        to_hit=fields.number("attackbonus") or None,
        damage=_damage(fields),
        save=_save(fields.nested("dc")),
        parts=_parts(fields),
    )


def _uses(usage: Fields) -> Uses | None:
    kind, number = usage.text("type").lower(), usage.number("minvalue", "times", "param") or 1
    if "roll" in kind:
        return Uses(recharge=min(max(number, 1), 6))
    return Uses(max(number, 1)) if "day" in kind or "rest" in kind else None


def _first_option(choice: Fields) -> Fields:
    return Fields(next(iter(choice.nested("from").items("options")), None))


def _damage(fields: Fields) -> tuple[DamagePart, ...]:
    if dice := fields.text("damagedice"):
        bonus = fields.number("damagebonus")
        return (DamagePart(f"{dice}{bonus:+}" if bonus else dice),)
    parts = [_first_option(part) if "from" in part.by_key else part for part in map(Fields, fields.items("damage"))]
    return tuple(
        DamagePart(part.text("damagedice"), part.text("damagetype").lower())
        for part in parts
        if "damagedice" in part.by_key and "dc" not in part.by_key
    )


def _save(dc: Fields) -> Save | None:
    kind, difficulty = dc.nested("dctype").text("index", "name") or dc.text("dctype"), dc.number("dcvalue")
    return Save(kind[:3].lower(), difficulty, dc.text("successtype") == "half") if kind and difficulty else None


def _parts(fields: Fields) -> tuple[tuple[str, int], ...]:
    """Where a Multiattack has a choice, the first option is taken."""
    option = _first_option(fields.nested("actionoptions"))
    chosen = [Fields(each) for each in as_list(option.get("items"))] or [option]
    counts: Counter[str] = Counter()
    for part in [*map(Fields, fields.items("actions")), *chosen]:
        if name := part.text("actionname"):
            counts[name] += max(part.number("count") or 1, 1)
    return tuple(counts.items())
