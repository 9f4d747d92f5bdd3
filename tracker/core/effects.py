"""When effects end. Each is anchored to a combatant's turn, never to an initiative number."""

from collections.abc import Iterator

from tracker.core.commands.step import Step
from tracker.core.event import names_of
from tracker.core.fight import Combatant, Effect, Fight, Timing, Until
from tracker.core.names import fold
from tracker.core.structs import replace


def _moment(until: Until, turn: str) -> str:
    return f"the {until if until in ('start', 'end') else until.title()} of {turn}"


def bears(fight: Fight, who: Combatant, name: str) -> bool:
    return any(who.id in each.bearers and fold(each.name) == fold(name) for each in fight.effects.values())


def duration(fight: Fight, timing: Timing | None) -> str:
    if timing is None:
        return "until cleared"
    anchor = fight.combatants.get(timing.anchor)
    if anchor is None:
        return "until the round ends"
    if anchor.kind == "object":
        return "until the round ends" if timing.turns < 2 else f"for {timing.turns} rounds"
    if timing.turns > 1:
        return f"for {timing.turns} more of {anchor.name}'s turns, to {_moment(timing.until, 'the last')}"
    return "until " + _moment(timing.until, f"{anchor.name}'s {'next' if timing.turns else 'present'} turn")


def end_effect(step: Step, effect: Effect) -> None:
    step.drop(effect)
    bearers = [step.fight.combatants[who] for who in effect.bearers]
    text = f"{effect.name} ends on " + names_of(bearers) if bearers else f"{effect.name} ends"
    step.log("effect", text, working=step.hooks.effect_ended(step, effect))


def _timed(step: Step) -> Iterator[tuple[Effect, Timing]]:
    for effect in list(step.fight.effects.values()):
        if effect.timing:
            yield effect, effect.timing


def count_turn(step: Step, anchor: Combatant) -> None:
    for effect, timing in _timed(step):
        if timing.anchor == anchor.id and timing.turns:
            step.put(replace(effect, timing=replace(timing, turns=timing.turns - 1)))


def expire(step: Step, anchor: Combatant, *moments: Until) -> None:
    for effect, timing in _timed(step):
        if timing.anchor == anchor.id and not timing.turns and timing.until in moments:
            end_effect(step, effect)


def pass_over(step: Step, anchor: Combatant) -> None:
    """Counts the turn of someone who cannot take it, and ends the effects that were waiting for it."""
    count_turn(step, anchor)
    expire(step, anchor, "start", step.game.upkeep.lower(), "end")


def end_round(step: Step) -> None:
    for effect, timing in _timed(step):
        if timing.anchor not in step.fight.combatants:
            end_effect(step, effect)
    for who in step.fight.combatants.values():
        if who.kind == "object":
            pass_over(step, who)


def forget(step: Step, who: Combatant) -> None:
    """Take a departing combatant out of every effect."""
    for effect in step.fight.effects_of(who):
        others = tuple(bearer for bearer in effect.bearers if bearer != who.id)
        if effect.holder == who.id:
            end_effect(step, effect)
        elif others or effect.holder:
            step.put(replace(effect, bearers=others))
        else:
            step.drop(effect)
