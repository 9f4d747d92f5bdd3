"""The data that Narateer's verbs give to programs."""

from tracker.core.commands.results import Result
from tracker.games.narateer.rolling import Lean


class CheckResult(Result, frozen=True):
    paid: int
    faces: tuple[int, ...]
    dots: int
    success: bool | None
    lean: Lean


class PassedAndFailed(Result, frozen=True):
    passed: list[str]
    failed: list[str]


class Odds(Result, frozen=True):
    chance: str


class Margin(Result, frozen=True):
    margin: int


class PendingWounds(Result, frozen=True):
    pending: int


class RefreshFaces(Result, frozen=True):
    faces: tuple[int, ...]
    lean: Lean


class RefreshRolled(Result, frozen=True):
    refresh: RefreshFaces


class Refreshed(Result, frozen=True):
    refreshed: int


class Measured(Result, frozen=True):
    zones: int
    spaces: int


class DiceShown(Result, frozen=True):
    ad: int
    md: int
    committed: int
    used: int
    wounded: int


class AttackShown(Result, frozen=True):
    attacker: str
    dots: int


class SheetShown(Result, frozen=True):
    dice: DiceShown
    pending: int
    vit: int
    bm: float | None
    skills: dict[str, int]
    scores: dict[str, int]
    waiting_attacks: list[AttackShown]
