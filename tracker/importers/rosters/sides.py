"""Works out whose side a roster's combatant is on."""

import re
from collections.abc import Mapping

from tracker.core.commands.refusal import Invalid
from tracker.core.words import excerpt
from tracker.importers.rosters.cells import BLANKS, NO, YES, folded
from tracker.importers.rosters.columns import normalised
from tracker.importers.rosters.headings import SIDE_OF_NAMES

SIDES = {
    **dict.fromkeys(("pc", "pcs", "player", "players", "party", "hero", "heroes"), "pc"),
    **dict.fromkeys(("ally", "allies", "friend", "friendly"), "ally"),
    **dict.fromkeys(("foe", "foes", "enemy", "enemies", "monster", "monsters", "hostile"), "foe"),
    **dict.fromkeys(("villain", "villains"), "foe"),
}
EVERYONE_ELSE = "*"
"""In `sides=`, it stands for every row that gives no side."""
NOT_PLAYERS = {"gm", "dm", "npc"}


def chosen_sides(option: str) -> dict[str, str]:
    """Reads `sides=Herons:pc,Crows:foe`. A side with no word is for the rows that give none."""
    chosen = {}
    for part in filter(None, option.split(",")):
        word, _, side = (folded(each.strip()) for each in part.rpartition(":"))
        if side not in SIDES:
            raise Invalid(f"sides= takes WORD:SIDE, and {excerpt(side)} is not a side. Use pc, ally or foe")
        chosen[word or EVERYONE_ELSE] = SIDES[side]
    return chosen


def side_in_cell(cell: str, heading: str, chosen: Mapping[str, str]) -> str | None:
    """Returns None for a word that is no side, such as a faction. Under "Is Player", yes and no are sides too."""
    word = folded(cell)
    if word in chosen:
        return chosen[word]
    if word in YES | NO and re.search(r"player|(?<!n)pc", heading.lower()):
        return "pc" if word in YES else "foe"
    if word in YES | NO and re.search(r"npc|enemy|monster", heading.lower()):
        return "foe" if word in YES else "pc"
    return SIDES.get(word) or ("pc" if word == "player character" else None)


def side_of_player(cell: str) -> str | None:
    """Someone who has a player is a pc."""
    word = folded(cell)
    if word in BLANKS:
        return None
    return "foe" if word in NO | NOT_PLAYERS else SIDES.get(word, "pc")


def side_in_title(title: str) -> str | None:
    """Reads a title or a sheet's name, such as "Players" or "The party"."""
    words = re.sub(r"^(the|our|my) ", "", normalised(title[:100]))
    return SIDES.get(words) or SIDE_OF_NAMES.get(words)


def other_side_in(text: str) -> str | None:
    """Finds foes or allies anywhere in a title or a file's name, as in "Enemies of the party"."""
    words = (word for word in normalised(text[:100]).split() if word.endswith("s") or word == "npc")
    return next((side for word in words if (side := SIDE_OF_NAMES.get(word, "pc")) != "pc"), None)
