"""Trance, casting, and the Magic Dice that stay committed to an ongoing spell."""

from typing import Annotated

from tracker.core import limits
from tracker.core.commands.arguments import Count, Many, Name, Who, whole
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.results import Paid
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.effects import duration, end_effect
from tracker.core.event import names_of
from tracker.core.fight import Combatant, Effect
from tracker.core.hooks import ActionCall
from tracker.core.measuring.places import is_place, name_of, named
from tracker.core.names import fold
from tracker.games.common.combat.actions import attack_call
from tracker.games.common.combat.area_options import Area, area_words
from tracker.games.common.combat.catching import Caught, catch
from tracker.games.common.combat.effects import Lasting
from tracker.games.common.combat.ranges import require_shot
from tracker.games.narateer.exchange import threaten
from tracker.games.narateer.rolling import Attempt, Skill, pay_for, roll_pool
from tracker.games.narateer.sheet import Casting, Mark, Roll, body_of, set_body, sheet_of


@command("Turn Ready AD into Ready MD", "trance Odo 2", key="t", rights="own")
def trance(step: Step, who: Many, n: Count) -> None:
    """One for one. Slowed does not raise the cost."""
    for each in who.members:
        body = body_of(step, each)
        if n > body.ad:
            raise Impossible(f"{each.name} needs {n} Ready AD and has {body.ad}")
        step.log("dice", f"{each.name} turns {n} AD into MD", each, readout=set_body(step, each, body.trance(n)))
    step.report(Paid(n * len(who.members)))


@command(
    "Cast a spell",
    "cast Odo Ward md=2 ongoing v1",
    "cast Odo Snare md=1 on=Brigand ongoing",
    "cast Odo Blaze md=2 at=Bank size=10m range=30m",
    key="s",
    is_action=True,
    rights="own",
)
def cast(
    step: Step,
    who: Who,
    name: Name,
    skill: Skill | None = None,
    *,
    md: Annotated[int, whole(1, limits.DICE)],
    boost_md: Annotated[int, whole(0, limits.DICE)] = 0,
    ongoing: bool = False,
    on: Many | None = None,
    how: Attempt,
    area: Area,
    lasting: Lasting,
) -> None:
    """Pays and rolls the base `md` and any Boost, in AD or MD. With no `dr` it counts as a success. A
    successful `ongoing` spell keeps its base MD committed until it is cleared, runs out or is Wounded.
    One that is only timed leaves an effect and holds no dice."""
    targets = on.members if on else ()
    others = tuple(each for each in targets if each.id != who.id)
    pool = pay_for(step, who, skill, how, md, boost_md)
    pool.notes.extend(require_shot(step, who, each, area.range, true=area.true) for each in others)
    text = f"{who.name} casts {name} on " + names_of(targets) if targets else f"{who.name} casts {name}"
    found = None
    if area.diameter is not None or area.only:
        found = catch(step, who, area)
        found.log(step, name, who)
    elif area.at:
        pool.notes.append(require_shot(step, who, area.at, area.range, true=area.true))
        text += f" at {name_of(area.at)}"
    if ongoing:
        bearers = tuple(each.id for each in targets or (who,))
        marks = [Mark(step.new_id(), bearers, lasting.timing(step.fight, who))]
    else:
        marked = targets or (found.caught if found else (who,)) if lasting.is_timed or lasting.impairs else ()
        marks = [Mark(step.new_id(), (each.id,), lasting.timing(step.fight, each)) for each in marked]
    casting = Casting(name, tuple(each.id for each in others), tuple(marks), md * ongoing, lasting.impairs, bool(found))
    roll = roll_pool(step, pool, how, casting, text)
    step.involve(*named(area.at) if area.at and not found else ())
    if others:
        threaten(step, who, casting.targets, roll)
    settle_casting(step, who, casting, roll)


def settle_casting(step: Step, who: Combatant, casting: Casting, roll: Roll, *, succeeded: bool = False) -> None:
    """Bring the spell's effects into line with its roll. `succeeded` is how it stood before a reroll."""
    for mark in casting.marks:
        if roll.success and not succeeded:
            _take_hold(step, who, casting, mark)
        elif not roll.success and mark.effect in step.fight.effects:
            end_effect(step, step.fight.effects[mark.effect])
    if casting.is_area:
        caught = [each.name for each in step.fight.roster() if each.id in step.fight.latest.caught]
        step.report(Caught(caught))
        if roll.success and roll.dots and caught:
            step.offers.append(Suggestion("check", latest="caught", words=(f"v{roll.dots}",)))


def _take_hold(step: Step, who: Combatant, casting: Casting, mark: Mark) -> None:
    bearers = [step.fight.combatants[each] for each in mark.bearers if each in step.fight.combatants]
    name, readout, working = casting.name, "", duration(step.fight, mark.timing)
    if casting.committed:
        # Two spells of one name could not be told apart when one of them takes a Wound.
        held = {fold(each.name) for each in step.fight.effects.values() if each.holder == who.id}
        name = next(each for each in (name, *(f"{name} {n}" for n in range(2, 12))) if fold(each) not in held)
        readout = set_body(step, who, body_of(step, who).commit(mark.effect, casting.committed))
        working = f"{casting.committed} MD committed {working}"
    holder = who.id if casting.committed else None
    step.put(Effect(mark.effect, name, tuple(each.id for each in bearers), holder, mark.timing, casting.impairs))
    text = f"{name} holds on " + names_of(bearers)
    step.log("effect", text, who, readout=readout, working=working)


def release(step: Step, effect: Effect) -> str:
    if effect.holder not in step.fight.sheets:
        return ""
    holder = step.fight.combatants[effect.holder]
    body = sheet_of(step.fight, holder).body
    if body.release(effect.id) == body:
        return ""
    return (
        f"{holder.name}'s committed MD become Used: {set_body(step, holder, body_of(step, holder).release(effect.id))}"
    )


def action_call(step: Step, name: str, target: str | None, options: dict[str, str]) -> ActionCall:
    """An action with `md=` is a spell, aimed at a place if it has an area."""
    if "md" not in options:
        return attack_call(step, name, target, options)
    aim = area_words(target, options)
    if aim is None:
        aim = {} if target is None else {"at" if is_place(target, step.fight) else "on": target}
    return "cast", {"name": name, **aim}
