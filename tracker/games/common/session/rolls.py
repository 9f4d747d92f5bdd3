"""Rolling dice that no rule asks for."""

from functools import partial

from tracker.core.commands.arguments import Roll
from tracker.core.commands.command import command
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.dice.notation import Notation, total


class RollResult(Result, frozen=True):
    total: int
    faces: tuple[int, ...]


@command("Roll any dice", "roll 2d6+1", "roll 4d6kh3 secret", "roll 1d6! faces=6,2", key="r", rights="player")
def roll(step: Step, dice: Roll, *, secret: bool = False) -> None:
    """Takes sums of numbers and dice. `d%` is a d100, `kh` and `kl` keep the highest or lowest, and `!`
    rolls again on the top face."""
    step.report(roll_notation(step, dice, f"{step.speaker} rolls {dice.text}", secret=secret))


def roll_notation(step: Step, dice: Notation, text: str, *, secret: bool) -> RollResult:
    rolled = total(dice, partial(step.roll, about=text))
    step.log(
        "roll",
        text,
        faces=rolled.marks,
        entered=rolled.entered,
        result=f"= {rolled.value}",
        working=rolled.working,
        secret=secret,
    )
    return RollResult(rolled.value, rolled.faces)
