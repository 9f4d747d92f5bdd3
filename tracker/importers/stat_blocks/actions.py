"""Turns the abilities of a stat block into stored actions and counters, and keeps what is left for the note."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct, field

from tracker.core import limits
from tracker.core.combatant import Action
from tracker.core.sheet import SheetCounter
from tracker.core.spelling import fold
from tracker.core.structs import replace
from tracker.importers.stat_blocks import multiattack
from tracker.importers.stat_blocks.abilities import TITLE, named
from tracker.importers.stat_blocks.model import Ability
from tracker.importers.stat_blocks.prose import ParsedAction, long_range, read_action

LEGENDARY = SheetCounter("Legendary", 3, 3, reset="turn")
MOST_COUNTERS = 50

Adapt = Callable[[dict[str, str]], dict[str, str] | None]
"""Returns the options of an action as the game takes them, or None if it cannot."""


class SheetActions(Struct):
    """What the abilities of one stat block become."""

    actions: list[Action] = field(default_factory=list)
    counters: dict[str, SheetCounter] = field(default_factory=dict)
    for_note: list[Ability] = field(default_factory=list)
    unused: int = 0
    """How many abilities became no action."""
    partly_used: int = 0
    """How many became an action that does less than their text says."""


def make_actions(abilities: tuple[Ability, ...], adapt: Adapt) -> SheetActions:
    """The first action is the one that `use` takes unasked, so a Multiattack leads, and then the other attacks."""
    made = SheetActions()
    for ability, counter, introduction in _with_counters(abilities):
        if counter and (counter.name in made.counters or len(made.counters) < MOST_COUNTERS):
            made.counters[counter.name] = counter
        else:
            counter = None
        if not multiattack.is_multiattack(ability):
            parsed = None if ability.section == "trait" else read_action(ability, introduction)
            _add_action(made, ability, parsed, counter, adapt)
    made.actions.sort(key=lambda action: ("spends" in action.options, "hit" not in action.options))
    for ability in reversed([each for each in abilities if multiattack.is_multiattack(each)]):
        _add_multiattack(made, ability)
    return made


def action_name(name: str) -> str:
    """Leaves out what is in brackets, and the marks that a combo uses."""
    words = re.findall(r"[\w'’/+-]+", name.partition("(")[0])
    return " ".join(words)[: limits.NAME - len("Ranged  999")].strip()


def _unused_name(name: str, actions: list[Action]) -> str:
    taken = {fold(each.name) for each in actions}
    numbered = (f"{name} {number}" for number in range(2, len(taken) + 3))
    return name if fold(name) not in taken else next(each for each in numbered if fold(each) not in taken)


def _counter(ability: Ability) -> SheetCounter | None:
    name, uses = action_name(ability.name), ability.uses
    if uses and name:
        return SheetCounter(name, uses.times, uses.times, None if uses.recharge else "rest", uses.recharge)
    return LEGENDARY if ability.section == "legendary" else None


def _with_counters(abilities: tuple[Ability, ...]) -> Iterator[tuple[Ability, SheetCounter | None, str]]:
    """Yields each ability with its counter. Alternatives, such as two breaths, share a counter and an introduction."""
    shared: SheetCounter | None = None
    for ability in abilities:
        counter = _counter(ability)
        introduction, *lines = ability.text.split("\n")
        titles = [TITLE.match(line.removeprefix("- ")) for line in lines]
        if ability.section == "action" and titles and all(titles) and not read_action(Ability("", introduction)):
            yield Ability(ability.name, introduction, "trait"), counter, ""
            for title in filter(None, titles):
                yield named(title[1], title.string[title.end() :], "action"), counter, introduction
        elif shared and not counter and ability.name.endswith("Breath"):
            # In HTML the alternatives are paragraphs of their own.
            yield ability, shared, ""
        else:
            shared = counter if "following" in ability.text else None
            yield ability, counter, ""


def _add_action(
    made: SheetActions, ability: Ability, parsed: ParsedAction | None, counter: SheetCounter | None, adapt: Adapt
) -> None:
    name = action_name(ability.name)
    options = adapt(parsed.options) if parsed and name else None
    if parsed is None or options is None:
        made.unused += 1
        made.for_note.append(ability)
        return
    # An action can spend only 1, so a higher cost is left to the GM.
    spends = {"spends": counter.name} if counter and ability.cost == 1 else {}
    made.actions.append(Action(_unused_name(name, made.actions), options | spends))
    if parsed.at_range and (thrown := adapt(parsed.at_range)):
        made.actions.append(Action(_unused_name(f"Ranged {name}", made.actions), thrown | spends))
    is_restricted = "(" in ability.name and not ability.uses
    if not parsed.is_whole or is_restricted or ability.section != "action":
        made.partly_used += 1
        made.for_note.append(ability)
    elif further := long_range(ability):
        made.for_note.append(replace(ability, text=further))


def _add_multiattack(made: SheetActions, ability: Ability) -> None:
    attacks = [each for each in made.actions if "hit" in each.options and "spends" not in each.options]
    combo = multiattack.read_multiattack(ability, attacks)
    if ability.text or not combo.is_whole:
        made.for_note.insert(0, ability)
    if not combo.counts:
        made.unused += 1
        return
    parts = ",".join(f"{name}:{times}" if times > 1 else name for name, times in combo.counts.items())
    made.actions.insert(0, Action(_unused_name("Multiattack", made.actions), {"combo": parts}))
    if not combo.is_whole:
        made.partly_used += 1
