"""One fight, played to its end with both sides automatic."""

from contextlib import suppress
from random import Random
from typing import Literal

from msgspec import Struct

from tracker.core.caching import Memo
from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Impossible, Refusal
from tracker.core.commands.series import run_next
from tracker.core.commands.silent import SilentStep
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.dice.rolls import Dice
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.house_rules import DICE, HARM
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.tactics import Caveats, Tactician

MOST_ROUNDS = 50
Ending = Literal["win", "loss", "stalemate"]
NEXT, START, INIT = Suggestion("next"), Suggestion("start"), Suggestion("init")


class Outcome(Struct, frozen=True):
    ending: Ending
    """How the fight ended for the party."""
    rounds: int
    """The present round counts as the first."""
    out: tuple[Id, ...]
    commands: int


def rolling_afresh(fight: Fight) -> list[Combatant]:
    """Until a fight starts, one roll for initiative is no more its truth than another, so each run makes its own."""
    return [] if fight.turns.running else [who for who in fight.roster() if fight.sheets[who.id].init_dice]


def as_forecast(fight: Fight) -> Fight:
    """Takes away all that would need a person: real dice, harm on offer, and the revealing of secrets."""
    rules = {**fight.setup.rules, DICE.name: "app", HARM.name: "apply"}
    people = {key: replace(who, ambush=True) if who.secret else who for key, who in fight.combatants.items()}
    people |= {who.id: replace(people[who.id], init=None) for who in rolling_afresh(fight)}
    return replace(fight, setup=replace(fight.setup, rules=rules), combatants=people, seats={})


class Playouts:
    """Plays one fight out again and again. A run depends only on its seed and its number."""

    def __init__(self, fight: Fight, games: Games) -> None:
        self._fight, self._games = as_forecast(fight), games
        self._creatures = [who.id for who in fight.roster() if who.kind is None]
        self._settled: Fight | None = None
        self._options = Memo[dict[str, object]]()
        self._first = SilentStep(self._fight, games, Dice(None))
        self._tactician: Tactician[Step] = self._first.hooks.tactician(self._first, "forecast")

    def caveats(self) -> Caveats:
        return self._tactician.caveats(self._first)

    def play(self, seed: int, number: int) -> Outcome:
        """Refuses if the rules would not let the fight go on, as when initiative dice name a missing score."""
        step = SilentStep(self._fight, self._games, Dice(Random(f"{seed}:{number}").randrange), self._options)
        try:
            return self._play_on(step)
        except Refusal as refusal:
            raise Impossible(f"The fight cannot be played out. {refusal}") from None

    def _play_on(self, step: SilentStep) -> Outcome:
        self._settled = None
        for who in [who for who in step.fight.roster() if who.defeated]:
            # Wounds that wait for the defeated would stop the turn from passing.
            self._tactician.react(step, who)
        self._settle(step)
        if not (self._ending(step.fight) or step.fight.turns.running):
            self._start(step)
        first_round = step.fight.turns.round or 1
        while not (ending := self._ending(step.fight)):
            if step.fight.turns.round - first_round >= MOST_ROUNDS:
                return self._outcome(step, "stalemate", MOST_ROUNDS)
            for who in step.fight.acting:
                if who.kind is None:
                    self._tactician.take_turn(step, who, self._settle)
            if not self._ending(step.fight):
                run_next(step, NEXT)
                self._settle(step)
        return self._outcome(step, ending, min(max(step.fight.turns.round - first_round, 0) + 1, MOST_ROUNDS))

    def _start(self, step: Step) -> None:
        with suppress(Impossible):
            run_next(step, INIT)
        run_next(step, START)
        self._settle(step)

    def _settle(self, step: Step) -> None:
        """Does all that a table would between two commands: defences, harm that is on offer, and defeats."""
        tactician = self._tactician
        if check := tactician.answer_to_area(step.fight):
            run_next(step, check)
        self._accept_harm(step)
        for who in self._affected(step.fight):
            tactician.react(step, who)
            if tactician.is_out(step.fight, step.now(who)):
                run_next(step, Suggestion("defeat", (who.name,)))
        step.offers.clear()
        self._settled = step.fight

    def _affected(self, fight: Fight) -> list[Combatant]:
        """Finds those who are standing, and whose sheet or hit points have changed since all was last settled."""
        old = self._settled
        return [
            who
            for key in self._creatures
            if not (who := fight.combatants[key]).defeated
            and (old is None or fight.sheets[key] is not old.sheets[key] or who.hp is not old.combatants[key].hp)
        ]

    def _accept_harm(self, step: Step) -> None:
        """Even under `rule harm apply`, harm is offered if the GM must say whether it hits. It is taken to hit."""
        for offer in [offer for offer in step.offers if offer.verb == "wound"]:
            # The victim may have nothing to lose.
            with suppress(Impossible):
                run_next(step, offer)

    def _ending(self, fight: Fight) -> Ending | None:
        standing = {who.side for who in fight.combatants.values() if who.is_standing}
        if not standing & {"pc", "ally"}:
            return "loss"
        return None if "foe" in standing else "win"

    def _outcome(self, step: SilentStep, ending: Ending, rounds: int) -> Outcome:
        out = tuple(key for key in self._creatures if step.fight.combatants[key].defeated)
        return Outcome(ending, rounds, out, step.commands)
