"""Verbs that put effects on and take them off."""

from collections.abc import Sequence
from typing import Annotated

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Amount, Roll, Who, all_names, new_name
from tracker.core.commands.command import Options, command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.reading import read_choice
from tracker.core.commands.refusal import Impossible, Invalid, Refusal
from tracker.core.commands.step import Step
from tracker.core.dice.expression import divides_by_dice
from tracker.core.dice.notation import Notation
from tracker.core.effects import details, duration, end_effects, take_off
from tracker.core.event import names_of
from tracker.core.fight import Effect, Fight, Timing, Until
from tracker.core.house_rules import TRUST
from tracker.core.map import Zone
from tracker.core.names import Thing, find, find_several, is_set_word, matches, select, squad_called
from tracker.core.spelling import fold
from tracker.core.structs import replace
from tracker.core.words import excerpt, likely_typo_of
from tracker.games.common.combat.damage import DamageType
from tracker.games.common.combat.effect_candidates import DURATIONS, EFFECT_NAMES

Bearer = Combatant | Zone


def _known(context: Context) -> list[str]:
    in_play = (each.name for each in context.fight.effects.values())
    return [*dict.fromkeys([*context.game.conditions, *context.game.more_conditions, *in_play])]


def _moments(context: Context) -> list[str]:
    return ["start", context.game.upkeep.lower(), "end"]


def _read_bearers(text: str, context: Context) -> tuple[Bearer, ...]:
    """Reads combatants, or one zone. A word that could start the name of either means the combatant."""
    fight = context.fight
    zones = matches(text, fight.zones.values())
    if zones and not (is_set_word(text) or matches(text, fight.roster()) or squad_called(text, fight)):
        return (find(text, zones, "zone"),)
    return find_several(text, fight).members


def _bearer_names(context: Context) -> list[str]:
    features = {each.name for each in context.fight.features.values()}
    return [name for name in all_names(context) if name not in features]


def _borne(context: Context) -> list[str]:
    try:
        bearers = _read_bearers(context.words.get("who") or context.words.get("what", ""), context)
    except Refusal:
        return []
    return [each.name for bearer in bearers for each in context.fight.effects_of(bearer)]


Bearers = Annotated[tuple[Bearer, ...], Kind("WHO", _read_bearers, _bearer_names, takes_several=True)]
BorneEffect = Annotated[str, new_name("NAME", _borne)]


class Lasting(Options, frozen=True):
    """The options that say how long an effect lasts."""

    until: Annotated[
        Until | None, Kind("start|refresh|end", lambda text, at: read_choice(text, _moments(at)), _moments)
    ] = None
    of: Who | None = None
    turns: Amount | None = None
    impairs: bool = False

    @property
    def is_timed(self) -> bool:
        return bool(self.until or self.of or self.turns is not None)

    def timing(self, fight: Fight, bearer: Bearer) -> Timing | None:
        if not self.is_timed:
            return None
        if self.turns != 0:
            return Timing(self.until or "end", (self.of or bearer).id, self.turns or 1)
        if self.until not in (None, "end"):
            raise Invalid(f"turns=0 is the end of the present turn, so leave out until={self.until}")
        if not fight.active:
            raise Impossible("turns=0 is the end of the present turn, and nobody has the turn")
        return Timing("end", fight.active.id, 0)


def _damage_dice(step: Step, dice: Notation | None, type_: str | None) -> str:
    """Checks the damage now, so that no turn fails to start because of it. Returns it as it is stored."""
    if dice is None:
        if type_:
            raise Invalid(f"type={type_} is the type of its damage. Add damage=, as in damage=1d6")
        return ""
    step.with_scores(dice, None)
    if divides_by_dice(dice.expression):
        raise Invalid("An effect's damage cannot be divided by dice, which might come to zero")
    if not dice.has_dice and step.total(dice, dice.text).value < 1:
        raise Invalid(f"damage={dice.text} is too low: give 1 or more")
    return dice.text


def _is_replaced(old: Effect, new: Effect) -> bool:
    """A casting is never replaced. Nor does a secret effect replace a known one, which players would see go."""
    is_casting = old.holder is not None and not old.is_held
    return fold(old.name) == fold(new.name) and not is_casting and (old.secret or not new.secret)


def _replaced_on(fight: Fight, bearer: Bearer, new: Effect) -> list[Effect]:
    borne = (old for old in fight.effects_of(bearer) if bearer.id in old.bearers or bearer.id == old.zone)
    return [old for old in borne if _is_replaced(old, new)]


def _make(step: Step, bearers: Sequence[Bearer], model: Effect, lasting: Lasting) -> dict[int, Effect]:
    """Makes each bearer's effect, keyed by the bearer's id. One that is held is shared by them all."""
    fight, first = step.fight, bearers[0]
    holder = fight.combatants.get(model.holder or 0)
    if isinstance(first, Zone):
        return {
            first.id: replace(model, id=step.new_id(), zone=first.id, timing=lasting.timing(fight, holder or first))
        }
    if holder and len(bearers) > 1:
        keys = tuple(who.id for who in bearers)
        return dict.fromkeys(keys, replace(model, id=step.new_id(), bearers=keys, timing=lasting.timing(fight, holder)))
    return {
        who.id: replace(model, id=step.new_id(), bearers=(who.id,), timing=lasting.timing(fight, who))
        for who in bearers
    }


def _put_on(step: Step, bearers: Sequence[Bearer], model: Effect, lasting: Lasting) -> None:
    """Puts an effect like `model` on each bearer. One that they already bear is replaced, not doubled."""
    fight = step.fight
    replaced = {bearer.id: _replaced_on(fight, bearer, model) for bearer in bearers}
    olds = [old for each in replaced.values() for old in each]
    step.require_own(*(fight.combatants[old.holder] for old in olds if old.holder))
    take_off(step, olds, replaced)
    added = _make(step, bearers, model, lasting)
    step.put_all(list(added.values()))
    for bearer in bearers:
        new = added[bearer.id]
        working = details(fight, new) + (f", impairs {step.game.upkeep}" if new.impairs else "")
        for old in replaced[bearer.id]:
            working += f"; replaces {old.label}, which was to last {duration(fight, old.timing)}"
        step.log("effect", f"{bearer.name}: {new.label}", bearer, working=working, secret=new.secret)


@command(
    "Put an effect on",
    "effect Brigand Prone",
    "effect Mira Blessed turns=3",
    "effect Brigand Dazzled until=start of=Mira",
    "effect Brigand Burning damage=1d6 type=fire held=Mira",
    key="e",
    follow_up=DURATIONS,
    rights="trusted",
)
def effect(
    step: Step,
    who: Bearers,
    name: Annotated[str, replace(new_name("NAME", _known), source=EFFECT_NAMES)],
    *,
    lasting: Lasting,
    value: Amount | None = None,
    secret: bool = False,
    held: Who | None = None,
    damage: Roll | None = None,
    type_: DamageType | None = None,
) -> None:
    """It is timed by the turns of `of`, or else of its bearer, and only turns that start later count.
    `until` is the moment in the turn: its `start`, just after its `refresh`, or its `end`. `turns=N` takes
    the Nth turn, and `turns=0` the end of the present one. With no timing it lasts until cleared.
    A `held` effect ends when its holder is defeated. `damage` is rolled as the bearer's turn starts. A zone can
    bear an effect too, which applies to whoever starts a turn there."""
    step.require_own(*(each if isinstance(each, Combatant) else None for each in who), *filter(None, [held]))
    if secret:
        step.require_gm()
    conditions = step.game.conditions
    if len(name) > 2 and name.islower():
        name = select(name, conditions) or name
    if (meant := likely_typo_of(name, conditions)) and not step.forced:
        raise Invalid(f"{excerpt(name)} has no rule. Did you mean {meant}? If not, add force")
    if held and held.defeated:
        raise Impossible(f"{held.name} is defeated and can hold nothing. Use revive first")
    model = Effect(
        id=0,
        name=name,
        bearers=(),
        holder=held.id if held else None,
        impairs=lasting.impairs,
        value=value,
        secret=secret,
        is_held=held is not None,
        damage=_damage_dice(step, damage, type_),
        damage_type=type_ or "",
    )
    _put_on(step, who, model, lasting)


def _named_effects(fight: Fight, things: Sequence[Thing], name: str, if_none: str) -> list[Effect]:
    """Finds every effect of that name which any of them bears or holds."""
    owners = (each for each in things if isinstance(each, Combatant | Zone))
    present = {each.id: each for owner in owners for each in fight.effects_of(owner)}
    chosen = find(name, present.values(), "effect there", if_none)
    return [each for each in present.values() if fold(each.name) == fold(chosen.name)]


def _is_trusted_to_clear(step: Step, bearers: Sequence[Bearer], borne: Effect) -> bool:
    """Under `rule trust own` a player frees their own characters, but not from what another holds on them."""
    are_own = all(isinstance(each, Combatant) and step.is_own(each) for each in bearers)
    return TRUST.of(step.fight) == "own" and are_own and not (borne.holder or borne.zone)


@command("Take an effect off", "clear Brigand Prone", key="E", rights="player")
def clear(step: Step, who: Bearers, name: BorneEffect) -> None:
    """A `held` effect ends for all when it is cleared from its holder, or by the holder's player. Otherwise it ends
    only for those named. An ongoing casting always ends for all who bear it."""
    chosen = _named_effects(step.fight, who, name, "There is none to clear")
    holders = {each.id: step.fight.combatants.get(each.holder or 0) for each in chosen}
    others = [each for each in chosen if not step.is_own(holders[each.id])]
    step.require_own(*(holders[each.id] for each in others if not _is_trusted_to_clear(step, who, each)))
    named = {bearer.id for bearer in who}
    shared = [each for each in chosen if each.is_held and step.is_gm and named.isdisjoint([each.holder, each.zone])]
    take_off(step, shared, named)
    for each in shared:
        freed = (step.fight.combatants[key] for key in each.bearers if key in named)
        step.log("effect", f"{each.name} ends on " + names_of(freed), secret=each.secret)
    end_effects(step, [each for each in chosen if each not in shared])


def set_secrecy(step: Step, things: Sequence[Thing], name: str, *, secret: bool) -> None:
    """Hides or reveals the effects of that name which any of them bears or holds."""
    for each in _named_effects(step.fight, things, name, "There is none"):
        if each.holder and not each.is_held:
            raise Impossible(f"{each.name} is a casting, which is as secret as its caster and its bearers are")
        step.put(replace(each, secret=secret))
        text = f"{each.label} is {'secret' if secret else 'revealed'}"
        if each.zone:
            zone = step.fight.zones[each.zone]
            step.log("effect", f"{text} in {zone.name}", zone, secret=secret)
        else:
            step.log(
                "effect", f"{text} on " + names_of(map(step.fight.combatants.__getitem__, each.bearers)), secret=secret
            )
