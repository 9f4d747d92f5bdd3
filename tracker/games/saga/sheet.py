"""A Saga Machine character's sheet."""

from collections.abc import Container, Iterable, Mapping
from fractions import Fraction
from typing import Self

from msgspec import field

from tracker.core.combatant import Combatant
from tracker.core.commands.levels import written_levels
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.measuring.distance import Scale
from tracker.core.sheet import Familiarity, Sheet
from tracker.core.state import Id, State
from tracker.core.structs import replace
from tracker.core.words import number
from tracker.games.saga.body import Wounds
from tracker.games.saga.latest_test import LatestTest

SCALE = Scale("metre", metres=lambda fight: Fraction(1))
STATS = ("str", "dex", "spd", "end", "int", "per", "chr", "det")
USUAL_STAT = 5
USUAL_LUCK = 5


class RoundDefence(State, frozen=True):
    """The defence that has been rolled in this round. A die that was not rolled is 0."""

    die: int = 0
    """It is 0 for a player who may know only that it has been rolled."""
    dodge: int = 0
    resist: int = 0
    parry: int = 0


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
    other_stats: dict[str, int] = field(default_factory=dict)
    """Whichever of `str`, `dex`, `int`, `per` and `chr` were given."""
    skills: dict[str, int] = field(default_factory=dict)
    armor: int = 0
    luck: int | None = None
    """Their Luck when none is spent, if it was given."""
    luck_spent: int = 0
    wounds: Wounds = Wounds()
    round_defence: RoundDefence | None = None
    latest_test: LatestTest | None = None

    @property
    def is_full(self) -> bool:
        return "str" in self.other_stats

    def given_stats(self) -> dict[str, int | None]:
        return {"spd": self.spd, "end": self.end, "det": self.det, **self.other_stats}

    def stat(self, name: str) -> int:
        given = self.given_stats().get(name)
        return USUAL_STAT if given is None else given

    def _median(self, *names: str) -> int:
        return sorted(map(self.stat, names))[1]

    @property
    def move(self) -> int | None:
        """The Move score before any condition. Without the full sheet, it needs all of Spd, End and Det."""
        if not self.is_full and None in (self.spd, self.end, self.det):
            return None
        return self._median("spd", "end", "det")

    @property
    def defense(self) -> int:
        return self._median("dex", "spd", "per")

    @property
    def willpower(self) -> int:
        return self._median("int", "chr", "det")

    @property
    def health(self) -> int:
        """It is at least 1, because Dying is counted in multiples of it."""
        return max(self.stat("str") + self.stat("end"), 1)

    @property
    def is_exhausted(self) -> bool:
        return self.wounds.fatigue >= self.health

    @property
    def most_luck(self) -> int:
        return USUAL_LUCK if self.luck is None else self.luck

    @property
    def luck_left(self) -> int:
        return self.most_luck - self.luck_spent

    def target_number(self, score: str) -> int | None:
        """Gives this round's number to beat, for "defense" or "willpower". It is None if the die is not known."""
        if not (self.round_defence and self.round_defence.die):
            return None
        if score == "willpower":
            return self.willpower + max(self.round_defence.die, self.round_defence.resist)
        return self.defense + max(self.round_defence.die, self.round_defence.dodge) + self.round_defence.parry

    def all_scores(self) -> dict[str, int]:
        stats = {name: self.stat(name) for name in STATS}
        derived = {"defense": self.defense, "willpower": self.willpower, "health": self.health, "armor": self.armor}
        return stats | derived | super().all_scores()

    def stats(self) -> dict[str, object]:
        given = self.given_stats()
        return {
            **{name: given.get(name) for name in STATS},
            "skills": written_levels(self.skills),
            "armor": self.armor or None,
            "luck": f"{self.luck_left}/{self.most_luck}" if self.luck_spent else self.luck,
            "wounds": self.wounds.ordinary or None,
            "grave": ",".join(map(str, self.wounds.grave)),
            "fatigue": self.wounds.fatigue or None,
            "dying": self.wounds.dying or None,
            "reach": number(self.reach),
            "turn": "slow" if self.slow else "",
        }

    def is_down(self) -> bool:
        return self.wounds.is_dead

    def without(self, hidden: Container[Id]) -> Self:
        test = self.latest_test
        if test and test.attack and test.attack.target in hidden:
            test = None
        return replace(self, engaged=tuple(key for key in self.engaged if key not in hidden), latest_test=test)

    def disclosed(self, familiarity: Familiarity) -> "SagaSheet":
        """Even a closed foe shows its reach and its opponents, because a player's moves are judged by them."""
        if familiarity == "closed":
            return SagaSheet(self.reach, engaged=self.engaged)
        known = SagaSheet(
            reach=self.reach,
            spd=self.spd,
            end=self.end,
            det=self.det,
            slow=self.slow,
            spent=self.spent,
            engaged=self.engaged,
            other_stats=self.other_stats,
            skills=self.skills,
            armor=self.armor,
            luck=self.luck,
            luck_spent=self.luck_spent,
            wounds=self.wounds,
        )
        if familiarity == "open":
            return replace(known, round_defence=RoundDefence() if self.round_defence else None)
        test = self.latest_test.as_known_to_roller() if self.latest_test else None
        return replace(known, round_defence=self.round_defence, latest_test=test)

    def fresh(self) -> Self:
        return replace(self.carried({}), luck_spent=0, wounds=Wounds())

    def rested(self) -> Self:
        return replace(self, spent=min(self.spent, 0))

    def for_next_fight(self) -> Self:
        return replace(self, spent=0, round_defence=None, latest_test=None)

    def harm(self) -> int:
        return self.wounds.total

    def carried(self, effects: Mapping[Id, Id]) -> Self:
        return replace(self, spent=0, engaged=(), round_defence=None, latest_test=None)


def sheet_of(fight: Fight, who: Combatant) -> SagaSheet:
    sheet = fight.sheets[who.id]
    assert isinstance(sheet, SagaSheet)
    return sheet


def takes_wounds(fight: Fight, who: Combatant) -> bool:
    """Whether damage adds to their Wound Total. Anyone who has hit points loses those instead."""
    return who.hp is None and sheet_of(fight, who).is_full


def set_wounds(step: Step, who: Combatant, wounds: Wounds) -> None:
    step.put_sheet(who, replace(sheet_of(step.fight, who), wounds=wounds))


def set_latest_test(step: Step, who: Combatant, test: LatestTest) -> None:
    step.put_sheet(who, replace(sheet_of(step.fight, who), latest_test=test))


def set_engaged(step: Step, who: Combatant, others: Iterable[Id]) -> None:
    step.put_sheet(who, replace(sheet_of(step.fight, who), engaged=tuple(others)))


def rank(fight: Fight, who: Combatant) -> int:
    """Ranks fast PCs first, then everyone else, then slow PCs."""
    if who.side != "pc":
        return 1
    return 2 if sheet_of(fight, who).slow else 0
