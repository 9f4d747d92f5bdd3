"""Carrying a change that was made to one version of a fight over to another."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from tracker.core.fight import Fight
from tracker.core.structs import replace


def _by_field(target: Any, before: Any, after: Any) -> Any:
    if before == after:
        return target
    if not (isinstance(target, Struct) and type(target) is type(before) is type(after)):
        return after
    changed = (name for name in target.__struct_fields__ if getattr(before, name) != getattr(after, name))
    return type(target)(**asdict(target) | {name: getattr(after, name) for name in changed})


def carried_over(target: Fight, before: Fight, after: Fight) -> Fight:
    """`target`, with each field of each item that differs between `before` and `after` as it is after."""
    parts = {}
    for name in target.__struct_fields__:
        own, old, new = (getattr(fight, name) for fight in (target, before, after))
        if not isinstance(own, dict):
            parts[name] = _by_field(own, old, new)
        elif old != new:
            kept = {key: _by_field(item, old.get(key), new.get(key)) for key, item in own.items()}
            added = {key: item for key, item in new.items() if key not in old}
            parts[name] = {key: item for key, item in sorted((kept | added).items()) if item is not None}
    return replace(target, **parts)
