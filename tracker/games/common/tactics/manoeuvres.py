"""Choosing a move: into reach, toward someone, or away. Each function returns whether it played a command."""

from itertools import islice

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.grid.cells import TOLERANCE
from tracker.games.common.tactics.destinations import furthest_stop, move_to, narrowing, retreats, usable_paces
from tracker.games.common.tactics.enemies import Enemy, known_to
from tracker.games.common.tactics.means import Means
from tracker.games.common.tactics.turn import Turn

MOST_RETREATS = 12
"""How many of the safest places are put to the rules."""


def close(turn: Turn, enemy: Enemy, enemies: list[Enemy], means: Means) -> bool:
    """Moves into reach, if one move gets there and leaves time to attack."""
    step, who, target = turn.step, turn.who, enemy.who
    if not turn.may_move() or (not step.mode.has_map and narrowing(step, who, target, means.weapon.range)):
        return False
    reason = turn.why(enemy, enemies)
    if not means.weapon.ranged and (engaging := turn.style.engaging(step.fight, who, target)):
        return turn.move([engaging], reason)
    if not step.mode.has_map:
        return turn.move([move_to(who, target)], reason)
    for pace in usable_paces(step, who)[: 2 if turn.style.may_attack_after_run else 1]:
        if pace.allowance is None or _least_walk(step, enemy, means) <= pace.allowance + TOLERANCE:
            place, is_run = turn.survey.place_in_reach(step, who, target, means, pace), pace.name == "run"
            if place and turn.move([move_to(who, place, is_run=is_run)], reason, is_run=is_run):
                return True
    return False


def _least_walk(step: Step, enemy: Enemy, means: Means) -> float:
    """The way into reach is no shorter than this. It saves searching for one that is sure to be too long."""
    weapon = means.weapon
    if weapon.ranged:
        return 0
    if not step.mode.has_cells:
        return int(enemy.distance)
    return 0 if weapon.reach or weapon.range or step.game.measures.contact else enemy.distance


def advance(turn: Turn, enemies: list[Enemy]) -> bool:
    """Heads for the first enemy who is out of reach."""
    for enemy in enemies:
        usable = turn.usable(enemy.who)
        if usable and not any(turn.is_in_reach(enemy.who, means) for means in usable):
            reason = f"heads for {enemy.who.name}, {turn.why(enemy, enemies)}"
            if _head_for(turn, enemy.who, usable[0], reason):
                return True
    return False


def join_friends(turn: Turn, enemies: list[Combatant]) -> bool:
    """Someone who knows of no enemy goes to a friend who does."""
    step, who = turn.step, turn.who
    friends = (each for each in step.fight.roster() if each.is_standing and not each.opposes(who))
    fighting = [each for each in friends if not turn.so_far.attacks and known_to(step, turn.survey, each, enemies)]
    fighting.sort(key=lambda each: turn.survey.distance(step, who, each))
    return any(_head_for(turn, each, None, f"sees no enemy, and goes to help {each.name}") for each in fighting)


def _head_for(turn: Turn, other: Combatant, means: Means | None, reason: str) -> bool:
    """Opens the next door on the way, or goes as far as one move can. It stops once `means` would reach."""
    step, who = turn.step, turn.who
    way = turn.survey.way(step.fight, who, other)
    if way.door and len(way.stops) == 1 and turn.tactic != "hold":
        return turn.attempt(way.door, f"on the way to {other.name}")
    if not turn.may_move():
        return False
    if not step.mode.has_map:
        apart = narrowing(step, who, other, means.weapon.range if means else None)
        payment = turn.style.payment_for_story_move(who)
        return apart is not None and turn.move([payment, apart] if payment else [apart], reason)
    found = furthest_stop(step, who, other, way, lambda stop: bool(means and turn.is_in_reach(other, means, stop)))
    if found is None:
        return False
    stop, cost = found
    walk = usable_paces(step, who)[0].allowance
    is_run = walk is not None and cost > walk + TOLERANCE
    return turn.move([move_to(who, stop, is_run=is_run)], reason, is_run=is_run)


def back_away(turn: Turn, enemies: list[Enemy]) -> bool:
    """Gets away from an enemy who could close at once, to a place from which any shot can still be made."""
    step, who = turn.step, turn.who
    nearest = min(enemies, key=lambda enemy: enemy.distance)
    their_walk = usable_paces(step, nearest.who)[0].allowance or 0
    is_threatened = nearest.distance <= their_walk if step.mode.has_cells else nearest.distance < 1
    if not (is_threatened and turn.may_move()) or step.mode.is_unplaced(who):
        return False
    reason = f"keeps away from {nearest.who.name}"
    if not step.mode.has_map:
        command = turn.style.disengaging(step.fight, who)
        return command is not None and turn.move([command], reason)
    shot = next((means for means in turn.usable(nearest.who) if means.weapon.ranged), None)
    places = retreats(step, who, [enemy.who for enemy in enemies])
    with_shot = (place for place in places if shot is None or turn.is_in_reach(nearest.who, shot, place))
    return any(turn.move([move_to(who, place)], reason) for place in islice(with_shot, MOST_RETREATS))
