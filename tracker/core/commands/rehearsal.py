"""Trying part of a command out, to learn whether the rules allow it before any real dice are rolled."""

from typing import Unpack

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.dice.expression import UNTYPED
from tracker.core.dice.notation import Notation
from tracker.core.dice.rolls import Dice, Die, Rolled, lowest_faces
from tracker.core.dice.totals import Total
from tracker.core.event import EventDetails
from tracker.core.fight import Fight


class Rehearsal(Step):
    """A step that is thrown away. Every roll comes out low, so attacks do little and a roll to move succeeds."""

    def __init__(self, step: Step, fight: Fight) -> None:
        super().__init__(fight, step.games, Dice(None), step.seat, forced=step.forced, is_preview=step.is_preview)
        self.words, self.action, self.is_rehearsed = step.words, step.action, True
        self._typed = step.words

    def following(self) -> Step:
        later = Rehearsal(self, self.fight)
        later.action, later.held_harm = "", self.held_harm
        return later

    def roll(
        self,
        die: Die,
        amount: int,
        about: str,
        *,
        by: Combatant | None = None,
        follow_up: bool = False,
        **details: Unpack[EventDetails],
    ) -> Rolled:
        return Dice(lowest_faces).roll(die, amount, about)

    def total(
        self,
        dice: Notation,
        about: str,
        *,
        by: Combatant | None = None,
        follow_up: bool = False,
        **details: Unpack[EventDetails],
    ) -> Total:
        if isinstance(dice.expression, int):
            return super().total(dice, about)
        # This refuses a score that the roller lacks.
        self.with_scores(dice, by)
        return Total(1, {UNTYPED: 1}, natural=None)
