"""Putting one combatant's commands to the rules, and keeping those that they accept."""

from collections.abc import Callable, Sequence

from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Refusal, Ruling
from tracker.core.commands.rehearsal import Rehearsal
from tracker.core.commands.series import run_next
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Fight
from tracker.core.tactics import Play


class Player:
    def __init__(self, step: Step, who: Combatant, after_attack: Callable[[Step], None] | None = None) -> None:
        self.step, self._key, self._after_attack = step, who.id, after_attack
        self.plays: list[Play] = []
        self.objection = ""
        """The reason for the first ruling that the rules asked for."""

    @property
    def who(self) -> Combatant:
        return self.step.fight.combatants[self._key]

    def attempt(self, command: Suggestion, reason: str) -> bool:
        return self.attempt_all([Play(self.who, command, reason)])

    def attempt_all(self, plays: Sequence[Play]) -> bool:
        """Plays all of them or none. They are rehearsed first, so that no dice are rolled for one that is refused."""
        commands = [play.command for play in plays if play.command]
        # Nobody sees the dice of a silent step, so one command can simply be tried.
        is_tried = self.step.is_silent and len(commands) == 1
        if not (is_tried or self.rehearse(commands)):
            return False
        try:
            for command in commands:
                run_next(self.step, command, is_rehearsed=is_tried)
        except Refusal:
            if is_tried:
                return False
            raise
        self.plays += plays
        return True

    def rehearse(self, commands: Sequence[Suggestion]) -> Fight | None:
        """Gives the fight as the commands might leave it, or None if one is refused."""
        trial = Rehearsal(self.step, self.step.fight)
        try:
            for command in commands:
                run_next(trial, command)
        except Refusal as refusal:
            if isinstance(refusal, Ruling):
                self.objection = self.objection or refusal.reason
            return None
        return trial.fight

    def after_attack(self) -> None:
        if self._after_attack:
            self._after_attack(self.step)

    def wait(self, reason: str) -> bool:
        """Gives the reason for a turn in which nothing is done. Returns False, as no command was played."""
        if not self.plays:
            self.plays.append(Play(self.who, None, reason))
        return False
