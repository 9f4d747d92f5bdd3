"""When effects end. Each is anchored to a combatant's turn, never to an initiative number."""

from collections.abc import Iterator

from tracker.core.commands.step import Step
from tracker.core.fight import Combatant, Effect, Fight, Timing, Until
from tracker.core.names import fold
from tracker.core.structs import replace
from tracker.core.words import listing

MOMENTS = {"start": "the start of {}", "refresh": "the Refresh of {}", "end": "the end of {}"}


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
        return f"for {timing.turns} more of {anchor.name}'s turns, to {MOMENTS[timing.until].format('the last')}"
    return "until " + MOMENTS[timing.until].format(f"{anchor.name}'s {'next' if timing.turns else 'present'} turn")


def end_effect(step: Step, effect: Effect) -> None:
    step.drop(effect)
    bearers = [step.fight.combatants[who] for who in effect.bearers]
    on = f" on {listing(who.name for who in bearers)}" if bearers else ""
    step.log("effect", f"{effect.name} ends{on}", listed=bearers, working=step.game.effect_ended(step, effect))


def _timed(step: Step) -> Iterator[tuple[Effect, Timing]]:
    for effect in list(step.fight.effects.values()):
        if effect.timing:
            yield effect, effect.timing


def count_turn(step: Step, anchor: Combatant) -> None:
    for effect, timing in _timed(step):
        if timing.anchor == anchor.id and timing.turns:
            step.change(effect, timing=replace(timing, turns=timing.turns - 1))


def expire(step: Step, anchor: Combatant, *moments: Until) -> None:
    for effect, timing in _timed(step):
        if timing.anchor == anchor.id and not timing.turns and timing.until in moments:
            end_effect(step, effect)


def pass_over(step: Step, anchor: Combatant) -> None:
    """The turn of one who cannot take it comes and goes."""
    count_turn(step, anchor)
    expire(step, anchor, "start", "refresh", "end")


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
            step.change(effect, bearers=others)
        else:
            step.drop(effect)
