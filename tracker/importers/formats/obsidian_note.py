"""An Obsidian note with the YAML of Fantasy Statblocks or Initiative Tracker in it."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tracker.core.spelling import fold
from tracker.core.structs import replace
from tracker.core.words import count
from tracker.importers.faults import BadFile, FileLine
from tracker.importers.rosters.markdown import has_table
from tracker.importers.source import Source
from tracker.importers.stat_blocks.blocks import is_stat_block, read_block, shortened_name
from tracker.importers.stat_blocks.documents import YamlReader, require_few_enough
from tracker.importers.stat_blocks.encounters import (
    encounter_items,
    inline_items,
    is_blank,
    read_creature,
    with_links_marked,
)
from tracker.importers.stat_blocks.markup import without_wiki_links
from tracker.importers.stat_blocks.model import Contents, Creature
from tracker.importers.stat_blocks.removing import is_same_ability
from tracker.importers.stat_blocks.values import Fields

OPENING = re.compile(r"(?im)^([> \t]{0,20})(```|~~~)[`~]{0,5} ?(statblock|encounter-table|encounter)[ \t]*$")
PROPERTIES = re.compile(r"(?s)\s{0,20}---[ \t]*\n(.*?)\n---")
HAS_STAT_BLOCK = re.compile(r"(?m)^statblock: ")
INLINE_ENCOUNTER = re.compile(r"(?i)(?<!`)`encounter: ?([^`\n]{0,2000})`")


class Fence(Struct, frozen=True):
    kind: str
    yaml: str
    line: int
    """Where its YAML starts."""


class Encounter(Struct, frozen=True):
    items: list[object]
    line: int


def _text(source: Source) -> str:
    return source.decoded.text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")


def _properties(text: str) -> str:
    """Returns the YAML at the top of the note, if it says that the note has a stat block."""
    found = PROPERTIES.match(text)
    return found[1] if found and HAS_STAT_BLOCK.search(found[1]) else ""


def recognises(source: Source) -> bool:
    text = _text(source)
    if (("```" in text or "~~~" in text) and OPENING.search(text)) or _properties(text):
        return True
    # A roster or a script may quote an inline encounter, so that alone counts only in Markdown with no table.
    return source.path.suffix.lower() == ".md" and bool(INLINE_ENCOUNTER.search(text)) and not has_table(text)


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


def _prose(text: str, fenced_lines: set[int]) -> Iterator[tuple[int, str]]:
    """Yields each line outside the fences that may hold a table or inline code, with its number."""
    line, counted_to = 1, 0
    for found in re.finditer(r"(?m)^[^|`\n]*+[|`].*", text):
        line += text.count("\n", counted_to, found.start())
        counted_to = found.start()
        if line not in fenced_lines:
            yield line, found[0]


def _load(reader: YamlReader, fence: Fence) -> list[Fields]:
    """The plugins allow wiki links, and people indent with tabs, though YAML has neither."""
    text = without_wiki_links(fence.yaml) if fence.kind == "statblock" else with_links_marked(fence.yaml)
    return [Fields(each) for each in reader.documents(text.replace("\t", "    "), fence.line) if each]


def read(source: Source) -> Contents:
    text, reader = _text(source), YamlReader()
    properties = _load(reader, Fence("statblock", _properties(text), 2))
    described = [Creature(read_block(fields)) for fields in properties if is_stat_block(fields)]
    encounters: list[Encounter] = []
    passed_over: list[str] = []
    fenced_lines: set[int] = set()
    for number, fence in enumerate(_fences(text), 1):
        require_few_enough(number)
        for fields in _load(reader, fence):
            if fence.kind != "statblock":
                encounters.append(Encounter(encounter_items(fields), fence.line - 1))
            elif creature := _described(fields):
                described.append(creature)
            else:
                passed_over.append(f"the statblock at line {fence.line - 1}, which has no name or no stats")
            require_few_enough(len(described))
        fenced_lines.update(range(fence.line, fence.line + fence.yaml.count("\n")))
    for line, words in _prose(text, fenced_lines):
        for inline in INLINE_ENCOUNTER.finditer(words):
            encounters.append(Encounter(inline_items(inline[1]), line))
            require_few_enough(len(encounters))
        if "|" in words and has_table(words.lstrip("> ")):
            passed_over.append(f"the table at line {line - 1} (to import a roster, give it a file of its own)")
    listed, blank = _listed(encounters)
    return Contents(_combined(described, listed), (*passed_over, *blank))


def _listed(encounters: list[Encounter]) -> tuple[list[Creature], list[str]]:
    """Returns the creatures of the encounters, and describes whatever was left blank."""
    require_few_enough(sum(len(each.items) for each in encounters))
    listed: list[Creature] = []
    blank: list[str] = []
    for each in encounters:
        filled = [item for item in each.items if not is_blank(item)]
        listed += (read_creature(item, each.line) for item in filled)
        if not filled:
            blank.append(f"the encounter at line {each.line}, which has no creatures")
        elif empty := len(each.items) - len(filled):
            blank.append(f"{count(empty, 'empty item')} of the encounter at line {each.line}")
    return listed, blank


def _described(fields: Fields) -> Creature | None:
    """A block may name another creature, and give only what differs."""
    if model := shortened_name(fields.text("monster", "creature", "extends")):
        block = read_block(fields)
        return Creature(replace(block, name=block.name or model), based_on=model)
    return Creature(read_block(fields)) if is_stat_block(fields) else None


def _combined(described: list[Creature], listed: list[Creature]) -> list[Creature]:
    """A stat block of the note comes in by itself only if nothing else in the note names it."""
    whole = [each for each in described if not each.based_on]
    # A block's name often ends with its book in brackets, which an encounter leaves out.
    known = {fold(each.block.name.partition(" (")[0]): each for each in whole}
    known |= {fold(each.block.name): each for each in whole}
    extended = [known[key] for each in described if each.based_on and (key := fold(each.based_on)) in known]
    variants = []
    for each in described:
        if each.based_on:
            variants.append(_filled_in(each, known.get(fold(each.based_on))))
            known[fold(each.block.name)] = variants[-1]
    listed = [each.with_link_followed(known) for each in listed]
    models = [known.get(fold(each.based_on)) for each in listed]
    in_encounter = {fold(each.block.name) for each in models if each}
    used = in_encounter | {fold(each.block.name) for each in extended}
    return [
        *(each for each in whole if fold(each.block.name) not in used),
        *(each for each in variants if fold(each.block.name) not in in_encounter),
        *map(_filled_in, listed, models),
    ]


def _filled_in(creature: Creature, base: Creature | None) -> Creature:
    if base is None:
        return creature
    own, model = creature.block, base.block
    inherited = [each for each in model.abilities if not any(is_same_ability(each.name, name) for name in own.removed)]
    not_found = [name for name in own.removed if not any(is_same_ability(each.name, name) for each in model.abilities)]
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
        abilities=tuple({each.name or each.text: each for each in (*inherited, *own.abilities)}.values()),
        removed=(*model.removed, *not_found),
        details=model.details | own.details,
        hp=own.hp if own.hp or own.hit_dice else model.hp,
        hit_dice=own.hit_dice or model.hit_dice,
        ac=model.ac if own.ac is None else own.ac,
        initiative=model.initiative if own.initiative is None else own.initiative,
    )
    return replace(creature, block=block, based_on=base.based_on)
