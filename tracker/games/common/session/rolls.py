"""Rolling dice that no rule asks for."""

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import LabelledRoll, Who
from tracker.core.commands.command import command
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.dice.notation import Notation
from tracker.core.dice.totals import Total
from tracker.core.event import EventDetails


class RollResult(Result, frozen=True):
    total: int
    faces: tuple[int, ...]


def shown(rolled: Total) -> EventDetails:
    """Returns the parts of an event that show a roll."""
    return {"faces": rolled.marks, "entered": rolled.entered, "result": f"= {rolled.value}", "working": rolled.working}


@command(
    "Roll any dice",
    "roll 2d6+1",
    "roll 1d20+5 adv Stealth by=Mira",
    "roll 4d6kh3 secret",
    "roll 1d6! faces=6,2",
    key="r",
    rights="player",
)
def roll(step: Step, dice: LabelledRoll, *, by: Who | None = None, secret: bool = False) -> None:
    """Takes dice as they are typed in Roll20, Foundry and Avrae. Words after them are a label. The roll is
    logged under `by`, whose scores `@dex` uses. For a player, that is their character. The verb can be left out."""
    if by:
        step.require_own(by)
    roller = by or _likely_roller(step, dice)
    text = f"{roller.name if roller else step.speaker} rolls {dice.text}" + (f" for {dice.label}" if dice.label else "")
    rolled = step.total(dice, text, by=roller)
    step.log("roll", text, *filter(None, [roller]), **shown(rolled) | {"secret": secret})
    step.report(RollResult(rolled.value, rolled.faces))


def _likely_roller(step: Step, dice: Notation) -> Combatant | None:
    """A player's only character, or the one who has the turn. The GM's roll is nobody's unless it needs a score."""
    active = step.fight.active
    if step.seat is None or step.seat.gm:
        return active if dice.has_scores else None
    if len(step.seat.plays) == 1:
        return step.fight.combatants[step.seat.plays[0]]
    return next(filter(step.is_own, step.fight.acting), None)
