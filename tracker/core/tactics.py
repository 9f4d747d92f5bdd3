"""What an automatic turn is, to the parts that ask for one. The decisions are made in `games/common/tactics/`."""

from collections.abc import Callable
from typing import Literal, Protocol, TypeVar

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.results import Result
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Fight

TACTICS = {
    "nearest": "goes for the nearest enemy",
    "weakest": "goes for the enemy with the least health left",
    "hold": "never moves, and attacks whoever is in reach",
    "skirmish": "prefers to shoot, and backs away after attacking",
}
"""What `set WHO tactic=` takes. The first is the default."""
DEFAULT_TACTIC = next(iter(TACTICS))

Purpose = Literal["table", "forecast"]
"""At the table the GM settles whatever the tactics leave open. In a forecast there is nobody to ask."""
S = TypeVar("S")
"""Always `Step`. A step holds its game, so importing the class here would make a circle."""


class Play(Struct, frozen=True):
    """One command of an automatic turn, and why it was chosen."""

    who: Combatant
    command: Suggestion | None
    """It is None if they do nothing."""
    reason: str
    odds: str = ""
    """Its chance of success in words, if it has a roll."""


class Played(Result, frozen=True):
    lines: list[str]
    reasons: list[str]
    """One for each line."""


class Caveats(Struct, frozen=True):
    """What the automatic turns of one fight cannot do justice to."""

    unarmed: list[str]
    """The names of those who have no attack that can harm an enemy."""
    unused: dict[str, list[str]]
    """By combatant, the stored actions that are never chosen."""
    assumptions: list[str]
    warnings: list[str]
    """Sentences on what may make the answer far from the truth."""


class Tactician(Protocol[S]):
    """Plays the combatants of one fight. It remembers what it has worked out, so it must not be given another."""

    def take_turn(self, step: S, who: Combatant, after_attack: Callable[[S], None] | None = None) -> list[Play]:
        """Carries out their turn on the step. `after_attack` can settle each attack before the next is chosen."""

    def react(self, step: S, who: Combatant) -> list[Play]:
        """Answers whatever waits for them, such as an attack or a choice of Wounds."""

    def answer_to_area(self, fight: Fight) -> Suggestion | None:
        """Gives the roll that is due from those whom the latest area caught, if the area did not make it."""

    def is_out(self, fight: Fight, who: Combatant) -> bool:
        """Whether they can fight no more, even if they have yet to be marked as defeated."""

    def caveats(self, step: S) -> Caveats: ...
