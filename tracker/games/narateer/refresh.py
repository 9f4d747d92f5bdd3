"""Used dice come back as a turn starts: all at once, or by a roll when something impairs Refresh."""

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Count, Many
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.results import Paid, TurnResult
from tracker.core.commands.step import Step
from tracker.core.effects import bears
from tracker.core.fight import Fight
from tracker.core.spelling import fold
from tracker.core.words import count, dice_count, listing
from tracker.games.narateer.advantage import apply_advantage
from tracker.games.narateer.dice import DIE
from tracker.games.narateer.latest_roll import Refresh, Roll
from tracker.games.narateer.results import Refreshed, RefreshFaces, RefreshRolled
from tracker.games.narateer.rolling import dice_refreshed, net_lean
from tracker.games.narateer.sheet import changeable_body, set_body, sheet_of, update_sheet


def _return_dice(step: Step, who: Combatant, dice: int) -> None:
    readout = set_body(step, who, changeable_body(step.fight, who).refresh(dice))
    step.log("dice", f"{who.name} refreshes {dice_count(dice)}", who, readout=readout)


def _impairments(fight: Fight, who: Combatant) -> list[str]:
    """Returns the names of the effects that make this character's Refresh a roll. A secret one is not named."""
    borne = (effect for effect in fight.effects.values() if who.id in effect.bearers)
    impairing = (effect for effect in borne if effect.impairs or fold(effect.name) == "weakened")
    return ["something" if effect.secret else effect.name for effect in impairing]


def refresh_used_dice(step: Step, who: Combatant) -> None:
    fight = step.fight
    used = sheet_of(fight, who).body.used
    if not used:
        return
    impairments = _impairments(fight, who)
    if not impairments:
        _return_dice(step, who, used)
        return
    text = f"{who.name}'s Refresh is impaired by {listing(impairments)}"
    is_inspired, is_stunned = bears(fight, who, "Inspired"), bears(fight, who, "Stunned")
    lean = net_lean(advantage=is_inspired, disadvantage=is_stunned)
    rolled = step.roll(DIE, used, f"{text}: roll {count(used, 'Used die', 'Used dice')}", by=who)
    rolled, working = apply_advantage(step, who, rolled, lean)
    if is_inspired and is_stunned:
        working = "Inspired and Stunned cancel"
    roll = Roll(Refresh(), rolled.faces, lean, fight.turns.serial)
    update_sheet(step, who, roll=roll)
    step.remember(roller=who.id)
    apply_refresh_roll(step, who, roll, text, entered=rolled.entered, working=working)


def apply_refresh_roll(
    step: Step, who: Combatant, roll: Roll, text: str, *, entered: bool, working: str, already_back: int = 0
) -> None:
    """Makes Ready the dice that the roll returns, and logs it. `already_back` is what it returned before a reroll."""
    back = dice_refreshed(roll.faces)
    readout = set_body(step, who, changeable_body(step.fight, who).refresh(back - already_back))
    step.report(RefreshRolled(RefreshFaces(roll.faces, roll.lean)), TurnResult.of(step.fight))
    step.log(
        "roll",
        text,
        who,
        faces=tuple(map(DIE.mark, roll.faces)),
        entered=entered,
        result=f"{back} of {len(roll.faces)} come back",
        readout=readout,
        working=working,
        if_closed="",
    )


@command("Make Used dice Ready, out of turn", "refresh Mira", "refresh Mira 1")
def refresh(step: Step, who: Many, n: Count | None = None) -> None:
    """All of them, unless you say how many. It is never rolled."""
    total = 0
    for each in who.members:
        used = changeable_body(step.fight, each).used
        dice = used if n is None else n
        if dice > used:
            raise Impossible(f"{each.name} has {count(used, 'Used die', 'Used dice')}, not {dice}")
        _return_dice(step, each, dice)
        total += dice
    step.report(Paid(0), Refreshed(total))
