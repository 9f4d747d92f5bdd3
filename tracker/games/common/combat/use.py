"""The `use` verb, which performs a stored weapon or spell."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import Annotated

from tracker.core import limits
from tracker.core.combatant import Action, Combatant
from tracker.core.commands.arguments import Actors, all_names, subjects
from tracker.core.commands.command import ActionWords, command
from tracker.core.commands.kinds import FLAG, Context, Kind
from tracker.core.commands.refusal import Incomplete, Invalid
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.measuring.modes import mode_of
from tracker.core.measuring.places import is_place
from tracker.core.names import find_several, is_set_word, matches, things
from tracker.core.spelling import fold
from tracker.core.structs import replace
from tracker.games.common.combat.actions import ACTION, Usage, call_for, default_action, read_combo, stored_action
from tracker.games.common.combat.area_options import AREA_KEYS
from tracker.games.common.combat.attackers import each_acts
from tracker.games.common.combat.harm import harm_together
from tracker.games.common.combat.sequence import Strikes, Struck
from tracker.games.common.combat.targets import ACTIONS_OR_TARGETS, TARGETS_OF_ACTION, counters_spent
from tracker.games.common.roster.counters import spend_counter

PLAIN_ATTACK = Action("attack", {})
"""Stands in for the action of someone who has none stored."""


def _target_names(context: Context) -> list[str]:
    """Lists enemies first, since they are the likely targets, and the attacker last."""
    users = subjects(context)
    standing = [who for who in context.fight.roster() if who.is_standing]
    enemies = [who.name for who in standing if users and who.opposes(users[0])]
    own = [who.name for who in users]
    return [*dict.fromkeys(enemies + [name for name in all_names(context) if name not in own] + own)]


ActionOrTarget = Annotated[str, replace(ACTION, source=ACTIONS_OR_TARGETS)]
Target = Annotated[
    str, Kind("WHO|PLACE", lambda text, _: text, _target_names, refers_to="place", source=TARGETS_OF_ACTION)
]


def _make_default(step: Step, who: Combatant, used: Action) -> None:
    # The first action needs no mark, unless it spends: a picker offers such an action only if it was used last.
    if used != default_action(step.fight, who) or (not used.is_default and counters_spent(step.fight, who, used)):
        marked = tuple(replace(each, is_default=each == used) for each in step.fight.actions[who.id])
        step.update(actions={**step.fight.actions, who.id: marked})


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
    meant = [stored.options | options for each in who.members for stored in _may_mean(step.fight, each, action)]
    # The parts of a combo may differ in reach, so it too is judged whole before any dice are rolled.
    has_stages = any("combo" in words or _says_to_close(step, words) for words in meant)
    each_acts(step, "use", who, each_uses, moves_first=has_stages)


def _says_to_close(step: Step, words: Mapping[str, str]) -> bool:
    if "close" in words and FLAG.read(words["close"], Context(step.fight, step.games, words)):
        return True
    return "pace" in words


def _may_mean(fight: Fight, who: Combatant, name: str | None) -> list[Action]:
    return matches(name, fight.actions.get(who.id, ())) if name else [default_action(fight, who) or PLAIN_ATTACK]


def _use(step: Step, who: Combatant, name: str | None, target: str | None, given: ActionWords, usage: Usage) -> None:
    stored = stored_action(step.fight, who, name) if name else default_action(step.fight, who)
    if stored:
        _make_default(step, who, stored)
        usage = _with_stored_usage(step, stored, usage)
    if stored and "combo" in stored.options:
        _use_combo(step, who, stored, target, given, usage)
    else:
        _use_one(step, who, stored, target, given, usage)


def _use_combo(
    step: Step, who: Combatant, combo: Action, target: str | None, given: dict[str, str], usage: Usage
) -> None:
    """Uses each part in turn, with the combo's other options. Their harm is offered or dealt together."""
    parts = [stored_action(step.fight, who, name) for name in read_combo(combo.options["combo"])] * usage.times
    if nested := [part.name for part in parts if "combo" in part.options]:
        raise Invalid(f"{nested[0]} is a combo, so it cannot be part of {combo.name}. Name its actions instead")
    limits.at_most(sum(stored_usage(part).times for part in parts), limits.ATTACKS, "attacks in one use")
    if target is None and any(AREA_KEYS.isdisjoint(part.options) for part in parts):
        raise Incomplete(f"{combo.name} needs a target: name one after it")
    shared = combo.options | given
    step.log("attack", f"{who.name} uses {combo.name}", who)
    with nullcontext() if step.held_harm else harm_together(step):
        try:
            is_made = _use_part(step, who, parts[0], target, shared)
        finally:
            step.expect(means=combo.name)
        if not is_made:
            return
        with _keeping_outlook(step):
            for part in parts[1:]:
                _use_part(step, who, part, target, shared)
    if usage.spends:
        spend_counter(step, who, usage.spends, 1)


def _use_part(step: Step, who: Combatant, part: Action, target: str | None, shared: dict[str, str]) -> bool:
    """A hit that adds nothing to the combo's sum is pointed out, or the sum would look complete."""
    before = step.results.get(Strikes) or Strikes()
    is_made = _use_one(step, who, part, target, shared, stored_usage(part))
    after, last = step.results.get(Strikes) or Strikes(), step.results.get(Struck)
    may_have_hit = after.hits != before.hits or (after != before and last is not None and last.hit is None)
    if may_have_hit and "damage" not in part.options | shared:
        step.log("attack", f"{part.name} has no damage to roll, so none is counted for it", who, if_closed="")
    return is_made


def _use_one(
    step: Step, who: Combatant, stored: Action | None, target: str | None, given: dict[str, str], usage: Usage
) -> bool:
    """Returns whether it came to an attack."""
    action = stored or PLAIN_ATTACK
    # An area is aimed by whoever `who` names.
    with step.using_words({**step.words, "who": who.name}):
        verb, words = call_for(step, action, target, given)
    # A roll to move may fail, and nothing is spent on an attack that is not made.
    spends_last = _says_to_close(step, words)
    if usage.spends and not spends_last:
        spend_counter(step, who, usage.spends, 1)
    step.action = stored.name if stored else ""
    step.expect(means=step.action)
    if usage.times > 1:
        step.log("attack", f"{who.name} uses {action.name} {usage.times} times", who)
    is_made = _repeat(step, verb, {"who": who.name, **words}, usage.times)
    if usage.spends and spends_last and is_made:
        spend_counter(step, who, usage.spends, 1)
    return is_made


def _repeat(step: Step, verb: str, words: Mapping[str, str], times: int) -> bool:
    """Performs the verb that many times, unless the first comes to no attack. Returns whether it came to one."""
    command, before = step.game.commands[verb], step.attacks_made
    step.perform(command, words)
    if verb != "attack":
        # An attack counts itself, once for each target. A casting or an area does not.
        step.attacks_made += times
    if step.attacks_made == before:
        return False
    with _keeping_outlook(step):
        for _ in range(times - 1):
            step.perform(command, words)
    return True


@contextmanager
def _keeping_outlook(step: Step) -> Iterator[None]:
    """A move comes before the first of several attacks, so the outlook of that attack stands for them all."""
    outlook, highlight = step.outlook, step.highlight
    try:
        yield
    finally:
        step.outlook, step.highlight = outlook, highlight


def stored_usage(stored: Action) -> Usage:
    return Usage(int(stored.options.get("times", 1)), stored.options.get("spends"))


def _with_stored_usage(step: Step, stored: Action, given: Usage) -> Usage:
    """Fills in what the line left out from what was stored with the action."""
    own = stored_usage(stored)
    return Usage(given.times if "times" in step.words else own.times, given.spends or own.spends)
