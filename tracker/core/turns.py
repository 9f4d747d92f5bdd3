"""Whose turn it is. Each combatant remembers the last round that they acted in, so the order can change
at any moment without giving a turn or taking one away."""

from collections.abc import Container
from itertools import takewhile

from tracker.core import effects, reminders
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.step import Step
from tracker.core.copies import reveal
from tracker.core.counters import refill_at_turn_start
from tracker.core.event import Figures
from tracker.core.fight import Combatant, Fight, Id
from tracker.core.structs import replace
from tracker.core.words import quote


def rank(step: Step, who: Combatant) -> tuple[int, bool, int, int]:
    """A sort key for the turn order: the game's own rank, then highest initiative, then first added."""
    return step.game.rank(step.fight, who), who.init is None, -(who.init or 0), who.id


def slot_in(step: Step, who: Combatant) -> None:
    """Puts them after the last combatant who outranks them. Any reordering by the GM is left as it is."""
    fight = step.fight
    order = [other for other in fight.order if other != who.id]
    at, own = len(order), rank(step, who)
    while at and rank(step, fight.combatants[order[at - 1]]) > own:
        at -= 1
    step.update(order=(*order[:at], who.id, *order[at:]))


def arrive(step: Step, who: Combatant) -> None:
    """Puts a newcomer in the order. One who lands above the active combatant first acts next round."""
    slot_in(step, who)
    order, turns = step.fight.order, step.fight.turns
    if turns.active and order.index(who.id) < order.index(turns.active):
        step.change(who, had_turn=turns.round)


def up_next(fight: Fight) -> Combatant | None:
    able = [who for who in map(fight.combatants.__getitem__, fight.order) if not who.defeated]
    waiting = (who for who in able if who.had_turn < fight.turns.round)
    if fight.turns.ended or not able:
        return None
    return next(waiting, able[0])


def start(step: Step) -> None:
    if step.fight.turns.running:
        raise Impossible("The fight has started. Use next, or end it first")
    everyone = step.fight.combatants.values()
    step.put_all(
        [replace(who, had_turn=0, melee_received=None, melee_received_unseen=None, melee_made=None) for who in everyone]
    )
    step.update(turns=replace(step.fight.turns, round=0, seen_round=0, ended=False))
    advance(step)


def advance(step: Step) -> None:
    """Ends the present turn, if there is one, and starts the next."""
    if not up_next(step.fight):
        why = "Everyone is defeated. Use revive, add or end" if step.fight.order else "Use add first"
        raise Impossible(f"Nobody can take a turn. {why}")
    step.hooks.before_turn_passes(step)
    _end_turn(step)
    while not (who := _next_this_round(step)):
        _new_round(step)
    if who.secret and who.ambush:
        who = reveal(step, who)
    _take_turn(step, who, f"{who.name}'s turn")
    _start_turn(step, who)


def _start_turn(step: Step, who: Combatant) -> None:
    """Does all that happens once in a combatant's turn, and so not again when a delayed turn resumes."""
    step.change(who, had_turn=step.fight.turns.round, moved=None)
    times_effects = effects.count_turn(step, who)
    if times_effects:
        effects.expire(step, who, "start")
    step.hooks.start_turn(step, who)
    if times_effects:
        effects.expire(step, who, step.game.upkeep.lower())
    refill_at_turn_start(step, who)
    reminders.begin_turn(step, step.now(who))


def _take_turn(step: Step, who: Combatant, text: str) -> None:
    step.update(turns=replace(step.fight.turns, active=who.id, serial=step.fight.turns.serial + 1))
    step.remember(targets=())
    places = (step.fight.zones.get(who.zone or 0), step.fight.feature_of(who))
    if not any(thing and thing.secret for thing in (who, *places)):
        step.update(turns=replace(step.fight.turns, seen_round=step.fight.turns.round))
    step.change(who, took_turn=step.fight.turns.serial)
    step.log("turn", text, who, figures=Figures(turns=1))
    for declared in step.fight.declared.values():
        if declared.by == who.id:
            step.log("reaction", f"{declared.name} is still declared: resolve {quote(declared.name)}", who)


def _end_turn(step: Step) -> None:
    if active := step.fight.active:
        effects.expire(step, active, "end")
        step.update(turns=replace(step.fight.turns, active=None))


def _next_this_round(step: Step) -> Combatant | None:
    """Finds whose turn is next in this round. The defeated who come before them are passed over."""
    fight = step.fight
    waiting = [who for who in map(fight.combatants.__getitem__, fight.order) if who.had_turn < fight.turns.round]
    skipped = list(takewhile(lambda who: who.defeated, waiting))
    step.put_all([replace(who, had_turn=fight.turns.round) for who in skipped])
    effects.pass_over(step, skipped)
    return next(iter(waiting[len(skipped) :]), None)


def _lapse_delays(step: Step) -> None:
    for who in map(step.fight.combatants.__getitem__, step.fight.turns.delayed):
        step.log("turn", f"{who.name}'s delayed turn lapses", who)
        effects.expire(step, who, "end")
    step.update(turns=replace(step.fight.turns, delayed=()))


def _new_round(step: Step) -> None:
    if step.fight.turns.round:
        _lapse_delays(step)
        effects.end_round(step)
    step.update(turns=replace(step.fight.turns, round=step.fight.turns.round + 1))
    step.log("round", f"Round {step.fight.turns.round}")
    step.hooks.start_round(step)


def delay(step: Step) -> None:
    who = step.fight.active
    if not who:
        raise Impossible("Nobody has the turn, so nobody can delay. Use start")
    step.log("turn", f"{who.name} delays", who, working="act resumes the turn, until the round ends")
    step.update(turns=replace(step.fight.turns, active=None, delayed=(*step.fight.turns.delayed, who.id)))
    advance(step)


def resume(step: Step, who: Combatant) -> None:
    delayed = step.fight.turns.delayed
    if who.id not in delayed:
        raise Impossible(f"{who.name} has no delayed turn. Anyone may act out of turn, or be moved with order")
    if who.defeated:
        raise Impossible(f"{who.name} is defeated. Use revive first")
    step.hooks.before_turn_passes(step)
    _end_turn(step)
    step.update(turns=replace(step.fight.turns, delayed=tuple(other for other in delayed if other != who.id)))
    _take_turn(step, who, f"{who.name} takes the delayed turn")
    if who.moved and who.moved[0] == who.took_turn:
        step.change(who, moved=(step.fight.turns.serial, who.moved[1]))


def leave(step: Step, leaving: Container[Id]) -> None:
    """Takes combatants out of the order. If one of them had the turn, the caller starts the next."""
    if step.fight.turns.active in leaving:
        _end_turn(step)
    turns = step.fight.turns
    step.update(
        turns=replace(turns, delayed=tuple(key for key in turns.delayed if key not in leaving)),
        order=tuple(key for key in step.fight.order if key not in leaving),
    )


def end(step: Step) -> None:
    turns = step.fight.turns
    if not turns.running:
        raise Impossible("No fight is running. Use start")
    step.hooks.before_turn_passes(step)
    _end_turn(step)
    _lapse_delays(step)
    step.update(turns=replace(step.fight.turns, ended=True, serial=turns.serial + 1))
    step.log("round", f"The fight ends in round {turns.round}")
