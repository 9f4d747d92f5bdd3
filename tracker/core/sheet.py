"""A combatant's stat block, as it is saved. Each game has a subclass."""

from collections.abc import Container, Mapping
from typing import Literal, Self

from msgspec import field

from tracker.core.state import Id, State
from tracker.core.structs import replace

Familiarity = Literal["own", "open", "closed"]
"""How much a player may know of a combatant: one that they play, one whose sheet is open to them, or a closed foe."""


class SheetCounter(State, frozen=True):
    """Something that a combatant spends or gains, such as spell slots or death saves."""

    name: str
    left: int
    most: int = 0
    """If this is 0, the counter has no maximum."""
    reset: Literal["turn", "rest"] | None = None
    recharge: int = 0
    """The least face of a d6 that refills it as its owner's turn starts."""
    counts_up: bool = False
    """It starts empty, as failed death saves do."""

    def fresh(self) -> Self:
        return replace(self, left=0 if self.counts_up else self.most)

    @property
    def amount(self) -> str:
        return f"{self.left}/{self.most}" if self.most else str(self.left)

    @property
    def refilling(self) -> str:
        """Says when it refills, or nothing if it never does."""
        ways = [f"recharges on {self.recharge} or more"] if self.recharge else []
        if self.reset:
            ways.append("refills each turn" if self.reset == "turn" else "refills on a rest")
        return ", ".join(ways)


class Sheet(State, frozen=True, kw_only=True):
    """A combatant's stat block. These fields are in every game, and each game's subclass adds its own."""

    scores: dict[str, int] = field(default_factory=dict)
    note: str = ""
    """For the GM alone."""
    hit_dice: str = ""
    """The dice that are rolled for each copy's hit points."""
    init_dice: str = ""
    """The dice that are rolled for initiative."""
    resist: tuple[str, ...] = ()
    """Types of damage, in lower case, as are `immune` and `weak`."""
    immune: tuple[str, ...] = ()
    weak: tuple[str, ...] = ()
    counters: tuple[SheetCounter, ...] = ()
    tactic: str = ""
    """It steers their automatic turns. If it is empty, they follow the default."""

    def with_full_counters(self) -> Self:
        """Fills every counter. One that has no maximum goes back to 0."""
        return replace(self, counters=tuple(each.fresh() for each in self.counters))

    def all_scores(self) -> dict[str, int]:
        """Returns all that `@NAME`, `vs=` and `save=` can name, keyed in lower case."""
        return {name.lower(): value for name, value in self.scores.items()}

    def fresh(self) -> Self:
        """Makes the sheet for a new copy, which has the same stats and no dice or points spent."""
        return self

    def carried(self, effects: Mapping[Id, Id]) -> Self:
        """Makes the sheet for another fight, rested but not healed. `effects` maps old effects' ids to new ones."""
        return self.fresh()

    def rested(self) -> Self:
        """Returns spent dice and points. It heals nothing, and leaves the counters alone."""
        return self

    def for_next_fight(self) -> Self:
        """Like `rested`, and it also forgets the rolls and attacks of the fight that is over."""
        return self.rested()

    def harm(self) -> int:
        """How much there is to heal, apart from hit points."""
        return 0

    def stats(self) -> dict[str, object]:
        """The game's own options of `add` that would make this sheet."""
        return {}

    def is_down(self) -> bool:
        """Whether the combatant can take no more harm."""
        return False

    def without(self, hidden: Container[Id]) -> Self:
        """Removes every reference to those combatants, who are hidden from a player."""
        return self

    def without_unseen(self, hidden: Container[Id]) -> Self:
        """Like `without`, for a command under fog. It keeps whatever is needed to answer an unseen attacker."""
        return self.without(hidden)

    def with_unseen_attacks(self, seen: Container[Id]) -> Self:
        """For a view under fog, keeps the attacks of those who are not `seen`, with no sign of who made them."""
        return self

    def disclosed(self, familiarity: Familiarity) -> Self:
        """Builds the game's own part of the sheet that a player is sent. It is blank unless the game lists fields."""
        return type(self)()
