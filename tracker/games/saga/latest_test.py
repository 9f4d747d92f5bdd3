"""A character's latest test. It is saved with what followed from it, so that Luck can work that out again."""

from tracker.core.combatant import HitPoints
from tracker.core.state import Id, State
from tracker.games.saga.body import Wounds


class Blow(State, frozen=True):
    """What an attack does if it hits."""

    damage: int | None = None
    pierce: int = 0
    ignores: bool = False
    type: str = ""
    stun: bool = False
    auto: int = 0


class Injuries(State, frozen=True):
    """Everything about a combatant that damage can change."""

    wounds: Wounds
    hp: HitPoints | None = None


class LatestAttack(State, frozen=True):
    target: Id
    blow: Blow = Blow()
    before: Injuries | None = None
    """The target before the harm. It is None if the attack did none, as `after` is."""
    after: Injuries | None = None
    """The target once the harm has been dealt, whether at once or from the offer."""
    stunned: Id | None = None
    """The effect that the hit added."""


class LatestTest(State, frozen=True):
    name: str
    """The stat and the skill, in words."""
    bonus: int
    boons: int
    """Boons less banes."""
    dr: int | None = None
    attack: LatestAttack | None = None
    dying_change: int | None = None
    """What the test did to Dying, if it was the test for that."""

    def as_known_to_roller(self) -> "LatestTest":
        """An attack's target number and harm would tell of the target's sheet, so they are left out."""
        if self.attack:
            return LatestTest(self.name, self.bonus, self.boons, attack=LatestAttack(self.attack.target))
        return LatestTest(self.name, self.bonus, self.boons, self.dr, dying_change=self.dying_change)
