"""Narateer's own fields in the forms."""

from tracker.core.commands.forms import Field
from tracker.core.sheet import Sheet
from tracker.games.common.forms import forms, names_on_sheets, scores
from tracker.games.narateer.sheet import NarateerSheet


def _skills(sheet: Sheet) -> list[str]:
    return list(sheet.skills) if isinstance(sheet, NarateerSheet) else []


SKILL_NAMES = names_on_sheets(
    _skills, "athletics", "archery", "blades", "brawling", "casting", "dodge", "melee", "stealth"
)
"""The usual names are ours, and only save typing. Any other name can be typed in full."""

FORMS = forms(
    stats=(
        Field("vit", "VIT", "They have one die for each point, up to 10", "needed"),
        Field("bm", "Base Movement", "The metres that a walk covers", "moves are not checked"),
        Field("skills", "Skills", "A level caps Boost. Typing bl3 do2 gives blades:3,dodge:2", level_names=SKILL_NAMES),
        scores("Typing r2 gives readiness:2", "readiness"),
    ),
    more_stats=(Field("md", "Magic Dice", "How many of their dice start as Ready MD", "0"),),
    rolling=(Field("skill", "Skill", "Its level is the most Boost that can be added", "their best skill"),),
    more_rolling=(
        Field("md", "Spell: MD", "The Magic Dice that it costs. Giving this makes it a spell", "not a spell"),
        Field("ongoing", "Spell: ongoing", "Its dice stay committed while it lasts", "no"),
        Field("dr", "Difficulty", "The dots that it needs, or a score of the target's", "the target defends"),
        Field("boost", "Boost", "Dice that are always paid for and added", "0"),
        Field("bonus", "Bonus dice", "Dice that are rolled and not paid for", "0"),
    ),
)
