"""Choosing a move: into reach, toward someone, or away. Each function returns whether it played a command."""

from itertools import islice
from math import inf

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.grid.cells import TOLERANCE, Cell
from tracker.core.map import Zone
from tracker.games.common.tactics.destinations import furthest_stop, move_to, partial_approach, retreats, usable_paces
from tracker.games.common.tactics.enemies import Enemy, known_to
from tracker.games.common.tactics.map_cache import shortfall
from tracker.games.common.tactics.rated_action import RatedAction
from tracker.games.common.tactics.turn import Turn

MOST_RETREATS = 12
"""How many of the safest places are put to the rules."""
MELEE_ADVANTAGE = 1.25
"""A melee attack is worth walking up for if it does this many times the harm of a shot."""


def close(turn: Turn, enemy: Enemy, enemies: list[Enemy], rated: RatedAction) -> bool:
    """Moves into reach, if one move gets there and leaves time to attack."""
    step, who, target = turn.step, turn.who, enemy.who
    is_gap_too_wide = not step.mode.has_map and partial_approach(step, who, target, rated.weapon.range) is not None
    if is_gap_too_wide or not turn.may_move():
        return False
    reason = turn.why(enemy, enemies)
    if not rated.weapon.ranged and (engaging := turn.game_tactics.engaging(step.fight, who, target)):
        return turn.move([engaging], reason)
    if not step.mode.has_map:
        return turn.move([move_to(who, target)], reason)
    for pace in turn.paces(to_attack=True):
        if pace.allowance is None or _least_walk(step, who, enemy, rated) <= pace.allowance + TOLERANCE:
            if who.flying and who.up != target.up and step.mode.has_cells and not rated.weapon.ranged:
                height = Suggestion("set", (who.name,), options=(("up", str(target.up)),))
                return turn.attempt(height, f"flies to the height of {target.name}")
            place, is_run = turn.map_cache.place_in_reach(step, who, target, rated, pace), pace.name == "run"
            if place and turn.move([move_to(who, place, is_run=is_run)], reason, is_run=is_run):
                return True
    return False


def _least_walk(step: Step, who: Combatant, enemy: Enemy, rated: RatedAction) -> float:
    """The way into reach is no shorter than this. It saves searching for one that is sure to be too long."""
    weapon = rated.weapon
    if not step.mode.has_cells:
        return 0 if weapon.ranged else int(enemy.distance)
    if not (weapon.ranged or weapon.reach or weapon.range or step.game.measures.contact):
        return enemy.distance
    return shortfall(step.fight, who, enemy.who, weapon)


def advance(turn: Turn, enemies: list[Enemy]) -> bool:
    """Heads for the first enemy whom the best action does not reach. An area that would catch a friend is no use."""
    for enemy in enemies:
        usable = turn.usable(enemy.who)
        wanted = [rated for rated in usable if not (rated.area and turn.is_in_reach(enemy.who, rated))]
        if wanted and not turn.is_in_reach(enemy.who, wanted[0]):
            reason = f"heads for {enemy.who.name}, {turn.why(enemy, enemies)}"
            if _head_for(turn, enemy.who, wanted[0], reason):
                return True
    return False


def follow_up_shot(turn: Turn, enemies: list[Enemy]) -> bool:
    """Someone who has shot, but does far more harm hand to hand, walks on toward the enemy."""
    enemy = enemies[0]
    usable = turn.usable(enemy.who)
    shot = max((rated.harm for rated in usable if rated.weapon.ranged), default=inf)
    if not usable or usable[0].harm < MELEE_ADVANTAGE * shot or turn.is_in_reach(enemy.who, usable[0]):
        return False
    return _head_for(turn, enemy.who, usable[0], f"comes on, to use {usable[0].name}")


def join_friends(turn: Turn, enemies: list[Combatant]) -> bool:
    """Someone who knows of no enemy goes to a friend who does."""
    step, who = turn.step, turn.who
    friends = (each for each in step.fight.roster() if each.is_standing and not each.opposes(who))
    fighting = [each for each in friends if not turn.so_far.attacks and known_to(step, turn.map_cache, each, enemies)]
    fighting.sort(key=lambda each: turn.map_cache.distance(step, who, each))
    return any(_head_for(turn, each, None, f"sees no enemy, and goes to help {each.name}") for each in fighting)


def _head_for(turn: Turn, other: Combatant, rated: RatedAction | None, reason: str) -> bool:
    """Opens the next door on the way, or goes as far as one move can. It stops once `rated` would reach."""
    step, who = turn.step, turn.who
    way = turn.map_cache.way(step.fight, who, other)
    if way.door and len(way.stops) == 1 and turn.tactic != "hold":
        return turn.open_door(way.door, f"a {'secret ' if way.is_door_secret else ''}door on the way to {other.name}")
    if not turn.may_move():
        return False
    if not step.mode.has_map:
        apart = partial_approach(step, who, other, rated.weapon.range if rated else None)
        payment = turn.game_tactics.payment_for_story_move(who)
        return apart is not None and turn.move([payment, apart] if payment else [apart], reason)
    paces = turn.paces(to_attack=False)

    def is_far_enough(stop: Cell | Zone) -> bool:
        return rated is not None and turn.is_in_reach(other, rated, stop)

    found = furthest_stop(step, who, other, way, paces[-1].allowance, is_far_enough)
    if found is None:
        return False
    stop, cost = found
    is_run = paces[0].allowance is not None and cost > paces[0].allowance + TOLERANCE
    return turn.move([move_to(who, stop, is_run=is_run)], reason, is_run=is_run, distance=cost)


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
        command = turn.game_tactics.disengaging(step.fight, who)
        return command is not None and turn.move([command], reason)
    shot = next((rated for rated in turn.usable(nearest.who) if rated.weapon.ranged), None)
    places = retreats(step, who, [enemy.who for enemy in enemies], turn.paces(to_attack=True)[0].allowance)
    with_shot = (place for place in places if shot is None or turn.is_in_reach(nearest.who, shot, place))
    return any(turn.move([move_to(who, place)], reason) for place in islice(with_shot, MOST_RETREATS))
