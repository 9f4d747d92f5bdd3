"""A Narateer character's sheet, and the functions that read and change it."""

import itertools
from collections.abc import Container, Mapping, Sequence
from typing import Self, TypedDict, Unpack

from msgspec import field

from tracker.core.combatant import Combatant
from tracker.core.commands.levels import written_levels
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.sheet import Familiarity, Sheet
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import count, number, quote
from tracker.games.narateer.body import Body
from tracker.games.narateer.house_rules import WAITING_WOUNDS
from tracker.games.narateer.latest_roll import Check, Defence, Roll
from tracker.games.narateer.threats import UNSEEN, Threat


class NarateerSheet(Sheet, frozen=True):
    body: Body
    vit: int = 0
    bm: float | None = None
    skills: dict[str, int] = field(default_factory=dict)
    pending: int = 0
    """The number of Wounds that wait for the victim's choice."""
    roll: Roll | None = None
    threat: Threat | None = None
    """The last of `threats`. It has a field of its own because older saves hold no other."""
    earlier_threats: tuple[Threat, ...] = ()

    @property
    def threats(self) -> tuple[Threat, ...]:
        """The attacks on the character, in the order in which they were made or answered."""
        return (*self.earlier_threats, self.threat) if self.threat else ()

    def with_threats(self, threats: Sequence[Threat]) -> Self:
        return replace(self, threat=threats[-1] if threats else None, earlier_threats=tuple(threats[:-1]))

    def carried(self, effects: Mapping[Id, Id]) -> Self:
        """Waiting Wounds land, the spells that come along keep their dice, and every other die is a Ready AD."""
        holds = tuple(replace(hold, effect=effects[hold.effect]) for hold in self.body.holds if hold.effect in effects)
        uncommitted = self.body.size - sum(hold.dice for hold in holds)
        wounded = min(self.body.wounded + self.pending, uncommitted)
        return replace(self.fresh(), body=Body(ad=uncommitted - wounded, holds=holds, wounded=wounded))

    def rested(self) -> Self:
        return replace(self, body=self.body.refresh(self.body.used), roll=None)

    def for_next_fight(self) -> Self:
        return self.rested().with_threats(())

    def harm(self) -> int:
        return self.body.wounded

    def stats(self) -> dict[str, object]:
        body = self.body
        counts = {"vit": self.vit, "md": body.md, "used": body.used + body.committed, "wounded": body.wounded}
        return {
            **{name: dice for name, dice in counts.items() if dice},
            "bm": number(self.bm) if self.bm else self.bm,
            "skills": written_levels(self.skills),
        }

    def is_down(self) -> bool:
        return 0 < self.body.size == self.body.wounded

    def without(self, hidden: Container[Id]) -> Self:
        """Hidden attacks are only marked, or a player's command would erase them. `disclosed` leaves them out."""
        threats = [replace(each, is_hidden=each.attacker in hidden) for each in self.threats]
        return replace(self.with_threats(threats), roll=self.roll.without(hidden) if self.roll else None)

    def without_unseen(self, hidden: Container[Id]) -> Self:
        """A defence keeps its attacker, so that a reroll can work out the margin again."""
        is_defence = self.roll and isinstance(self.roll.purpose, Defence)
        return self if is_defence else self.without(hidden)

    def with_unseen_attacks(self, seen: Container[Id]) -> Self:
        """The attacks are numbered afresh, or the numbers would show which of them came from one attacker."""
        if not (self.threat or self.roll):
            return self
        numbers, roll = itertools.count(), self.roll
        threats = [
            each if each.attacker in seen else replace(each, attacker=UNSEEN, number=next(numbers), is_hidden=False)
            for each in self.threats
        ]
        if roll and isinstance(roll.purpose, Defence) and roll.purpose.attacker not in seen:
            roll = replace(roll, purpose=Check())
        return replace(self.with_threats(threats), roll=roll)

    def disclosed(self, familiarity: Familiarity) -> "NarateerSheet":
        if familiarity == "closed":
            return NarateerSheet(Body())
        return NarateerSheet(
            body=self.body,
            vit=self.vit,
            bm=self.bm,
            skills=self.skills,
            pending=self.pending,
            roll=self.roll if familiarity == "own" else None,
        ).with_threats([each for each in self.threats if not each.is_hidden])

    def fresh(self) -> Self:
        return replace(self, body=Body(ad=self.body.size), pending=0, roll=None).with_threats(())


def sheet_of(fight: Fight, who: Combatant) -> NarateerSheet:
    sheet = fight.sheets[who.id]
    assert isinstance(sheet, NarateerSheet)
    return sheet


def rerollable_roll(fight: Fight, who: Combatant) -> Roll | None:
    """Returns the character's latest roll, if it can still be rerolled."""
    roll = sheet_of(fight, who).roll
    return roll if roll and roll.turn == fight.turns.serial else None


class SheetChanges(TypedDict, total=False):
    body: Body
    vit: int
    bm: float | None
    skills: dict[str, int]
    pending: int
    roll: Roll | None


def update_sheet(step: Step, who: Combatant, **fields: Unpack[SheetChanges]) -> None:
    step.put_sheet(who, replace(sheet_of(step.fight, who), **fields))


def set_threats(step: Step, who: Combatant, threats: Sequence[Threat]) -> None:
    step.put_sheet(who, sheet_of(step.fight, who).with_threats(threats))


def changeable_body(fight: Fight, who: Combatant) -> Body:
    """Returns the body for a rule that means to change it. Refuses while Wounds wait for a choice."""
    sheet = sheet_of(fight, who)
    if sheet.pending:
        reason = f"{who.name}'s dice cannot change with {count(sheet.pending, 'Wound')} waiting"
        raise Impossible(f"{WAITING_WOUNDS.marked(reason)}. Choose with: take {quote(who.name)}")
    return sheet.body


def body_change(before: Body, after: Body) -> str:
    """Draws a change of dice for the log. Returns nothing if there was none."""
    return "" if before == after else f"{before} → {after}"


def set_body(step: Step, who: Combatant, body: Body) -> str:
    """Changes the dice and returns the readout. A roll from an earlier command can then no longer be rerolled."""
    sheet = sheet_of(step.fight, who)
    if body != sheet.body:
        roll_is_earlier = who.id in step.before.sheets and sheet.roll is sheet_of(step.before, who).roll
        update_sheet(step, who, body=body, roll=None if roll_is_earlier else sheet.roll)
    return "" if step.is_silent else body_change(sheet.body, body)
