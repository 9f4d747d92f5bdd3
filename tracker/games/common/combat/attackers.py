"""One command that makes several attack, or moves an attacker first. All of it is judged before any dice."""

from collections.abc import Callable, Sequence

from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Invalid, Refusal, Ruling
from tracker.core.commands.rehearsal import Rehearsal
from tracker.core.commands.results import Moved, Result
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.names import Several
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import count
from tracker.games.common.combat.attacks import Weapon, is_in_reach
from tracker.games.common.combat.closing import close_in
from tracker.games.common.combat.harm import harm_together
from tracker.games.common.combat.summary import summed_up

Act = Callable[[Step, Combatant], None]
"""What one attacker does. It is called with a rehearsal too, so it must use the step that it is given."""
Close = Callable[[Step, Combatant, Combatant, Weapon], bool]
MOST_REASONS = 2


class AttackCount(Result, frozen=True):
    attacks: int


def attack_in_turn(
    step: Step, who: Several, targets: Several, weapon: Weapon, attack: Act, close: Close = close_in
) -> None:
    """Has each attacker close in, if the line asks for that, and make the game's `attack`."""

    def close_and_attack(step: Step, each: Combatant) -> None:
        others = (step.now(target) for target in targets.members if target.id != each.id and target.kind != "event")
        far = next((target for target in others if not is_in_reach(step, each, target, weapon)), None)
        step.report(Moved(step.fight.position(each), 0, ()))
        if far is None:
            attack(step, each)
        elif close(step, each, far, weapon):
            _attack_after_move(step, step.now(each), attack)
        else:
            step.log("attack", f"{each.name} is not in reach, and makes no attack", each)
            step.allow_spare_faces()

    each_acts(step, "attack", who, close_and_attack if weapon.closes else attack, moves_first=weapon.closes)


def _attack_after_move(step: Step, who: Combatant, attack: Act) -> None:
    """The outlook and the map go on showing the move, which the attack's own distance would replace."""
    move, route = step.outlook, step.highlight.route
    if moved := step.results.get(Moved):
        step.report(replace(moved, at=step.fight.position(who)))
    try:
        attack(step, who)
    finally:
        step.expect(distance=move.distance, away=move.away)
        step.highlight_map(route=route)


def each_acts(step: Step, verb: str, who: Several, act: Act, *, moves_first: bool) -> None:
    """Has each act in turn order, all or nothing. The harm that several do is offered or dealt together."""
    people = step.fight.in_turn_order(who.members) if who.plural else who.members
    if step.is_rehearsed or not (len(people) > 1 or moves_first):
        _act_all(step, people, act)
    else:
        _rehearse(step, verb, people, act)
        outlook = step.outlook
        try:
            _act_all(step, people, act)
        finally:
            step.outlook = outlook
    if who.plural:
        step.report(AttackCount(step.attacks_made))


def _act_all(step: Step, people: Sequence[Combatant], act: Act) -> None:
    with summed_up(step):
        if len(people) == 1:
            act(step, people[0])
        else:
            _act_together(step, people, act)


def _act_together(step: Step, people: Sequence[Combatant], act: Act) -> None:
    targets: list[Id] = []
    with harm_together(step):
        for each in people:
            step.remember(targets=())
            act(step, step.now(each))
            targets += step.fight.latest.targets
        step.remember(targets=tuple(dict.fromkeys(targets)))


def _rehearse(step: Step, verb: str, people: Sequence[Combatant], act: Act) -> None:
    """Refuses unless they can all act. The outlook is that of the first who cannot, or else of the first."""
    fight, able, refusals = step.fight, list[Combatant](), list[Refusal]()
    for each in people:
        trial = Rehearsal(step, fight)
        try:
            act(trial, trial.now(each))
            trial.finish()
        except Refusal as refusal:
            if not refusals:
                step.outlook, step.highlight = trial.outlook, trial.highlight
            refusals.append(refusal)
        else:
            if not (able or refusals):
                step.outlook = trial.outlook
            able.append(each)
            fight = trial.fight
    if refusals:
        raise _as_one(refusals, _line_for(step, verb, able) if able else None)
    step.is_rehearsed = True


def _line_for(step: Step, verb: str, people: Sequence[Combatant]) -> Suggestion:
    """Writes the command again, for only these attackers."""
    command, typed = step.game.commands[verb], step.words
    words = tuple(typed[param.key] for param in command.arguments[1:] if param.key in typed)
    options = tuple((key, text) for key, text in typed.items() if key in command.options)
    return Suggestion(verb, tuple(each.name for each in people), words, options=options)


def _as_one(refusals: Sequence[Refusal], offer: Suggestion | None) -> Refusal:
    """What `force` could not mend comes first. Rulings are put together."""
    rulings = [each for each in refusals if isinstance(each, Ruling)]
    if others := [each for each in refusals if not isinstance(each, Ruling)]:
        refusal = next((each for each in others if isinstance(each, Invalid)), others[0])
        if offer:
            refusal.cause, refusal.offer = f"{refusal.cause}. For those who can: {offer.line}", offer
        return refusal
    reasons = [*dict.fromkeys(each.reason for each in rulings)]
    if len(reasons) > MOST_REASONS:
        reasons[MOST_REASONS:] = [f"That leaves {count(len(reasons) - MOST_REASONS, 'more objection')}"]
    remedy = next(filter(None, (each.remedy for each in rulings)), "")
    if offer is None:
        return Ruling.offering(". ".join(reasons), remedy, [each.offer for each in rulings if each.offer])
    return Ruling(". ".join(reasons), f"{Ruling.FORCE}. For those who can: {offer.line}", remedy=remedy, offer=offer)
