"""One combatant's automatic turn so far, and what they can still do in it."""

from collections.abc import Callable, Sequence

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.grid.cells import Cell
from tracker.core.map import Zone
from tracker.core.tactics import DEFAULT_TACTIC, Play
from tracker.games.common.tactics.arsenal import Arsenal, has_counters_for
from tracker.games.common.tactics.enemies import Enemy, why_this_one
from tracker.games.common.tactics.means import Means
from tracker.games.common.tactics.player import Player
from tracker.games.common.tactics.style import SoFar, Style
from tracker.games.common.tactics.survey import Survey, moved_to


class Turn(Player):
    def __init__(
        self,
        step: Step,
        who: Combatant,
        style: Style,
        arsenal: Arsenal,
        survey: Survey,
        after_attack: Callable[[Step], None] | None,
    ) -> None:
        super().__init__(step, who)
        self.style, self.arsenal, self.survey, self._after_attack = style, arsenal, survey, after_attack
        turns, moved = step.fight.turns, self.who.moved
        self.tactic = step.fight.sheets[who.id].tactic or DEFAULT_TACTIC
        has_moved = moved is not None and moved[0] == turns.serial and who.id in turns.takers
        self.so_far = SoFar(moves=int(has_moved))

    def may_attack(self) -> bool:
        return self.style.may_attack(self.step.fight, self.who, self.so_far)

    def may_move(self) -> bool:
        return self.tactic != "hold" and self.style.may_move(self.step.fight, self.who, self.so_far)

    def usable(self, target: Combatant) -> list[Means]:
        """Lists what they can pay for and would choose. At the table, any attack will do if none is known to harm."""
        fight, who = self.step.fight, self.who
        affordable = [
            means
            for means in self.arsenal.against(who, target)
            if self.style.can_pay(fight, who, means) and (not means.counters or has_counters_for(fight, who, means))
        ]
        chosen = [means for means in affordable if means.harm]
        if not chosen and not self.survey.is_forecast:
            chosen = [means for means in affordable if means.area is None]
        usable = [means for means in chosen if means.name] or chosen
        if self.tactic == "skirmish":
            return [means for means in usable if means.weapon.ranged] or usable
        return usable

    def is_in_reach(self, target: Combatant, means: Means, from_: Cell | Zone | None = None) -> bool:
        return self.survey.is_in_reach(self.step, moved_to(self.who, from_) if from_ else self.who, target, means)

    def attack(self, plays: Sequence[Play]) -> bool:
        """Attempts the commands of one attack, and counts it."""
        if not self.attempt_all(plays):
            return False
        self.so_far.attacks += 1
        if self._after_attack:
            self._after_attack(self.step)
        return True

    def move(self, commands: Sequence[Suggestion], reason: str, *, is_run: bool = False) -> bool:
        """Attempts the commands of one move, and counts it."""
        if not self.attempt_all([Play(self.who, command, reason) for command in commands]):
            return False
        self.so_far.moves += 1
        self.so_far.has_run |= is_run
        return True

    def why(self, enemy: Enemy, enemies: list[Enemy]) -> str:
        return "" if self.step.is_silent else why_this_one(self.step, self.who, enemy, enemies)
