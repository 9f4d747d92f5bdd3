"""House rules: our rulings where the books are silent, which a fight may set otherwise."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Generic, TypeVar, cast

from msgspec import Struct

from tracker.core.commands.reading import read_choice, read_number
from tracker.core.commands.refusal import Invalid
from tracker.core.fight import Fight
from tracker.core.grid.cells import DIAGONALS
from tracker.core.words import excerpt

T = TypeVar("T")


MARK = "†"
LEGEND = f"{MARK} marks a house rule: this tracker's ruling, not the publisher's"


class FixedRule(Struct, frozen=True):
    """A house rule that has no setting."""

    summary: str

    def marked(self, text: str) -> str:
        """Shows that these words rest on this rule. No other code writes the mark."""
        return text + MARK


class HouseRule(FixedRule, Generic[T], frozen=True):
    """A house rule that `rule` can set."""

    name: str
    default: str
    read: Callable[[str], T]
    choices: tuple[str, ...] = ()

    def written(self, fight: Fight) -> str:
        return fight.setup.rules.get(self.name, self.default)

    def accepts(self, text: str) -> bool:
        try:
            self.read(text)
        except Invalid:
            return False
        return True

    def of(self, fight: Fight) -> T:
        return cast(T, _value(self.read, self.written(fight)))


@lru_cache(maxsize=256)
def _value(read: Callable[[str], object], text: str) -> object:
    """A rule is asked for its value many times in each command, and its text seldom changes."""
    return read(text)


def choice_rule(name: str, summary: str, *choices: str) -> HouseRule[str]:
    """The first choice is the default."""
    return HouseRule(summary, name, choices[0], lambda text: read_choice(text, choices), choices)


def number_rule(name: str, summary: str, default: int) -> HouseRule[int]:
    return HouseRule(summary, name, str(default), read_number)


def _read_factor(text: str) -> Fraction:
    if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3})?", text):
        raise Invalid(f"{excerpt(text)} is not a multiple. Give a number such as 3 or 2.5")
    return Fraction(text)


def factor_rule(name: str, summary: str, default: int) -> HouseRule[Fraction]:
    return HouseRule(summary, name, str(default), _read_factor)


DICE = choice_rule(
    "dice",
    "app: the tracker rolls; table: it asks for the faces of every roll; players: it asks only for the pcs' rolls",
    "app",
    "table",
    "players",
)
HARM = choice_rule(
    "harm", "offer: damage or Wounds are proposed, ready to edit; apply: they are dealt at once", "offer", "apply"
)
FOE_DICE = choice_rule(
    "foe-dice",
    "closed: players see only a word for a foe's state; open: its exact dice or hit points",
    "closed",
    "open",
)
FOG_OF_WAR = choice_rule(
    "fog",
    "off: players see all that is not secret; party: what any pc or ally sees; own: what their own characters see",
    "off",
    "party",
    "own",
)
ORDER = choice_rule("order", "whether high or low initiative goes first", "high", "low")
TIES = choice_rule(
    "ties", "who wins a tie in initiative: whoever was added first, the party, or the foes", "added", "party", "foes"
)
INIT = choice_rule(
    "init", "once: initiative lasts the fight; round: whoever has dice rolls again each round", "once", "round"
)
TRUST = choice_rule(
    "trust",
    "ask: players ask the GM for what is not theirs to do; own: they also keep their own sheets, and swing doors",
    "ask",
    "own",
)
PLAYER_FACES = choice_rule("player-faces", "whether players may type in real dice", "allowed", "forbidden")
DIAGONAL = choice_rule(
    "diagonal", "a diagonal step costs 1, 1 and 2 in turn, exactly √2, or is not allowed", *DIAGONALS
)
