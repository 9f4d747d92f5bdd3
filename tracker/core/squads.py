"""Making, naming and breaking up squads. Nothing here gives a turn or takes one away."""

import re
from collections.abc import Container, Sequence
from itertools import chain, count

from tracker.core import limits
from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.copies import stem
from tracker.core.fight import Fight, Squad
from tracker.core.names import SIDES, squad_called, taken_names
from tracker.core.spelling import fold
from tracker.core.state import Id
from tracker.core.structs import replace

MIXED = "Squad"
"""The name of a squad whose members are not all copies of one creature."""
PLURAL_ENDINGS = (
    # A name such as Guards is a plural already, but Boss and Succubus are not.
    (r"(?<=[^aiosu]s)$", ""),
    (r"(?<=[^u])man$", "men"),
    (r"(?:(?<=[eo]l)|(?<=ar)|(?<=ie))f$", "ves"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?:(?<=[sxz])|(?<=[cs]h))$", "es"),
    (r"$", "s"),
)
REGULAR = ("shaman", "caiman", "chief")
"""These take a plain s, whatever they end in."""


def _plural(name: str) -> str:
    if fold(name).endswith(REGULAR):
        return name + "s"
    return next(re.sub(ending, new, name) for ending, new in PLURAL_ENDINGS if re.search(ending, name))


def _free_name(fight: Fight, name: str) -> str:
    taken = taken_names(fight) | SIDES.keys()
    return next(each for each in chain([name], (f"{name} {n}" for n in count(2))) if fold(each) not in taken)


def is_default_name(name: str, members: Sequence[Combatant]) -> bool:
    return name in (MIXED, _plural(stem(members[0].name)))


def default_name(step: Step, members: Sequence[Combatant]) -> str:
    """Names a new squad after the members whom players can see, as in "Goblins"."""
    fight = step.fight
    seen = [who for who in members if not fight.is_hidden(who)]
    first, *others = (stem(who.name) for who in seen or members)
    name = _plural(first) if all(fold(each) == fold(first) for each in others) else MIXED
    if len(name) > limits.NAME - len(f" {limits.COMBATANTS}"):
        name = MIXED
    holder = squad_called(name, fight)
    if holder and seen and all(map(fight.is_hidden, fight.members_of(holder))):
        # A number on the new squad would tell the players that there is another.
        renamed = step.put(replace(holder, name=_free_name(fight, name)))
        step.log("roster", f"{holder.name} is now {renamed.name}", secret=True)
    return _free_name(step.fight, name)


def add_members(step: Step, squad: Squad, people: Sequence[Combatant]) -> Squad:
    """Adds people to the end of a squad, out of any other, and brings them to its place in the order."""
    members = tuple(dict.fromkeys([*squad.members, *(who.id for who in people)]))
    joining = set(members)
    order = step.fight.order
    # Whoever is left of the first member's old squad stays together, after the new one.
    at = order.index(step.fight.with_squad(step.fight.combatants[members[0]])[0].id)
    before, after = ([key for key in part if key not in joining] for part in (order[:at], order[at:]))
    remove_members(step, joining)
    step.update(order=(*before, *members, *after))
    return step.put(replace(squad, members=members))


def remove_members(step: Step, leaving: Container[Id]) -> None:
    """Takes people out of their squads, and drops any squad that is then empty. The order is left as it is."""
    touched = (squad for squad in step.fight.squads.values() if any(key in leaving for key in squad.members))
    smaller = [replace(each, members=tuple(key for key in each.members if key not in leaving)) for each in touched]
    step.put_all(smaller)
    step.drop_all([squad for squad in smaller if not squad.members])
