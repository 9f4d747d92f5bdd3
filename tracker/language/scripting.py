"""Writes a fight's set-up out as commands."""

import re
from collections.abc import Iterator, Mapping

from tracker.core.bestiary import BestiaryEntry
from tracker.core.combatant import Combatant
from tracker.core.commands.levels import written_levels
from tracker.core.fight import Effect, Fight
from tracker.core.grid.board import TERRAIN
from tracker.core.grid.cells import Block
from tracker.core.map import Feature, Link, Zone
from tracker.core.state import Id
from tracker.core.words import quote

BLOCKS_PER_LINE = 12


def _command(*words: str, options: Mapping[str, object]) -> str:
    """Writes one line. An option that is true becomes a flag, and one that is false or empty is left out."""
    parts = list(words)
    for key, value in options.items():
        if value is True or value == "yes":
            parts.append(key)
        elif value is not False and value not in (None, ""):
            parts.append(f"{key}={quote(str(value))}")
    return " ".join(parts)


def stats_of(fight: Fight, who: Combatant) -> dict[str, str]:
    """Returns the options of `add` that would give a newcomer the same stats."""
    basics = {
        "side": who.side,
        "kind": who.kind,
        "hp": _hit_points(who),
        "size": "-".join(filter(None, (who.size, who.build))),
        "vision": "special" if who.special_vision else None,
        "flying": "yes" if who.flying else None,
    }
    sheet = fight.sheets[who.id]
    stat_block = {
        "temp": (who.hp and who.hp.temp) or None,
        "scores": written_levels(sheet.scores),
        "init-dice": sheet.init_dice,
        "resist": ",".join(sheet.resist),
        "immune": ",".join(sheet.immune),
        "weak": ",".join(sheet.weak),
        "tactic": sheet.tactic,
        "note": sheet.note,
    }
    stats = basics | sheet.stats() | stat_block
    return {key: str(value) for key, value in stats.items() if value not in (None, "")}


def _hit_points(who: Combatant) -> str | None:
    if not who.hp:
        return None
    return str(who.hp.now) if who.hp.now == who.hp.most else f"{who.hp.now}/{who.hp.most}"


def bestiary_entry(fight: Fight, who: Combatant, name: str) -> BestiaryEntry:
    """Returns the combatant as an entry for the bestiary, with any harm undone."""
    rested = Fight(fight.setup, sheets={who.id: fight.sheets[who.id].fresh()})
    stats = stats_of(rested, who)
    if who.hp:
        stats["hp"] = fight.sheets[who.id].hit_dice or str(who.hp.most)
        stats.pop("temp", None)
    return BestiaryEntry(name, stats, fight.actions.get(who.id, ()), fight.sheets[who.id].with_full_counters().counters)


def _zone_names(fight: Fight, keys: tuple[Id, ...]) -> str:
    return ",".join(fight.zones[key].name for key in keys)


def _setup(fight: Fight) -> Iterator[str]:
    yield f"game {fight.setup.game}"
    if fight.setup.title:
        yield f"title {fight.setup.title}"
    for name, value in fight.setup.rules.items():
        yield f"rule {name} {value}"


def _grid(fight: Fight) -> Iterator[str]:
    if fight.grid:
        yield _command("grid", f"{fight.grid.width}x{fight.grid.height}", options={"hex": fight.grid.hex})
    for name, mark in TERRAIN.items():
        if name != "floor":
            blocks = [block.name for block in _runs_of(mark, fight)]
            for start in range(0, len(blocks), BLOCKS_PER_LINE):
                yield f"paint {name} {','.join(blocks[start : start + BLOCKS_PER_LINE])}"
    for edge in fight.edges.values():
        cells = f"{edge.one.name} {edge.other.name}"
        options = {"secret": edge.secret, "window": edge.kind == "window"}
        yield _command("door" if edge.is_door else "wall", cells, options=options)
        if edge.kind == "open":
            yield f"open {cells}"


def _runs_of(mark: str, fight: Fight) -> Iterator[Block]:
    """Yields each unbroken stretch of one terrain within a row."""
    for y, row in fight.terrain.items():
        for run in re.finditer(f"{re.escape(mark)}+", row):
            yield Block(run.start(), y, run.end() - 1, y)


def _zone(zone: Zone) -> str:
    options = {
        "spot": f"{zone.spot[0]},{zone.spot[1]}",
        "sight": "short" if zone.short_sight else None,
        "cells": ",".join(block.name for block in zone.cells),
        "secret": zone.secret and not zone.unexplored,
        "unexplored": zone.unexplored,
        "note": zone.note,
    }
    return _command("zone", quote(zone.name), *zone.traits, options=options)


def _feature(fight: Fight, each: Feature) -> str:
    options = {
        "vantage": _zone_names(fight, each.vantage_toward) or each.vantage,
        "defensible": each.defensible,
        "fortified": each.fortified,
        "hidden": each.hidden,
        "access": each.access,
        "hindrance": each.hindrance if each.access == "difficult" else None,
        "exit": each.hard_exit,
        "roomy": each.roomy,
        "secret": each.secret,
    }
    return _command("feature", quote(fight.zones[each.zone].name), quote(each.name), options=options)


def _link(fight: Fight, link: Link) -> str:
    flags = {"one-way": link.one_way, "shut": link.shut, "blind": link.blind, "gap": link.gap, "secret": link.secret}
    return _command("link", quote(fight.zones[link.start].name), quote(fight.zones[link.end].name), options=flags)


def _zones(fight: Fight) -> Iterator[str]:
    # Shorter names go first, or they would be taken for the start of a longer one.
    yield from map(_zone, sorted(fight.zones.values(), key=lambda zone: len(zone.name)))
    yield from (_link(fight, link) for link in fight.links.values())
    for zone in fight.zones.values():
        if zone.lanes_toward:
            yield _command("zone", quote(zone.name), options={"lanes": _zone_names(fight, zone.lanes_toward)})
    yield from (_feature(fight, each) for each in fight.features.values())
    yield from (line for zone in fight.zones.values() for line in _effects(fight, zone))
    if fight.grid or fight.zones:
        yield f"mode {fight.setup.mode}"


def _combatant(fight: Fight, who: Combatant) -> Iterator[str]:
    stats = stats_of(fight, who)
    words = [stats.pop(key) for key in ("side", "kind") if key in stats]
    own = {
        "init": who.init,
        "up": who.up or None,
        "at": fight.position(who),
        "secret": who.secret,
        "ambush": who.ambush,
    }
    yield _command("add", quote(who.name), *words, options=stats | own)
    if squad := fight.squad_of(who):
        yield f"squad added {quote(squad.name)}"
    for action in fight.actions.get(who.id, ()):
        yield _command("action", "added", quote(action.name), options=action.options)
    yield from _counters(fight, who)
    yield from _effects(fight, who)
    if who.defeated:
        yield "defeat added"


def _counters(fight: Fight, who: Combatant) -> Iterator[str]:
    for each in fight.sheets[who.id].counters:
        options = {"reset": each.reset, "recharge": each.recharge or None}
        # It is made as it began, so that copies start as they should, and is then brought to its present value.
        name, start = quote(each.name), each.fresh()
        yield _command("counter", "added", name, start.amount, options=options)
        if change := each.left - start.left:
            yield f"{'gain' if change > 0 else 'spend'} added {name} {abs(change)}"


def _effects(fight: Fight, bearer: Combatant | Zone) -> Iterator[str]:
    """Writes the effects that nobody holds, if they have no end or are timed by the bearer."""
    for effect in fight.effects_of(bearer):
        timing = effect.timing
        if effect.holder or (timing and not (timing.anchor == bearer.id and timing.turns)):
            continue
        yield _effect(effect, quote(bearer.name) if isinstance(bearer, Zone) else "added")


def _effect(effect: Effect, bearer: str) -> str:
    duration = {"until": effect.timing.until, "turns": effect.timing.turns} if effect.timing else {}
    options = {
        "impairs": effect.impairs,
        "value": effect.value,
        "secret": effect.secret,
        "damage": effect.damage,
        "type": effect.damage_type,
    }
    return _command("effect", bearer, quote(effect.name), options={**duration, **options})


def as_script(fight: Fight) -> str:
    """Returns the script. It leaves out the turn, the log, the seats, and effects that depend on someone else."""
    combatants = (line for who in fight.roster() for line in _combatant(fight, who))
    sections = ("\n".join(lines) for lines in (_setup(fight), _grid(fight), _zones(fight), combatants))
    return "\n\n".join(filter(None, sections)) + "\n"
