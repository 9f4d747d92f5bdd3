"""One combatant's automatic turn. Each choice is made from the fight as the last command left it.

A command is chosen by rules of thumb and then put to the real rules. If they object, the next best is tried.
"""

from collections.abc import Callable
from functools import partial
from itertools import islice
from math import inf

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.grid.cells import TOLERANCE, Cell
from tracker.core.map import Zone
from tracker.core.structs import replace
from tracker.core.tactics import DEFAULT_TACTIC, Play
from tracker.core.words import clauses, listing
from tracker.games.common.tactics.aiming import Aim
from tracker.games.common.tactics.arsenal import Arsenal, has_counters_for
from tracker.games.common.tactics.enemies import Enemy, known_to, ranked, standing_enemies, why_this_one
from tracker.games.common.tactics.means import Means
from tracker.games.common.tactics.moving import MOST_RETREATS, furthest_stop, move_to, narrowing, retreats, usable_paces
from tracker.games.common.tactics.player import Player
from tracker.games.common.tactics.style import SoFar, Style
from tracker.games.common.tactics.survey import Survey, moved_to

MOST_COMMANDS = 20
MOVE_DISCOUNT = 0.8
COUNTER_DISCOUNT = 0.9
"""What an action is worth, as a share of its harm, if it needs a move first, and if it spends a counter."""


class Turn:
    def __init__(self, player: Player, style: Style, arsenal: Arsenal, survey: Survey, *, is_forecast: bool) -> None:
        self._player, self._step = player, player.step
        self._style, self._arsenal, self._survey, self._is_forecast = style, arsenal, survey, is_forecast
        who, turns = player.who, self._step.fight.turns
        self._tactic = self._step.fight.sheets[who.id].tactic or DEFAULT_TACTIC
        has_moved = who.moved is not None and who.moved[0] == turns.serial and who.id in turns.takers
        self._so_far = SoFar(moves=int(has_moved))

    def play(self) -> None:
        if self._step.fight.declared:
            self._land_declared()
        for _ in range(MOST_COMMANDS):
            if not (self._may_attack() or (self._may_move() and self._wants_to_move())) or not self._act():
                break

    def _may_attack(self) -> bool:
        return self._style.may_attack(self._step.fight, self._player.who, self._so_far)

    def _may_move(self) -> bool:
        return self._tactic != "hold" and self._style.may_move(self._step.fight, self._player.who, self._so_far)

    def _wants_to_move(self) -> bool:
        return self._tactic == "skirmish" or not self._so_far.attacks

    def _act(self) -> bool:
        """Plays one command. Returns False if there is none worth playing."""
        step, who = self._step, self._player.who
        standing = standing_enemies(step, self._style, who)
        known = known_to(step, self._survey, who, standing) or self._found_by_searching(standing)
        if not known:
            return self._join_friends(standing)
        enemies = ranked(step, self._style, self._survey, who, known)
        if self._tactic == "skirmish" and self._so_far.attacks and self._back_away(enemies):
            return True
        if self._may_attack() and (self._attack(enemies) or self._close_for_a_shot(enemies)):
            return True
        if self._may_attack() and self._attack_unarmed(enemies):
            return True
        return self._advance(enemies) or self._player.wait(self._why_idle(enemies))

    def _found_by_searching(self, enemies: list[Combatant]) -> list[Combatant]:
        """In a forecast the party goes looking, and so does a foe who is being hurt. Otherwise nobody would win."""
        who = self._player.who
        is_searching = who.is_in_party or (self._step.game.health(self._step.fight, who) or 1) < 1
        return enemies if self._is_forecast and is_searching else []

    def _usable(self, target: Combatant) -> list[Means]:
        """Lists what they can pay for and would choose. At the table, that is anything if nothing does harm."""
        step, who = self._step, self._player.who
        affordable = [
            means
            for means in self._arsenal.against(who, target)
            if self._style.can_pay(step.fight, who, means)
            and (not means.counters or has_counters_for(step.fight, who, means))
        ]
        harmful = [means for means in affordable if means.harm]
        if not harmful and not self._is_forecast:
            harmful = [means for means in affordable if means.area is None and "md" not in means.options]
        usable = [means for means in harmful if means.name] or harmful
        if self._tactic == "skirmish":
            return [means for means in usable if means.weapon.ranged] or usable
        return usable

    def _attack(self, enemies: list[Enemy]) -> bool:
        """Makes the best attack on the first enemy who can be attacked in this turn, or moves to make it."""
        step, who = self._step, self._player.who
        area, area_worth = self._best_area(enemies)
        for enemy in enemies:
            choices = []
            for means in self._usable(enemy.who):
                if means.area is None:
                    is_in_reach = self._survey.is_in_reach(step, who, enemy.who, means)
                    worth = _worth(means, enemy) * (1 if is_in_reach else MOVE_DISCOUNT)
                    if is_in_reach or not means.weapon.ranged:
                        choices.append((worth, is_in_reach, means))
            choices.sort(key=lambda choice: -choice[0])
            for worth, is_in_reach, means in choices:
                if area and area_worth > worth:
                    if area():
                        return True
                    area = None
                if self._strike(enemy, enemies, means) if is_in_reach else self._close(enemy, enemies, means):
                    return True
        return area is not None and area()

    def _best_area(self, enemies: list[Enemy]) -> tuple[Callable[[], bool] | None, float]:
        """Returns a function that plays the best area, if any can be safely aimed, and what that is worth."""
        step, who = self._step, self._player.who
        best, most = None, 0.0
        names = {means.name: means for enemy in enemies for means in self._usable(enemy.who) if means.area}
        for name, means in names.items():
            worths = {
                enemy.who.id: _worth(each, enemy)
                for enemy in enemies
                for each in self._arsenal.against(who, enemy.who)
                if each.name == name
            }
            for aim in self._survey.aims(step, who, means, [enemy.who for enemy in enemies]):
                if (worth := sum(worths.get(key, 0) for key in aim.caught)) > most:
                    best, most = partial(self._use_area, aim, means, enemies), worth
        return best, most

    def _use_area(self, aim: Aim, means: Means, enemies: list[Enemy]) -> bool:
        caught = [enemy.who for enemy in enemies if enemy.who.id in aim.caught]
        reason = f"catches {listing(each.name for each in caught)}, and no friend"
        return self._use(aim.suggestion(self._player.who, means), reason, caught[0], means, enemies)

    def _strike(self, enemy: Enemy, enemies: list[Enemy], means: Means) -> bool:
        who, target = self._player.who, enemy.who
        if means.name:
            command = Suggestion("use", (who.name,), (means.name, target.name))
        else:
            command = Suggestion("attack", (who.name,), (target.name,))
        return self._use(command, self._why(enemy, enemies), target, means, enemies)

    def _use(self, command: Suggestion, reason: str, target: Combatant, means: Means, enemies: list[Enemy]) -> bool:
        extras = self._style.extras(self._step.fight, self._player.who, target, means, len(enemies))
        attack = Play(
            self._player.who, replace(command, options=command.options + extras.options), clauses(reason, extras.reason)
        )
        if not self._player.attempt_all([*extras.before, attack]):
            return False
        self._so_far.attacks += 1
        self._player.after_attack()
        return True

    def _why(self, enemy: Enemy, enemies: list[Enemy]) -> str:
        return "" if self._step.is_silent else why_this_one(self._step, self._player.who, enemy, enemies)

    def _attack_unarmed(self, enemies: list[Enemy]) -> bool:
        """It is the last resort of someone whose stored actions are no use just now, in a game where it does harm."""
        step, who = self._step, self._player.who
        return any(
            self._survey.is_in_reach(step, who, enemy.who, means) and self._strike(enemy, enemies, means)
            for enemy in enemies
            for means in self._arsenal.against(who, enemy.who)
            if not means.name and means.harm and self._style.can_pay(step.fight, who, means)
        )

    def _close_for_a_shot(self, enemies: list[Enemy]) -> bool:
        step, who = self._step, self._player.who
        return any(
            self._close(enemy, enemies, means)
            for enemy in enemies
            for means in self._usable(enemy.who)
            if means.weapon.ranged and not self._survey.is_in_reach(step, who, enemy.who, means)
        )

    def _close(self, enemy: Enemy, enemies: list[Enemy], means: Means) -> bool:
        """Moves into reach, if one move gets there and leaves time to attack."""
        step, who, target = self._step, self._player.who, enemy.who
        if not self._may_move():
            return False
        reason = self._why(enemy, enemies)
        if not step.mode.has_map and narrowing(step, who, target, means.weapon.range):
            return False
        if not means.weapon.ranged and (engaging := self._style.engaging(step.fight, who, target)):
            return self._move(engaging, reason)
        if not step.mode.has_map:
            return self._move(move_to(who, target), reason)
        paces = usable_paces(step, who)[: 2 if self._style.may_attack_after_run else 1]
        shortfall = 0 if means.weapon.ranged else enemy.distance - _spare_reach(step, means)
        for is_run, pace in enumerate(paces):
            if pace.allowance is None or shortfall <= pace.allowance + TOLERANCE:
                place = self._survey.place_in_reach(step, who, target, means, pace)
                if place and self._move(move_to(who, place, is_run=bool(is_run)), reason, is_run=bool(is_run)):
                    return True
        return False

    def _move(self, command: Suggestion, reason: str, *, is_run: bool = False) -> bool:
        if not self._player.attempt(command, reason):
            return False
        self._so_far.moves += 1
        self._so_far.has_run |= is_run
        return True

    def _advance(self, enemies: list[Enemy]) -> bool:
        """Heads for the first enemy who is out of reach, if there is no attack to make."""
        step, who = self._step, self._player.who
        if self._so_far.attacks or self._tactic == "hold":
            return False
        for enemy in enemies:
            usable = self._usable(enemy.who)
            if not usable or any(self._survey.is_in_reach(step, who, enemy.who, means) for means in usable):
                continue
            if self._head_for(enemy.who, usable[0], f"heads for {enemy.who.name}: {self._why(enemy, enemies)}"):
                return True
        return False

    def _head_for(self, other: Combatant, means: Means | None, reason: str) -> bool:
        step, who = self._step, self._player.who
        way = self._survey.way(step.fight, who, other)
        if way.door and len(way.stops) == 1:
            return self._player.attempt(way.door, f"it is on the way to {other.name}")
        if not self._may_move():
            return False
        if not step.mode.has_map:
            return self._narrow_gap(other, means, reason)

        def is_far_enough(stop: Cell | Zone) -> bool:
            return means is not None and self._survey.is_in_reach(step, moved_to(who, stop), other, means)

        found = furthest_stop(step, who, other, way, is_far_enough) if way.stops else None
        if found is None:
            return False
        stop, cost = found
        walk = usable_paces(step, who)[0].allowance
        is_run = walk is not None and cost > walk + TOLERANCE
        return self._move(move_to(who, stop, is_run=is_run), reason, is_run=is_run)

    def _narrow_gap(self, other: Combatant, means: Means | None, reason: str) -> bool:
        who = self._player.who
        apart = narrowing(self._step, who, other, means.weapon.range if means else None)
        commands = [self._style.payment_for_story_move(who), apart]
        if not (apart and self._player.attempt_all([Play(who, each, reason) for each in commands if each])):
            return False
        self._so_far.moves += 1
        return True

    def _join_friends(self, enemies: list[Combatant]) -> bool:
        """Someone who knows of no enemy goes to a friend who does."""
        step, who = self._step, self._player.who
        if enemies and self._tactic != "hold" and not self._so_far.attacks:
            friends = (each for each in step.fight.roster() if each.is_standing and not each.opposes(who))
            fighting = [each for each in friends if known_to(step, self._survey, each, enemies)]
            for friend in sorted(fighting, key=lambda each: self._survey.distance(step, who, each)):
                if self._head_for(friend, None, f"sees no enemy, and goes to help {friend.name}"):
                    return True
        return self._player.wait("it knows of no enemy" if enemies else "no enemy is left standing")

    def _back_away(self, enemies: list[Enemy]) -> bool:
        """Leaves the reach of the nearest enemy, for a place from which a shot can still be made if there is one."""
        step, who = self._step, self._player.who
        nearest = min(enemies, key=lambda enemy: enemy.distance)
        their_walk = usable_paces(step, nearest.who)[0].allowance or 0
        if not self._may_move() or nearest.distance >= (their_walk + 1 if step.mode.has_cells else 1):
            return False
        reason = f"keeps away from {nearest.who.name}"
        if not step.mode.has_map:
            command = self._style.disengaging(step.fight, who)
            return command is not None and self._move(command, reason)
        if step.mode.is_unplaced(who):
            return False
        shots = [means for means in self._usable(nearest.who) if means.weapon.ranged]
        places = retreats(step, who, [enemy.who for enemy in enemies])
        with_shot = (
            place
            for place in places
            if not shots or self._survey.is_in_reach(step, moved_to(who, place), nearest.who, shots[0])
        )
        return any(self._move(move_to(who, place), reason) for place in islice(with_shot, MOST_RETREATS))

    def _land_declared(self) -> None:
        """Lands an area that they declared earlier as this turn's attack, unless it would miss or catch a friend."""
        step, who = self._step, self._player.who
        for declared in [each for each in step.fight.declared.values() if each.by == who.id]:
            resolve = Suggestion("resolve", words=(declared.name,))
            trial = self._player.rehearse([resolve])
            caught = [step.fight.combatants[key] for key in trial.latest.caught] if trial else []
            creatures = [each for each in caught if each.kind is None]
            if not (creatures and all(each.opposes(who) for each in creatures)):
                self._player.attempt(replace(resolve, verb="cancel"), "it would catch a friend, or no enemy")
            elif self._player.attempt(resolve, f"catches {listing(each.name for each in creatures)}"):
                self._so_far.attacks += 1
                self._player.after_attack()

    def _why_idle(self, enemies: list[Enemy]) -> str:
        if not self._may_attack() or not any(self._usable(enemy.who) for enemy in enemies):
            return "it has nothing to attack with, or cannot pay for it"
        if self._tactic == "hold":
            return "it holds its place, and nobody is in reach"
        if self._player.objection:
            return f"it would need a ruling: {self._player.objection}"
        return "it has no way to an enemy, and no clear shot"


def _worth(means: Means, enemy: Enemy) -> float:
    """Harm beyond what puts the enemy out is wasted."""
    return min(means.harm, enemy.toughness) * (COUNTER_DISCOUNT if means.counters else 1)


def _spare_reach(step: Step, means: Means) -> float:
    """At most how much of the walk to contact a melee weapon can save."""
    if not step.mode.has_cells:
        return 0.5
    weapon = means.weapon
    return inf if weapon.reach or weapon.range or step.game.measures.contact else 0
