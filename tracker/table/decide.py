"""From a fight, a line and some dice to what follows. Nothing is kept here."""

from tracker.core.command import Command
from tracker.core.dice import Chance, Dice, Unrolled
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.refusal import Incomplete, Invalid, Refusal
from tracker.core.step import Step
from tracker.language.parse import Phrase, readings


class Decision:
    """A line's outcome. If it was refused, `step` shows how far it got."""

    def __init__(self, step: Step, command: Command | None = None, refusal: Refusal | None = None) -> None:
        self.step = step
        self.command = command
        self.refusal = refusal


def decide(line: str, fight: Fight, games: Games, chance: Chance | None) -> Decision:
    """With no `chance`, it stops at the first roll that has no faces."""
    idle = Step(fight, games, Dice(None))
    try:
        if not line:
            raise Incomplete("Type a command. help lists them")
        phrases = readings(line, fight, games)
    except Refusal as refusal:
        return Decision(idle, refusal=refusal)
    misread: list[Decision] = []
    for phrase in phrases:
        decision = Decision(idle, refusal=phrase) if isinstance(phrase, Invalid) else _try(phrase, fight, games, chance)
        if not isinstance(decision.refusal, Invalid) or isinstance(decision.refusal, Unrolled):
            return decision
        misread.append(decision)
    return misread[-1]


def _try(phrase: Phrase, fight: Fight, games: Games, chance: Chance | None) -> Decision:
    step = Step(fight, games, Dice(chance, phrase.faces), forced=phrase.forced)
    try:
        phrase.command.perform(step, phrase.words, phrase.rest)
        step.finish()
    except Refusal as refusal:
        return Decision(step, phrase.command, refusal)
    return Decision(step, phrase.command)
