"""Whether a roll to hit succeeds, and the odds of that before it is made."""

from functools import partial

from msgspec import Struct

from tracker.core.dice import odds
from tracker.core.dice.expression import Expression, by_label, doubled
from tracker.core.dice.odds import Chances
from tracker.core.dice.totals import single_die, with_face
from tracker.core.sheet import Sheet
from tracker.games.common.combat.damage import after_resistance

CRITICAL, FUMBLE = 20, 1
TOO_MANY_DICE = 1000.0
"""Stands for the mean of a roll that has too many dice to work out."""


class TargetNumber(Struct, frozen=True):
    """What a roll must do to hit."""

    number: int | None
    """It is None if the GM must say."""
    is_under: bool
    has_crits: bool

    def is_critical(self, natural: int | None) -> bool:
        return self.has_crits and natural == CRITICAL

    def is_hit(self, total: int, natural: int | None) -> bool | None:
        if self.has_crits and natural in (CRITICAL, FUMBLE):
            return natural == CRITICAL
        if self.number is None:
            return None
        return total <= self.number if self.is_under else total >= self.number


def keeps_one_d20(roll: Expression) -> bool:
    pool = single_die(roll)
    return pool is not None and pool.die.name == "d20"


class HitOdds(Struct, frozen=True):
    hit: float
    """This includes the criticals."""
    critical: float


def hit_odds(roll: Expression, target: TargetNumber) -> HitOdds | None:
    """Returns None if the dice are too many to work out."""
    pool = single_die(roll) if target.has_crits else None
    naturals: dict[int, float] | None = odds.distribution(pool) if pool else {0: 1}
    hit = critical = 0.0
    for natural, chance in (naturals or {}).items():
        totals = odds.distribution(with_face(roll, natural) if pool else roll)
        if totals is None:
            return None
        hit += chance * sum(share for total, share in totals.items() if target.is_hit(total, natural))
        critical += chance if target.is_critical(natural) else 0
    return HitOdds(hit, critical) if naturals else None


def mean_taken(damage: Expression, type_: str | None, sheet: Sheet) -> float | None:
    """Returns the mean damage that gets through the sheet's resistances."""
    by_type: dict[str, list[Chances]] = {}
    for label, part in by_label(damage).items():
        if (chances := odds.distribution(part)) is None:
            return None
        by_type.setdefault(label or type_ or "", []).append(chances)
    resisted = []
    for name, parts in by_type.items():
        if (chances := odds.summed(parts)) is None:
            return None
        resisted.append(odds.mapped(chances, partial(after_resistance, sheet, name)))
    total = odds.summed(resisted)
    return None if total is None else odds.mean(odds.mapped(total, partial(max, 0)))


def mean_damage(chances: HitOdds, damage: Expression, type_: str | None, sheet: Sheet) -> float | None:
    """Returns the mean for one attack, with its misses and criticals."""
    usual = mean_taken(damage, type_, sheet)
    critical = mean_taken(doubled(damage), type_, sheet) if chances.critical else 0
    if usual is None or critical is None:
        return None
    return (chances.hit - chances.critical) * usual + chances.critical * critical
