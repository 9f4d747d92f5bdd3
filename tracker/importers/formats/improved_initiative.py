"""An export of Improved Initiative: an object whose values are JSON in strings."""

import re
from collections import Counter

from tracker.core.commands.refusal import Invalid
from tracker.core.spelling import fold
from tracker.core.structs import replace
from tracker.core.words import count, excerpt
from tracker.importers.source import Source
from tracker.importers.stat_blocks.blocks import ability_modifiers, read_block, shortened_name
from tracker.importers.stat_blocks.documents import load_json, require_few_enough
from tracker.importers.stat_blocks.model import Contents, Creature, StatBlock
from tracker.importers.stat_blocks.values import Fields

KEY = re.compile(r"(?:ImprovedInitiative\.)?(Creatures|\w+Characters|Spells|(?:Auto)?SavedEncounters)\.(.+)")
NOT_CREATURES = {"Spells": "spell", "SavedEncounters": "saved encounter", "AutoSavedEncounters": "saved encounter"}


def recognises(source: Source) -> bool:
    return any(key.startswith("ImprovedInitiative.") or KEY.match(key) for key in source.json_keys)


def read(source: Source) -> Contents:
    document = load_json(source.decoded.text)
    assert isinstance(document, dict)
    items = [(found[1], found[2], value) for name, value in document.items() if (found := KEY.match(name))]
    others = Counter(NOT_CREATURES[library] for library, _, _ in items if library in NOT_CREATURES)
    require_few_enough(len(items) - others.total())
    blocks: list[tuple[str, StatBlock]] = []
    passed_over = [count(amount, what) for what, amount in others.items()]
    for library, key, value in items:
        if library in NOT_CREATURES:
            continue
        try:
            fields = Fields(load_json(value) if isinstance(value, str) else value)
        except Invalid as refusal:
            raise Invalid(f"its entry {excerpt(key)} cannot be read: {refusal}") from None
        block = _block(fields, is_character=library != "Creatures")
        if block.name:
            blocks.append((library, block))
        else:
            passed_over.append(f"{excerpt(key)}, which has no name")
    # The program copied its older PlayerCharacters to PersistentCharacters, and an export may have both.
    newer = {fold(block.name) for library, block in blocks if library == "PersistentCharacters"}
    current = [block for library, block in blocks if library != "PlayerCharacters" or fold(block.name) not in newer]
    return Contents([Creature(block) for block in current], tuple(passed_over))


def _block(fields: Fields, *, is_character: bool) -> StatBlock:
    stats = fields.nested("statblock") if "statblock" in fields.by_key else fields
    block, player = read_block(stats), stats.text("player")
    is_pc = player == "player" or (is_character and player != "npc")
    return replace(
        block,
        name=shortened_name(fields.text("name")) or block.name,
        side="pc" if is_pc else None,
        current_hp=fields.number("currenthp"),
        initiative=_initiative(stats),
        details=block.details | {"Notes": fields.text("notes"), "Description": stats.text("description")},
    )


def _initiative(stats: Fields) -> int:
    """The modifier is added to Dexterity's, except that many files repeat Dexterity's there."""
    dexterity, modifier = ability_modifiers(stats).get("dex", 0), stats.number("initiativemodifier") or 0
    return dexterity if modifier == dexterity else dexterity + modifier
