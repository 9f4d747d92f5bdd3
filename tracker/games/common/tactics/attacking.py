"""Choosing an attack or an area. Each function returns whether it played a command."""

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.suggestions import Suggestion
from tracker.core.structs import replace
from tracker.core.tactics import Play
from tracker.core.words import clauses, listing
from tracker.games.common.tactics.aiming import Aim
from tracker.games.common.tactics.enemies import Enemy
from tracker.games.common.tactics.manoeuvres import close
from tracker.games.common.tactics.means import Means
from tracker.games.common.tactics.turn import Turn

MOVE_DISCOUNT = 0.8
"""An attack that needs a move first is worth this share of its harm."""
COUNTER_DISCOUNT = 0.9
"""So is one that spends a counter. It is therefore kept when a free attack would do as well."""


class AimedArea(Struct, frozen=True):
    means: Means
    aim: Aim
    worth: float


def _worth(means: Means, enemy: Enemy) -> float:
    """Harm beyond what puts the enemy out is wasted."""
    return min(means.harm, enemy.toughness) * (COUNTER_DISCOUNT if means.counters else 1)


def attack_or_close(turn: Turn, enemies: list[Enemy]) -> bool:
    """Makes the best attack on the first enemy who can be attacked in this turn, or closes to melee to make it.

    An area is used instead if it is worth more.
    """
    area = _best_area(turn, enemies) if turn.arsenal.has_areas(turn.who) else None
    for enemy in enemies:
        for worth, is_in_reach, means in _attacks_on(turn, enemy):
            if area and area.worth > worth:
                if _use_area(turn, area, enemies):
                    return True
                area = None
            play = _strike if is_in_reach else close
            if play(turn, enemy, enemies, means):
                return True
    return area is not None and _use_area(turn, area, enemies)


def _attacks_on(turn: Turn, enemy: Enemy) -> list[tuple[float, bool, Means]]:
    """Lists each attack's worth and whether it is in reach, best first. A shot that needs a move is left for later."""
    found = []
    for means in turn.usable(enemy.who):
        if means.area is None:
            is_in_reach = turn.is_in_reach(enemy.who, means)
            if is_in_reach or not means.weapon.ranged:
                found.append((_worth(means, enemy) * (1 if is_in_reach else MOVE_DISCOUNT), is_in_reach, means))
    return sorted(found, key=lambda each: -each[0])


def close_for_a_shot(turn: Turn, enemies: list[Enemy]) -> bool:
    return any(
        close(turn, enemy, enemies, means)
        for enemy in enemies
        for means in turn.usable(enemy.who)
        if means.weapon.ranged and not turn.is_in_reach(enemy.who, means)
    )


def attack_unarmed(turn: Turn, enemies: list[Enemy]) -> bool:
    """It is the last resort of someone whose stored actions are no use just now, in a game where it does harm."""
    return any(
        turn.is_in_reach(enemy.who, means) and _strike(turn, enemy, enemies, means)
        for enemy in enemies
        for means in turn.arsenal.against(turn.who, enemy.who)
        if not means.name and means.harm and turn.style.can_pay(turn.step.fight, turn.who, means)
    )


def _strike(turn: Turn, enemy: Enemy, enemies: list[Enemy], means: Means) -> bool:
    if means.name:
        command = Suggestion("use", (turn.who.name,), (means.name, enemy.who.name))
    else:
        command = Suggestion("attack", (turn.who.name,), (enemy.who.name,))
    return _use(turn, Play(turn.who, command, turn.why(enemy, enemies)), enemy.who, means, len(enemies))


def _use(turn: Turn, play: Play, target: Combatant, means: Means, enemies: int) -> bool:
    """Attempts the play with whatever the game adds to it."""
    assert play.command
    extras = turn.style.extras(turn.step.fight, turn.who, target, means, enemies)
    command = replace(play.command, options=play.command.options + extras.options)
    return turn.attack([*extras.before, Play(turn.who, command, clauses(play.reason, extras.reason))])


def _best_area(turn: Turn, enemies: list[Enemy]) -> AimedArea | None:
    who, aimed = turn.who, []
    areas = {means.name: means for enemy in enemies for means in turn.usable(enemy.who) if means.area}
    for name, means in areas.items():
        worths = {
            enemy.who.id: _worth(each, enemy)
            for enemy in enemies
            for each in turn.arsenal.against(who, enemy.who)
            if each.name == name
        }
        for aim in turn.survey.aims(turn.step, who, means, [enemy.who for enemy in enemies]):
            aimed.append(AimedArea(means, aim, sum(worths.get(key, 0) for key in aim.caught)))
    return max((each for each in aimed if each.worth), key=lambda each: each.worth, default=None)


def _use_area(turn: Turn, area: AimedArea, enemies: list[Enemy]) -> bool:
    """The reason names only those whom they know of."""
    caught = [enemy.who for enemy in enemies if enemy.who.id in area.aim.caught]
    reason = f"catches {listing(each.name for each in caught)}, and no friend"
    play = Play(turn.who, area.aim.suggestion(turn.who, area.means), reason)
    return _use(turn, play, caught[0], area.means, len(enemies))


def land_declared(turn: Turn) -> None:
    """Lands an area that they declared earlier as this turn's attack, unless it would miss or catch a friend."""
    who = turn.who
    for declared in [each for each in turn.step.fight.declared.values() if each.by == who.id]:
        resolve = Suggestion("resolve", words=(declared.name,))
        trial = turn.rehearse([resolve])
        caught = [trial.fight.combatants[key] for key in trial.fight.latest.caught] if trial else []
        creatures = [each for each in caught if each.kind is None]
        if creatures and all(each.opposes(who) for each in creatures):
            turn.attack([Play(who, resolve, f"catches {listing(each.name for each in creatures)}, and no friend")])
        else:
            turn.attempt(replace(resolve, verb="cancel"), "it would catch a friend, or no enemy")
