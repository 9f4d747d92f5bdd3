"""Verbs that put effects on and take them off."""

from collections.abc import Sequence
from typing import Annotated

from tracker.core.commands.arguments import Amount, Many, Who, new_name, subjects
from tracker.core.commands.command import Options, command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.reading import read_choice
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.step import Step
from tracker.core.effects import duration, end_effects
from tracker.core.fight import Combatant, Effect, Fight, Timing, Until
from tracker.core.names import find, fold, select
from tracker.core.words import excerpt, likely_typo_of


def _known(context: Context) -> list[str]:
    return [*dict.fromkeys([*context.game.conditions, *(each.name for each in context.fight.effects.values())])]


def _moments(context: Context) -> list[str]:
    return ["start", context.game.upkeep.lower(), "end"]


def _borne(context: Context) -> list[str]:
    return [each.name for who in subjects(context) for each in context.fight.effects_of(who)]


class Lasting(Options, frozen=True):
    """The options that say how long an effect lasts."""

    until: Annotated[
        Until | None, Kind("start|refresh|end", lambda text, at: read_choice(text, _moments(at)), _moments)
    ] = None
    of: Who | None = None
    turns: Amount | None = None
    impairs: bool = False

    @property
    def is_timed(self) -> bool:
        return bool(self.until or self.of or self.turns is not None)

    def timing(self, fight: Fight, bearer: Combatant) -> Timing | None:
        if not self.is_timed:
            return None
        if self.turns != 0:
            return Timing(self.until or "end", (self.of or bearer).id, self.turns or 1)
        if self.until not in (None, "end"):
            raise Invalid(f"turns=0 is the end of the present turn, so leave out until={self.until}")
        if not fight.active:
            raise Impossible("turns=0 is the end of the present turn, and nobody has the turn")
        return Timing("end", fight.active.id, 0)


def _put_on(step: Step, people: Sequence[Combatant], name: str, lasting: Lasting, value: int | None) -> None:
    """An effect that someone already bears is replaced, not doubled."""
    fight = step.fight
    step.drop_all(
        [old for who in people for old in fight.effects_of(who) if fold(old.name) == fold(name) and not old.holder]
    )
    added = [
        Effect(step.new_id(), name, (who.id,), None, lasting.timing(fight, who), lasting.impairs, value)
        for who in people
    ]
    step.put_all(added)
    for who, new in zip(people, added, strict=True):
        working = duration(fight, new.timing) + (f", impairs {step.game.upkeep}" if new.impairs else "")
        step.log("effect", f"{who.name}: {name}", who, working=working)


@command(
    "Put an effect on",
    "effect Brigand Prone",
    "effect Mira Blessed turns=3",
    "effect Brigand Dazzled until=start of=Mira",
    key="e",
)
def effect(
    step: Step,
    who: Many,
    name: Annotated[str, new_name("NAME", _known)],
    *,
    lasting: Lasting,
    value: Amount | None = None,
) -> None:
    """It is timed by the turns of `of`, or else of its bearer, and only turns that start later count.
    `until` is the moment in the turn: its `start`, just after its `refresh`, or its `end`. `turns=N` takes
    the Nth turn, and `turns=0` the end of the present one. With no timing it lasts until cleared."""
    conditions = step.game.conditions
    if len(name) > 2 and name.islower():
        name = select(name, conditions) or name
    if (meant := likely_typo_of(name, conditions)) and not step.forced:
        raise Invalid(f"{excerpt(name)} has no rule. Did you mean {meant}? If not, add force")
    _put_on(step, who.members, name, lasting, value)


@command("Take an effect off", "clear Brigand Prone", key="E", rights="player")
def clear(step: Step, who: Many, name: Annotated[str, new_name("NAME", _borne)]) -> None:
    """A spell that someone holds ends for all who bear it."""
    present = {each.id: each for bearer in who.members for each in step.fight.effects_of(bearer)}
    chosen = find(name, present.values(), "effect there", "There is none to clear")
    ending = [each for each in present.values() if fold(each.name) == fold(chosen.name)]
    step.require_own(*(step.fight.combatants.get(each.holder or 0) for each in ending))
    end_effects(step, ending)
