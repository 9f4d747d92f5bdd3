"""Whom a combatant knows of, and in what order its tactic would attack them."""

from math import inf
from typing import NamedTuple

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.house_rules import FOG_OF_WAR
from tracker.games.common.tactics.style import Style
from tracker.games.common.tactics.survey import Survey, straight_distance

MOST_CONSIDERED = 8
"""On a grid, a way is found only to this many enemies: those who are nearest in a straight line."""


class Enemy(NamedTuple):
    who: Combatant
    distance: float
    toughness: float
    """The harm that would put them out, less any that is still on offer."""


def standing_enemies(step: Step, style: Style, who: Combatant) -> list[Combatant]:
    fight, is_foe = step.fight, who.side == "foe"
    others = (other for other in fight.combatants.values() if (other.side == "foe") != is_foe and other.is_standing)
    return [other for other in others if not style.is_out(fight, other)]


def known_to(step: Step, survey: Survey, who: Combatant, others: list[Combatant]) -> list[Combatant]:
    """Under fog they know only of those whom they can see. Without it, they know of all who are not hiding."""
    fight = step.fight
    if FOG_OF_WAR.of(fight) != "off":
        seen = survey.seen_by(step, who)
        others = [other for other in others if other.id in seen]
    return [other for other in others if not (other.secret or _is_concealed(fight, who, other))]


def _is_concealed(fight: Fight, who: Combatant, other: Combatant) -> bool:
    """A secret place is a secret only from the party."""
    if fight.setup.mode != "zones" or other.zone is None:
        return False
    feature = fight.features[other.feature] if other.feature else None
    is_apart = feature is not None and feature.id != who.feature
    if feature and is_apart and feature.hidden in ("in", "both") and not who.special_vision:
        return True
    if feature and is_apart and feature.secret and who.is_in_party:
        return True
    return other.zone != who.zone and fight.zones[other.zone].secret and who.is_in_party


def ranked(step: Step, style: Style, survey: Survey, who: Combatant, others: list[Combatant]) -> list[Enemy]:
    """Those who cannot be harmed, or who will fall to harm that is on offer, come last."""
    fight, held = step.fight, step.held_harm
    if len(others) > MOST_CONSIDERED and step.mode.has_cells:
        others = sorted(others, key=lambda other: straight_distance(fight, who, other))[:MOST_CONSIDERED]
    enemies = []
    for other in others:
        toughness = style.toughness(fight, other) or 0
        if held:
            toughness -= sum(harm.amount for harm in held.certain if harm.who.id == other.id)
        enemies.append(Enemy(other, survey.distance(step, who, other), toughness if toughness > 0 else inf))
    if fight.sheets[who.id].tactic == "weakest":
        return sorted(enemies, key=lambda enemy: (enemy.toughness, enemy.distance))
    return sorted(enemies, key=lambda enemy: (enemy.toughness == inf, enemy.distance, enemy.toughness))


def why_this_one(step: Step, who: Combatant, enemy: Enemy, enemies: list[Enemy]) -> str:
    if len(enemies) == 1:
        return "the only known enemy"
    if step.fight.sheets[who.id].tactic == "weakest":
        return "weakest" if enemy is enemies[0] else "the weakest who can be reached"
    reason = "nearest" if enemy.distance <= enemies[0].distance else "the nearest who can be reached"
    health = step.game.health(step.fight, enemy.who)
    return f"{reason}, and already hurt" if health is not None and health < 1 else reason
