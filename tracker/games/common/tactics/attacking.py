"""Choosing an attack or an area. Each function returns whether it played a command."""

from math import expm1, inf

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.suggestions import Suggestion
from tracker.core.structs import replace
from tracker.core.tactics import Play
from tracker.core.words import clauses, listing
from tracker.games.common.tactics.aiming import AreaAim
from tracker.games.common.tactics.enemies import Enemy
from tracker.games.common.tactics.manoeuvres import close
from tracker.games.common.tactics.rated_action import RatedAction
from tracker.games.common.tactics.turn import Turn

MOVE_DISCOUNT = 0.85
"""An attack that needs a move first is worth this share of its harm."""
COUNTER_DISCOUNT = 0.9
"""An attack that spends a counter is worth this share of its harm. A free one that does as well wins."""
MOST_STALKED = 3
"""A place to shoot from is looked for against only this many enemies."""


class AimedArea(Struct, frozen=True):
    rated: RatedAction
    aim: AreaAim
    worth: float


def _worth(rated: RatedAction, enemy: Enemy) -> float:
    """More harm counts for less and less as it passes what would put the enemy out, though it makes that surer."""
    useful = rated.harm if enemy.toughness == inf else -enemy.toughness * expm1(-rated.harm / enemy.toughness)
    return useful * (COUNTER_DISCOUNT if rated.counters else 1)


def attack_or_close(turn: Turn, enemies: list[Enemy]) -> bool:
    """Makes the best attack on the first enemy who can be attacked in this turn, or closes to melee to make it.

    An area is used instead if it is worth more.
    """
    area = _best_area(turn, enemies) if turn.arsenal.has_areas(turn.who) else None
    for enemy in enemies:
        for worth, is_in_reach, rated in _attacks_on(turn, enemy):
            if area and area.worth > worth:
                if _use_area(turn, area, enemies):
                    return True
                area = None
            play = _strike if is_in_reach else close
            if play(turn, enemy, enemies, rated):
                return True
    return area is not None and _use_area(turn, area, enemies)


def _attacks_on(turn: Turn, enemy: Enemy) -> list[tuple[float, bool, RatedAction]]:
    """Lists each attack's worth and whether it is in reach, best first. A shot that needs a move is left for later."""
    found = []
    for rated in turn.usable(enemy.who):
        if rated.area is None:
            is_in_reach = turn.is_in_reach(enemy.who, rated)
            if is_in_reach or not rated.weapon.ranged:
                found.append((_worth(rated, enemy) * (1 if is_in_reach else MOVE_DISCOUNT), is_in_reach, rated))
    return sorted(found, key=lambda each: -each[0])


def close_for_a_shot(turn: Turn, enemies: list[Enemy]) -> bool:
    return any(
        close(turn, enemy, enemies, rated)
        for enemy in enemies[:MOST_STALKED]
        for rated in turn.usable(enemy.who)
        if rated.weapon.ranged and not turn.is_in_reach(enemy.who, rated)
    )


def attack_unarmed(turn: Turn, enemies: list[Enemy]) -> bool:
    """It is the last resort of someone whose stored actions are no use just now, in a game where it does harm."""
    return any(
        turn.is_in_reach(enemy.who, rated) and _strike(turn, enemy, enemies, rated)
        for enemy in enemies
        for rated in turn.arsenal.against(turn.who, enemy.who)
        if not rated.name and rated.harm and turn.game_tactics.can_pay(turn.step.fight, turn.who, rated)
    )


def _strike(turn: Turn, enemy: Enemy, enemies: list[Enemy], rated: RatedAction) -> bool:
    if rated.name:
        command = Suggestion("use", (turn.who.name,), (rated.name, enemy.who.name))
    else:
        command = Suggestion("attack", (turn.who.name,), (enemy.who.name,))
    return _use(turn, Play(turn.who, command, turn.why(enemy, enemies)), enemy.who, rated, len(enemies))


def _use(turn: Turn, play: Play, target: Combatant, rated: RatedAction, enemy_count: int) -> bool:
    """Attempts the play with whatever the game adds to it."""
    assert play.command
    extras = turn.game_tactics.extras(turn.step.fight, turn.who, target, rated, enemy_count)
    command = replace(play.command, options=play.command.options + extras.options)
    if not turn.attack([*extras.before, Play(turn.who, command, clauses(play.reason, extras.reason))]):
        return False
    turn.so_far.has_shot |= rated.weapon.ranged and not all(each.weapon.ranged for each in turn.usable(target))
    return True


def _best_area(turn: Turn, enemies: list[Enemy]) -> AimedArea | None:
    who, aimed = turn.who, []
    areas = {rated.name: rated for enemy in enemies for rated in turn.usable(enemy.who) if rated.area}
    for name, rated in areas.items():
        worths = {
            enemy.who.id: _worth(each, enemy)
            for enemy in enemies
            for each in turn.arsenal.against(who, enemy.who)
            if each.name == name
        }
        for aim in turn.map_cache.aims(turn.step, who, rated, [enemy.who for enemy in enemies]):
            aimed.append(AimedArea(rated, aim, sum(worths.get(key, 0) for key in aim.caught)))
    return max((each for each in aimed if each.worth), key=lambda each: each.worth, default=None)


def _use_area(turn: Turn, area: AimedArea, enemies: list[Enemy]) -> bool:
    """The reason names only those whom they know of."""
    caught = [enemy.who for enemy in enemies if enemy.who.id in area.aim.caught]
    reason = f"catches {listing(each.name for each in caught)}, and no friend"
    play = Play(turn.who, area.aim.suggestion(turn.who, area.rated), reason)
    return _use(turn, play, caught[0], area.rated, len(enemies))


def land_declared(turn: Turn) -> None:
    """An area that they declared earlier is this turn's attack. It is called off only if it would catch a friend."""
    who = turn.who
    for declared in [each for each in turn.step.fight.declared.values() if each.by == who.id]:
        resolve = Suggestion("resolve", words=(declared.name,))
        trial = turn.rehearse([resolve])
        caught = [trial.fight.combatants[key] for key in trial.fight.latest.caught] if trial else []
        if friends := [each.name for each in caught if each.kind is None and not each.opposes(who)]:
            turn.attack([Play(who, replace(resolve, verb="cancel"), f"it would catch {listing(friends)}")])
        else:
            turn.attack([Play(who, resolve, "it was declared earlier")])
