"""The options that attacks, checks and saves share in a game with hit points."""

import re
from functools import partial
from typing import Annotated

from tracker.core.commands.arguments import whole
from tracker.core.commands.command import Options
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.step import Step
from tracker.core.dice.expression import Expression, added, leaning, pools_of
from tracker.core.dice.notation import Notation
from tracker.core.dice.pools import Pool
from tracker.core.limits import NUMBER
from tracker.core.names import read_name


def score_names(context: Context) -> list[str]:
    return [*dict.fromkeys(name for sheet in context.fight.sheets.values() for name in sheet.all_scores())]


def _read_score_or_number(text: str, context: Context) -> object:
    return whole(-NUMBER).read(text, context) if re.fullmatch(r"[+-]?[0-9]+", text) else read_name(text).lower()


ScoreName = Annotated[str, Kind("SCORE", lambda text, _: read_name(text).lower(), score_names)]
ScoreOrNumber = Annotated[str | int, Kind("SCORE|N", _read_score_or_number, score_names)]
Difficulty = Annotated[int, whole(-NUMBER, prefix="v")]


class Rolling(Options, frozen=True):
    adv: bool = False
    dis: bool = False
    under: bool = False

    def meets(self, total: int, target: int) -> bool:
        return total <= target if self.under else total >= target

    def dice(self, step: Step, given: Notation) -> Notation:
        """A bonus, such as +5 or +5+1d4, is added to the game's die. Advantage and disadvantage cancel each other."""
        has_own_die = any(pool.die == step.game.check_die for pool in pools_of(given.expression))
        is_bonus = not given.has_dice or (given.is_signed and not has_own_die)
        dice = with_check_die(step, given.expression) if is_bonus else given
        if self.adv == self.dis:
            return dice
        return dice.changed(partial(leaning, to_high=self.adv != self.under))

    @property
    def lean(self) -> str:
        if self.adv == self.dis:
            return "advantage and disadvantage cancel" if self.adv else ""
        return "advantage" if self.adv else "disadvantage"


def with_check_die(step: Step, bonus: Expression) -> Notation:
    die = step.game.check_die
    if die is None:
        raise Invalid(f"{step.game.title} has no die to add a score to. Use check after the area")
    return Notation(f"{die.name} and its bonus", added(Pool(1, die), bonus))
