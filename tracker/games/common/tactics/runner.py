"""Putting one combatant's commands to the rules, and keeping those that they accept."""

from collections.abc import Sequence

from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Refusal, Ruling
from tracker.core.commands.rehearsal import Rehearsal
from tracker.core.commands.series import run_next
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.structs import replace
from tracker.core.tactics import Play


class CommandRunner:
    def __init__(self, step: Step, who: Combatant) -> None:
        self.step, self._key = step, who.id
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
        if self.step.is_silent:
            return self._attempt_silently(commands)
        trial = self.rehearse(commands)
        if trial is None or not self.would_choose(trial):
            return False
        for command in commands:
            run_next(self.step, command)
        self.plays += [*plays[:-1], replace(plays[-1], odds=trial.outlook.odds)]
        return True

    def would_choose(self, trial: Step) -> bool:
        """Judges commands that the rules have accepted in rehearsal."""
        return True

    def _attempt_silently(self, commands: Sequence[Suggestion]) -> bool:
        """Nobody sees the dice of a silent step, so it needs no rehearsal. Nor does anyone read what it played."""
        trial = self.step.following() if commands[1:] else self.step
        try:
            for command in commands:
                run_next(trial, command)
        except Refusal:
            return False
        if trial is not self.step:
            self.step.absorb(trial)
        return True

    def rehearse(self, commands: Sequence[Suggestion]) -> Step | None:
        """Gives a step on which the commands were tried, or None if one is refused."""
        trial = Rehearsal(self.step, self.step.fight)
        try:
            for command in commands:
                run_next(trial, command)
        except Refusal as refusal:
            if isinstance(refusal, Ruling):
                self.objection = self.objection or refusal.reason
            return None
        return trial

    def wait(self, reason: str) -> None:
        """Gives the reason for doing nothing, unless something has been done."""
        if not self.plays:
            self.plays.append(Play(self.who, None, reason))
