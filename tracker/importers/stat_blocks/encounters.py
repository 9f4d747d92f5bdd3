"""Reads the `creatures` of an Obsidian encounter, such as `3: Wolf, 11, 13, 2`."""

import re

from tracker.core.words import excerpt
from tracker.importers.faults import BadFile, FileLine
from tracker.importers.stat_blocks.blocks import DICE, shortened_name
from tracker.importers.stat_blocks.model import Creature, LinkMeaning, StatBlock
from tracker.importers.stat_blocks.values import EMPTY, Fields, as_list, as_number, as_text

COPIES = re.compile(rf"[0-9]{{1,6}}|{DICE.pattern}")
COUNTED = re.compile(rf"({COPIES.pattern}) ?: ?(.*)")
STAT = re.compile(rf"[+-]?[0-9]{{1,6}}|{DICE.pattern}|")
"""Matches what may stand in the place of a number, which includes nothing."""
ALLY, HIDDEN = {"ally", "friend", "friendly"}, {"hidden"}


WIKI_LINK = re.compile(r"\[\[([^\[\]\n]{1,400})\]\]")
MARKED_LINK = re.compile(r"⟦(?:([^|]*)\|)?(.*)⟧")
"""Matches a link after `with_links_marked`. The groups are any target, and the text that is shown."""
BETWEEN_ITEMS = re.compile(r",(?![^⟦⟧]{0,400}⟧)")


def _is_stat(word: str) -> bool:
    return bool(STAT.fullmatch(word)) or word.lower() in ALLY | HIDDEN


def with_links_marked(text: str) -> str:
    """Gives each wiki link other brackets, since YAML would read it as a list in a list."""

    def marked(link: re.Match[str]) -> str:
        has_stats = any(_is_stat(word.strip()) for word in link[1].split(",")[1:])
        return link[1] if has_stats else f"⟦{link[1]}⟧"

    return WIKI_LINK.sub(marked, text)


def inline_items(text: str) -> list[object]:
    """Splits an encounter that is on one line, as in `3: Wolf, 11, 1d4: Imp`."""
    items: list[list[str]] = []
    for word in map(str.strip, BETWEEN_ITEMS.split(with_links_marked(text))):
        if items and _is_stat(word):
            items[-1].append(word)
        else:
            items.append([word])
    return [", ".join(words) for words in items]


def is_blank(item: object) -> bool:
    """Whether the item is still as a template left it, with at most a count."""
    text = as_text(item)
    counted = COUNTED.fullmatch(text)
    return (counted[2] if counted else text) in EMPTY


def encounter_items(encounter: Fields) -> list[object]:
    creatures = encounter.get("creatures")
    if isinstance(creatures, dict) and all(map(COPIES.fullmatch, creatures)):
        return [{copies: each} for copies, each in creatures.items()]
    return creatures if isinstance(creatures, list) else as_list(creatures)


def read_creature(item: object, line: int) -> Creature:
    """`line` is where the encounter starts."""
    copies, value = "1", item
    if isinstance(item, str) and (counted := COUNTED.fullmatch(item)):
        copies, value = counted.groups()
    elif isinstance(item, dict) and (key := next(filter(COPIES.fullmatch, item), None)):
        copies = key
        value = item[key] or {name: each for name, each in item.items() if name != key}
    creature = _from_keys(Fields(value), copies) if isinstance(value, dict) else _from_list(value, copies)
    if not creature.based_on:
        cause = f"the encounter's creature {excerpt(as_text(item))} cannot be read. Write it as 3: Name, hp, ac, bonus"
        raise BadFile(cause, at=FileLine(line))
    return creature


def _from_keys(fields: Fields, copies: str) -> Creature:
    flags = {key for key in ALLY | HIDDEN if fields.text(key).lower() == "true"}
    stats = [fields.text("hp"), fields.text("ac"), fields.text("mod", "modifier")]
    model = fields.text("creature")
    if not model:
        return _creature(fields.text("name"), "", stats, flags, copies)
    return _creature(model, fields.text("name"), stats, flags, copies)


def _from_list(value: object, copies: str) -> Creature:
    """The list is a name and then numbers. The name may be a pair: the creature, and what to call it."""
    first, *others = as_list(value) or [""]
    if isinstance(first, list):
        names, words = [as_text(each) for each in first], [as_text(each) for each in others]
    else:
        words = [word.strip() for word in as_text(value).split(",")]
        ends = (at for at, word in enumerate(words) if at and _is_stat(word))
        end = next(ends, len(words))
        names, words = [", ".join(words[:end])], words[end:]
    flags = {word.lower() for word in words} & (ALLY | HIDDEN)
    model, name, *_ = [*names, "", ""]
    return _creature(model, name, [word for word in words if word.lower() not in flags], flags, copies)


def _creature(model: str, name: str, stats: list[str], flags: set[str], copies: str) -> Creature:
    hp, ac, bonus, *_ = [*stats, "", "", ""]
    dice = hp.replace(" ", "") if DICE.fullmatch(hp) else ""
    block = StatBlock(
        _shown(name or model),
        side="ally" if flags & ALLY else None,
        hp=None if dice else as_number(hp),
        hit_dice=dice,
        ac=as_number(ac),
        initiative=as_number(bonus),
    )
    return Creature(block, copies.replace(" ", ""), bool(flags & HIDDEN), _shown(model), _meanings(model, _shown(name)))


def _shown(text: str) -> str:
    return shortened_name(MARKED_LINK.sub(r"\2", text))


def _meanings(model: str, own_name: str) -> tuple[LinkMeaning, ...]:
    """`[[Wolf|Fang]]` and `[[Wolf, Fang]]` are a Wolf called Fang, though a creature's own name may have a comma."""
    link = MARKED_LINK.fullmatch(model)
    if link is None:
        return ()
    page = (link[1] or link[2]).partition("#")[0].rpartition("/")[2].removesuffix(".md")
    pairs = [(page, link[2] if link[1] else page), (link[2], link[2])]
    first, comma, second = link[2].partition(", ")
    if comma and not link[1]:
        pairs.append((first, second))
    return tuple(LinkMeaning(shortened_name(creature), own_name or shortened_name(name)) for creature, name in pairs)
