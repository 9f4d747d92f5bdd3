"""Keeps answers and offers pointing at the same combatants when their names are swapped."""

from collections.abc import Mapping

from tracker.core.commands.results import Result, Results
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Fight
from tracker.core.structs import replace

Renames = Mapping[str, str]
"""The new name for each old one."""


def renames(old: Fight, new: Fight) -> Renames:
    if old.combatants is new.combatants:
        return {}
    pairs = ((who.name, new.combatants.get(key, who).name) for key, who in old.combatants.items())
    return {was: now for was, now in pairs if was != now}


def renamed_offer(offer: Suggestion, names: Renames) -> Suggestion:
    return replace(offer, who=tuple(names.get(name, name) for name in offer.who))


def renamed_results(results: Results, names: Renames) -> Results:
    return Results(*(_renamed_result(each, names) for each in results)) if names else results


def _renamed_result(result: Result, names: Renames) -> Result:
    fields = {field: _renamed(getattr(result, field), names) for field in result.__struct_fields__}
    return type(result)(**fields)


def _renamed(value: object, names: Renames) -> object:
    if isinstance(value, str):
        return names.get(value, value)
    if type(value) in (list, tuple) and isinstance(value, list | tuple):
        return type(value)(_renamed(each, names) for each in value)
    if isinstance(value, dict):
        return {_renamed(key, names): each for key, each in value.items()}
    return value
