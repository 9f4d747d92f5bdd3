"""How far someone has moved in the present turn. It is only ever a reminder."""

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.grid.cells import TOLERANCE
from tracker.core.measuring.measures import Pace
from tracker.core.words import count, tidy


def add_distance(step: Step, who: Combatant, distance: float) -> float:
    """Adds to the turn's total, in links or cells according to the mode. Returns the total as it was before."""
    turns, moved = step.fight.turns, step.now(who).moved
    earlier = moved[1] if moved and moved[0] == turns.serial else 0
    if turns.running and distance:
        step.change(who, moved=(turns.serial, tidy(earlier + distance)))
    return earlier


def count_move(step: Step, who: Combatant, distance: float, pace: Pace) -> None:
    """Adds a move to the turn's total, and says so if several moves together go further than the pace allows one.

    The wording claims no fault, since some games sell each move on its own.
    """
    if pace.allowance is None:
        return
    earlier = add_distance(step, who, distance)
    if earlier and distance and earlier + distance > pace.allowance + TOLERANCE:
        total, allowance = _worded(step, earlier + distance), _worded(step, pace.allowance)
        text = f"That makes {total} this turn for {who.name}; one {pace.name} covers {allowance}"
        step.log("reaction", text, who, if_closed="")


def _worded(step: Step, distance: float) -> str:
    if step.fight.setup.mode == "zones":
        return count(round(distance), "Zone")
    return step.game.measures.scale.told(distance, step.fight)
