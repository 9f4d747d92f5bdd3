"""Weapons and spells that are kept on the sheet."""

from typing import Annotated

from tracker.core import limits
from tracker.core.combatant import Action, Combatant
from tracker.core.commands.arguments import Many, new_name, subjects, whole
from tracker.core.commands.command import ActionWords, Options, command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.reading import read_number
from tracker.core.commands.refusal import Incomplete, Invalid
from tracker.core.commands.step import Step
from tracker.core.event import names_of
from tracker.core.fight import Fight
from tracker.core.hooks import ActionCall
from tracker.core.names import find, read_name
from tracker.core.spelling import fold
from tracker.core.stat_block import action_in_words
from tracker.core.structs import replace
from tracker.core.words import excerpt, quote
from tracker.games.common.combat.area_options import area_words
from tracker.games.common.roster.counters import CounterName


def _action_names(context: Context) -> list[str]:
    return [each.name for who in subjects(context) for each in context.fight.actions.get(who.id, ())]


ACTION = replace(new_name("ACTION", _action_names), is_never_flag=True)
ActionName = Annotated[str, ACTION]


class Usage(Options, frozen=True):
    """The options that belong to the action itself, and not to the verb that performs it."""

    times: Annotated[int, whole(1, limits.ATTACKS)] = 1
    spends: CounterName | None = None


USAGE_KEYS = (*Usage.__struct_fields__, "combo")
"""The stored options that are not passed on to the verb."""


def read_combo(text: str) -> list[str]:
    """Reads `bite,claw:2` as the name of an action for each use of it."""
    names: list[str] = []
    for part in text.split(","):
        name, colon, times = part.partition(":")
        names += [read_name(name)] * (read_number(times.strip(), 1, limits.ATTACKS) if colon else 1)
    limits.at_most(len(names), limits.ATTACKS, "attacks in one use")
    return names


Combo = Annotated[list[str], Kind("ACTION[:N],…", lambda text, _: read_combo(text), _action_names)]


def stored_action(fight: Fight, who: Combatant, name: str) -> Action:
    advice = f"Store one first: action {quote(who.name)} {quote(name)}"
    return find(name, fight.actions.get(who.id, ()), f"action of {who.name}", advice)


def default_action(fight: Fight, who: Combatant) -> Action | None:
    """The action that `use` takes when none is named: the last used, or else the first stored."""
    actions = fight.actions.get(who.id, ())
    return next((each for each in actions if each.is_default), actions[0] if actions else None)


def _store(step: Step, who: Combatant, without: str, *added: Action) -> None:
    kept = [each for each in step.fight.actions.get(who.id, ()) if fold(each.name) != fold(without)]
    step.update(actions={**step.fight.actions, who.id: (*kept, *added)})


def attack_call(step: Step, name: str, target: str | None, options: dict[str, str]) -> ActionCall:
    if (aim := area_words(target, options)) is not None:
        return "area", {"shape": options.get("shape", "burst"), "by": step.words["who"], **aim}
    if target is None:
        raise Incomplete(f"{name} needs a target: name one after it")
    if "save" in options:
        # A save with no area is for the target alone.
        return "area", {"shape": "burst", "by": step.words["who"], "at": target, "only": target, "radius": "1ft"}
    return "attack", {"target": target}


@command(
    "Keep a weapon or spell on the sheet",
    "action Mira bow ranged range=30m",
    "action Brigand pike reach",
    rights="trusted",
)
def action(
    step: Step, who: Many, action: ActionName, *, options: ActionWords, usage: Usage, combo: Combo | None = None
) -> None:
    """Takes the options of `attack`; with `shape`, `size` or `radius`, those of `area`; and in Narateer, with
    `md`, those of `cast`. `times` makes several attacks of one use, and `spends` takes 1 from
    a counter at each use. `combo=bite,claw:2` makes it use those other actions in turn. With `save` and no
    area, the target alone saves. Storing a name again replaces it."""
    if combo and fold(action) in map(fold, combo):
        raise Invalid(f"{action} cannot be part of its own combo. Give the combo another name")
    name, stored = action, Action(action, options | {key: step.words[key] for key in USAGE_KEYS if key in step.words})
    call_for(step, stored, "anyone", {})
    for each in who.members:
        _store(step, each, name, stored)
    step.log(
        "roster",
        names_of(who.members) + f": {name} is on the sheet",
        if_closed="",
        working=action_in_words(step.game, stored),
    )


@command("Take an action off the sheet", "forget Mira sword", rights="trusted")
def forget(step: Step, who: Many, name: ActionName) -> None:
    for each in who.members:
        stored = stored_action(step.fight, each, name)
        _store(step, each, stored.name)
        step.log("roster", f"{each.name} no longer has {stored.name}", each, if_closed="")


def call_for(step: Step, stored: Action, target: str | None, given: dict[str, str]) -> ActionCall:
    """Returns the verb that performs the action, and its words. Options that are `given` win over stored ones."""
    options = {key: text for key, text in (stored.options | given).items() if key not in USAGE_KEYS}
    if "damage" in stored.options and given.get("damage", "").startswith(("+", "-")):
        options["damage"] = stored.options["damage"] + given["damage"]
    verb, words = (step.hooks.action_call or attack_call)(step, stored.name, target, options)
    if foreign := [key for key in options if key not in step.game.commands[verb].keyed]:
        raise Invalid(f"{stored.name} works as {verb}, which has no option {excerpt(foreign[0])}. See: help action")
    return verb, options | words
