"""One combatant's automatic turn so far, and what they can still do in it."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.grid.cells import Cell
from tracker.core.map import Zone
from tracker.core.measuring.measures import Pace
from tracker.core.structs import replace
from tracker.core.tactics import DEFAULT_TACTIC, Play, Purpose
from tracker.core.zones.routes import link_between
from tracker.games.common.combat.targets import has_charges
from tracker.games.common.tactics.arsenal import Arsenal
from tracker.games.common.tactics.destinations import usable_paces
from tracker.games.common.tactics.enemies import Enemy, why_this_one
from tracker.games.common.tactics.game_tactics import GameTactics, SoFar
from tracker.games.common.tactics.map_cache import MapCache, moved_to
from tracker.games.common.tactics.rated_action import RatedAction
from tracker.games.common.tactics.runner import CommandRunner


class Turn(CommandRunner):
    def __init__(
        self,
        step: Step,
        who: Combatant,
        game_tactics: GameTactics,
        arsenal: Arsenal,
        map_cache: MapCache,
        purpose: Purpose,
        after_attack: Callable[[Step], None] | None,
    ) -> None:
        super().__init__(step, who)
        self.game_tactics, self.arsenal, self.map_cache = game_tactics, arsenal, map_cache
        self._after_attack = after_attack
        self.takes_any_attack = False
        """No attack is known to harm any enemy, so one is only declared, for the GM to settle."""
        self._paused_at = 0.0
        """How far they had come when they stopped to open a door. The rest of that move is still theirs."""
        turns, moved = step.fight.turns, self.who.moved
        self.tactic = step.fight.sheets[who.id].tactic or DEFAULT_TACTIC
        has_moved = moved is not None and moved[0] == turns.serial and who.id in turns.takers
        self.is_forecast = purpose == "forecast"
        # A GM who asks for a turn after an attack means there to be another.
        has_attacked = self.is_forecast and turns.running and self.who.attacked == turns.serial
        self.so_far = SoFar(moves=int(has_moved), attacks=int(has_attacked))

    def would_choose(self, trial: Step) -> bool:
        """The rules move by the shortest route, which may be a secret one that the party has not found."""
        if self.map_cache.knows_secret_ways(self.who) or self.who.zone == trial.now(self.who).zone:
            return True
        links = (link_between(trial.fight, *pair) for pair in pairwise(trial.highlight.route))
        return not any(link and link.secret for link in links)

    def may_attack(self) -> bool:
        return self.game_tactics.may_attack(self.step.fight, self.who, self.so_far)

    def may_move(self) -> bool:
        return self.tactic != "hold" and self.game_tactics.may_move(self.step.fight, self.who, self.so_far)

    def has_reason_to_move(self) -> bool:
        return not self.so_far.attacks or self.so_far.has_shot or self.tactic == "skirmish"

    def paces(self, *, to_attack: bool) -> Sequence[Pace]:
        """Lists the paces that are open to them, with what is left of each. `to_attack` leaves time for an attack."""
        paces = usable_paces(self.step, self.who)
        if not self.game_tactics.may_attack_after_run and (to_attack or self.so_far.attacks):
            paces = paces[:1]
        if not self._paused_at:
            return paces
        return [
            pace if pace.allowance is None else replace(pace, allowance=int(pace.allowance - self._paused_at))
            for pace in paces
        ]

    def open_door(self, door: Suggestion, reason: str) -> bool:
        if not self.attempt(door, reason):
            return False
        if self.so_far.distance and not self.may_move():
            self._paused_at, self.so_far.moves = self.so_far.distance, 0
        return True

    def usable(self, target: Combatant) -> list[RatedAction]:
        """Lists what they can pay for and would choose, most harmful first."""
        fight, who = self.step.fight, self.who
        affordable = [
            rated
            for rated in self.arsenal.against(who, target)
            if self.game_tactics.can_pay(fight, who, rated)
            and (not rated.counters or has_charges(fight, who, rated.counters))
        ]
        chosen = [rated for rated in affordable if rated.harm or (self.takes_any_attack and rated.area is None)]
        usable = [rated for rated in chosen if rated.name] or chosen
        if self.tactic == "skirmish":
            return [rated for rated in usable if rated.weapon.ranged] or usable
        return usable

    def is_in_reach(self, target: Combatant, rated: RatedAction, from_: Cell | Zone | None = None) -> bool:
        return self.map_cache.is_in_reach(self.step, moved_to(self.who, from_) if from_ else self.who, target, rated)

    def attack(self, plays: Sequence[Play]) -> bool:
        """Attempts the commands of one attack, and counts it."""
        if not self.attempt_all(plays):
            return False
        self.so_far.attacks += 1
        if self._after_attack:
            self._after_attack(self.step)
        return True

    def move(self, commands: Sequence[Suggestion], reason: str, *, is_run: bool = False, distance: float = 0) -> bool:
        """Attempts the commands of one move, and counts it."""
        if not self.attempt_all([Play(self.who, command, reason) for command in commands]):
            return False
        self.so_far.moves += 1
        self.so_far.distance += distance
        self.so_far.has_run |= is_run
        return True

    def why(self, enemy: Enemy, enemies: list[Enemy]) -> str:
        return "" if self.step.is_silent else why_this_one(self.step, self.who, enemy, enemies)
