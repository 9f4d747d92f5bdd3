"""Stat blocks as JSON: the SRD with typed fields or as strings, and lists like it, such as Open5e's."""

import re

from tracker.core.commands.refusal import Invalid
from tracker.importers.formats import other_json
from tracker.importers.source import Source
from tracker.importers.stat_blocks.blocks import is_stat_block, read_block
from tracker.importers.stat_blocks.documents import load_json, require_few_enough
from tracker.importers.stat_blocks.model import Contents, Creature
from tracker.importers.stat_blocks.values import Fields

LIST_OF_OBJECTS = re.compile(r"\s*\[[\s\[]*(?:[{\]]|$)")
"""A roster may also start with a bracket, as in `[Boss] Ogre,59`."""
AFTER_ANOTHER_LINE = re.compile(r'\s*(?:```|//|/\*).*[\r\n][\s\[]*\{\s*"')


def recognises(source: Source) -> bool:
    """Takes any JSON, so it is asked after the maps."""
    start = source.decoded.text[:4096]
    return bool(source.is_json_object or LIST_OF_OBJECTS.match(start) or AFTER_ANOTHER_LINE.match(start))


def read(source: Source) -> Contents:
    if AFTER_ANOTHER_LINE.match(source.decoded.text[:4096]):
        raise Invalid("it is JSON, but in a Markdown fence or after a comment. Leave only the JSON in the file")
    document = load_json(source.decoded.text)
    other_json.refuse_if_known(document)
    items = _items(document)
    require_few_enough(len(items))
    creatures, passed_over = [], []
    for number, item in enumerate(items, 1):
        fields = _fields(item)
        if is_stat_block(fields):
            creatures.append(Creature(read_block(fields)))
        else:
            passed_over.append(fields.text("name")[:40] or f"item {number}")
    if not creatures:
        raise Invalid("it is JSON, but not a One Page Dungeon or a Universal VTT map, and it has no stat blocks")
    return Contents(creatures, tuple(passed_over))


def _fields(item: object) -> Fields:
    """Open5e's data files put each stat block under `fields`."""
    fields = Fields(item)
    return fields.nested("fields") if "fields" in fields.by_key else fields


def _items(document: object) -> list[object]:
    """The file may be a list, one stat block, an object with lists in it, or an object of stat blocks by name."""
    if isinstance(document, list):
        return document
    if not isinstance(document, dict):
        return []
    require_few_enough(len(document))
    if is_stat_block(Fields(document)):
        return [document]
    items: list[object] = []
    for key, value in document.items():
        if isinstance(value, list) and any(is_stat_block(_fields(each)) for each in value[:10]):
            items += value
        elif isinstance(value, dict):
            items.append(value if Fields(value).text("name") else value | {"name": key})
    return items
