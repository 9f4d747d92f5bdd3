"""Trance, casting, and the Magic Dice that stay committed to an ongoing spell."""

from collections.abc import Sequence
from typing import Annotated

from tracker.core import limits
from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actor, Actors, Count, Many, Name, whole
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.results import Caught, Paid
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.effects import duration, end_effect
from tracker.core.event import Sentence, names_of
from tracker.core.fight import Effect, Fight
from tracker.core.hooks import ActionCall
from tracker.core.measuring.places import is_place, name_of, named
from tracker.core.spelling import fold
from tracker.core.turns import note_attack
from tracker.games.common.combat.actions import attack_call
from tracker.games.common.combat.area_options import Area, area_words
from tracker.games.common.combat.catching import catch
from tracker.games.common.combat.effects import Lasting
from tracker.games.common.combat.ranges import require_shot
from tracker.games.narateer.attacks import record_attack
from tracker.games.narateer.house_rules import SLOWED
from tracker.games.narateer.latest_roll import Casting, Roll, SpellEffect
from tracker.games.narateer.options import Attempt, Skill
from tracker.games.narateer.payment import surcharges
from tracker.games.narateer.pools import prepare_pool, roll_pool
from tracker.games.narateer.roll_wording import UNRATED_NOTE
from tracker.games.narateer.rolling import Magic
from tracker.games.narateer.sheet import changeable_body, set_body, sheet_of


@command("Turn Ready AD into Ready MD", "trance Odo 2", key="t", rights="own")
def trance(step: Step, who: Actors, n: Count) -> None:
    """One for one. Slowed does not raise the cost."""
    surcharge_of = surcharges(step.fight)
    for each in who.members:
        body = changeable_body(step.fight, each)
        if n > body.ad:
            raise Impossible(f"{each.name} needs {n} Ready AD and has {body.ad}")
        readout = set_body(step, each, body.trance(n))
        working = SLOWED.marked("Slowed adds nothing to Trance") if surcharge_of[each.id] else ""
        step.log("dice", f"{each.name} turns {n} AD into MD", each, readout=readout, working=working)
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
    who: Actor,
    name: Name,
    skill: Skill | None = None,
    *,
    md: Annotated[int, whole(1, limits.DICE)],
    boost_md: Annotated[int, whole(0, limits.DICE)] = 0,
    ongoing: bool = False,
    on: Many | None = None,
    attempt: Attempt,
    area: Area,
    lasting: Lasting,
) -> None:
    """Pays and rolls the base `md` and any Boost, in AD or MD. With no `dr` it counts as a success. An
    `ongoing` spell is one that needs the caster's Trance: if it succeeds, its base MD stay committed until it is
    cleared, runs out or is Wounded. One that is only timed leaves an effect and holds no dice."""
    targets = on.members if on else ()
    others = [each for each in targets if each.id != who.id]
    pool = prepare_pool(step, who, skill, attempt, Magic(md, boost_md))
    pool.notes += [require_shot(step, who, each, area.range, true=area.true) for each in others]
    text: Sentence = f"{who.name} casts {name}"
    if targets:
        text = f"{text} on " + names_of(targets, if_unseen="Something unseen casts a spell on ")
    is_area = area.diameter is not None or area.only is not None
    aim = None if is_area else area.at
    affected: Sequence[Combatant] = (who,)
    if is_area:
        found = catch(step, who, area)
        found.log(step, name, who)
        affected = found.caught
    if aim:
        pool.notes.append(require_shot(step, who, aim, area.range, true=area.true))
        text += f" at {name_of(aim)}"
    if ongoing:
        effects = _ongoing_effect(step, who, targets or (who,), lasting)
    else:
        effects = _separate_effects(step, targets or affected, lasting)
    if effects and attempt.dr is None:
        pool.notes.append(UNRATED_NOTE)
    committed = md if ongoing else 0
    casting = Casting(name, tuple(each.id for each in others), effects, committed, lasting.impairs, is_area)
    roll = roll_pool(step, pool, casting, text)
    note_attack(step, who)
    if aim:
        step.involve(*named(aim))
    if others:
        record_attack(step, who, casting.targets, roll)
    apply_casting(step, who, casting, roll)


def _ongoing_effect(
    step: Step, caster: Combatant, bearers: Sequence[Combatant], lasting: Lasting
) -> tuple[SpellEffect, ...]:
    """An ongoing spell is one effect however many bear it, and is timed by its caster's turns."""
    return (SpellEffect(step.new_id(), tuple(each.id for each in bearers), lasting.timing(step.fight, caster)),)


def _separate_effects(step: Step, bearers: Sequence[Combatant], lasting: Lasting) -> tuple[SpellEffect, ...]:
    """Any other spell leaves an effect on each bearer, but only if it is timed or impairs Refresh."""
    if not (lasting.is_timed or lasting.impairs):
        return ()
    return tuple(SpellEffect(step.new_id(), (each.id,), lasting.timing(step.fight, each)) for each in bearers)


def apply_casting(step: Step, who: Combatant, casting: Casting, roll: Roll, *, had_succeeded: bool = False) -> None:
    """Starts or ends the spell's effects to match its roll. `had_succeeded` is the result before a reroll."""
    for effect in casting.effects:
        if roll.success and not had_succeeded:
            _start_effect(step, who, casting, effect)
        elif not roll.success and effect.id in step.fight.effects:
            end_effect(step, step.fight.effects[effect.id])
    if casting.is_area:
        caught = set(step.fight.latest.caught)
        names = [each.name for each in step.fight.roster() if each.id in caught]
        step.report(Caught(names))
        if roll.success and roll.dots and names:
            step.offers.append(Suggestion("check", latest="caught", words=(f"v{roll.dots}",)))


def _start_effect(step: Step, caster: Combatant, casting: Casting, effect: SpellEffect) -> None:
    bearers = [step.fight.combatants[key] for key in effect.bearers if key in step.fight.combatants]
    name, holder, readout, working = casting.name, None, "", duration(step.fight, effect.timing)
    if casting.committed:
        name, holder = _unused_name(step.fight, caster, name), caster.id
        readout = set_body(step, caster, changeable_body(step.fight, caster).commit(effect.id, casting.committed))
        working = f"{casting.committed} MD committed {working}"
    step.put(Effect(effect.id, name, tuple(each.id for each in bearers), holder, effect.timing, casting.impairs))
    step.log("effect", f"{name} holds on " + names_of(bearers), caster, readout=readout, working=working)


def _unused_name(fight: Fight, caster: Combatant, name: str) -> str:
    """Numbers a second held spell of one name, since the two must be told apart when one of them takes a Wound."""
    held = {fold(fight.effects[hold.effect].name) for hold in sheet_of(fight, caster).body.holds}
    unused, copy = name, 1
    while fold(unused) in held:
        copy += 1
        unused = f"{name} {copy}"
    return unused


def release_committed_dice(step: Step, effect: Effect) -> str:
    """When an effect ends, the MD that were committed to it become Used. Returns that in words."""
    if effect.holder not in step.fight.sheets:
        return ""
    holder = step.fight.combatants[effect.holder]
    if not any(hold.effect == effect.id for hold in sheet_of(step.fight, holder).body.holds):
        return ""
    readout = set_body(step, holder, changeable_body(step.fight, holder).release(effect.id))
    return f"{holder.name}'s committed MD become Used: {readout}"


def action_call(step: Step, name: str, target: str | None, options: dict[str, str]) -> ActionCall:
    """Performs a stored action with `md=` as a casting, and any other as an attack or an area."""
    if "md" not in options:
        return attack_call(step, name, target, options)
    words = {"name": name}
    if (area_aim := area_words(target, options)) is not None:
        words |= area_aim
    elif target is not None:
        words["at" if is_place(target, step.fight) else "on"] = target
    return "cast", words
