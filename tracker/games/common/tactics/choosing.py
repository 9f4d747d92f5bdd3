"""The order in which an automatic turn makes its choices. Each is made from the fight as the last command left it."""

from tracker.core.combatant import Combatant
from tracker.games.common.tactics import attacking, manoeuvres
from tracker.games.common.tactics.enemies import Enemy, known_to, ranked, standing_enemies
from tracker.games.common.tactics.turn import Turn

MOST_COMMANDS = 20


def play_turn(turn: Turn) -> None:
    attacking.land_declared(turn)
    for _ in range(MOST_COMMANDS):
        wants_to_move = turn.tactic == "skirmish" or not turn.so_far.attacks
        if not (turn.may_attack() or (wants_to_move and turn.may_move())):
            turn.wait("nothing is left to act with")
            return
        if not _play_one(turn):
            return


def _play_one(turn: Turn) -> bool:
    """Plays one command. Returns False if there is none worth playing."""
    step, who = turn.step, turn.who
    standing = standing_enemies(step, turn.style, who)
    known = known_to(step, turn.survey, who, standing) or _found_by_searching(turn, standing)
    if not known:
        if standing and manoeuvres.join_friends(turn, standing):
            return True
        turn.wait("no enemy is in sight" if standing else "no enemy is left standing")
        return False
    enemies = ranked(step, turn.style, turn.survey, who, known)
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
    turn.wait(_why_idle(turn, enemies))
    return False


def _found_by_searching(turn: Turn, enemies: list[Combatant]) -> list[Combatant]:
    """In a forecast the party goes looking, and so does a foe who is being hurt. Otherwise nobody would win."""
    is_searching = turn.who.is_in_party or (turn.step.game.health(turn.step.fight, turn.who) or 1) < 1
    return enemies if turn.survey.is_forecast and is_searching else []


def _why_idle(turn: Turn, enemies: list[Enemy]) -> str:
    if not turn.may_attack() or not any(turn.usable(enemy.who) for enemy in enemies):
        return "no attack can be paid for"
    if turn.tactic == "hold":
        return "the tactic is hold, and nobody is in reach"
    if turn.objection:
        return f"it would take a ruling. {turn.objection}"
    return "there is no way to an enemy, and no clear shot"
