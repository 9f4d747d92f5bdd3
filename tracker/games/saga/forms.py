"""Saga Machine's own fields in the forms."""

from tracker.core.commands.forms import Field
from tracker.core.sheet import Sheet
from tracker.games.common.forms import RESISTANCES, forms, names_on_sheets
from tracker.games.saga.sheet import SagaSheet


def _skills(sheet: Sheet) -> list[str]:
    return list(sheet.skills) if isinstance(sheet, SagaSheet) else []


SKILL_NAMES = names_on_sheets(_skills, "melee", "athletics", "guns", "medicine", "ranged", "stealth")
"""The usual names are ours, and only save typing. Any other name can be typed in full."""
STATS = {
    "str": "Strength",
    "dex": "Dexterity",
    "spd": "Speed",
    "end": "Endurance",
    "int": "Intelligence",
    "per": "Perception",
    "chr": "Charisma",
    "det": "Determination",
}

FORMS = forms(
    stats=(
        *(Field(key, name, f"It is added to tests of {name}", "5") for key, name in STATS.items()),
        Field("skills", "Skills", "Ranks. Typing m3 a2 gives melee:3,athletics:2", level_names=SKILL_NAMES),
        Field("armor", "Armor", "It is taken off the damage of each hit", "0"),
    ),
    more_stats=(
        Field("luck", "Luck", "The points that they can spend on a test", "5"),
        Field("reach", "Reach", "The metres within which they engage a foe", "1"),
        Field("turn", "Turn", "A fast pc goes before the foes, and a slow one after them", "fast"),
        *RESISTANCES,
    ),
    rolling=(
        Field("skill", "Skill", "The skill that is tested to hit", "you call each hit"),
        Field("damage", "Damage", "A number, to which the margin is added"),
        Field("type", "Damage type", "Any word. Resistances go by it, and fat deals Fatigue"),
    ),
    more_rolling=(
        Field("stat", "Stat", "The stat that is tested with the skill", "str, or dex if ranged"),
        Field("pierce", "Pierce", "The armor that it goes through", "0"),
        Field("vs", "Against", "The score that the test must reach", "defense"),
    ),
)
