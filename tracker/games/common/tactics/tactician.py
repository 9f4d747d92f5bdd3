"""Playing any combatant of one fight, by one game's tactics."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Fight
from tracker.core.tactics import Caveats, Play, Purpose
from tracker.core.words import listing
from tracker.games.common.tactics.arsenal import Arsenal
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
        fight, game_tactics = step.fight, self._game_tactics
        fighters = [who for who in fight.roster() if who.kind is None and not game_tactics.is_out(fight, who)]
        unarmed, unused = [], {}
        for who in fighters:
            rated = (
                self._arsenal.against(who, each)
                for each in _one_of_each_kind(standing_enemies(step, game_tactics, who))
            )
            useful = {rated.name for rated in chain.from_iterable(rated) if rated.harm}
            if not useful:
                unarmed.append(who.name)
            if names := [action.name for action in fight.actions.get(who.id, ()) if action.name not in useful]:
                unused[who.name] = names
        assumptions = [*game_tactics.assumptions, *game_tactics.caveats(fight)]
        if without_health := [who.name for who in fighters if game_tactics.toughness(fight, who) is None]:
            assumptions.append(f"With no health on the sheet, these can never go out: {listing(without_health)}")
        if always_hit := _lacking_armour_class(fight, fighters):
            assumptions.append(f"With no score to roll against, these are always hit: {listing(always_hit)}")
        return Caveats(unarmed, unused, assumptions)


def _one_of_each_kind(people: list[Combatant]) -> list[Combatant]:
    """Keeps one of each set of copies, since a fight may have hundreds."""
    return list({who.added_with or who.id: who for who in people}.values())


def _lacking_armour_class(fight: Fight, fighters: list[Combatant]) -> list[str]:
    """Names those who lack a score that an enemy's roll to hit is made against."""
    wanted: dict[bool, set[str]] = {True: set(), False: set()}
    for who in fighters:
        scores = (each.options.get("vs", "ac") for each in fight.actions.get(who.id, ()) if "hit" in each.options)
        wanted[who.is_in_party].update(score.lower() for score in scores if not score.lstrip("+-").isdigit())
    return [who.name for who in fighters if wanted[not who.is_in_party] - fight.sheets[who.id].all_scores().keys()]
