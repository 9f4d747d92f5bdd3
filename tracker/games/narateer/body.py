"""The dice body. Every operation moves dice between states, so their number never changes."""

from typing import Literal

from tracker.core.state import Id, State
from tracker.core.structs import replace

LARGEST = 10
Loss = Literal["ad", "md", "used"] | Id
"""What a Wound takes: "ad", "md", "used", or a die committed to the effect with this id."""


class Hold(State, frozen=True):
    """The Magic Dice that are committed to one ongoing effect."""

    effect: Id
    dice: int


class Body(State, frozen=True):
    ad: int = 0
    md: int = 0
    holds: tuple[Hold, ...] = ()
    used: int = 0
    wounded: int = 0

    def __post_init__(self) -> None:
        if min(self.ad, self.md, self.used, self.wounded) < 0 or (
            self.holds and min(each.dice for each in self.holds) < 1
        ):
            raise ValueError("a dice body cannot have a negative count")
        if self.size > LARGEST:
            raise ValueError(f"a dice body has at most {LARGEST} dice")

    @property
    def committed(self) -> int:
        return sum(hold.dice for hold in self.holds) if self.holds else 0

    @property
    def size(self) -> int:
        return self.ad + self.md + self.committed + self.used + self.wounded

    def __str__(self) -> str:
        return "●" * self.ad + "◆" * self.md + "◇" * self.committed + "○" * self.used + "×" * self.wounded

    def spend(self, ad: int, md: int = 0) -> "Body":
        return replace(self, ad=self.ad - ad, md=self.md - md, used=self.used + ad + md)

    def refresh(self, dice: int) -> "Body":
        return replace(self, ad=self.ad + dice, used=self.used - dice)

    def trance(self, dice: int) -> "Body":
        return replace(self, ad=self.ad - dice, md=self.md + dice)

    def commit(self, effect: Id, dice: int) -> "Body":
        """Commits dice that were just spent on casting the effect, and so are Used."""
        return replace(self, used=self.used - dice, holds=(*self.holds, Hold(effect, dice)))

    def release(self, effect: Id) -> "Body":
        """The dice that were committed to the effect become Used."""
        freed = sum(hold.dice for hold in self.holds if hold.effect == effect)
        kept = tuple(hold for hold in self.holds if hold.effect != effect)
        return replace(self, used=self.used + freed, holds=kept)

    def heal(self, dice: int) -> "Body":
        healed = min(dice, self.wounded)
        return replace(self, ad=self.ad + healed, wounded=self.wounded - healed)

    def exposed(self) -> list[Loss]:
        """Lists what the next Wound may take, in the order of a forced choice. Ready dice go first."""
        if self.ad or self.md:
            ready: dict[Loss, int] = {"ad": self.ad, "md": self.md}
            return [kind for kind, dice in ready.items() if dice]
        committed: list[Loss] = [hold.effect for hold in self.holds]
        return ["used", *committed] if self.used else committed

    def wound(self, loss: Loss) -> "Body":
        """Wounds one die. If it was committed, the effect's other dice become Used."""
        if isinstance(loss, int):
            return self.release(loss).wound("used")
        return replace(self, **{loss: getattr(self, loss) - 1}, wounded=self.wounded + 1)

    def outcomes(self, wounds: int) -> set["Body"]:
        """Returns every body that the victim could be left with after so many Wounds."""
        bodies = {self}
        for _ in range(min(wounds, self.size - self.wounded)):
            bodies = {body.wound(loss) for body in bodies for loss in body.exposed()}
        return bodies
