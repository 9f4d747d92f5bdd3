"""A Narateer character's sheet, with the latest roll for as long as it can be rerolled."""

from collections.abc import Container, Mapping
from typing import Literal, Self, TypedDict, Unpack

from msgspec import field

from tracker.core.commands.refusal import Impossible
from tracker.core.commands.step import Step
from tracker.core.fight import Combatant, Familiarity, Fight, Id, Sheet, State, Timing
from tracker.core.structs import replace
from tracker.core.words import count, number, quote
from tracker.games.common.movement.moves import Arrival
from tracker.games.narateer.body import Body

Lean = Literal["advantage", "disadvantage", "none"]


class Check(State, frozen=True, tag="check"):
    pass


class Strike(State, frozen=True, tag="attack"):
    targets: tuple[Id, ...]


class Parry(State, frozen=True, tag="defence"):
    attacker: Id


class Refresh(State, frozen=True, tag="refresh"):
    pass


class Sprint(State, frozen=True, tag="sprint"):
    success: Arrival
    failure: Arrival


class Mark(State, frozen=True):
    """An effect that a casting leaves if it succeeds."""

    effect: Id
    bearers: tuple[Id, ...]
    timing: Timing | None = None


class Casting(State, frozen=True, tag="casting"):
    name: str
    targets: tuple[Id, ...] = ()
    marks: tuple[Mark, ...] = ()
    committed: int = 0
    impairs: bool = False
    is_area: bool = False


Purpose = Check | Strike | Parry | Refresh | Sprint | Casting


def _purpose_without(purpose: Purpose, hidden: Container[Id]) -> Purpose:
    def visible(keys: tuple[Id, ...]) -> tuple[Id, ...]:
        return tuple(key for key in keys if key not in hidden)

    def mark_without(mark: Mark) -> Mark:
        timing = None if mark.timing and mark.timing.anchor in hidden else mark.timing
        return Mark(mark.effect, visible(mark.bearers), timing)

    match purpose:
        case Strike(targets):
            return Strike(visible(targets))
        case Parry(attacker) if attacker in hidden:
            return Check()
        case Casting():
            return replace(purpose, targets=visible(purpose.targets), marks=tuple(map(mark_without, purpose.marks)))
    return purpose


class Roll(State, frozen=True):
    purpose: Purpose
    faces: tuple[int, ...]
    lean: Lean
    turn: int
    paid: int = 0
    dr: int | None = None
    rerolls: int = 0

    @property
    def dots(self) -> int:
        return sum(self.faces)

    @property
    def success(self) -> bool | None:
        if self.dr is None:
            return True if isinstance(self.purpose, Casting | Sprint) else None
        return self.dots >= self.dr


class Threat(State, frozen=True):
    """The latest attack on a character."""

    attacker: Id
    dots: int
    defence: int | None = None
    wounds: int = 0
    """Those taken since, so that a reroll offers only the difference."""
    is_idle: bool = False
    """It failed or came from a friend, so no defence is suggested."""


class NarateerSheet(Sheet, frozen=True):
    body: Body
    vit: int = 0
    bm: float | None = None
    skills: dict[str, int] = field(default_factory=dict)
    scores: dict[str, int] = field(default_factory=dict)
    pending: int = 0
    """Wounds that wait for the victim's choice."""
    roll: Roll | None = None
    threat: Threat | None = None

    def carried(self, effects: Mapping[Id, Id]) -> Self:
        holds = tuple(replace(hold, effect=effects[hold.effect]) for hold in self.body.holds if hold.effect in effects)
        rested = Body(holds=holds, wounded=self.body.wounded)
        for _ in range(self.pending):
            rested = replace(rested, wounded=rested.wounded + (rested.size < self.body.size))
        return replace(self.fresh(), body=replace(rested, ad=self.body.size - rested.size))

    def stats(self) -> dict[str, object]:
        body = self.body
        levels = {
            name: ",".join(f"{key}:{level}" for key, level in getattr(self, name).items())
            for name in ("skills", "scores")
        }
        counts = {"vit": self.vit, "md": body.md, "used": body.used + body.committed, "wounded": body.wounded}
        return {**{name: dice for name, dice in counts.items() if dice}, "bm": self.bm and number(self.bm), **levels}

    def is_down(self) -> bool:
        return 0 < self.body.size == self.body.wounded

    def without(self, hidden: Container[Id]) -> Self:
        threat = None if self.threat and self.threat.attacker in hidden else self.threat
        roll = replace(self.roll, purpose=_purpose_without(self.roll.purpose, hidden)) if self.roll else None
        return replace(self, threat=threat, roll=roll)

    def disclosed(self, familiarity: Familiarity) -> "NarateerSheet":
        if familiarity == "closed":
            return NarateerSheet(Body())
        return NarateerSheet(
            body=self.body,
            vit=self.vit,
            bm=self.bm,
            skills=self.skills,
            scores=self.scores,
            pending=self.pending,
            roll=self.roll if familiarity == "own" else None,
            threat=self.threat,
        )

    def fresh(self) -> Self:
        return replace(self, body=Body(ad=self.body.size), pending=0, roll=None, threat=None)


def sheet_of(fight: Fight, who: Combatant) -> NarateerSheet:
    sheet = fight.sheets[who.id]
    assert isinstance(sheet, NarateerSheet)
    return sheet


def open_roll(fight: Fight, who: Combatant) -> Roll | None:
    """Their latest roll, if it can still be rerolled."""
    roll = sheet_of(fight, who).roll
    return roll if roll and roll.turn == fight.turns.serial else None


class SheetChanges(TypedDict, total=False):
    body: Body
    vit: int
    bm: float | None
    skills: dict[str, int]
    scores: dict[str, int]
    pending: int
    roll: Roll | None
    threat: Threat | None


def write(step: Step, who: Combatant, **fields: Unpack[SheetChanges]) -> None:
    step.put_sheet(who, replace(sheet_of(step.fight, who), **fields))


def body_of(step: Step, who: Combatant) -> Body:
    """Their body, for a rule that means to change it."""
    sheet = sheet_of(step.fight, who)
    if sheet.pending:
        waiting = count(sheet.pending, "Wound")
        raise Impossible(f"{who.name}'s dice cannot change with {waiting} waiting. Choose with: take {quote(who.name)}")
    return sheet.body


def set_body(step: Step, who: Combatant, body: Body) -> str:
    """Returns the change as a readout. It closes any earlier command's roll to rerolls."""
    sheet = sheet_of(step.fight, who)
    if body == sheet.body:
        return ""
    is_earlier = who.id in step.before.sheets and sheet.roll is sheet_of(step.before, who).roll
    write(step, who, body=body, roll=None if is_earlier else sheet.roll)
    return f"{sheet.body} → {body}"
