"""Playing any combatant of one fight, by one game's tactics."""

from collections.abc import Callable
from functools import partial

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Fight
from tracker.core.tactics import Caveats, Play, Purpose
from tracker.games.common.tactics.arsenal import Arsenal
from tracker.games.common.tactics.caveats import find_caveats
from tracker.games.common.tactics.choosing import play_turn
from tracker.games.common.tactics.enemies import known_to, standing_enemies
from tracker.games.common.tactics.game_tactics import GameTactics
from tracker.games.common.tactics.map_cache import MapCache
from tracker.games.common.tactics.runner import CommandRunner
from tracker.games.common.tactics.turn import Turn

MOST_REACTIONS = 10


class GameTactician:
    """It is what `core.tactics.Tactician` describes."""

    def __init__(self, step: Step, game_tactics: GameTactics, purpose: Purpose) -> None:
        self._game_tactics, self._purpose = game_tactics, purpose
        self._arsenal, self._map_cache = Arsenal(step, game_tactics), MapCache(knows_every_way=purpose == "forecast")

    def take_turn(self, step: Step, who: Combatant, after_attack: Callable[[Step], None] | None = None) -> list[Play]:
        turn = Turn(step, who, self._game_tactics, self._arsenal, self._map_cache, self._purpose, after_attack)
        if self.is_out(step.fight, turn.who):
            turn.wait("out of the fight")
        else:
            play_turn(turn)
        return turn.plays

    def react(self, step: Step, who: Combatant) -> list[Play]:
        runner = CommandRunner(step, who)
        for _ in range(MOST_REACTIONS):
            play = self._game_tactics.reaction(step.fight, runner.who, partial(self._known_enemies, step, who))
            if play is None or not runner.attempt_all([play]):
                break
        return runner.plays

    def _known_enemies(self, step: Step, who: Combatant) -> int:
        return len(known_to(step, self._map_cache, step.now(who), standing_enemies(step, self._game_tactics, who)))

    def answer_to_area(self, fight: Fight) -> Suggestion | None:
        return self._game_tactics.answer_to_area(fight)

    def is_out(self, fight: Fight, who: Combatant) -> bool:
        return self._game_tactics.is_out(fight, who)

    def caveats(self, step: Step) -> Caveats:
        return find_caveats(step, self._game_tactics, self._arsenal, self._map_cache)
