"""Writes the GM's note from the parts of a stat block that nothing else holds."""

from msgspec import Struct

from tracker.core.stat_block import PARAGRAPH_MARK
from tracker.importers.stat_blocks.model import Ability

LONGEST_NOTE = 3200
"""With this many characters, the `add` line that `script` writes is still within the limit of a line."""
PREFIXES = {"bonus action": "Bonus action: ", "reaction": "Reaction: ", "legendary": "Legendary: "}


class Note(Struct, frozen=True):
    text: str
    is_shortened: bool


def paragraph(ability: Ability) -> str:
    name = f"{ability.name}. " if ability.name else ""
    return PREFIXES.get(ability.section, "") + name + ability.text


def ability_of(written: str) -> str:
    """Returns the name that `paragraph` put at the start."""
    for prefix in PREFIXES.values():
        written = written.removeprefix(prefix)
    return written.partition(". ")[0]


def write_note(paragraphs: list[str]) -> Note:
    """If they do not all fit, the longest are cut to one length, so that each keeps its name and its start."""
    # A line of commands would have to double each straight quote.
    lines = [each.replace("\n", " ").replace('"', "'") for each in paragraphs]
    longest = _longest_that_fits([len(line) for line in lines])
    text = PARAGRAPH_MARK.join(line if len(line) <= longest else f"{line[: longest - 1]}…" for line in lines)
    return Note(text[:LONGEST_NOTE], any(len(line) > longest for line in lines))


def _longest_that_fits(lengths: list[int]) -> int:
    room = LONGEST_NOTE - len(PARAGRAPH_MARK) * len(lengths)
    for placed, length in enumerate(sorted(lengths)):
        share = room // (len(lengths) - placed)
        if length > share:
            return max(share, 2)
        room -= length
    return LONGEST_NOTE
