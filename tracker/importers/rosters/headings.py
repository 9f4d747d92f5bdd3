"""The headings that a roster may have in any game."""

from tracker.core.game import StatColumn

NAME = StatColumn(
    "name", ("name", "character", "character name", "combatant", "creature", "monster", "pc name"), "word"
)
LEADING = (
    NAME,
    StatColumn("side", ("side", "team", "faction", "is player", "is pc", "pc", "allegiance"), "word"),
    StatColumn("player", (), "word"),
    StatColumn("copies", ("count", "copies", "quantity", "qty")),
    StatColumn("init", ("init", "initiative")),
    StatColumn("init-bonus", ()),
    StatColumn("hp", ("hp", "health", "hit points", "current hp", "hp current", "current hit points")),
    StatColumn("max-hp", ("max hp", "hp max", "maximum hp", "max health", "max hit points")),
)
TRAILING = (
    StatColumn("size", ("size",), "word"),
    StatColumn("at", ("at", "zone", "room"), "word"),
    StatColumn("secret", ("secret", "hidden"), "word"),
)
"""Every game has these two sets of columns. A game's own are listed between them."""
AC = StatColumn("ac", ("ac", "armor class", "armour class"))
STAT_BLOCK = (
    AC,
    StatColumn("scores", ("scores",), "levels"),
    StatColumn("temp", ("temp", "temp hp", "temporary hp"), is_for_attacks=True),
    StatColumn("resist", ("resist", "resists", "resistances"), "word", is_for_attacks=True),
    StatColumn("immune", ("immune", "immunities"), "word", is_for_attacks=True),
    StatColumn("weak", ("weak", "weaknesses", "vulnerabilities"), "word", is_for_attacks=True),
    StatColumn("note", ("note", "notes"), "word", is_for_attacks=True),
)
ABILITY_NAMES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
ABILITIES = tuple(StatColumn(stat, ()) for stat in ABILITY_NAMES)
"""They become scores, in a game that has no abilities of its own."""
OPTIONAL = frozenset({"ac", "scores", *ABILITY_NAMES})
"""The stats whose columns never stop an import, whatever is in them."""
NOT_FOR_COMBAT = frozenset({"name", "copies", "size", "at", "secret", "note"})
"""The stats that a list of loot or of places could have too."""
LOOT = frozenset({"item", "items", "loot", "treasure"})
"""Headings that start a table, although it has no combatants."""

SIDE_OF_NAMES = {
    **dict.fromkeys(("player", "players", "player name", "player character", "player characters"), "pc"),
    **dict.fromkeys(("pc", "pcs", "pc name", "party", "party member", "party members", "party member name"), "pc"),
    **dict.fromkeys(("hero", "heroes", "hero name", "adventurer", "adventurers"), "pc"),
    **dict.fromkeys(("ally", "allies"), "ally"),
    **dict.fromkeys(("villain", "villains", "adversaries", "antagonists", "opponents", "bosses"), "foe"),
    **dict.fromkeys(("monster", "monsters", "enemy", "enemies", "foe", "foes", "npc", "npcs"), "foe"),
}
"""Headings for the names that also say whose they are."""
VAGUE_SIDES = ("type", "kind", "role", "group")
"""Such a column gives sides only if it calls someone a pc."""


def _joined(firsts: tuple[str, ...], seconds: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{first} {second}".strip() for second in seconds for first in firsts)


SECOND_CHOICES = {
    "name": (
        *("names", "characters", "char", "combatants", "creatures", "nom", "nombre", "nome", "naam", "имя", "名前"),
        *(heading for heading in SIDE_OF_NAMES if heading not in ("pc", "player", "players")),
        *("player", "players"),
    ),
    "side": (
        *("pc npc", "npc pc", "pc or npc", "player npc", "is npc", "npc", "is enemy", "is monster", "friend foe"),
        *VAGUE_SIDES,
    ),
    "player": ("player", "player name", "played by"),
    "copies": ("number", "number appearing", "no appearing", "num", "amount", "how many", "appearing", "#"),
    "init": ("init roll", "initiative roll", "init score", "initiative score", "init total", "initiative total"),
    "init-bonus": _joined(("init", "initiative"), ("bonus", "mod", "modifier")),
    "hp": ("current health", "health current", "hit points current", "cur hp", "curr hp", "average hp", "avg hp"),
    "max-hp": (
        "hp maximum",
        "health max",
        "hit points max",
        "maximum hit points",
        "hit point maximum",
        "total hp",
        "hp total",
    ),
    "move": ("walk", "walk speed", "walking speed", "speed walk", "base speed", "speeds"),
    **{
        stat: _joined((stat, name), ("save", "mod", "modifier", "bonus", "", "score"))
        for stat, name in ABILITY_NAMES.items()
    },
}
"""Headings that count only if a stat has none of its usual ones. The first that is there is taken."""
