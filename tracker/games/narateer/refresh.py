"""Used dice coming back: all at once as a turn starts, or by a roll when something impairs it."""

from tracker.core.commands.arguments import Count, Many
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.results import Paid, TurnResult
from tracker.core.commands.step import Step
from tracker.core.effects import bears
from tracker.core.fight import Combatant
from tracker.core.names import fold
from tracker.core.words import count, dice_count, listing
from tracker.games.narateer.dice import DIE, MISS
from tracker.games.narateer.results import Refreshed, RefreshFaces, RefreshRolled
from tracker.games.narateer.rolling import Throw, lean_of, lean_on
from tracker.games.narateer.sheet import Refresh, Roll, body_of, set_body, sheet_of, write


def _return_dice(step: Step, who: Combatant, dice: int) -> None:
    readout = set_body(step, who, body_of(step, who).refresh(dice))
    step.log("dice", f"{who.name} refreshes {dice_count(dice)}", who, readout=readout)


def start_turn(step: Step, who: Combatant) -> None:
    fight = step.fight
    used = sheet_of(fight, who).body.used
    if not used:
        return
    borne = (each for each in fight.effects.values() if who.id in each.bearers)
    causes = [each.name for each in borne if each.impairs or fold(each.name) == "weakened"]
    if not causes:
        _return_dice(step, who, used)
        return
    text = f"{who.name}'s Refresh is impaired by {listing(causes)}"
    lean = lean_of(advantage=bears(fight, who, "Inspired"), disadvantage=bears(fight, who, "Stunned"))
    rolled = step.roll(DIE, used, f"{text}: roll {count(used, 'Used die', 'Used dice')}")
    throw = lean_on(step, Throw(rolled.faces, rolled.entered), lean)
    roll = Roll(Refresh(), throw.faces, lean, fight.turns.serial)
    write(step, who, roll=roll)
    step.remember(roller=who.id)
    settle_refresh(step, who, roll, text, throw)


def settle_refresh(step: Step, who: Combatant, roll: Roll, text: str, throw: Throw, before: Roll | None = None) -> None:
    """A Hit or a Critical returns its own die, and only that one."""
    back, already = (sum(face != MISS for face in each.faces) if each else 0 for each in (roll, before))
    step.report(RefreshRolled(RefreshFaces(roll.faces, roll.lean)), TurnResult.of(step.fight))
    step.log(
        "roll",
        text,
        who,
        faces=tuple(map(DIE.mark, roll.faces)),
        entered=throw.entered,
        result=f"{back} of {len(roll.faces)} come back",
        readout=set_body(step, who, body_of(step, who).refresh(back - already)),
        working=throw.note,
        if_closed="",
    )


@command("Make Used dice Ready, out of turn", "refresh Mira", "refresh Mira 1")
def refresh(step: Step, who: Many, n: Count | None = None) -> None:
    """All of them, unless you say how many. It is never rolled."""
    total = 0
    for each in who.members:
        used = body_of(step, each).used
        if n and n > used:
            raise Impossible(f"{each.name} has {count(used, 'Used die', 'Used dice')}, not {n}")
        _return_dice(step, each, n or used)
        total += n or used
    step.report(Paid(0), Refreshed(total))
