"""General dice notation: sums of `2d6`, `d%`, `4d6kh3`, `2d20kl1`, `1d6!` and numbers."""

import re
from collections.abc import Callable, Mapping

from msgspec import Struct

from tracker.core import limits
from tracker.core.commands.refusal import Invalid
from tracker.core.dice.rolls import Die, Rolled, numbered
from tracker.core.words import excerpt

TERM = re.compile(
    r"(?P<sign>[+-]?)(?:(?P<amount>[0-9]*)d(?P<die>[0-9]+|[%a-z])(?P<explodes>!?)"
    r"(?:k(?P<end>[hl]?)(?P<keep>[0-9]*))?|(?P<number>[0-9]+))(?=[+-]|$)"
)


class Pool(Struct, frozen=True):
    sign: int
    amount: int
    die: Die
    explodes: bool
    keep: int | None
    keeps_lowest: bool


class Notation(Struct, frozen=True):
    text: str
    pools: tuple[Pool, ...]
    modifier: int


class Total(Struct, frozen=True):
    value: int
    faces: tuple[int, ...]
    marks: tuple[str, ...]
    entered: bool
    working: str


def read_notation(text: str, special: Mapping[str, Die]) -> Notation:
    """`special` holds a game's own dice by their letter, as in `3dN`."""
    compact = re.sub(r"\s*([+-])\s*", r"\1", text.strip())
    pools, modifier, at = [], 0, 0
    while at < len(compact) or not at:
        term = TERM.match(compact.lower(), at)
        if not term:
            raise Invalid(f"{excerpt(text)} is not dice notation. Try 2d6+1, d%, 4d6kh3 or 1d6!")
        sign = -1 if term["sign"] == "-" else 1
        if term["number"]:
            modifier += sign * _bounded(term["number"])
        else:
            pools.append(_pool(term, sign, special))
        at = term.end()
    limits.at_most(sum(pool.amount for pool in pools), limits.DICE, "dice in a roll")
    return Notation(compact, tuple(pools), modifier)


def _bounded(digits: str) -> int:
    if int(digits) > limits.NUMBER:
        raise Invalid(f"The limit for a number is {limits.NUMBER:,}")
    return int(digits)


def _pool(term: re.Match[str], sign: int, special: Mapping[str, Die]) -> Pool:
    sides, amount = term["die"].replace("%", "100"), int(term["amount"] or 1)
    if amount > limits.DICE:
        raise Invalid(f"The limit is {limits.DICE:,} dice in a roll")
    if not sides.isdigit() and sides not in special:
        raise Invalid(f"This game has no d{sides.upper()}. Give the sides as a number, as in 2d6")
    die = special.get(sides) or numbered(_bounded(sides))
    keep = None if term["end"] is None else _bounded(term["keep"] or "1")
    if not amount or not die.faces:
        raise Invalid("A roll needs at least one die, with at least one side")
    if term["explodes"] and len(die.faces) == 1:
        raise Invalid("A d1 would explode for ever: leave out the !")
    if keep is not None and not 1 <= keep <= amount:
        raise Invalid(f"Keep from 1 to {amount} of those dice, not {keep}")
    return Pool(sign, amount, die, bool(term["explodes"]), keep, term["end"] == "l")


def total(notation: Notation, roll: Callable[[Die, int], Rolled]) -> Total:
    throws: list[Rolled] = []
    addends: list[int] = []
    for pool in notation.pools:
        faces: list[int] = []
        amount = pool.amount
        # An exploding die stops at the limit rather than refusing a roll that was fair to ask for.
        while amount := min(amount, limits.DICE - len(faces)):
            throws.append(roll(pool.die, amount))
            faces += throws[-1].faces
            amount = throws[-1].faces.count(pool.die.faces[-1]) if pool.explodes else 0
        kept = sorted(faces, reverse=not pool.keeps_lowest)[: pool.keep] if pool.keep else faces
        addends += [pool.sign * face for face in kept]
    if notation.modifier:
        addends.append(notation.modifier)
    return Total(
        value=sum(addends),
        faces=tuple(face for throw in throws for face in throw.faces),
        marks=tuple(mark for throw in throws for mark in throw.marks),
        entered=any(throw.entered for throw in throws),
        working=" + ".join(map(str, addends)).replace("+ -", "- ") if 1 < len(addends) <= 20 else "",
    )
