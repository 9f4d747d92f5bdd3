"""A fight's set-up written out as commands."""

import re
from collections.abc import Iterator, Mapping

from tracker.core.bestiary import BestiaryEntry
from tracker.core.fight import Combatant, Feature, Fight, Id, Zone
from tracker.core.grid.board import TERRAIN
from tracker.core.grid.cells import Block
from tracker.core.words import quote


def _command(*words: str, options: Mapping[str, object]) -> str:
    """An option that is true is a flag, and one that is empty is left out."""
    given = ((key, value) for key, value in options.items() if value not in (None, "") and value is not False)
    return " ".join(
        [*words, *(key if value in ("yes",) or value is True else f"{key}={quote(str(value))}" for key, value in given)]
    )


def stats_of(fight: Fight, who: Combatant) -> dict[str, str]:
    basics = {
        "side": who.side,
        "kind": who.kind,
        "hp": who.hp and (str(who.hp.now) if who.hp.now == who.hp.most else f"{who.hp.now}/{who.hp.most}"),
        "size": "-".join(filter(None, (who.size, who.build))),
        "vision": "special" * who.special_vision,
        "flying": "yes" * who.flying,
    }
    return {
        key: str(value) for key, value in (basics | fight.sheets[who.id].stats()).items() if value not in (None, "")
    }


def as_beast(fight: Fight, who: Combatant, name: str) -> BestiaryEntry:
    """Unhurt, whatever has befallen this one."""
    rested = Fight(fight.setup, sheets={who.id: fight.sheets[who.id].fresh()})
    stats = stats_of(rested, who) | ({"hp": str(who.hp.most)} if who.hp else {})
    return BestiaryEntry(name, stats, fight.actions.get(who.id, ()))


def _zone_names(fight: Fight, keys: tuple[Id, ...]) -> str:
    return ",".join(fight.zones[key].name for key in keys)


def _grid(fight: Fight) -> Iterator[str]:
    if fight.grid:
        yield f"grid {fight.grid.width}x{fight.grid.height}{' hex' * fight.grid.hex}"
    for name, mark in TERRAIN.items():
        runs = (
            run
            for y, row in fight.terrain.items()
            for run in ((y, each) for each in re.finditer(f"{re.escape(mark)}+", row))
        )
        blocks = [Block(run.start(), y, run.end() - 1, y).name for y, run in runs if name != "floor"]
        yield from (f"paint {name} {','.join(blocks[at : at + 12])}" for at in range(0, len(blocks), 12))
    for edge in fight.edges.values():
        sides = f"{edge.one.name} {edge.other.name}"
        yield f"{'wall' if edge.kind == 'wall' else 'door'} {sides}{' secret' * edge.secret}"
        yield from [f"open {sides}"] * (edge.kind == "open")


def _zone(zone: Zone) -> str:
    options = {
        "spot": f"{zone.spot[0]},{zone.spot[1]}",
        "sight": "short" * zone.short_sight,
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


def _zones(fight: Fight) -> Iterator[str]:
    # Shorter names go first, or they would be taken for the start of a longer one.
    yield from map(_zone, sorted(fight.zones.values(), key=lambda zone: len(zone.name)))
    for link in fight.links.values():
        flags = {
            "one-way": link.one_way,
            "shut": link.shut,
            "blind": link.blind,
            "gap": link.gap,
            "secret": link.secret,
        }
        yield _command("link", *(quote(fight.zones[key].name) for key in (link.start, link.end)), options=flags)
    for zone in fight.zones.values():
        if zone.lanes_toward:
            yield _command("zone", quote(zone.name), options={"lanes": _zone_names(fight, zone.lanes_toward)})
    yield from (_feature(fight, each) for each in fight.features.values())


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
    yield from (
        _command("action", "added", quote(each.name), options=each.options) for each in fight.actions.get(who.id, ())
    )
    for effect in fight.effects_of(who):
        timing = effect.timing if effect.timing and effect.timing.anchor == who.id and effect.timing.turns else None
        if not effect.holder and timing is effect.timing:
            options = {"until": timing and timing.until, "turns": timing and timing.turns, "impairs": effect.impairs}
            yield _command("effect", "added", quote(effect.name), options=options)
    yield from ["defeat added"] * who.defeated


def as_script(fight: Fight) -> str:
    """Not the turn, the log or the seats; nor effects that hang on someone else."""
    setup = fight.setup
    parts = [
        [
            f"game {setup.game}",
            *[f"title {setup.title}"] * bool(setup.title),
            *(f"rule {name} {value}" for name, value in setup.rules.items()),
        ],
        [*_grid(fight)],
        [*_zones(fight), *[f"mode {setup.mode}"] * bool(fight.grid or fight.zones)],
        [line for who in fight.roster() for line in _combatant(fight, who)],
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"
