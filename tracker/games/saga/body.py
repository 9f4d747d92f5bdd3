"""The arithmetic of Wounds, Fatigue and Dying."""

from tracker.core.state import State
from tracker.core.structs import replace

DEATH = 3
"""This much Dying is death."""
FATIGUE = "fat"
"""The type of damage that is Fatigue."""
FATIGUE_WORDS = (FATIGUE, "fatigue")


class Wounds(State, frozen=True):
    ordinary: int = 0
    """The sum of the Wounds that are not Grave."""
    grave: tuple[int, ...] = ()
    """The value of each Grave Wound."""
    fatigue: int = 0
    dying: int = 0

    @property
    def total(self) -> int:
        return self.ordinary + sum(self.grave) + self.fatigue

    @property
    def is_dead(self) -> bool:
        return self.dying >= DEATH


def dying_gained(old: int, new: int, health: int, *, is_fatigue: bool) -> int:
    """Gives the Dying that comes of the Wound Total rising from `old` to `new`."""
    gained = new // health - old // health
    if is_fatigue:
        return max(gained - 1, 0) if old < health else gained
    return max(gained, 1) if old > health else gained


def hurt(wounds: Wounds, amount: int, health: int, *, is_fatigue: bool = False, is_grave: bool = False) -> Wounds:
    """Adds one consequence of that value, and any Dying that follows."""
    if amount <= 0:
        return wounds
    total = wounds.total + amount
    dying = wounds.dying + dying_gained(wounds.total, total, health, is_fatigue=is_fatigue)
    if is_fatigue:
        return replace(wounds, fatigue=wounds.fatigue + amount, dying=dying)
    if is_grave or total >= health:
        return replace(wounds, grave=(*wounds.grave, amount), dying=dying)
    return replace(wounds, ordinary=wounds.ordinary + amount, dying=dying)


def healed(wounds: Wounds, amount: int) -> Wounds:
    """Lowers the total: Fatigue first, then Wounds, then Grave Wounds from the oldest. Dying stays."""
    left = []
    for value in (wounds.fatigue, wounds.ordinary, *wounds.grave):
        left.append(max(value - amount, 0))
        amount = max(amount - value, 0)
    fatigue, ordinary, *grave = left
    return Wounds(ordinary, tuple(filter(None, grave)), fatigue, wounds.dying)
