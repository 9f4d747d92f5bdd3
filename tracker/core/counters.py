"""Changing the counters on a sheet, and refilling them as a turn starts."""

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import numbered
from tracker.core.sheet import SheetCounter
from tracker.core.spelling import fold
from tracker.core.structs import replace

RECHARGE_SIDES = 6


def put_counter(step: Step, who: Combatant, counter: SheetCounter) -> None:
    """Puts the counter on the sheet, in the place of any that has its name."""
    sheet = step.fight.sheets[who.id]
    by_name = {fold(each.name): each for each in (*sheet.counters, counter)}
    step.put_sheet(who, replace(sheet, counters=tuple(by_name.values())))


def set_left(step: Step, who: Combatant, counter: SheetCounter, left: int) -> str:
    """Changes what is left, and returns the change as a readout for the log."""
    changed = replace(counter, left=left)
    put_counter(step, who, changed)
    return f"{counter.left} → {changed.amount}"


def refill_at_turn_start(step: Step, who: Combatant) -> None:
    for counter in step.fight.sheets[who.id].counters:
        if counter.left >= counter.most:
            continue
        if counter.reset == "turn":
            readout = set_left(step, who, counter, counter.most)
            step.log("dice", f"{who.name} regains {counter.name}", who, readout=readout)
        elif counter.recharge:
            _roll_recharge(step, who, counter)


def _roll_recharge(step: Step, who: Combatant, counter: SheetCounter) -> None:
    text = f"{who.name}'s {counter.name} recharges on {counter.recharge} or more"
    rolled = step.roll(numbered(RECHARGE_SIDES), 1, text, by=who, follow_up=True)
    success = rolled.faces[0] >= counter.recharge
    step.log(
        "roll",
        text,
        who,
        faces=rolled.marks,
        entered=rolled.entered,
        result="recharged" if success else "not yet",
        success=success,
        readout=set_left(step, who, counter, counter.most) if success else "",
        if_closed="",
    )
