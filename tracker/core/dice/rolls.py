"""Where faces come from: a source of chance that is passed in, or real dice that were typed in."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from tracker.core import limits
from tracker.core.commands.refusal import Invalid
from tracker.core.words import count, listing

Chance = Callable[[int], int]
"""A source of randomness. Given n, it returns any number from 0 to n - 1."""


class Die(Struct, frozen=True):
    name: str
    faces: Sequence[int]
    marks: Sequence[str] = ()
    """How each value is drawn, for a die that has no numerals."""

    def mark(self, face: int) -> str:
        return self.marks[face] if self.marks else str(face)

    def values(self) -> str:
        if self.marks:
            return listing(map(str, sorted(set(self.faces))), "or")
        return f"1 to {len(self.faces)}"


def numbered(sides: int) -> Die:
    return Die(f"d{sides}", range(1, sides + 1))


class Rolled(Struct, frozen=True):
    die: Die
    faces: tuple[int, ...]
    entered: bool

    @property
    def marks(self) -> tuple[str, ...]:
        return tuple(map(self.die.mark, self.faces))


class Unrolled(Invalid):
    """Dice were needed, but no faces were typed and the tracker may not roll. A preview stops here."""


class Dice:
    """The dice for one command. Typed faces are used in order, and all must be used."""

    def __init__(self, chance: Chance | None, entered: Sequence[int] = ()) -> None:
        self._chance = chance
        self._entered = entered
        self._taken = 0

    def roll(self, die: Die, amount: int, about: str, *, follow_up: bool = False) -> Rolled:
        """Takes typed faces, or rolls. A `follow_up` could not be foreseen, so it is rolled if no faces remain."""
        limits.at_most(amount, limits.DICE, "dice in a roll")
        needed = self._taken + amount
        if self._entered and needed <= len(self._entered):
            faces = tuple(self._entered[self._taken : needed])
            self._taken = needed
            if wrong := [face for face in faces if face not in die.faces]:
                raise Invalid(f"A {die.name} shows {die.values()}, never {wrong[0]}")
            return Rolled(die, faces, entered=True)
        if self._entered and not (follow_up and self._taken == len(self._entered)):
            raise Invalid(f"{about}. {self._miscount(needed)}")
        if self._chance is None and amount:
            how = ", parted by commas" if needed > 1 else ""
            raise Unrolled(f"{about}. Add faces= with {count(needed, 'face')}, each {die.values()}{how}")
        chance = self._chance
        faces = tuple(die.faces[chance(len(die.faces))] for _ in range(amount) if chance)
        return Rolled(die, faces, entered=False)

    def finish(self) -> None:
        if self._taken < len(self._entered):
            raise Invalid(self._miscount(self._taken) if self._taken else "Nothing is rolled: leave out faces=")

    def _miscount(self, needed: int) -> str:
        return f"That takes {count(needed, 'face')}, and faces= has {len(self._entered)}"
