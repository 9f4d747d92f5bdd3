"""Spending Action Points, and getting them back."""

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actors, Amount
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.results import Paid
from tracker.core.commands.step import Step
from tracker.core.event import Figures
from tracker.core.fight import Fight
from tracker.core.structs import replace
from tracker.games.saga.conditions import ap_allowance, require_able
from tracker.games.saga.house_rules import AP, MOVE_AP, MOVE_COST
from tracker.games.saga.sheet import sheet_of


def ap_left(fight: Fight, who: Combatant) -> int:
    return max(ap_allowance(fight, who) - sheet_of(fight, who).spent, 0)


def spend(step: Step, who: Combatant, points: int) -> str:
    """Takes the AP, or refuses if they are not there. Returns the change as a readout for the log."""
    left = ap_left(step.fight, who)
    if points > left:
        allowance = AP.marked(f"{ap_allowance(step.fight, who)} a turn")
        raise Impossible(f"{who.name} needs {points} AP and has {left}, of {allowance}")
    sheet = sheet_of(step.fight, who)
    step.put_sheet(who, replace(sheet, spent=sheet.spent + points))
    return f"{left} → {left - points} AP" if points else ""


def price_move(step: Step, who: Combatant, pay: int | None) -> tuple[int, str]:
    """Returns the AP that a move costs, and the working. `pay` replaces the cost, but only the GM can waive it."""
    if pay is None:
        return MOVE_AP, MOVE_COST.marked(f"a move costs {MOVE_AP} AP")
    if pay < MOVE_AP and not step.is_gm:
        step.ruling(MOVE_COST.marked(f"A move costs {MOVE_AP} AP"), who)
    return pay, ""


def restore(step: Step, who: Combatant) -> None:
    """Gives the combatant their AP back as their turn starts."""
    sheet = sheet_of(step.fight, who)
    if sheet.spent:
        step.put_sheet(who, replace(sheet, spent=0))
        # A secret effect may have changed the number.
        secret = any(effect.secret for effect in step.fight.effects_of(who))
        step.log("dice", AP.marked(f"{who.name} has {ap_allowance(step.fight, who)} AP again"), who, secret=secret)


@command("Spend Action Points", "pay Mira 1", key="p", rights="own")
def pay(step: Step, who: Actors, n: Amount) -> None:
    """Only a move and an attack that is rolled are charged for you. They come back as the combatant's turn starts."""
    for each in who.members:
        require_able(step, each)
        step.log("dice", f"{each.name} pays {n} AP", each, readout=spend(step, each, n), figures=Figures(paid=n))
    step.report(Paid(n * len(who.members)))
