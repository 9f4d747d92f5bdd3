"""How a roll is worded: its odds beforehand, and its line in the log."""

from collections.abc import Sequence

from tracker.core import limits
from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.event import Figures, Sentence
from tracker.core.words import clauses, count, dice_count, percent
from tracker.games.narateer.dice import CRITICAL, DIE, chance, wounding_odds
from tracker.games.narateer.house_rules import MEETING_SUCCEEDS, UNRATED_SUCCEEDS
from tracker.games.narateer.latest_roll import Roll
from tracker.games.narateer.options import Attempt
from tracker.games.narateer.results import CheckResult
from tracker.games.narateer.rolling import Cost, Lean

USUAL_RATINGS = (1, 2, 3)
UNRATED_NOTE = UNRATED_SUCCEEDS.marked("no Difficulty Rating given, so it counts as a success")


def cost_text(price: Cost) -> str:
    if price.ad and price.md:
        return f"{price.md} MD and {price.ad} AD"
    return f"{price.md} MD" if price.md else f"{price.ad} AD"


def faces_text(faces: Sequence[int]) -> str:
    return "".join(f"[{DIE.mark(face)}]" for face in faces)


def roll_marks(roll: Roll) -> tuple[str, ...]:
    """Draws each die. One whose face is not known is a question mark."""
    return tuple(map(DIE.mark, roll.faces)) or ("?",) * roll.unknown_dice


def attempt_text(skill: str | None, boost: int, attempt: Attempt) -> str:
    """Words what goes into a roll, such as ", archery, Boost 2", to follow the sentence that says who makes it."""
    text = f", {skill}" if skill else ""
    if boost:
        text += f", Boost {boost}"
    if attempt.bonus:
        text += f", {attempt.bonus} bonus"
    if attempt.extra:
        text += f", {attempt.extra} extra"
    return text


def odds_text(dice: int, dr: int | None) -> str:
    """Words the chance of meeting the Difficulty Rating, or with none, of meeting each of the usual ones."""
    limits.at_most(dice, limits.DICE, "dice in a roll")
    if dr is not None:
        return f"{dice_count(dice)}, {percent(chance(dice, dr))} to make {count(dr, 'dot')}"
    chances = (f"v{rating} {percent(chance(dice, rating))}" for rating in USUAL_RATINGS if rating <= CRITICAL * dice)
    return f"{dice_count(dice)}, {' '.join(chances)}"


def wounding_text(dice: int, lean: Lean) -> str:
    """Words an attack's chance to wound and its mean Wounds."""
    to_wound, mean = wounding_odds(dice)
    text = f"{percent(to_wound)} to wound, mean {float(mean):.2f}, if 1 die defends"
    return text if lean == "none" else f"{text}, before {lean.title()}"


def _result_text(roll: Roll) -> str:
    if roll.dr is None:
        return count(roll.dots, "dot")
    return f"{roll.dots} vs {roll.dr}, {'success' if roll.success else 'failure'}"


def log_roll(
    step: Step,
    who: Combatant,
    roll: Roll,
    text: Sentence,
    *,
    entered: bool,
    working: str,
    figures: Figures,
    readout: str = "",
) -> None:
    """Logs a check or its reroll, and reports its data."""
    if roll.dots == roll.dr:
        working = clauses(working, MEETING_SUCCEEDS.marked("a tie succeeds"))
    step.report(CheckResult(roll.paid, roll.faces, roll.dots, roll.success, roll.lean))
    step.log(
        "roll",
        text,
        who,
        faces=roll_marks(roll),
        entered=entered,
        result=_result_text(roll),
        success=None if roll.dr is None else roll.success,
        readout=readout,
        working=working,
        figures=figures,
    )
