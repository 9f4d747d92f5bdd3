"""A character's latest roll. It is saved with what it was for, so that a reroll can amend whatever followed."""

from collections.abc import Container

from msgspec import field

from tracker.core.fight import Timing
from tracker.core.state import Id, State
from tracker.core.structs import replace
from tracker.games.common.movement.moves import Arrival
from tracker.games.narateer.rolling import Lean


class Check(State, frozen=True, tag="check"):
    pass


class Attack(State, frozen=True, tag="attack"):
    targets: tuple[Id, ...]


class Defence(State, frozen=True, tag="defence"):
    """The attack that it answers, by its attacker and its number."""

    attacker: Id
    number: int = 0


class Refresh(State, frozen=True, tag="refresh"):
    pass


class Sprint(State, frozen=True, tag="sprint"):
    """Where the mover ends up if the check succeeds, and where if it fails."""

    success: Arrival
    failure: Arrival

    def arrival(self, roll: "Roll") -> Arrival:
        return self.success if roll.success else self.failure


class SpellEffect(State, frozen=True):
    """An effect that a casting leaves if it succeeds."""

    id: Id = field(name="effect")
    bearers: tuple[Id, ...]
    timing: Timing | None = None


class Casting(State, frozen=True, tag="casting"):
    name: str
    targets: tuple[Id, ...] = ()
    """Those who may defend against it."""
    effects: tuple[SpellEffect, ...] = field(default=(), name="marks")
    committed: int = 0
    """The MD that stay committed if it succeeds."""
    impairs: bool = False
    is_area: bool = False


Purpose = Check | Attack | Defence | Refresh | Sprint | Casting


class Roll(State, frozen=True):
    purpose: Purpose
    faces: tuple[int, ...]
    """It is empty if the dots were called, and several rolls could give them."""
    lean: Lean
    turn: int
    """The serial number of the turn in which it was made."""
    paid: int = 0
    dr: int | None = None
    rerolls: int = 0
    called: int | None = None
    """The dots, if they were typed as a result."""
    unknown_dice: int = 0
    """The number of dice, if their faces are not known."""

    @property
    def dice(self) -> int:
        return len(self.faces) or self.unknown_dice

    @property
    def dots(self) -> int:
        return sum(self.faces) if self.called is None else self.called

    def showing(self, faces: tuple[int, ...], called: int | None = None) -> "Roll":
        """Returns the same dice with a new result."""
        return replace(self, faces=faces, called=called, unknown_dice=0 if faces else self.dice)

    @property
    def success(self) -> bool | None:
        """With no Difficulty Rating, a casting or a sprint succeeds, and any other roll has no verdict."""
        if self.dr is None:
            return True if isinstance(self.purpose, Casting | Sprint) else None
        return self.dots >= self.dr

    def without(self, hidden: Container[Id]) -> "Roll":
        """Removes every reference to those combatants."""
        return replace(self, purpose=_purpose_without(self.purpose, hidden))


def _purpose_without(purpose: Purpose, hidden: Container[Id]) -> Purpose:
    def visible(keys: tuple[Id, ...]) -> tuple[Id, ...]:
        return tuple(key for key in keys if key not in hidden)

    def visible_part(effect: SpellEffect) -> SpellEffect:
        timing = None if effect.timing and effect.timing.anchor in hidden else effect.timing
        return SpellEffect(effect.id, visible(effect.bearers), timing)

    match purpose:
        case Attack(targets):
            return Attack(visible(targets))
        case Defence(attacker) if attacker in hidden:
            return Check()
        case Casting():
            return replace(purpose, targets=visible(purpose.targets), effects=tuple(map(visible_part, purpose.effects)))
    return purpose
