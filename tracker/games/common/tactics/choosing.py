"""The order in which an automatic turn makes its choices. Each is made from the fight as the last command left it."""

from math import inf

from tracker.core.combatant import Combatant
from tracker.core.commands.suggestions import Suggestion
from tracker.games.common.tactics import attacking, manoeuvres
from tracker.games.common.tactics.enemies import Enemy, known_to, ranked, standing_enemies
from tracker.games.common.tactics.turn import Turn

MOST_COMMANDS = 20


def play_turn(turn: Turn) -> None:
    attacking.land_declared(turn)
    for _ in range(MOST_COMMANDS):
        if not (turn.may_attack() or (turn.may_move() and turn.has_reason_to_move())):
            turn.wait("nothing is left to act with")
            return
        if not _play_one(turn):
            return


def _play_one(turn: Turn) -> bool:
    """Plays one command. Returns False if there is none worth playing."""
    step, who = turn.step, turn.who
    standing = standing_enemies(step, turn.game_tactics, who)
    known = known_to(step, turn.map_cache, who, standing) or _found_by_searching(turn, standing)
    if not known:
        if standing and manoeuvres.join_friends(turn, standing):
            return True
        turn.wait("no enemy is in sight" if standing else "no enemy is left standing")
        return False
    enemies = ranked(step, turn.game_tactics, turn.map_cache, who, known)
    if not turn.is_forecast:
        turn.takes_any_attack = not any(rated.harm for enemy in enemies for rated in turn.usable(enemy.who))
    if turn.tactic == "skirmish" and turn.so_far.attacks and manoeuvres.back_away(turn, enemies):
        return True
    if turn.may_attack() and (
        attacking.attack_or_close(turn, enemies)
        or attacking.close_for_a_shot(turn, enemies)
        or attacking.attack_unarmed(turn, enemies)
    ):
        return True
    if not turn.so_far.attacks and manoeuvres.advance(turn, enemies):
        return True
    if turn.so_far.has_shot and turn.may_move() and manoeuvres.follow_up_shot(turn, enemies):
        return True
    if not step.is_silent:
        turn.wait(_why_idle(turn, enemies))
    return False


def _found_by_searching(turn: Turn, enemies: list[Combatant]) -> list[Combatant]:
    """In a forecast the party goes looking, and so does a foe who is being hurt. Otherwise nobody would win."""
    is_searching = turn.who.is_in_party or (turn.step.game.health(turn.step.fight, turn.who) or 1) < 1
    return enemies if turn.is_forecast and is_searching else []


def _why_idle(turn: Turn, enemies: list[Enemy]) -> str:
    usable = [(enemy.who, rated) for enemy in enemies for rated in turn.usable(enemy.who)]
    if not (usable and turn.may_attack()):
        return "no attack can be paid for"
    in_reach = [rated for target, rated in usable if turn.is_in_reach(target, rated)]
    if in_reach and all(rated.area for rated in in_reach):
        return f"every aim of {in_reach[0].name} would catch a friend"
    if not in_reach and turn.tactic == "hold":
        return "the tactic is hold, and nobody is in reach"
    if not in_reach and turn.so_far.moves:
        return "nobody is in reach, and this turn's move has been made"
    fight, target = turn.step.fight, enemies[0].who
    fallen = [
        each.name
        for each in fight.roster()
        if each.is_standing and each.opposes(turn.who) and turn.game_tactics.is_out(fight, each)
    ]
    if fallen and turn.step.mode.has_map and not in_reach:
        return (
            f"nobody can be got at. The fallen block the way until you type: {Suggestion('defeat', tuple(fallen)).line}"
        )
    if turn.objection:
        return f"nobody can be attacked without a ruling. {turn.objection}"
    if turn.step.mode.has_map and turn.map_cache.way(fight, turn.who, target).length == inf:
        return f"walls, gaps or obstacles leave no way to {target.name} that is wide enough"
    return f"{target.name} is out of reach, and there is no room to get nearer"
