"""Carrying a change that was made to one version of a fight over to another."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from tracker.core import turns
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import Dice
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.structs import replace


def _merged_value(target: Any, before: Any, after: Any) -> Any:
    """Applies a change to one value. A struct takes only the fields that changed, and anything else is replaced."""
    if before == after:
        return target
    if not (isinstance(target, Struct) and type(target) is type(before) is type(after)):
        return after
    changed = (name for name in target.__struct_fields__ if getattr(before, name) != getattr(after, name))
    return type(target)(**asdict(target) | {name: getattr(after, name) for name in changed})


def _merged_items(target: dict[Any, Any], before: dict[Any, Any], after: dict[Any, Any]) -> dict[Any, Any]:
    """Applies a change to a collection, whose items may have been changed, added or removed."""
    kept = {key: _merged_value(item, before.get(key), after.get(key)) for key, item in target.items()}
    added = {key: item for key, item in after.items() if key not in before}
    return {key: item for key, item in sorted((kept | added).items()) if item is not None}


def carried_over(target: Fight, before: Fight, after: Fight) -> Fight:
    """Returns `target` with the changes that turned `before` into `after`, applied field by field."""
    parts = {}
    for name in target.__struct_fields__:
        own, old, new = (getattr(fight, name) for fight in (target, before, after))
        if not isinstance(own, dict):
            parts[name] = _merged_value(own, old, new)
        elif old != new:
            parts[name] = _merged_items(own, old, new)
    return replace(target, **parts)


def with_order_kept(target: Fight, merged: Fight, games: Games) -> Fight:
    """Gives `merged` the order of `target`, in which those whose initiative has changed are then moved.

    The order that was carried over would lack anyone who was hidden from the player who made the change.
    """
    moved = [who for who in target.roster() if merged.combatants.get(who.id, who).init != who.init]
    if not moved:
        return merged
    step = Step(replace(merged, order=target.order), games, Dice(None))
    turns.place_by_score(step, moved)
    return step.fight
