"""A stat block, whichever format it came from. All its text is plain."""

from collections.abc import Container
from typing import Literal

from msgspec import Struct, field

from tracker.core.combatant import Side
from tracker.core.spelling import fold
from tracker.core.structs import replace

SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
"""The six ability scores. A sheet names each by its first three letters."""

Section = Literal["action", "bonus action", "reaction", "trait", "legendary"]


class Uses(Struct, frozen=True):
    """How often an ability can be used."""

    times: int = 1
    recharge: int = 0
    """The least face of a d6 that brings it back. If this is 0, a rest does."""


class DamagePart(Struct, frozen=True):
    dice: str
    type: str = ""


class Save(Struct, frozen=True):
    score: str
    difficulty: int
    is_half: bool = False


class Ability(Struct, frozen=True):
    """A named paragraph. Some formats also give its numbers, which are used where the text does not have them."""

    name: str
    text: str
    section: Section = "action"
    uses: Uses | None = None
    cost: int = 1
    """How many legendary actions it takes."""
    to_hit: int | None = None
    damage: tuple[DamagePart, ...] = ()
    save: Save | None = None
    parts: tuple[tuple[str, int], ...] = ()
    """The actions that a Multiattack names, each with its count."""


class StatBlock(Struct, frozen=True):
    name: str
    side: Side | None = None
    size: str = ""
    ac: int | None = None
    hp: int | None = None
    current_hp: int | None = None
    hit_dice: str = ""
    speed: str = ""
    initiative: int | None = None
    """The bonus to a d20."""
    saves: dict[str, int] = field(default_factory=dict)
    """The saving throw bonus for each score, by its short name."""
    resistances: str = ""
    immunities: str = ""
    vulnerabilities: str = ""
    abilities: tuple[Ability, ...] = ()
    removed: tuple[str, ...] = ()
    """The names of abilities to take away from the creature that this one is based on."""
    details: dict[str, str] = field(default_factory=dict)
    """Lines that only the GM's note has room for, such as Senses, by heading."""


class LinkMeaning(Struct, frozen=True):
    """A creature that a link may stand for, and what it is then called."""

    based_on: str
    name: str


class Creature(Struct, frozen=True):
    """A stat block, and how a file brings it into a fight."""

    block: StatBlock
    copies: str = "1"
    """A number or dice."""
    is_secret: bool = False
    based_on: str = ""
    """The entry of the bestiary that supplies whatever the block lacks."""
    meanings: tuple[LinkMeaning, ...] = ()
    """If it was named by a link, what that may mean, likeliest first."""

    def with_link_followed(self, known: Container[str]) -> "Creature":
        """Takes the first meaning whose creature is among these folded names, if any is."""
        for each in self.meanings:
            if fold(each.based_on) in known:
                return replace(self, block=replace(self.block, name=each.name), based_on=each.based_on, meanings=())
        return self


class Contents(Struct, frozen=True):
    """All that a file holds."""

    creatures: list[Creature]
    passed_over: tuple[str, ...] = ()
    """Describes each part of the file that is not a creature."""
