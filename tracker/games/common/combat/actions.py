"""Weapons and spells that are kept on the sheet and used by name."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated

from tracker.core import limits
from tracker.core.commands.arguments import Actors, Many, all_names, new_name, subjects, whole
from tracker.core.commands.command import ActionWords, Options, command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.refusal import Incomplete, Invalid
from tracker.core.commands.step import Step
from tracker.core.event import names_of
from tracker.core.fight import Action, Combatant, Fight
from tracker.core.hooks import ActionCall
from tracker.core.measuring.modes import mode_of
from tracker.core.measuring.places import is_place
from tracker.core.names import find, find_several, is_set_word, matches, things
from tracker.core.spelling import fold
from tracker.core.stat_block import action_in_words
from tracker.core.structs import replace
from tracker.core.words import excerpt, quote
from tracker.games.common.combat.area_options import area_words
from tracker.games.common.combat.attackers import in_turn
from tracker.games.common.combat.targets import ACTIONS_OR_TARGETS, TARGETS_OF_ACTION
from tracker.games.common.roster.counters import CounterName, spend_counter


def _action_names(context: Context) -> list[str]:
    return [each.name for who in subjects(context) for each in context.fight.actions.get(who.id, ())]


def _target_names(context: Context) -> list[str]:
    """Lists enemies first, since they are the likely targets, and the attacker last."""
    users = subjects(context)
    standing = [who for who in context.fight.roster() if who.is_standing]
    enemies = [who.name for who in standing if users and who.opposes(users[0])]
    own = [who.name for who in users]
    return [*dict.fromkeys(enemies + [name for name in all_names(context) if name not in own] + own)]


ACTION = replace(new_name("ACTION", _action_names), is_never_flag=True)
ActionName = Annotated[str, ACTION]
ActionOrTarget = Annotated[str, replace(ACTION, source=ACTIONS_OR_TARGETS)]
Target = Annotated[
    str, Kind("WHO|PLACE", lambda text, _: text, _target_names, refers_to="place", source=TARGETS_OF_ACTION)
]


class Usage(Options, frozen=True):
    """The options that belong to the action itself, and not to the verb that performs it."""

    times: Annotated[int, whole(1, limits.ATTACKS)] = 1
    spends: CounterName | None = None


USAGE_KEYS = Usage.__struct_fields__
CLOSING_KEYS = frozenset({"close", "pace"})
PLAIN_ATTACK = Action("attack", {})
"""Stands in for the action of someone who has none stored."""


def _stored(fight: Fight, who: Combatant, name: str) -> Action:
    advice = f"Store one first: action {quote(who.name)} {quote(name)}"
    return find(name, fight.actions.get(who.id, ()), f"action of {who.name}", advice)


def default_action(fight: Fight, who: Combatant) -> Action | None:
    """The action that `use` takes when none is named: the last used, or else the first stored."""
    actions = fight.actions.get(who.id, ())
    return next((each for each in actions if each.is_default), actions[0] if actions else None)


def _make_default(step: Step, who: Combatant, used: Action) -> None:
    if used != default_action(step.fight, who):
        marked = tuple(replace(each, is_default=each == used) for each in step.fight.actions[who.id])
        step.update(actions={**step.fight.actions, who.id: marked})


def _store(step: Step, who: Combatant, without: str, *added: Action) -> None:
    kept = [each for each in step.fight.actions.get(who.id, ()) if fold(each.name) != fold(without)]
    step.update(actions={**step.fight.actions, who.id: (*kept, *added)})


def attack_call(step: Step, name: str, target: str | None, options: dict[str, str]) -> ActionCall:
    if (aim := area_words(target, options)) is not None:
        return "area", {"shape": options.get("shape", "burst"), "by": step.words["who"], **aim}
    if target is None:
        raise Incomplete(f"{name} needs a target: name one after it")
    return "attack", {"target": target}


@command("Keep a weapon or spell on the sheet", "action Mira bow ranged range=30m", "action Brigand pike reach")
def action(step: Step, who: Many, action: ActionName, *, options: ActionWords, usage: Usage) -> None:
    """Takes the options of `attack`; with `shape`, `size` or `radius`, those of `area`; and in Narateer, with
    `md`, those of `cast`. `times` makes several attacks of one use, and `spends` takes 1 from
    a counter at each use. Storing a name again replaces it."""
    name, stored = action, Action(action, options | {key: step.words[key] for key in USAGE_KEYS if key in step.words})
    _call(step, stored, "anyone", {})
    for each in who.members:
        _store(step, each, name, stored)
    step.log(
        "roster",
        names_of(who.members) + f": {name} is on the sheet",
        if_closed="",
        working=action_in_words(step.game, stored),
    )


@command("Take an action off the sheet", "forget Mira sword")
def forget(step: Step, who: Many, name: ActionName) -> None:
    for each in who.members:
        stored = _stored(step.fight, each, name)
        _store(step, each, stored.name)
        step.log("roster", f"{each.name} no longer has {stored.name}", each, if_closed="")


def _call(step: Step, stored: Action, target: str | None, given: dict[str, str]) -> ActionCall:
    options = {key: text for key, text in (stored.options | given).items() if key not in USAGE_KEYS}
    if "damage" in stored.options and given.get("damage", "").startswith(("+", "-")):
        options["damage"] = stored.options["damage"] + given["damage"]
    verb, words = (step.hooks.action_call or attack_call)(step, stored.name, target, options)
    if foreign := [key for key in options if key not in step.game.commands[verb].keyed]:
        raise Invalid(f"{stored.name} works as {verb}, which has no option {excerpt(foreign[0])}. See: help action")
    return verb, options | words


def _is_target(fight: Fight, users: Sequence[Combatant], word: str) -> bool:
    """Whether the word in the action's place names a target instead. An action's name or prefix wins."""
    if any(matches(word, fight.actions.get(who.id, ())) for who in users):
        return False
    if matches(word, things(fight)) or is_set_word(word) or is_place(word, fight):
        return True
    with suppress(Invalid):
        return bool(find_several(word, fight).members)
    return fold(word) in map(fold, mode_of(fight).place_names())


@command(
    "Use a stored weapon or spell",
    "use Mira sword Brigand",
    "use Mira Brigand",
    key="f",
    is_action=True,
    rights="own",
)
def use(
    step: Step,
    who: Actors,
    action: ActionOrTarget | None = None,
    target: Target | None = None,
    *,
    options: ActionWords,
    usage: Usage,
) -> None:
    """With no action named, it takes the one that was used last, or else the first. With none stored, it is a plain
    `attack`. Options given here are added to the stored ones, and win over them. `damage=+2d6` adds to the stored
    damage. Several who are named go in turn order, each with their own action."""
    if action and target is None and _is_target(step.fight, who.members, action):
        action, target = None, action
    each_uses = partial(_use, name=action, target=target, given=options, usage=usage)
    in_turn(
        step, "use", who, each_uses, moves_first=any(_closes(step.fight, each, action, options) for each in who.members)
    )


def _closes(fight: Fight, who: Combatant, name: str | None, given: ActionWords) -> bool:
    """Whether the line, or an action that it may mean, says to move into reach first."""
    actions = matches(name, fight.actions.get(who.id, ())) if name else [default_action(fight, who) or PLAIN_ATTACK]
    return any(not CLOSING_KEYS.isdisjoint(each.options | given) for each in actions)


def _use(step: Step, who: Combatant, name: str | None, target: str | None, given: ActionWords, usage: Usage) -> None:
    stored = _stored(step.fight, who, name) if name else default_action(step.fight, who)
    if stored:
        _make_default(step, who, stored)
        usage = _with_stored_usage(step, stored, usage)
    # An area is aimed by whoever `who` names.
    typed, step.words = step.words, {**step.words, "who": who.name}
    verb, words = _call(step, stored or PLAIN_ATTACK, target, given)
    # A roll to move may fail, and nothing is spent on an attack that is not made.
    spends_last = not CLOSING_KEYS.isdisjoint(words)
    if usage.spends and not spends_last:
        spend_counter(step, who, usage.spends, 1)
    step.action = stored.name if stored else ""
    step.expect(means=step.action)
    if usage.times > 1:
        step.log("attack", f"{who.name} uses {(stored or PLAIN_ATTACK).name} {usage.times} times", who)
    before = step.attacks_made
    for _ in range(usage.times):
        step.perform(step.game.commands[verb], {"who": who.name, **words})
        if verb != "attack":
            step.attacks_made += 1
        if step.attacks_made == before:
            break
    if usage.spends and spends_last and step.attacks_made > before:
        spend_counter(step, who, usage.spends, 1)
    step.words = typed


def _with_stored_usage(step: Step, stored: Action, given: Usage) -> Usage:
    """Fills in what the line left out from what was stored with the action."""
    times = given.times if "times" in step.words else int(stored.options.get("times", 1))
    return Usage(times, given.spends or stored.options.get("spends"))
