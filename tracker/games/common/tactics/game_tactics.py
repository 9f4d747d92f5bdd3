"""The part of an automatic turn that differs from game to game. This class has it for games with hit points."""

from collections.abc import Callable, Mapping
from typing import ClassVar, TypeVar

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Fight
from tracker.core.tactics import Play
from tracker.games.common.combat.attacks import Weapon
from tracker.games.common.combat.blasts import Blast, expected_blast_damage
from tracker.games.common.combat.to_hit import ToHit, expected_damage
from tracker.games.common.tactics.rated_action import RatedAction

T = TypeVar("T")


def option_of(options: Mapping[str, object], kind: type[T]) -> T | None:
    """Finds a set of options by its class, since each verb has its own name for it."""
    return next((value for value in options.values() if isinstance(value, kind)), None)


class SoFar(Struct):
    """What someone has done in this turn."""

    moves: int = 0
    attacks: int = 0
    has_run: bool = False
    has_shot: bool = False
    """They have attacked from afar, although they have a melee attack too."""
    distance: float = 0
    """How far they have come toward someone whom they could not attack."""


class Extras(Struct, frozen=True):
    """What a game adds to an attack once it has been chosen."""

    before: tuple[Play, ...] = ()
    options: tuple[tuple[str, str], ...] = ()
    reason: str = ""


class GameTactics:
    assumptions: ClassVar[tuple[str, ...]] = (
        "A turn is a walk and one action at one target, or a run. Out means 0 hit points",
    )
    may_attack_after_run: ClassVar[bool] = False

    def toughness(self, fight: Fight, who: Combatant) -> int | None:
        """How much more harm puts them out. It is None for someone who has nothing to lose."""
        return who.hp.now + who.hp.temp if who.hp else None

    def is_out(self, fight: Fight, who: Combatant) -> bool:
        return who.defeated or (who.hp is not None and not who.hp.now)

    def may_move(self, fight: Fight, who: Combatant, so_far: SoFar) -> bool:
        return not so_far.moves

    def may_attack(self, fight: Fight, who: Combatant, so_far: SoFar) -> bool:
        return not so_far.attacks and (self.may_attack_after_run or not so_far.has_run)

    def weapon(self, fight: Fight, options: Mapping[str, object]) -> Weapon | None:
        """Gives the reach of an `attack`. Any other verb has none."""
        return option_of(options, Weapon)

    def harm(self, step: Step, who: Combatant, target: Combatant, options: Mapping[str, object]) -> float:
        """Gives the mean harm of one attack, area or casting with those options."""
        if blast := option_of(options, Blast):
            return expected_blast_damage(step, who, target, blast)
        to_hit = option_of(options, ToHit)
        return expected_damage(step, who, target, to_hit) if to_hit else 0

    def can_pay(self, fight: Fight, who: Combatant, rated: RatedAction) -> bool:
        """Whether they have the dice or points for it. Counters are judged elsewhere."""
        return True

    def extras(self, fight: Fight, who: Combatant, target: Combatant, rated: RatedAction, enemy_count: int) -> Extras:
        """`enemy_count` is how many they know of."""
        return Extras()

    def engaging(self, fight: Fight, who: Combatant, target: Combatant) -> Suggestion | None:
        """Gives the command that closes to melee, if the game does not do that with a plain move."""
        return None

    def disengaging(self, fight: Fight, who: Combatant) -> Suggestion | None:
        """Gives the command that backs out of melee in story mode, if the game has one."""
        return None

    def payment_for_story_move(self, who: Combatant) -> Suggestion | None:
        """Closing part of a gap in story mode is said with `apart`, which charges nothing."""
        return None

    def reaction(self, fight: Fight, who: Combatant, count_enemies: Callable[[], int]) -> Play | None:
        """Gives the next answer to whatever waits for them. `count_enemies` says how many they know of."""
        return None

    def answer_to_area(self, fight: Fight) -> Suggestion | None:
        """Gives the roll that is due from those whom the latest area caught, if the area did not make it."""
        return None

    def caveats(self, fight: Fight) -> list[str]:
        """Says what is assumed about particular combatants."""
        return []
