"""The fields that the forms have in every game. A game puts its own among them."""

from collections.abc import Callable, Iterable

from tracker.core.commands.forms import Field, Forms
from tracker.core.fight import Fight
from tracker.core.sheet import Sheet
from tracker.core.tactics import DEFAULT_TACTIC


def names_on_sheets(levels_of: Callable[[Sheet], Iterable[str]], *usual: str) -> Callable[[Fight], list[str]]:
    """Lists the skills or scores that anyone in the fight has, and then some usual ones."""
    return lambda fight: [*(name for sheet in fight.sheets.values() for name in levels_of(sheet)), *usual]


def scores(example: str, *usual: str) -> Field:
    names = names_on_sheets(lambda sheet: sheet.scores, *usual)
    return Field("scores", "Scores", f"Numbers to roll with or against. {example}", level_names=names)


HIT_POINTS = Field("hp", "Hit points", "A number, or dice that are rolled for each copy, such as 2d6+2")
ARMOUR_CLASS = Field("ac", "Armour class", "What a roll to hit them must reach", "you call each hit")
SIZE = Field("size", "Size", "On a grid, a big creature fills several cells", "medium")
RESISTANCES = (
    Field("resist", "Resists", "Types of damage that are halved, such as fire,cold"),
    Field("immune", "Immune to", "Types of damage that do nothing"),
    Field("weak", "Weak to", "Types of damage that are doubled"),
)
ABILITIES = scores("Typing s3 d2 gives str:3,dex:2", "str", "dex", "con", "int", "wis", "cha")
TO_HIT = (
    Field("hit", "To hit", "A bonus to the game's die, such as +5, or whole dice", "you call each hit"),
    Field("damage", "Damage", "Dice or a number, such as 1d8+3", "you give it after a hit"),
    Field("type", "Damage type", "Any word, such as fire. Resistances go by it"),
)
AGAINST = Field("vs", "Against", "The target's score that the roll must reach, or a number", "ac")
AREA_SAVE = (
    Field("save", "Area: save", "The score that those who are caught roll, such as dex"),
    Field("dr", "Area: difficulty", "What that roll must reach"),
    Field("half", "Area: half", "Those who pass still take half of the damage", "no"),
)
ZONE = (
    Field("name", "Name", "A new name makes a zone, and an old one changes that zone"),
    Field("traits", "Terrain", "How hard it is to cross", "ordinary", ("easy", "rough")),
    Field("traits", "Room", "How many can fight there", "ordinary", ("wide-open", "confining", "narrow")),
    Field(
        "traits",
        "Fog",
        "Restricted limits sight to medium range, terrible to short",
        "clear",
        ("restricted", "terrible"),
    ),
    Field("lanes", "Firing lanes", "The neighbours toward which sight is long"),
    Field("secret", "Secret", "Players do not see it until you reveal it", "no"),
    Field("unexplored", "Unexplored", "Players see it once the party is next to an open way in", "no"),
    Field("cells", "Cells", "The part of the grid that it covers, such as C4:F9"),
    Field("note", "Note", "For you alone"),
)


def forms(
    *, stats: Iterable[Field], more_stats: Iterable[Field], rolling: Iterable[Field], more_rolling: Iterable[Field]
) -> Forms:
    """A game's `stats` and `rolling` are wanted nearly always, so they come early. The rest come late."""
    combatant = (
        Field("name", "Name", "A name from the bestiary, or of someone who is here, brings its stats"),
        Field("side", "Side", "A pc is a player's character, and an ally fights beside them", "foe"),
        *stats,
        Field(
            "init",
            "Initiative",
            "A number, dice, or +2 for 1d20+2. Dice are kept for later fights",
            "none yet",
        ),
        Field("at", "Place", "A zone or a cell, or with no map any words", "not placed"),
        Field("copies", "How many", "Copies are numbered, and share one initiative", "1"),
        Field("squad", "Squad", "The copies share one turn and one row", "no"),
        Field("secret", "Secret", "Players do not see them until you reveal them", "no"),
        *more_stats,
        SIZE,
        Field("flying", "Flying", "They get a reminder in narrow places", "no"),
        Field("vision", "Vision", "Special vision ignores fog and hiding places", "normal"),
        Field("tactic", "Tactic", "How they fight in an automatic turn or a forecast", DEFAULT_TACTIC),
        Field("note", "Note", "For you alone"),
    )
    action = (
        Field("who", "Whose", "One combatant, or several, as in gob*"),
        Field(
            "action",
            "Name",
            "The weapon or spell. A name that is on the sheet is changed, and keeps what you leave empty",
        ),
        *rolling,
        Field("ranged", "Ranged", "It is shot or thrown, and needs sight", "no: melee"),
        Field("range", "Range", "A distance with its unit, such as 30m or 60ft", "not checked"),
        Field("reach", "Reach", "A long melee weapon", "no"),
        Field("times", "Attacks", "How many attacks one use makes", "1"),
        Field("spends", "Spends", "A counter that each use takes 1 from"),
        Field("size", "Area: size", "Its width, or a cone's or a line's length, such as 10m", "one target"),
        Field("shape", "Area: shape", "A cone or a line starts from the user", "burst"),
        *more_rolling,
    )
    return Forms(combatant, action, ZONE)


def hit_point_forms(speed: Field, *more_rolling: Field) -> Forms:
    return forms(
        stats=(HIT_POINTS, ARMOUR_CLASS, speed, ABILITIES),
        more_stats=RESISTANCES,
        rolling=TO_HIT,
        more_rolling=(*AREA_SAVE, AGAINST, *more_rolling),
    )
