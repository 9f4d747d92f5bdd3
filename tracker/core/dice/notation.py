"""Reads dice as people type them in Roll20, Foundry and Avrae."""

import re
from collections.abc import Callable, Mapping
from typing import Literal

from msgspec import Struct

from tracker.core import limits
from tracker.core.commands.reading import read_number
from tracker.core.commands.refusal import Incomplete, Invalid
from tracker.core.dice import expression
from tracker.core.dice.expression import Expression, Labelled, Product, Score, Sum, leaning, pools_of
from tracker.core.dice.modifiers import MODIFIER, modified
from tracker.core.dice.pools import Pool
from tracker.core.dice.rolls import FATE, TENS_AND_UNITS, Die, numbered
from tracker.core.structs import replace
from tracker.core.words import excerpt

CHAT_COMMAND = re.compile(r"[/!]r(?:oll)?(?:\s+|$)", re.IGNORECASE)
"""What chat programs want in front of a roll."""
DICE = re.compile(r"(?P<amount>[0-9]*)d(?P<die>[0-9]+|[%a-z])")
SCORE = re.compile(r"@\{(?P<braced>[^}]+)}|@(?P<name>\w+)")
LABEL = re.compile(r"\s*\[(?P<label>[^\[\]]+)]")
LEAN = re.compile(r"\s*(?:(?P<high>adv(?:antage)?)|dis(?:adv(?:antage)?)?)\b")
ARITHMETIC = re.compile(r"\b[0-9]*d[0-9]+\b|(^x|[-+*/])\s*[0-9]", re.IGNORECASE)
PLAIN_SIGNS = str.maketrans("−–—×÷", "---*/")
GENERAL_DICE = {"%": numbered(100), "f": FATE, "66": TENS_AND_UNITS}


class Notation(Struct, frozen=True):
    text: str
    """The dice as they were typed, without the label."""
    expression: Expression
    label: str = ""
    """The words after the dice, which say what the roll is for."""
    notes: tuple[str, ...] = ()
    """How it was read, where other programs would read it otherwise."""

    @property
    def has_dice(self) -> bool:
        return bool(pools_of(self.expression))

    @property
    def has_scores(self) -> bool:
        return any(isinstance(part, Score) for part in expression.parts_of(self.expression))

    @property
    def is_signed(self) -> bool:
        """Whether it begins with + or -, as a bonus or a change does."""
        return self.text.startswith(("+", "-"))

    def changed(self, change: Callable[[Expression], Expression]) -> "Notation":
        return replace(self, expression=change(self.expression))


def looks_like_dice(word: str) -> bool:
    return bool(CHAT_COMMAND.fullmatch(word) or re.match(r"[-+(\[]*[0-9]*d(?:[0-9%]|f\b)", word.lower()))


def read_notation(text: str, special: Mapping[str, Die], *, takes_label: bool = False) -> Notation:
    """`special` holds a game's own dice by their letter, as in `3dN`."""
    if text.isascii() and text.isdigit() and len(text) < 4 and text[0] != "0":
        # Most harm is a plain number, and the reader below is slow.
        return Notation(text, int(text), "", ())
    typed = text.strip().translate(PLAIN_SIGNS)
    if command := CHAT_COMMAND.match(typed):
        typed = typed[command.end() :]
    if inline := re.fullmatch(r"\[\[(.*)]]", typed):
        typed = inline[1].strip()
    reader = _Reader(typed, GENERAL_DICE | dict(special))
    tree = reader.whole_roll()
    dice, rest = typed[: reader.at], typed[reader.at :]
    label = rest.strip().removeprefix("#").strip()
    if rest and not (takes_label and re.match(r"\s*#|\s+[^\W\d]", rest)):
        raise reader.not_dice()
    if "#" not in rest and ARITHMETIC.search(label):
        raise Invalid(f"{excerpt(label)} would only be a label, and not be rolled. Put a type in brackets: 1d8[fire]+2")
    limits.at_most(sum(pool.amount for pool in pools_of(tree)), limits.DICE, "dice in a roll")
    return Notation(re.sub(r"\s*([-+*/])\s*", r"\1", dice), tree, label, tuple(dict.fromkeys(reader.notes)))


class _Reader:
    """A recursive descent parser. Each method reads one level of the grammar."""

    def __init__(self, text: str, dice: Mapping[str, Die]) -> None:
        # A few capitals become two letters in lower case, which would put the positions out.
        self._typed, self._text, self._dice = text, "".join(letter.lower()[0] for letter in text), dice
        self.at = 0
        self.notes: list[str] = []

    def not_dice(self) -> Invalid:
        fault = Invalid if self._text[self.at :].strip() else Incomplete
        return fault(f"{excerpt(self._typed)} is not dice notation. Try 2d6+1, d%, 4d6kh3 or 1d6!")

    def _take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        found = re.compile(pattern).match(self._text, self.at)
        if found and found[0]:
            self.at = found.end()
            return found
        return None

    def whole_roll(self) -> Expression:
        tree, leans = self._sum(0), set()
        while lean := self._take(LEAN):
            leans.add(bool(lean["high"]))
        return leaning(tree, to_high=leans.pop()) if len(leans) == 1 else tree

    def _sign(self) -> int | None:
        signs = self._take(r"(?:\s*[-+])+\s*")
        return (-1) ** signs[0].count("-") if signs else None

    def _sum(self, depth: int) -> Expression:
        terms = [(self._sign() or 1, self._product(depth))]
        while sign := self._sign():
            terms.append((sign, self._product(depth)))
        (sign, first), *others = terms
        return Sum(tuple(terms)) if others or sign < 0 else first

    def _product(self, depth: int) -> Expression:
        factors: list[tuple[Literal["*", "/"], Expression]] = [("*", self._labelled(depth))]
        while operator := self._take(r"\s*([*/])\s*"):
            factor = Sum(((self._sign() or 1, self._labelled(depth)),))
            if operator[1] == "/" and expression.is_constant(factor):
                expression.require_divisor(expression.value_of(factor))
            factors.append(("*" if operator[1] == "*" else "/", factor))
        return Product(tuple(factors)) if len(factors) > 1 else factors[0][1]

    def _labelled(self, depth: int) -> Expression:
        inner = self._operand(depth)
        found = self._take(LABEL)
        return Labelled(inner, found["label"].strip()) if found else inner

    def _operand(self, depth: int) -> Expression:
        # Division always rounds down, so floor() is only a pair of brackets.
        if self._take(r"(?:floor)?\(\s*"):
            limits.at_most(depth + 1, limits.BRACKETS, "brackets inside each other")
            inner = self._sum(depth + 1)
            if not self._take(r"\s*\)"):
                raise self.not_dice()
            return inner
        if dice := self._take(DICE):
            return self._pool(dice)
        if score := self._take(SCORE):
            return Score(score["name"] or score["braced"])
        if number := self._take(r"[0-9]+"):
            return read_number(number[0])
        raise self.not_dice()

    def _pool(self, found: re.Match[str]) -> Pool:
        sides, amount = found["die"], int(found["amount"] or 1)
        if amount > limits.DICE:
            raise Invalid(f"The limit is {limits.DICE:,} dice in a roll")
        if not sides.isdigit() and sides not in self._dice:
            if not found["amount"] and (word := re.match(r"[a-z]{3,}", self._text[found.start() :])):
                raise Invalid(f"{excerpt(word[0])} is not dice. For a score, write @{word[0][:20]}")
            raise Invalid(f"This game has no d{sides.upper()}. Give the sides as a number, as in 2d6")
        pool = Pool(amount, self._dice.get(sides) or numbered(read_number(sides)))
        if not amount or not pool.die.faces:
            raise Invalid("A roll needs at least one die, with at least one side")
        if pool.die == TENS_AND_UNITS:
            self.notes.append("d66 is two d6, read as tens and units")
        while not LEAN.match(self._text, self.at) and (modifier := self._take(MODIFIER)):
            pool = modified(pool, modifier, self.notes)
        return pool
