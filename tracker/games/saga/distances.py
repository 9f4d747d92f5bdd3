"""How far a move goes when there is no grid to count it on."""

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.grid.cells import TOLERANCE
from tracker.core.words import clauses, number
from tracker.games.saga.conditions import move_of


def movement_cost(metres: float, difficult: float) -> float:
    """Each of the metres that is difficult terrain counts as two."""
    return metres + min(difficult, metres)


def move_working(step: Step, who: Combatant, metres: float, difficult: float, way: str, advice: str = "") -> str:
    """Returns the working for a move of that length, and asks for a ruling if it is more than Move.

    `way` gives the length in words, and `advice` is added to the ruling.
    """
    cost, move = movement_cost(metres, difficult), move_of(step.fight, who)
    if cost > metres:
        way += f", with {number(cost - metres)} m of difficult terrain, counts as {number(cost)} m"
    if move is None:
        return f"{way}; Move needs spd, end and det on the sheet, so the distance was not checked"
    working = f"{way}; Move is {move} m"
    if cost > move + TOLERANCE:
        step.ruling(clauses(f"Too far for {who.name}: {working}", advice), who)
    return working
