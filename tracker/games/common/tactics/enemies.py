"""Whom a combatant knows of, and in what order its tactic would attack them."""

from math import inf
from typing import NamedTuple

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.house_rules import FOG_OF_WAR
from tracker.games.common.tactics.game_tactics import GameTactics
from tracker.games.common.tactics.map_cache import MapCache, straight_distance
from tracker.games.zone_rules.sight import hidden_reason

MOST_CONSIDERED = 8
"""On a grid, a way is found only to this many of the nearest in a straight line, and as many of the weakest."""


class Enemy(NamedTuple):
    who: Combatant
    distance: float
    toughness: float
    """The harm that would put them out, less any that is still on offer."""


def standing_enemies(step: Step, game_tactics: GameTactics, who: Combatant) -> list[Combatant]:
    fight = step.fight
    others = (other for other in fight.combatants.values() if other.opposes(who) and other.is_standing)
    return [other for other in others if not game_tactics.is_out(fight, other)]


def known_to(step: Step, map_cache: MapCache, who: Combatant, others: list[Combatant]) -> list[Combatant]:
    """Under fog they know only of those whom they can see. Without it, they know of all who are not hiding."""
    fight = step.fight
    if FOG_OF_WAR.of(fight) != "off":
        seen = map_cache.seen_by(step, who)
        others = [other for other in others if other.id in seen]
    return [other for other in others if not (other.secret or _is_concealed(fight, who, other))]


def _is_concealed(fight: Fight, who: Combatant, other: Combatant) -> bool:
    """A secret place is a secret only from the party."""
    if fight.setup.mode != "zones" or other.zone is None:
        return False
    if other.feature != who.feature:
        feature = fight.feature_of(other)
        if hidden_reason(fight, who, feature) or (feature and feature.secret and who.is_in_party):
            return True
    return other.zone != who.zone and fight.zones[other.zone].secret and who.is_in_party


def ranked(
    step: Step, game_tactics: GameTactics, map_cache: MapCache, who: Combatant, others: list[Combatant]
) -> list[Enemy]:
    """Those who cannot be harmed, or who will fall to harm that is on offer, come last."""
    fight, seeks_weakest = step.fight, step.fight.sheets[who.id].tactic == "weakest"
    toughness = {other.id: _toughness(step, game_tactics, other) for other in others}
    if len(others) > MOST_CONSIDERED and step.mode.has_cells:
        others = sorted(others, key=lambda other: straight_distance(fight, who, other))
        weakest = sorted(others, key=lambda other: toughness[other.id])[:MOST_CONSIDERED] if seeks_weakest else []
        others = list({other.id: other for other in (*others[:MOST_CONSIDERED], *weakest)}.values())
    enemies = [Enemy(other, map_cache.distance(step, who, other), toughness[other.id]) for other in others]
    if seeks_weakest:
        return sorted(enemies, key=lambda enemy: (enemy.toughness, enemy.distance))
    return sorted(enemies, key=lambda enemy: (enemy.toughness == inf, enemy.distance, enemy.toughness))


def _toughness(step: Step, game_tactics: GameTactics, who: Combatant) -> float:
    left, held = game_tactics.toughness(step.fight, who) or 0, step.held_harm
    if held:
        left -= sum(harm.amount for harm in (*held.certain, *held.uncertain) if harm.who.id == who.id)
    return left if left > 0 else inf


def why_this_one(step: Step, who: Combatant, enemy: Enemy, enemies: list[Enemy]) -> str:
    if len(enemies) == 1:
        return "the only known enemy"
    if step.fight.sheets[who.id].tactic == "weakest":
        return "weakest" if enemy is enemies[0] else "the weakest who can be reached"
    reason = "nearest" if enemy.distance <= enemies[0].distance else "the nearest who can be reached"
    health = step.game.health(step.fight, enemy.who)
    return f"{reason}, and already hurt" if health is not None and health < 1 else reason
