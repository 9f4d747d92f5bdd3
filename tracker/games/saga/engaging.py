"""Verbs that start and end engagements when there is no grid to measure them on."""

from tracker.core.commands.arguments import Amount, Many, Who
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.results import Paid
from tracker.core.commands.step import Step
from tracker.core.fight import Combatant
from tracker.core.words import quote
from tracker.games.common.movement.moves import require_mover
from tracker.games.common.movement.positions import said_apart
from tracker.games.saga.action_points import spend
from tracker.games.saga.engagement import end_engagements, engaged_with, start_engagement
from tracker.games.saga.reactions import offer_reactions
from tracker.games.saga.sheet import sheet_of


def _require_no_grid(step: Step, verb: str) -> None:
    if step.fight.setup.mode == "grid":
        raise Impossible(f"On the grid, reach decides who is engaged. Use move, not {verb}")


def _require_engageable(step: Step, who: Combatant, foe: Combatant) -> None:
    require_mover(step, who)
    if not (foe.is_standing and foe.opposes(who)):
        raise Impossible(f"{foe.name} is not a standing foe of {who.name}")
    if step.mode.zone(who) != step.mode.zone(foe):
        raise Impossible(f"{who.name} and {foe.name} are in different zones. First: move {quote(who.name)}")
    if foe.id in sheet_of(step.fight, who).engaged:
        raise Impossible(f"{who.name} and {foe.name} are already engaged")


@command("Close to melee with a foe", "engage Mira Brigand", "engage Mira Brigand pay=1", key="s", rights="own")
def engage(step: Step, who: Many, foe: Who, *, pay: Amount = 0) -> None:
    """For a fight with no grid. It is free unless you `pay` for the move. A foe who was engaged with nobody
    may Intercept."""
    _require_no_grid(step, "engage")
    for each in who.members:
        _require_engageable(step, each, foe)
        intercept = [] if engaged_with(step.fight, foe) else [foe]
        if said := said_apart(step.fight, each, foe):
            step.drop(said)
        if step.fight.setup.mode == "story" and foe.whereabouts:
            step.change(each, whereabouts=foe.whereabouts)
        start_engagement(step, each, foe)
        step.log("move", f"{each.name} engages {foe.name}", each, foe, readout=spend(step, each, pay))
        offer_reactions(step, each, intercept=intercept)
    step.report(Paid(pay))


@command("Break away from melee", "disengage Mira", key="S", rights="own")
def disengage(step: Step, who: Many, *, pay: Amount = 0) -> None:
    """For a fight with no grid. It is free unless you `pay` for the move. Each foe who is left may Harry."""
    _require_no_grid(step, "disengage")
    for each in who.members:
        opponents = engaged_with(step.fight, each)
        if not opponents:
            raise Impossible(f"{each.name} is engaged with nobody")
        end_engagements(step, each)
        step.log("move", f"{each.name} disengages", each, readout=spend(step, each, pay))
        offer_reactions(step, each, harry=opponents)
    step.report(Paid(pay))
