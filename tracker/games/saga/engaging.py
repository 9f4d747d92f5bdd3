"""Verbs that start and end engagements when there is no grid to measure them on."""

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actors, Amount
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import Paid
from tracker.core.commands.step import Step
from tracker.core.event import Figures
from tracker.core.fight import Apart
from tracker.core.words import number, quote
from tracker.games.common.combat.attacks import Weapon
from tracker.games.common.combat.closing import close_in, expect_approach
from tracker.games.common.combat.targets import OneTarget
from tracker.games.common.movement.moves import require_mover
from tracker.games.common.movement.positions import said_apart
from tracker.games.saga.action_points import price_move, spend
from tracker.games.saga.conditions import require_able
from tracker.games.saga.distances import move_working
from tracker.games.saga.engagement import are_engaged, end_engagements, engaged_with, start_engagement
from tracker.games.saga.reactions import offer_reactions
from tracker.games.saga.sheet import SCALE, sheet_of
from tracker.games.zone_rules.house_rules import ROUGH_IS_DIFFICULT
from tracker.games.zone_rules.traits import is_difficult


def _require_no_grid(step: Step, verb: str) -> None:
    if step.fight.setup.mode == "grid":
        raise Impossible(f"On the grid, reach decides who is engaged. Use move, not {verb}")


def _require_engageable(step: Step, who: Combatant, foe: Combatant) -> None:
    require_mover(step, who)
    require_able(step, who)
    if not (foe.is_standing and foe.opposes(who)):
        raise Impossible(f"{foe.name} is not a standing foe of {who.name}")
    if step.mode.zone(who) != step.mode.zone(foe):
        raise Impossible(f"{who.name} and {foe.name} are in different zones. First: move {quote(who.name)}")
    if foe.id in sheet_of(step.fight, who).engaged:
        raise Impossible(f"{who.name} and {foe.name} are already engaged")


def cross_gap(step: Step, who: Combatant, foe: Combatant, gap: Apart, difficult: bool | None) -> str | None:
    """Judges the move across a recorded gap, and returns its working. Returns None if the foe is already in reach."""
    try:
        apart = float(SCALE.read(gap.words, step.fight).metres)
    except Invalid:
        if gap.far:
            step.ruling(f"{foe.name} is out of {who.name}'s range: {gap.words}", who, foe)
        return f"{gap.words}: the distance is your call"
    reach = sheet_of(step.fight, who).reach
    metres = apart - reach
    if metres <= 0:
        return None
    way = f"{number(apart)} m apart less {number(reach)} m of reach is {number(metres)} m"
    zone = step.mode.zone(who)
    if difficult is None and zone and is_difficult(step.game, zone):
        difficult = True
        way += f" ({ROUGH_IS_DIFFICULT.marked(f'{zone.name} is rough')})"
    return move_working(step, who, metres, metres if difficult else 0, way, "if they are closer now, say so with apart")


@command("Close to melee with a foe", "engage Mira Brigand", "engage Mira Brigand difficult", key="s", rights="own")
def engage(
    step: Step, who: Actors, foe: OneTarget, *, difficult: bool | None = None, pay: Amount | None = None
) -> None:
    """For a fight with no grid. Across a gap that `apart` recorded it is a move: it costs 1 AP, leaves other
    engagements, and is a ruling if the gap less reach is more than Move. `difficult`, or a rough zone, counts each
    metre twice. With no gap it is free unless you `pay`. A foe who was engaged with nobody may Intercept."""
    _require_no_grid(step, "engage")
    most_paid = 0
    for each in who.members:
        _require_engageable(step, each, foe)
        intercept = [] if engaged_with(step.fight, foe) else [foe]
        paid, working, opponents = pay or 0, "", []
        if gap := said_apart(step.fight, each, foe):
            step.drop(gap)
            if crossing := cross_gap(step, each, foe, gap, difficult):
                paid, price = price_move(step, each, pay)
                working = "; ".join(filter(None, [crossing, price]))
                opponents = engaged_with(step.fight, each)
                end_engagements(step, each)
        if step.fight.setup.mode == "story" and foe.whereabouts:
            step.change(each, whereabouts=foe.whereabouts)
        start_engagement(step, each, foe)
        text, readout = f"{each.name} engages {foe.name}", spend(step, each, paid)
        step.log("move", text, each, foe, working=working, readout=readout, figures=Figures(paid=paid))
        harry = [other for other in opponents if not are_engaged(step.fight, each, other)]
        offer_reactions(step, each, harry=harry, intercept=intercept)
        most_paid = max(most_paid, paid)
    step.report(Paid(most_paid))


def close_and_engage(step: Step, who: Combatant, target: Combatant, weapon: Weapon) -> bool:
    """Closes for an attack. With no grid, melee needs an engagement too, which is all that story mode needs."""
    mode = step.fight.setup.mode
    if weapon.ranged or mode == "grid" or not (target.is_standing and target.opposes(who)):
        return close_in(step, who, target, weapon)
    is_elsewhere = mode == "zones" and (who.zone, who.feature) != (target.zone, target.feature)
    if is_elsewhere:
        close_in(step, who, target, weapon)
    if not are_engaged(step.fight, step.now(who), step.now(target)):
        step.perform(engage, {"who": who.name, "foe": target.name})
        if not is_elsewhere:
            step.expect(distance=0)
            expect_approach(step, "engage first")
    return True


@command("Break away from melee", "disengage Mira", key="S", rights="own")
def disengage(step: Step, who: Actors, *, pay: Amount = 0) -> None:
    """For a fight with no grid. It is free unless you `pay` for the move. Each foe who is left may Harry."""
    _require_no_grid(step, "disengage")
    for each in who.members:
        require_able(step, each)
        opponents = engaged_with(step.fight, each)
        if not opponents:
            raise Impossible(f"{each.name} is engaged with nobody")
        end_engagements(step, each)
        step.log("move", f"{each.name} disengages", each, readout=spend(step, each, pay))
        offer_reactions(step, each, harry=opponents)
    step.report(Paid(pay))
