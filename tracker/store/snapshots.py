"""A fight as snapshots of its parts, and back. No rule runs here, so no rule fix can rewrite an old fight."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import fields

from tracker.core import limits
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.grid.board import TERRAIN
from tracker.core.grid.memory import DARK, IN_SIGHT, REMEMBERED
from tracker.core.sheet import Sheet
from tracker.core.structs import replace

TERRAIN_MARKS = "".join(TERRAIN.values())
PARTS = tuple(field.name for field in fields(Fight))
COLLECTIONS = {field.name for field in fields(Fight) if field.default_factory is dict}
"""The parts that are dicts. Their items are saved one by one."""


def changes(before: Fight, after: Fight) -> dict[str, Any]:
    """Returns the parts that differ. A collection has only the items that differ, with None for those removed."""
    found: dict[str, Any] = {}
    for part in PARTS:
        old, new = getattr(before, part), getattr(after, part)
        if old is not new and old != new:
            found[part] = _changed_items(old, new) if part in COLLECTIONS else new
    return found


def _changed_items(old: dict[int, object], new: dict[int, object]) -> dict[int, object]:
    changed = {key: item for key, item in new.items() if item is not old.get(key) and item != old.get(key)}
    return changed | dict.fromkeys(old.keys() - new.keys())


def encode_unchecked(before: Fight | None, after: Fight) -> bytes:
    """Encodes the changes, or the whole fight if `before` is None. Unlike `encode`, it does not check the result."""
    whole = {"setup": after.setup} if before is None else {}
    return msgspec.json.encode(whole | changes(before or Fight(after.setup), after))


def encode(before: Fight | None, after: Fight, games: Games) -> bytes:
    """Encodes the changes, or the whole fight if `before` is None.

    msgspec checks types only when it decodes, so this decodes the result. Nothing unreadable is ever written.
    """
    encoded = encode_unchecked(before, after)
    applied(Fight(after.setup), encoded, games)
    return encoded


def applied(fight: Fight, snapshot: bytes, games: Games) -> Fight:
    """Returns the fight with one more snapshot of changes. Whatever they leave alone is shared, not copied."""
    raw = msgspec.json.decode(snapshot, type=dict[str, Any])
    new = _convert(_merged([msgspec.json.encode({"setup": fight.setup}), snapshot]), games)
    parts = {part: getattr(new, part) for part in raw}
    for part in COLLECTIONS & raw.keys():
        kept = {key: item for key, item in getattr(fight, part).items() if str(key) not in raw[part]}
        parts[part] = dict(sorted((kept | parts[part]).items()))
    return replace(fight, **parts)


def decode(snapshots: Iterable[bytes], games: Games) -> Fight:
    """Builds a fight from a whole snapshot and the changes since. Raises ValueError if they do not make one."""
    return require_consistent(_convert(_merged(snapshots), games), games)


def require_consistent(fight: Fight, games: Games) -> Fight:
    """Returns the fight, or raises ValueError if one part refers to something that is not there."""
    if problem := next(_inconsistencies(fight, games), None):
        raise ValueError(problem)
    return fight


def _merged(snapshots: Iterable[bytes]) -> dict[str, Any]:
    """Lays the snapshots over one another, oldest first, as plain JSON values."""
    merged: dict[str, Any] = {}
    for snapshot in snapshots:
        for part, value in msgspec.json.decode(snapshot, type=dict[str, Any]).items():
            if part in COLLECTIONS:
                merged.setdefault(part, {}).update(msgspec.convert(value, dict[int, Any], str_keys=True))
            else:
                merged[part] = value
    # Ids only rise, so sorting gives the order in which things were made.
    for part in COLLECTIONS & merged.keys():
        merged[part] = {key: item for key, item in sorted(merged[part].items()) if item is not None}
    return merged


def _convert(parts: dict[str, Any], games: Games) -> Fight:
    """Turns plain JSON values into a fight. The class of its sheets depends on its game."""
    sheets = parts.pop("sheets", {})
    fight = msgspec.convert(parts, Fight)
    if fight.setup.game not in games:
        raise ValueError(f"this tracker has no game called {fight.setup.game}")
    sheet: type[Sheet] = games[fight.setup.game].sheet
    return replace(fight, sheets={key: msgspec.convert(item, sheet) for key, item in sheets.items()})


def _inconsistencies(fight: Fight, games: Games) -> Iterator[str]:
    yield from _bad_references(fight)
    yield from _bad_squads(fight)
    yield from _bad_cells(fight)
    if any(not row or row.strip(IN_SIGHT + REMEMBERED + DARK) for row in fight.known_ground.values()):
        yield "a row of the known ground has a mark that means nothing"
    for rule in games[fight.setup.game].rules:
        if not rule.accepts(rule.written(fight)):
            yield f"the house rule {rule.name} has a value that means nothing"


def _bad_references(fight: Fight) -> Iterator[str]:
    people, effects, links = fight.combatants.values(), fight.effects.values(), fight.links.values()
    references: list[tuple[str, Iterable[int | None], dict[int, Any]]] = [
        ("combatant", [*fight.order, fight.turns.active, *fight.turns.delayed, *fight.turns.sharing], fight.combatants),
        ("combatant", (who for squad in fight.squads.values() for who in squad.members), fight.combatants),
        ("combatant", (who for effect in effects for who in (*effect.bearers, effect.holder)), fight.combatants),
        ("combatant", (who for group in fight.groups.values() for who in group.members), fight.combatants),
        ("combatant", (who for seat in fight.seats.values() for who in seat.plays), fight.combatants),
        ("sheet", fight.combatants, fight.sheets),
        ("zone", [*(who.zone for who in people), *(each.zone for each in fight.features.values())], fight.zones),
        ("zone", (zone for link in links for zone in (link.start, link.end)), fight.zones),
        ("zone", (effect.zone for effect in effects), fight.zones),
        ("feature", (who.feature for who in people), fight.features),
    ]
    for part in sorted(COLLECTIONS):
        items = getattr(fight, part).items()
        yield from (f"item {key} of {part} has another's id" for key, item in items if getattr(item, "id", key) != key)
    for what, keys, collection in references:
        yield from (f"{what} {key} is missing" for key in keys if key is not None and key not in collection)


def _bad_squads(fight: Fight) -> Iterator[str]:
    places = {key: at for at, key in enumerate(fight.order)}
    for squad in fight.squads.values():
        at = places.get(squad.members[0]) if squad.members else None
        if at is None or fight.order[at : at + len(squad.members)] != squad.members:
            yield f"squad {squad.id} does not stand together in the order"
    members = [key for squad in fight.squads.values() for key in squad.members]
    if len(set(members)) < len(members):
        yield "someone is in two squads"
    if fight.turns.sharing and fight.turns.active not in fight.turns.sharing:
        yield "the active combatant is not among those who share the turn"


def _bad_cells(fight: Fight) -> Iterator[str]:
    cells = [who.cell for who in fight.combatants.values() if who.cell]
    cells += [cell for edge in fight.edges.values() for cell in (edge.one, edge.other)]
    width, height = (fight.grid.width, fight.grid.height) if fight.grid else (0, 0)
    if not all(0 <= cell.x < width and 0 <= cell.y < height for cell in cells):
        yield "a cell is off the grid"
    has_bad_row = any(len(row) > width or row.strip(TERRAIN_MARKS) for row in fight.terrain.values())
    if has_bad_row or max(width, height) > limits.GRID:
        yield "the terrain does not fit the grid"
