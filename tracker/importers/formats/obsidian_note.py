"""An Obsidian note with the YAML of Fantasy Statblocks or Initiative Tracker in it."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tracker.core.spelling import fold
from tracker.core.structs import replace
from tracker.importers.faults import BadFile, FileLine
from tracker.importers.source import Source
from tracker.importers.stat_blocks.blocks import is_stat_block, read_block, shortened_name
from tracker.importers.stat_blocks.documents import YamlReader, require_few_enough
from tracker.importers.stat_blocks.encounters import encounter_items, read_creature
from tracker.importers.stat_blocks.markup import without_wiki_links
from tracker.importers.stat_blocks.model import Contents, Creature, StatBlock
from tracker.importers.stat_blocks.values import Fields

OPENING = re.compile(r"(?im)^([> \t]{0,20})(```|~~~)[`~]{0,5} ?(statblock|encounter-table|encounter)[ \t]*$")
PROPERTIES = re.compile(r"(?s)\s{0,20}---[ \t]*\n(.*?)\n---")
HAS_STAT_BLOCK = re.compile(r"(?m)^statblock: ")


class Fence(Struct, frozen=True):
    kind: str
    yaml: str
    line: int
    """Where its YAML starts."""


def _text(source: Source) -> str:
    return source.decoded.text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")


def _properties(text: str) -> str:
    """Returns the YAML at the top of the note, if it says that the note has a stat block."""
    found = PROPERTIES.match(text)
    return found[1] if found and HAS_STAT_BLOCK.search(found[1]) else ""


def recognises(source: Source) -> bool:
    text = _text(source)
    return bool((("```" in text or "~~~" in text) and OPENING.search(text)) or _properties(text))


def _fences(text: str) -> Iterator[Fence]:
    """A fence inside a callout has the callout's marks before each line."""
    line, counted_to, end = 1, 0, 0
    while opening := OPENING.search(text, end):
        line += text.count("\n", counted_to, opening.start())
        counted_to = opening.start()
        closing = re.compile(rf"(?m)^[> \t]{{0,20}}{opening[2]}").search(text, opening.end())
        if closing is None:
            raise BadFile(f"its {opening[3]} block is never closed", at=FileLine(line))
        end, body = closing.end(), text[opening.end() + 1 : closing.start()]
        if marks := opening[1].count(">"):
            body = re.sub(rf"(?m)^(?: ?>){{1,{marks}}} ?", "", body)
        yield Fence(opening[3].lower(), body, line + 1)


def _load(reader: YamlReader, fence: Fence) -> list[Fields]:
    """The plugins allow wiki links, and people indent with tabs, though YAML has neither."""
    text = without_wiki_links(fence.yaml).replace("\t", "    ")
    return [Fields(each) for each in reader.documents(text, fence.line) if each]


def read(source: Source) -> Contents:
    text, reader = _text(source), YamlReader()
    properties = _load(reader, Fence("statblock", _properties(text), 2))
    described = [Creature(read_block(fields)) for fields in properties if is_stat_block(fields)]
    listed: list[Creature] = []
    passed_over: list[str] = []
    for number, fence in enumerate(_fences(text), 1):
        require_few_enough(number)
        for fields in _load(reader, fence):
            if fence.kind != "statblock":
                items = encounter_items(fields)
                require_few_enough(len(listed) + len(items))
                listed += (read_creature(item, fence.line) for item in items)
                if not items:
                    passed_over.append(f"the encounter at line {fence.line - 1}, which has no creatures")
            elif creature := _described(fields):
                described.append(creature)
            else:
                passed_over.append(f"the statblock at line {fence.line - 1}, which has no name or no stats")
            require_few_enough(len(described))
    return Contents(_combined(described, listed), tuple(passed_over))


def _described(fields: Fields) -> Creature | None:
    """A block may name another creature, and give only what differs."""
    if model := shortened_name(fields.text("monster", "creature", "extends")):
        block = read_block(fields)
        return Creature(replace(block, name=block.name or model), based_on=model)
    return Creature(read_block(fields)) if is_stat_block(fields) else None


def _combined(described: list[Creature], listed: list[Creature]) -> list[Creature]:
    """A stat block of the note comes in by itself only if nothing else in the note names it."""
    whole = [each.block for each in described if not each.based_on]
    # A block's name often ends with its book in brackets, which an encounter leaves out.
    blocks = {fold(block.name.partition(" (")[0]): block for block in whole} | {fold(b.name): b for b in whole}
    in_encounter = {fold(each.based_on) for each in listed}
    referring = [each for each in described if each.based_on and fold(each.block.name) not in in_encounter] + listed
    used = {blocks[key].name for each in referring if (key := fold(each.based_on)) in blocks}
    alone = [Creature(block) for block in whole if block.name not in used]
    return alone + [_filled_in(each, blocks.get(fold(each.based_on))) for each in referring]


def _filled_in(creature: Creature, model: StatBlock | None) -> Creature:
    if model is None:
        return creature
    own = creature.block
    block = replace(
        model,
        name=own.name,
        side=own.side,
        size=own.size or model.size,
        speed=own.speed or model.speed,
        saves=model.saves | own.saves,
        resistances=own.resistances or model.resistances,
        immunities=own.immunities or model.immunities,
        vulnerabilities=own.vulnerabilities or model.vulnerabilities,
        abilities=tuple({each.name or each.text: each for each in (*model.abilities, *own.abilities)}.values()),
        details=model.details | own.details,
        hp=own.hp if own.hp or own.hit_dice else model.hp,
        hit_dice=own.hit_dice or model.hit_dice,
        ac=model.ac if own.ac is None else own.ac,
        initiative=model.initiative if own.initiative is None else own.initiative,
    )
    return replace(creature, block=block, based_on="")
