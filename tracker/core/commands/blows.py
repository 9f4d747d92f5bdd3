"""What a step keeps while one command makes several attacks, so that they can be summed up at its end."""

from msgspec import Struct, field

from tracker.core.combatant import Combatant
from tracker.core.commands.suggestions import Suggestion


class Harm(Struct, frozen=True):
    """A use of the game's `wound` verb. Resistances and armour have already been taken off the amount."""

    who: Combatant
    amount: int
    options: dict[str, str] = field(default_factory=dict)

    @property
    def suggestion(self) -> Suggestion:
        return Suggestion("wound", (self.who.name,), (str(self.amount),), options=tuple(self.options.items()))


class HeldHarm(Struct):
    """Harm that has yet to be offered or dealt. It is uncertain if the GM must say whether it hits."""

    certain: list[Harm] = field(default_factory=list)
    uncertain: list[Harm] = field(default_factory=list)


class RolledAttack(Struct, frozen=True):
    attacker: Combatant
    target: Combatant
    hit: bool | None
    """It is None if the GM must say."""
    damage: int
    """What is left after the target's armour and resistances."""
