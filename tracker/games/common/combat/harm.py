"""The last step of every attack, in every game: the harm is offered to the GM, or dealt at once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from tracker.core.combatant import Combatant
from tracker.core.commands.blows import Harm as Harm
from tracker.core.commands.blows import HeldHarm
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.rehearsal import Rehearsal
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.dice.expression import UNTYPED
from tracker.core.fight import Fight
from tracker.core.house_rules import HARM
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.games.common.combat.damage import Damage, resistance_working, taken


def harm_from(step: Step, who: Combatant, damage: Damage) -> Harm:
    """Applies the combatant's resistances, and logs what they did."""
    sheet = step.fight.sheets[who.id]
    amount = taken(sheet, damage)
    if working := resistance_working(sheet, damage):
        step.log("wound", f"That is {amount} for {who.name}", who, working=working, if_closed="")
        return Harm(who, amount)
    types = [type_ for type_, part in damage.items() if part]
    is_typed = len(types) == 1 and types != [UNTYPED] and "type" in step.game.commands["wound"].options
    return Harm(who, amount, {"type": types[0]} if is_typed else {})


def inflict(step: Step, harms: Sequence[Harm], *, is_certain: bool = True) -> None:
    """Follows `rule harm`. Harm that is not certain, because the GM must say whether it hits, is only ever offered."""
    due = [harm for harm in harms if harm.amount > 0]
    can_apply = is_certain and HARM.of(step.fight) == "apply"
    for harm in due:
        # A player's view has no sheet for a closed foe. The command is run again on the real one.
        if harm.who.is_closed:
            continue
        if held := step.held_harm:
            (held.certain if is_certain else held.uncertain).append(harm)
        elif can_apply and step.game.health(step.fight, step.now(harm.who)) is not None:
            _deal(step, harm)
        else:
            _offer(step, replace(harm, who=step.now(harm.who)).suggestion)


def _deal(step: Step, harm: Harm) -> None:
    step.follow_with(step.game.commands["wound"], {"who": harm.who.name, "n": str(harm.amount), **harm.options})


@contextmanager
def harm_together(step: Step) -> Iterator[None]:
    """Holds back all that is inflicted meanwhile, and then inflicts each victim's sum.

    Two harms are added only if their sum does just what they would do one after the other.
    """
    held = step.held_harm = HeldHarm()
    try:
        yield
    finally:
        step.held_harm = None
    for harms, is_certain in ((held.certain, True), (held.uncertain, False)):
        by_victim: dict[Id, list[Harm]] = {}
        for harm in harms:
            by_victim.setdefault(harm.who.id, []).append(harm)
        for own in by_victim.values():
            inflict(step, _summed(step, own), is_certain=is_certain)


def _summed(step: Step, harms: Sequence[Harm]) -> list[Harm]:
    """Adds up one victim's harms, in order."""
    sums, fight = [harms[0]], step.fight
    for harm in harms[1:]:
        last = sums[-1]
        shared = {key: text for key, text in harm.options.items() if last.options.get(key) == text}
        both = Harm(harm.who, last.amount + harm.amount, shared)
        if _after(step, fight, [last, harm]) == _after(step, fight, [both]):
            sums[-1] = both
        else:
            fight = _after(step, fight, [last])
            sums.append(harm)
    return sums


def _after(step: Step, fight: Fight, harms: Sequence[Harm]) -> Fight:
    """The fight as those harms would leave it. They do nothing to someone who has nothing to lose."""
    trial = Rehearsal(step, fight)
    with suppress(Impossible):
        for harm in harms:
            _deal(trial, harm)
    return trial.fight


def _offer(step: Step, offer: Suggestion) -> None:
    """Those who take the same harm share one offer."""
    for at, other in enumerate(step.offers):
        if joined := step.hooks.join_wounds(other, offer):
            step.offers[at] = joined
            return
        if replace(other, who=offer.who) == offer and offer.who[0] not in other.who:
            step.offers[at] = replace(offer, who=other.who + offer.who)
            return
    step.offers.append(offer)
