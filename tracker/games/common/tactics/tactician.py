"""Playing any combatant of one fight, in one game's style."""

from collections.abc import Callable
from itertools import chain

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Fight
from tracker.core.tactics import Caveats, Play
from tracker.core.words import listing
from tracker.games.common.tactics.arsenal import Arsenal
from tracker.games.common.tactics.choosing import play_turn
from tracker.games.common.tactics.enemies import standing_enemies
from tracker.games.common.tactics.player import Player
from tracker.games.common.tactics.style import Style
from tracker.games.common.tactics.survey import Survey
from tracker.games.common.tactics.turn import Turn

MOST_REACTIONS = 10


class StyledTactician:
    """It is what `core.tactics.Tactician` describes."""

    def __init__(self, step: Step, style: Style, *, is_forecast: bool) -> None:
        self._style = style
        self._arsenal, self._survey = Arsenal(step, style), Survey(is_forecast=is_forecast)

    def take_turn(self, step: Step, who: Combatant, after_attack: Callable[[Step], None] | None = None) -> list[Play]:
        turn = Turn(step, who, self._style, self._arsenal, self._survey, after_attack)
        if self.is_out(step.fight, turn.who):
            turn.wait("out of the fight")
        else:
            play_turn(turn)
        return turn.plays

    def react(self, step: Step, who: Combatant) -> list[Play]:
        player = Player(step, who)
        for _ in range(MOST_REACTIONS):
            play = self._style.reaction(step.fight, player.who)
            if play is None or not player.attempt_all([play]):
                break
        return player.plays

    def answer_to_area(self, fight: Fight) -> Suggestion | None:
        return self._style.answer_to_area(fight)

    def is_out(self, fight: Fight, who: Combatant) -> bool:
        return self._style.is_out(fight, who)

    def caveats(self, step: Step) -> Caveats:
        fight, style = step.fight, self._style
        fighters = [who for who in fight.roster() if who.kind is None and not style.is_out(fight, who)]
        unarmed, unused = [], {}
        for who in fighters:
            rated = (self._arsenal.against(who, each) for each in _unlike(standing_enemies(step, style, who), fight))
            useful = {means.name for means in chain.from_iterable(rated) if means.harm}
            if not useful:
                unarmed.append(who.name)
            if names := [action.name for action in fight.actions.get(who.id, ()) if action.name not in useful]:
                unused[who.name] = names
        assumptions = [*style.assumptions, *style.caveats(fight)]
        if unharmed := [who.name for who in fighters if style.toughness(fight, who) is None]:
            assumptions.append(f"With no health on the sheet, these can never go out: {listing(unharmed)}")
        if uncalled := _lacking_armour_class(fight, fighters):
            assumptions.append(f"With no score to roll against, these are always hit: {listing(uncalled)}")
        return Caveats(unarmed, unused, assumptions)


def _unlike(people: list[Combatant], fight: Fight) -> list[Combatant]:
    """Keeps one of each set of copies, since a fight may have hundreds."""
    return list({who.added_with or who.id: who for who in people}.values())


def _lacking_armour_class(fight: Fight, fighters: list[Combatant]) -> list[str]:
    """Names those who lack a score that an enemy's roll to hit is made against."""
    wanted: dict[bool, set[str]] = {True: set(), False: set()}
    for who in fighters:
        scores = (each.options.get("vs", "ac") for each in fight.actions.get(who.id, ()) if "hit" in each.options)
        wanted[who.is_in_party].update(score.lower() for score in scores if not score.lstrip("+-").isdigit())
    return [who.name for who in fighters if wanted[not who.is_in_party] - fight.sheets[who.id].all_scores().keys()]
