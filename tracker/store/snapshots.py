"""A fight as snapshots of its parts, and back. No rule runs here, so no rule fix can rewrite an old fight."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import fields

from tracker.core import limits
from tracker.core.fight import Fight, Sheet
from tracker.core.game import Games
from tracker.core.grid.board import TERRAIN
from tracker.core.structs import replace

MARKS = "".join(TERRAIN.values())
PARTS = tuple(field.name for field in fields(Fight))
COLLECTIONS = {field.name for field in fields(Fight) if field.default_factory is dict}


def changes(before: Fight, after: Fight) -> dict[str, Any]:
    """The parts that differ. Of a part that is a dict, only the items that differ, with None for the gone."""
    found: dict[str, Any] = {}
    for part in PARTS:
        old, new = getattr(before, part), getattr(after, part)
        if old is new or old == new:
            continue
        if isinstance(new, dict):
            found[part] = {key: item for key, item in new.items() if item is not old.get(key) and item != old.get(key)}
            found[part] |= dict.fromkeys(old.keys() - new.keys())
        else:
            found[part] = new
    return found


def unchecked(before: Fight | None, after: Fight) -> bytes:
    """With nothing `before`, the whole fight."""
    whole = {"setup": after.setup} if before is None else {}
    return msgspec.json.encode(whole | changes(before or Fight(after.setup), after))


def encode(before: Fight | None, after: Fight, games: Games) -> bytes:
    """msgspec checks types only when it decodes, so this decodes what it made: nothing unreadable is written."""
    encoded = unchecked(before, after)
    applied(Fight(after.setup), encoded, games)
    return encoded


def applied(fight: Fight, snapshot: bytes, games: Games) -> Fight:
    """The fight with one more snapshot of changes. What they leave alone is the very same objects."""
    raw = msgspec.json.decode(snapshot, type=dict[str, Any])
    new = _convert(_merged([msgspec.json.encode({"setup": fight.setup}), snapshot]), games)
    parts = {part: getattr(new, part) for part in raw}
    for part in COLLECTIONS & raw.keys():
        kept = {key: item for key, item in getattr(fight, part).items() if str(key) not in raw[part]}
        parts[part] = dict(sorted((kept | parts[part]).items()))
    return replace(fight, **parts)


def decode(snapshots: Iterable[bytes], games: Games) -> Fight:
    """From a whole snapshot and the changes since. Raises ValueError if they do not make a fight."""
    return sound(_convert(_merged(snapshots), games), games)


def sound(fight: Fight, games: Games) -> Fight:
    """Raises ValueError if one part refers to another that is not there."""
    if problem := next(_loose_ends(fight, games), None):
        raise ValueError(problem)
    return fight


def _merged(snapshots: Iterable[bytes]) -> dict[str, Any]:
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
    sheets = parts.pop("sheets", {})
    fight = msgspec.convert(parts, Fight)
    if fight.setup.game not in games:
        raise ValueError(f"this tracker has no game called {fight.setup.game}")
    sheet: type[Sheet] = games[fight.setup.game].sheet
    return replace(fight, sheets={key: msgspec.convert(item, sheet) for key, item in sheets.items()})


def _loose_ends(fight: Fight, games: Games) -> Iterator[str]:
    people, effects, links = fight.combatants.values(), fight.effects.values(), fight.links.values()
    references: list[tuple[str, Iterable[int | None], dict[int, Any]]] = [
        ("combatant", [*fight.order, fight.turns.active, *fight.turns.delayed], fight.combatants),
        ("combatant", (who for effect in effects for who in (*effect.bearers, effect.holder)), fight.combatants),
        ("combatant", (who for group in fight.groups.values() for who in group.members), fight.combatants),
        ("combatant", (who for seat in fight.seats.values() for who in seat.plays), fight.combatants),
        ("sheet", fight.combatants, fight.sheets),
        ("zone", [*(who.zone for who in people), *(each.zone for each in fight.features.values())], fight.zones),
        ("zone", (zone for link in links for zone in (link.start, link.end)), fight.zones),
        ("feature", (who.feature for who in people), fight.features),
    ]
    for part in sorted(COLLECTIONS):
        items = getattr(fight, part).items()
        yield from (f"item {key} of {part} has another's id" for key, item in items if getattr(item, "id", key) != key)
    for what, keys, collection in references:
        yield from (f"{what} {key} is missing" for key in keys if key is not None and key not in collection)
    cells = [*(who.cell for who in people), *(cell for edge in fight.edges.values() for cell in (edge.one, edge.other))]
    width, height = (fight.grid.width, fight.grid.height) if fight.grid else (0, 0)
    if not all(0 <= cell.x < width and 0 <= cell.y < height for cell in cells if cell):
        yield "a cell is off the grid"
    if max(width, height) > limits.GRID or any(len(row) > width or row.strip(MARKS) for row in fight.terrain.values()):
        yield "the terrain does not fit the grid"
    for rule in games[fight.setup.game].rules:
        if not rule.accepts(rule.written(fight)):
            yield f"the house rule {rule.name} has a value that means nothing"
