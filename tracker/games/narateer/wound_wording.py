"""How Wounds and healing are worded, and how the victim is asked to choose."""

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Answer, Choice, Suggestion
from tracker.core.event import Figures
from tracker.core.fight import Fight
from tracker.core.words import clauses, count, dice_count, listing
from tracker.games.common.combat.hit_points import still_out
from tracker.games.narateer.body import Body
from tracker.games.narateer.harm import WoundOutcome, before_first_choice
from tracker.games.narateer.readout import pips
from tracker.games.narateer.sheet import sheet_of
from tracker.games.narateer.wound_options import STATES, loss_word


def exposed_text(fight: Fight, body: Body) -> str:
    """Lists what the next Wound may take, as in "ad or md"."""
    return listing((loss_word(fight, loss) for loss in body.exposed()), "or") or "nothing"


def log_wounds(step: Step, who: Combatant, wounds: int, harm: WoundOutcome, readout: str, note: str) -> None:
    notes = [note]
    if harm.excess:
        notes.append(f"{harm.excess} more than there are dice")
    if harm.body.size and not harm.body.exposed():
        notes.append("every die is Wounded: defeat is your call")
    step.log(
        "wound",
        f"{who.name} takes {count(wounds, 'Wound')}",
        who,
        readout=readout,
        working=clauses(*notes),
        figures=Figures(wounds=wounds - harm.excess, harm=wounds),
        if_closed=f"{who.name} is wounded",
    )


def log_pending(step: Step, who: Combatant, harm: WoundOutcome) -> None:
    _, body = before_first_choice(harm.body)
    text = f"{who.name} must choose for {count(harm.pending, 'Wound')}"
    step.log("wound", text, who, working=f"take {exposed_text(step.fight, body)}", if_closed="")


def log_healing(step: Step, who: Combatant, healed: int, excess: int, readout: str) -> None:
    step.log(
        "wound",
        f"{who.name} heals {dice_count(healed)}",
        who,
        readout=readout,
        working=clauses(f"{excess} more than there were Wounds" if excess else "", still_out(who)),
        figures=Figures(healed=healed),
        if_closed=f"{who.name} is healed",
    )


def wound_choice(fight: Fight, who: Combatant) -> Choice | None:
    """Builds the question for the first waiting Wound that could take more than one kind of die."""
    sheet = sheet_of(fight, who)
    if not sheet.pending:
        return None
    earlier, body = before_first_choice(sheet.body)
    answers = []
    for loss in body.exposed():
        die = STATES[loss] if isinstance(loss, str) else f"a committed MD, ending {loss_word(fight, loss)}"
        label = [*pips(body.wound(loss)), (f"  {die}", "")]
        kinds = ",".join(loss_word(fight, each) for each in (*earlier, loss))
        answers.append(Answer(label, Suggestion("take", (who.name,), (kinds,))))
    which = "the Wound" if sheet.pending == 1 else f"Wound {len(earlier) + 1} of {sheet.pending}"
    return Choice(who, f"Which of {who.name}'s dice takes {which}?", tuple(answers))
