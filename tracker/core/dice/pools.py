"""Several dice of one kind, and what is done with them as they land."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from tracker.core import limits
from tracker.core.dice.rolls import Die

Faces = tuple[range, ...]
"""A set of faces, such as those that are rerolled."""
Explosion = Literal["again", "once", "compound", "penetrate"]
"""With `again` the new dice can explode too, and with `once` they cannot. With `compound` they add to the die that
exploded, and with `penetrate` each counts 1 less."""
RollDice = Callable[[Die, int], Sequence[int]]
"""Rolls that many of a die."""


def holds(faces: Faces, face: int) -> bool:
    return any(face in each for each in faces)


class Pool(Struct, frozen=True):
    amount: int
    die: Die
    rerolls: Faces = ()
    rerolls_once: bool = False
    explodes: Faces = ()
    explosion: Explosion = "again"
    least: int | None = None
    most: int | None = None
    keep: int | None = None
    drop: int = 0
    keeps_lowest: bool = False
    successes: Faces = ()
    """If there are any, the pool counts them and adds nothing up."""
    failures: Faces = ()

    def clamped(self, face: int) -> int:
        face = face if self.least is None else max(face, self.least)
        return face if self.most is None else min(face, self.most)

    def worth(self, face: int) -> int:
        """What a kept die adds to the total."""
        if self.successes or self.failures:
            return holds(self.successes, face) - holds(self.failures, face)
        return face

    def kept_of(self, rolled: int) -> int:
        return rolled - self.drop if self.keep is None else self.keep

    def roll(self, throw: RollDice) -> list[int]:
        """Rolls the pool, and returns the dice that it keeps."""
        faces = [self.clamped(face) for face in self._exploded(self._rerolled(throw), throw)]
        if self.keep is None and not self.drop:
            return faces
        return sorted(faces, reverse=not self.keeps_lowest)[: self.kept_of(len(faces))]

    def _rerolled(self, throw: RollDice) -> list[int]:
        faces, rerolled = list(throw(self.die, self.amount)), 0
        # Rerolls and explosions stop at the limit, and do not refuse a roll that was fair to ask for.
        while rerolled < limits.DICE and (again := [at for at, face in enumerate(faces) if holds(self.rerolls, face)]):
            for at, face in zip(again, throw(self.die, len(again)), strict=True):
                faces[at] = face
            if self.rerolls_once:
                break
            rerolled += len(again)
        return faces

    def _exploded(self, faces: list[int], throw: RollDice) -> list[int]:
        live, rolled = [at for at, face in enumerate(faces) if holds(self.explodes, face)], len(faces)
        while live := live[: limits.DICE - rolled]:
            rolled += len(live)
            still_live = []
            for at, face in zip(live, throw(self.die, len(live)), strict=True):
                if self.explosion == "compound":
                    faces[at] += face
                else:
                    faces.append(face - 1 if self.explosion == "penetrate" else face)
                if self.explosion != "once" and holds(self.explodes, face):
                    still_live.append(at)
            live = still_live
        return faces
