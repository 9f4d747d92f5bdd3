"""What a seat may know of a fight. This and `retelling` are the only code that keeps secrets."""

from collections.abc import Container, Mapping
from typing import Any, TypeVar

from tracker.core.fight import Combatant, Counters, Edge, Effect, Feature, Fight, Id, Latest, Seat, Turns, Zone
from tracker.core.game import Game
from tracker.core.grid.board import Board, board_of, painted
from tracker.core.grid.cells import Block
from tracker.core.house_rules import FOE_DICE
from tracker.core.structs import replace
from tracker.core.zones import layout

T = TypeVar("T")
CONDITIONS = {"unhurt": 1, "hurt": 0.75, "badly hurt": 0.25, "down": 0}
"""The words that players get for a foe, and about how much of it each means is left."""


def hidden(fight: Fight, seat: Seat | None = None) -> set[Id]:
    """The combatants and places that the seat cannot see; with no seat, that an onlooker cannot.

    A player knows their own characters, and a secret place that one of them is in.
    """
    own = [fight.combatants[key] for key in seat.plays if key in fight.combatants] if seat else []
    known = {key for who in own for key in (who.id, who.zone, who.feature)}
    found = {key for key, zone in fight.zones.items() if zone.secret and key not in known}
    found |= {key for key, each in fight.features.items() if (each.secret or each.zone in found) and key not in known}
    lost = (key for key, who in fight.combatants.items() if who.secret or who.zone in found or who.feature in found)
    return found | {key for key in lost if key not in known}


def veiled(fight: Fight, seat: Seat | None = None) -> set[Id]:
    """The foes whose exact dice or hit points the seat may not know."""
    if FOE_DICE.of(fight) == "open":
        return set()
    return {key for key, who in fight.combatants.items() if who.side == "foe"} - set(seat.plays if seat else ())


def _without(collection: Mapping[Id, T], gone: Container[Id]) -> dict[Id, T]:
    return {key: item for key, item in collection.items() if key not in gone}


def _seen(keys: tuple[Id, ...], gone: Container[Id]) -> tuple[Id, ...]:
    return tuple(key for key in keys if key not in gone)


def screened(fight: Fight, seat: Seat) -> Fight:
    """The fight as if what is hidden from the seat did not exist. A player's commands are judged on this."""
    gone = hidden(fight, seat)
    combatants = {
        key: replace(who, secret=False) if who.secret else who for key, who in _without(fight.combatants, gone).items()
    }
    links = {
        key: link for key, link in fight.links.items() if not (link.secret or link.start in gone or link.end in gone)
    }
    neighbours: dict[Id, list[Id]] = {key: [] for key in fight.zones}
    for link in links.values():
        neighbours[link.start].append(link.end)
        neighbours[link.end].append(link.start)
    effects = {key: _effect(each, gone) for key, each in fight.effects.items()}
    latest = seat.latest
    return replace(
        fight,
        turns=_turns(fight.turns, combatants),
        order=_seen(fight.order, gone),
        latest=replace(latest, targets=tuple(key for key in fight.latest.targets if key in seat.plays)),
        combatants=combatants,
        sheets={key: sheet.without(gone) for key, sheet in _without(fight.sheets, gone).items()},
        actions=_without(fight.actions, gone),
        effects={key: each for key, each in effects.items() if each.bearers or each.holder},
        zones=_zones(_without(fight.zones, gone), neighbours),
        links=links,
        **_ground(fight, gone),
        features={key: _feature(each, neighbours[each.zone]) for key, each in _without(fight.features, gone).items()},
        apart={key: said for key, said in fight.apart.items() if gone.isdisjoint(said.pair)},
        declared={key: each for key, each in fight.declared.items() if each.by not in gone},
    )


def _ground(fight: Fight, gone: set[Id]) -> dict[str, Any]:
    """What is unexplored is solid rock, and a secret door is a wall."""
    rock = [block for key, zone in fight.zones.items() if zone.unexplored and key in gone for block in zone.cells]
    secret = {key: edge for key, edge in fight.edges.items() if edge.secret}
    if not (rock or secret):
        return {}
    # In a dungeon a door has a cell to itself, which would show as a niche.
    board = board_of(fight)
    niches = [
        edge.one for edge in secret.values() if sum(board.at(each) == "wall" for each in board.sides(edge.one)) == 2
    ]
    terrain = painted(fight.terrain, [*rock, *map(Block.square, niches)], "wall")
    solid = Board(board.grid, terrain, {})
    edges = {key: Edge(edge.one, edge.other, "wall") if edge.secret else edge for key, edge in fight.edges.items()}
    shown = (
        key
        for key, edge in edges.items()
        if sum(solid.at(cell) != "wall" for cell in (edge.one, edge.other)) > (edge.kind == "wall")
    )
    return {"terrain": terrain, "edges": {key: edges[key] for key in shown}}


def _turns(turns: Turns, seen: dict[Id, Combatant]) -> Turns:
    """During a hidden combatant's turn, the last one who was seen still seems to have it."""
    turns = replace(turns, delayed=tuple(key for key in turns.delayed if key in seen))
    if turns.active is None or turns.active in seen:
        return turns
    last = max(
        (who for who in seen.values() if who.had_turn >= max(turns.seen_round, 1) and who.took_turn),
        key=lambda who: who.took_turn,
        default=None,
    )
    return replace(turns, active=last.id if last else None)


def _effect(effect: Effect, gone: set[Id]) -> Effect:
    timing = None if effect.timing and effect.timing.anchor in gone else effect.timing
    return replace(
        effect,
        bearers=_seen(effect.bearers, gone),
        holder=None if effect.holder in gone else effect.holder,
        timing=timing,
    )


def _zones(zones: dict[Id, Zone], neighbours: dict[Id, list[Id]]) -> dict[Id, Zone]:
    spots = {key: zone.open_spot for key, zone in zones.items() if zone.open_spot}
    found = {}
    for key, zone in zones.items():
        spot = spots.get(key) or spots.setdefault(key, layout.beside(spots, neighbours[key]))
        toward = tuple(each for each in zone.lanes_toward if each in neighbours[key])
        traits = tuple(each for each in zone.traits if each != "lanes" or toward or not zone.lanes_toward)
        found[key] = replace(zone, spot=spot, secret=False, note="", traits=traits, lanes_toward=toward)
    return found


def _feature(feature: Feature, neighbours: list[Id]) -> Feature:
    toward = tuple(each for each in feature.vantage_toward if each in neighbours)
    has_vantage = feature.vantage and bool(toward or not feature.vantage_toward)
    return replace(feature, secret=False, vantage=has_vantage, vantage_toward=toward)


def _condition(fight: Fight, game: Game, who: Combatant) -> str:
    health = game.health(fight, who)
    if health is None or health == 1:
        return "unhurt"
    return "hurt" if health > 0.5 else "badly hurt" if health else "down"


def seen_by(fight: Fight, game: Game, seat: Seat) -> Fight:
    """All that is ever sent to a seat."""
    if seat.gm:
        return fight
    view = screened(fight, seat)
    foes = veiled(view, seat)
    combatants = {
        key: replace(who, hp=None, condition=_condition(view, game, who)) if key in foes else who
        for key, who in view.combatants.items()
    }
    turns, active = view.turns, view.active
    if turns.active != fight.turns.active:
        turns = replace(turns, round=max(active.had_turn if active else 0, turns.seen_round))
    return replace(
        view,
        turns=turns,
        counters=Counters(fight.counters.last_id),
        combatants=combatants,
        sheets={key: sheet.veiled() if key in foes else sheet for key, sheet in view.sheets.items()},
        actions=_without(view.actions, foes),
        seats={
            key: replace(each, plays=tuple(filter(combatants.__contains__, each.plays)), latest=Latest())
            for key, each in fight.seats.items()
        },
    )
