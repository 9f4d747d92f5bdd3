"""Initiative as it is given: a score, or dice that are rolled for one and stay on the sheet."""

import re
from typing import Annotated

from tracker.core import limits
from tracker.core.combatant import Combatant
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.step import Step
from tracker.core.dice.notation import Notation, read_notation
from tracker.core.structs import replace
from tracker.core.words import excerpt
from tracker.games.common.session.rolls import shown

DECIMAL = re.compile(r"[-−]?[0-9]*\.(?P<places>[0-9]+)")
MOST_PLACES = 4


def read_initiative(text: str, at: Context) -> Notation | float:
    """A bonus such as `+2` is added to 1d20. A number with a minus sign is a score."""
    if decimal := DECIMAL.fullmatch(text.strip()):
        score = float(decimal[0].replace("−", "-"))
        if len(decimal["places"]) > MOST_PLACES:
            raise Invalid(f"{excerpt(text)} has too many decimals. The limit is {MOST_PLACES}")
        if abs(score) > limits.NUMBER:
            raise Invalid(f"{excerpt(text)} is past the limit of {limits.NUMBER:,}")
        return int(score) if score.is_integer() else score
    dice = read_notation(text, at.game.dice)
    if dice.text.startswith("+") and not dice.has_dice:
        return read_notation(f"1d20{dice.text}", at.game.dice)
    return dice


def dice_in(given: Notation | float | None) -> Notation | None:
    return given if isinstance(given, Notation) and given.has_dice else None


def _read_dice(text: str, at: Context) -> str:
    if text.lower() == "none":
        return ""
    if dice := dice_in(read_initiative(text, at)):
        return dice.text
    raise Invalid(f"{excerpt(text)} has no dice. Give some such as 1d20+2, or none")


Initiative = Annotated[Notation | float, Kind("N|DICE", read_initiative)]
InitiativeDice = Annotated[str, Kind("DICE", _read_dice)]


def roll_initiative(step: Step, given: Notation | float, name: str, by: Combatant | None) -> int | float:
    """Returns the score. If dice were rolled, the caller adds those who rolled to the event."""
    if not isinstance(given, Notation):
        return given
    text = f"Initiative for {name}, {given.text}"
    rolled = step.total(given, text, by=by)
    if given.has_dice:
        # The faces and the total together would give a closed foe's bonus away.
        step.log("roll", text, **shown(rolled) | {"if_closed": ""})
    return rolled.value


def keep_dice(step: Step, who: Combatant, dice: str) -> None:
    step.put_sheet(who, replace(step.fight.sheets[who.id], init_dice=dice))
