"""When effects end. Each is anchored to a combatant's turn, never to an initiative number."""

from collections.abc import Container, Sequence

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.event import names_of
from tracker.core.fight import Effect, Fight, Timing, Until
from tracker.core.map import Zone
from tracker.core.spelling import fold
from tracker.core.state import Id
from tracker.core.structs import replace


def _moment(until: Until, turn: str) -> str:
    return f"the {until if until in ('start', 'end') else until.title()} of {turn}"


def bears(fight: Fight, who: Combatant, name: str) -> bool:
    return any(who.id in each.bearers and fold(each.name) == fold(name) for each in fight.effects_of(who))


def is_secret(fight: Fight, effect: Effect) -> bool:
    """Whether the log must keep it from players, because it is secret or its zone is."""
    return effect.secret or (effect.zone is not None and fight.zones[effect.zone].secret)


def details(fight: Fight, effect: Effect) -> str:
    """Words who holds an effect, what it deals, whether it is secret and how long it lasts."""
    notes = [
        f"held by {fight.combatants[effect.holder].name}" if effect.is_held and effect.holder else "",
        f"{effect.damage_text} each turn" if effect.damage else "",
        "secret" if effect.secret else "",
        duration(fight, effect.timing),
    ]
    return ", ".join(filter(None, notes))


def duration(fight: Fight, timing: Timing | None) -> str:
    """Words how long an effect still lasts."""
    if timing is None:
        return "until cleared"
    anchor = fight.combatants.get(timing.anchor)
    if anchor is None and timing.anchor not in fight.zones:
        return "until the round ends"
    if anchor is None or anchor.kind == "object":
        return "until the round ends" if timing.turns < 2 else f"for {timing.turns} rounds"
    if timing.turns > 1:
        return f"for {timing.turns} more of {anchor.name}'s turns, to {_moment(timing.until, 'the last')}"
    which = "next" if timing.turns else "present"
    return "until " + _moment(timing.until, f"{anchor.name}'s {which} turn")


def end_effect(step: Step, effect: Effect) -> None:
    end_effects(step, [effect])


def end_effects(step: Step, effects: Sequence[Effect], *, together: bool = False) -> None:
    """With `together`, effects of one name share a line of the log."""
    step.drop_all(effects)
    shared: dict[tuple[str, str, bool], list[Combatant]] = {}
    for effect in effects:
        bearers = [step.fight.combatants[key] for key in effect.bearers]
        working = step.hooks.effect_ended(step, effect)
        if effect.zone:
            zone = step.fight.zones[effect.zone]
            step.log("effect", f"{effect.name} ends in {zone.name}", zone, secret=effect.secret)
        elif bearers and together:
            shared.setdefault((effect.name, working, effect.secret), []).extend(bearers)
        elif bearers:
            step.log("effect", f"{effect.name} ends on " + names_of(bearers), working=working, secret=effect.secret)
        else:
            holder = step.fight.combatants[effect.holder or 0]
            step.log("effect", f"{effect.name} ends", holder, working=working, secret=effect.secret)
    for (name, working, secret), bearers in shared.items():
        step.log("effect", f"{name} ends on " + names_of(bearers), working=working, secret=secret)


def end_held(step: Step, holders: Container[Id]) -> None:
    """Ends the effects that cannot outlast the defeat of those holders."""
    end_effects(step, [effect for effect in step.fight.effects.values() if effect.is_held and effect.holder in holders])


def take_off(step: Step, effects: Sequence[Effect], bearers: Container[Id]) -> None:
    """Takes those bearers out of the effects, with no word in the log. Only a casting goes on with no bearer."""
    remaining = [replace(each, bearers=tuple(key for key in each.bearers if key not in bearers)) for each in effects]
    step.put_all(remaining)
    step.drop_all([each for each in remaining if not each.bearers and (each.is_held or not each.holder)])


def _anchored_to(step: Step, anchors: Sequence[Combatant | Zone]) -> list[tuple[Effect, Timing]]:
    """The timed effects of those anchors, in the anchors' order."""
    ranks = {anchor.id: rank for rank, anchor in enumerate(anchors)}
    timed = [(each, each.timing) for each in step.fight.effects.values() if each.timing and each.timing.anchor in ranks]
    return sorted(timed, key=lambda pair: ranks[pair[1].anchor])


def count_turn(step: Step, *anchors: Combatant | Zone) -> bool:
    """Takes a turn off each effect that is timed by them. Returns whether any effect is timed by them."""
    timed = _anchored_to(step, anchors)
    running = ((effect, timing) for effect, timing in timed if timing.turns)
    step.put_all([replace(effect, timing=replace(timing, turns=timing.turns - 1)) for effect, timing in running])
    return bool(timed)


def expire(step: Step, anchors: Sequence[Combatant], moment: Until) -> None:
    """Ends the effects that were to last until this moment of the turn that the anchors share."""
    due = [effect for effect, timing in _anchored_to(step, anchors) if not timing.turns and timing.until == moment]
    end_effects(step, due, together=len(anchors) > 1 or any(map(step.fight.squad_of, anchors)))


def hand_over(step: Step, leaving: Sequence[Combatant], successor: Combatant) -> None:
    """What was to end with the present turn is timed by `successor`, who goes on with that turn."""
    ending = ((effect, timing) for effect, timing in _anchored_to(step, leaving) if not timing.turns)
    step.put_all([replace(effect, timing=replace(timing, anchor=successor.id)) for effect, timing in ending])


def pass_over(step: Step, anchors: Sequence[Combatant | Zone]) -> None:
    """Counts the turns of those who cannot take them, and ends the effects that were waiting for those turns."""
    if anchors and count_turn(step, *anchors):
        end_effects(step, [effect for effect, timing in _anchored_to(step, anchors) if not timing.turns])


def end_round(step: Step) -> None:
    """Ends the effects whose anchor has been removed. Objects and zones have no turn, so theirs is counted now."""
    fight = step.fight
    present = fight.combatants.keys() | fight.zones.keys()
    end_effects(step, [each for each in fight.effects.values() if each.timing and each.timing.anchor not in present])
    pass_over(step, [*(who for who in fight.combatants.values() if who.kind == "object"), *fight.zones.values()])


def forget(step: Step, leaving: Container[Id]) -> None:
    """Takes departing combatants out of every effect, and ends those that they hold."""
    end_effects(step, [effect for effect in step.fight.effects.values() if effect.holder in leaving])
    borne = [effect for effect in step.fight.effects.values() if any(key in leaving for key in effect.bearers)]
    take_off(step, borne, leaving)
