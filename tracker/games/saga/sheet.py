"""A Saga Machine character's sheet."""

from collections.abc import Container, Iterable
from fractions import Fraction
from typing import Annotated, Self

from tracker.core.commands.arguments import Amount, Metres, one_of
from tracker.core.commands.command import Stats
from tracker.core.commands.step import Step
from tracker.core.fight import Combatant, Familiarity, Fight, Id, Sheet
from tracker.core.game import StatColumn
from tracker.core.measuring.distance import Scale
from tracker.core.structs import replace
from tracker.core.words import number
from tracker.games.saga.house_rules import AP

SCALE = Scale("metre", metres=lambda fight: Fraction(1))


class SagaSheet(Sheet, frozen=True):
    reach: float
    spd: int | None = None
    end: int | None = None
    det: int | None = None
    slow: bool = False
    spent: int = 0
    """The AP spent since their turn began. It is negative if the GM has granted extra."""
    engaged: tuple[Id, ...] = ()
    """The foes that they are engaged with when there is no grid. On the grid, engagement is measured instead."""

    @property
    def move(self) -> int | None:
        """The Move score is the median of Spd, End and Det. It is None unless all three are known."""
        stats = sorted(stat for stat in (self.spd, self.end, self.det) if stat is not None)
        return stats[1] if len(stats) == 3 else None

    def stats(self) -> dict[str, object]:
        return {
            "spd": self.spd,
            "end": self.end,
            "det": self.det,
            "reach": number(self.reach),
            "turn": "slow" if self.slow else "",
        }

    def without(self, hidden: Container[Id]) -> Self:
        return replace(self, engaged=tuple(key for key in self.engaged if key not in hidden))

    def disclosed(self, familiarity: Familiarity) -> "SagaSheet":
        """Even a closed foe shows its reach and its opponents, because a player's moves are judged by them."""
        if familiarity == "closed":
            return SagaSheet(self.reach, engaged=self.engaged)
        return SagaSheet(self.reach, self.spd, self.end, self.det, self.slow, self.spent, self.engaged)

    def fresh(self) -> Self:
        return replace(self, spent=0, engaged=())


class SagaStats(Stats, frozen=True):
    spd: Amount | None = None
    end: Amount | None = None
    det: Amount | None = None
    reach: Metres | None = None
    turn: Annotated[str | None, one_of("fast", "slow")] = None
    ap: Amount | None = None


COLUMNS = (
    StatColumn("spd", ("spd", "speed"), is_for_movement=True),
    StatColumn("end", ("end", "endurance"), is_for_movement=True),
    StatColumn("det", ("det", "determination"), is_for_movement=True),
    StatColumn("reach", ("reach",), "length"),
    StatColumn("turn", ("turn",), "word"),
)


def sheet_of(fight: Fight, who: Combatant) -> SagaSheet:
    sheet = fight.sheets[who.id]
    assert isinstance(sheet, SagaSheet)
    return sheet


def set_engaged(step: Step, who: Combatant, others: Iterable[Id]) -> None:
    step.put_sheet(who, replace(sheet_of(step.fight, who), engaged=tuple(others)))


def set_stats(step: Step, who: Combatant, stats: SagaStats) -> None:
    if who.id not in step.fight.sheets:
        step.put_sheet(who, SagaSheet(reach=1))
    old = sheet_of(step.fight, who)
    new = replace(
        old,
        spd=old.spd if stats.spd is None else stats.spd,
        end=old.end if stats.end is None else stats.end,
        det=old.det if stats.det is None else stats.det,
        reach=old.reach if stats.reach is None else stats.reach,
        slow=old.slow if stats.turn is None else stats.turn == "slow",
        spent=old.spent if stats.ap is None else AP.of(step.fight) - stats.ap,
    )
    step.put_sheet(who, new)


def rank(fight: Fight, who: Combatant) -> int:
    """Ranks fast PCs first, then everyone else, then slow PCs."""
    if who.side != "pc":
        return 1
    return 2 if sheet_of(fight, who).slow else 0
