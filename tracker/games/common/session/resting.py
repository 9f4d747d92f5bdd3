"""A rest, between fights or in one."""

from collections.abc import Sequence
from typing import Annotated, Literal

from tracker.core import effects
from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Many
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.reading import read_number
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.step import Step
from tracker.core.event import names_of
from tracker.core.structs import replace
from tracker.core.words import clauses, count, excerpt, listing, plain, quote


def _read_healing(text: str, context: Context) -> int | Literal["all"]:
    if text.lower() == "all":
        return "all"
    if not text.lstrip("+-").isdigit():
        raise Invalid(f"heal= takes a number or all, not {excerpt(text)}. For dice, use the verb heal")
    return read_number(text)


Healing = Annotated[int | Literal["all"], Kind("N|all", _read_healing, lambda _: ("all",))]


@command("Take a rest", "rest party", "rest Mira heal=2", "rest party heal=all")
def rest(step: Step, who: Many, *, heal: Healing = 0) -> None:
    """It ends timed effects, returns spent dice and AP, refills counters with `reset=rest`, and takes away temporary
    points. It heals only by `heal`, and someone who is defeated stays so until `revive`."""
    for each in who.members:
        if step.game.choice(step.fight, each):
            raise Impossible(f"{each.name} cannot rest with Wounds waiting. Choose with: take {quote(each.name)}")
    _end_timed_effects(step, who.members)
    for each in who.members:
        _recover(step, step.now(each))
        harm = max(each.hp.most - each.hp.now if each.hp else 0, step.fight.sheets[each.id].harm())
        if heal and harm:
            amount = harm if heal == "all" else heal
            step.follow_with(step.game.commands["heal"], {"who": each.name, "n": str(amount)})


def _end_timed_effects(step: Step, people: Sequence[Combatant]) -> None:
    """A casting ends on all its bearers. Any other effect stays on those who do not rest, unless its holder does."""
    keys = {who.id for who in people}
    for effect in [each for each in step.fight.effects.values() if each.timing]:
        resting = [step.fight.combatants[key] for key in effect.bearers if key in keys]
        is_casting = effect.holder is not None and not effect.is_held
        if effect.holder in keys or (resting and is_casting):
            effects.end_effect(step, effect)
        elif resting:
            effects.take_off(step, [effect], keys)
            step.log("effect", f"{effect.name} ends on " + names_of(resting), secret=effect.secret)


def _recover(step: Step, who: Combatant) -> None:
    sheet, before = step.fight.sheets[who.id], plain(step.game.gauge(step.fight, who))
    counters = tuple(each.fresh() if each.reset == "rest" else each for each in sheet.counters)
    step.put_sheet(who, replace(sheet.rested(), counters=counters))
    refilled = [f"{each.name} {each.amount}" for each in counters if each not in sheet.counters]
    temp = who.hp.temp if who.hp else 0
    if who.hp and temp:
        step.change(who, hp=replace(who.hp, temp=0))
    after = plain(step.game.gauge(step.fight, step.now(who)))
    working = clauses(
        f"back to {listing(refilled)}" if refilled else "", f"loses {count(temp, 'temporary point')}" if temp else ""
    )
    step.log(
        "dice", f"{who.name} rests", who, readout="" if before == after else f"{before} → {after}", working=working
    )
