"""Where faces come from: a source of chance that is passed in, or real dice that were typed in."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from tracker.core import limits
from tracker.core.commands.refusal import Invalid
from tracker.core.words import count, listing

Chance = Callable[[int], int]
"""A source of randomness. Given n, it returns any number from 0 to n - 1."""


def lowest_faces(sides: int) -> int:
    """The `Chance` of a trial run. With the lowest faces an attack does little, and a roll to move succeeds."""
    return 0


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
        return f"{self.faces[0]} to {self.faces[-1]}"


def numbered(sides: int) -> Die:
    return Die(f"d{sides}", range(1, sides + 1))


FATE = Die("dF", (-1, 0, 1))
TENS_AND_UNITS = Die("d66", tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7)))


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
    """The dice for one command. Typed faces and typed results are each used in order, and all must be used."""

    def __init__(
        self,
        chance: Chance | None,
        entered: Sequence[int] = (),
        results: Sequence[int] = (),
        *,
        only_for_players: bool = False,
    ) -> None:
        """With `only_for_players`, what was typed is for the players' rolls, and the tracker makes all the others."""
        self._chance = chance
        self._entered, self._results = entered, list(results)
        self._only_for_players = only_for_players
        self._taken = 0
        self._has_taken_result = False
        self.may_be_left_over = False
        """The roller could not know how many faces would be needed."""

    def take_result(self, *, is_real: bool = False) -> int | None:
        """Takes the next result that was typed in place of a roll's faces, if there is one."""
        if not self._results or (self._only_for_players and not is_real):
            return None
        self._has_taken_result = True
        return self._results.pop(0)

    @property
    def has_more(self) -> bool:
        """Whether anything that was typed is still unused."""
        return bool(self._results) or self._taken < len(self._entered)

    def untyped(self) -> "Dice":
        """Returns dice for a roll that must take nothing that was typed."""
        return Dice(self._chance)

    def roll(self, die: Die, amount: int, about: str, *, follow_up: bool = False, is_real: bool = False) -> Rolled:
        """Takes typed faces, or rolls. A `follow_up` could not be foreseen, so it is rolled if no faces remain.

        A roll that `is_real` is a player's under `rule dice players`, so the tracker never makes it.
        """
        limits.at_most(amount, limits.DICE, "dice in a roll")
        needed, chance = self._taken + amount, None if is_real else self._chance
        if self._entered and (is_real or not self._only_for_players):
            if needed <= len(self._entered):
                return Rolled(die, tuple(self._take_face(die, later) for later in reversed(range(amount))), True)
            if not (follow_up and self._taken == len(self._entered)):
                raise Invalid(f"{about}. {self._miscount(needed)}")
        if chance is None and amount:
            if self._taken:
                raise Unrolled(f"{about}. Add {count(amount, 'more face')} to faces=, each {die.values()}")
            how = ", parted by commas" if needed > 1 else ""
            raise Unrolled(f"{about}. Add faces= with {count(needed, 'face')}, each {die.values()}{how}")
        faces = tuple(die.faces[chance(len(die.faces))] for _ in range(amount) if chance)
        return Rolled(die, faces, entered=False)

    def _take_face(self, die: Die, later: int) -> int:
        """`later` is the number of dice in this roll that need a face after this one."""
        face, *following = self._entered[self._taken :]
        self._taken += 1
        if die == TENS_AND_UNITS:
            if len(following) > later and 10 * face + following[0] in die.faces and following[0] < 10:
                self._taken += 1
                return 10 * face + following[0]
            # It may also be typed as one number.
            die = numbered(66)
        if face == 0 and len(die.faces) == 100:
            return 100
        if face not in die.faces:
            raise Invalid(f"A {die.name} shows {die.values()}, never {face}")
        return face

    def finish(self) -> None:
        if self.may_be_left_over:
            return
        if self._results:
            how = "There are more results than rolls" if self._has_taken_result else "Nothing here takes a result"
            raise Invalid(f"{how}: leave out {self._results[0]}")
        if self._taken < len(self._entered):
            if self._has_taken_result and not self._taken:
                raise Invalid("Give a roll's faces or its result, not both")
            raise Invalid(self._miscount(self._taken) if self._taken else "Nothing is rolled: leave out faces=")

    def _miscount(self, needed: int) -> str:
        return f"That takes {count(needed, 'face')}, and faces= has {len(self._entered)}"
