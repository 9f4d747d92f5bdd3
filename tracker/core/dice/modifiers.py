"""Reads what follows the dice in a pool, such as the `kh3` of `4d6kh3`.

Roll20, Foundry and Avrae give some letters different meanings. Each of those adds a note of how it was read.
"""

import re

from tracker.core import limits
from tracker.core.commands.reading import read_number
from tracker.core.commands.refusal import Invalid
from tracker.core.dice.pools import Explosion, Faces, Pool, holds
from tracker.core.structs import replace

MODIFIER = re.compile(
    r"(?P<name>!!|!p|!|xo|x|e|ro|rr|ra|r|df|k[hl]?|d[hl]?|p[hl]|min|max|mi|ma|cs|cf|f|s[ad]?|(?=[<>=]))"
    r"(?:(?P<comparison>[<>]=?|=)?(?P<number>[0-9]+))?"
)
EXPLOSIONS: dict[str, Explosion] = {
    "!": "again", "x": "again", "e": "again", "xo": "once", "ra": "once", "!!": "compound", "!p": "penetrate"
}  # fmt: skip
FOUNDRY_COUNTS = ("cs", "cf", "df")
"""After these, `>` and `<` mean what they do in arithmetic. Elsewhere they include the number, as in Roll20."""


def modified(pool: Pool, found: re.Match[str], notes: list[str]) -> Pool:
    """Returns the pool with one more modifier, and adds to `notes` if that has more than one reading."""
    name, die = found["name"], pool.die
    number = read_number(found["number"]) if found["number"] else None
    if name in EXPLOSIONS:
        faces = _faces(found, number, max(die.faces), notes)
        return _finite(replace(pool, explodes=pool.explodes + faces, explosion=EXPLOSIONS[name]))
    if name in ("r", "ro", "rr"):
        if name == "r":
            notes.append(f"{found[0]} rerolls until it stops, as in Roll20; ro rerolls once")
        faces = _faces(found, number, min(die.faces), notes)
        return _finite(replace(pool, rerolls=pool.rerolls + faces, rerolls_once=name == "ro"))
    if name in ("cs", "cf") and die.name == "d20" and pool.kept_of(pool.amount) == 1:
        notes.append(f"on one d20, {found[0]} is Roll20's critical range, which changes no total and is not applied")
        return pool
    if name in ("", "cs"):
        if name:
            notes.append(f"{found[0]} counts successes, as in Foundry")
        return replace(pool, successes=pool.successes + _faces(found, number, max(die.faces), notes))
    if name in ("f", "cf", "df"):
        if not pool.successes:
            raise Invalid(f"{found[0]} takes failures away from successes, so count those first, as in 5d10>7f1")
        return replace(pool, failures=pool.failures + _faces(found, number, min(die.faces), notes))
    if found["comparison"]:
        raise Invalid(f"{name} takes a plain number, as in {name}1")
    if name.startswith("m"):
        if number is None:
            raise Invalid(f"{name} needs a number, as in {name}2")
        return replace(pool, least=number) if name.startswith("mi") else replace(pool, most=number)
    if name.startswith("s"):
        # Sorting changes no total.
        return pool
    return _keeping(pool, name, 1 if number is None else number)


def _keeping(pool: Pool, name: str, number: int) -> Pool:
    if pool.keep is not None or pool.drop:
        raise Invalid("Keep or drop dice only once in a pool")
    if name.startswith("k"):
        if not 1 <= number <= pool.amount:
            raise Invalid(f"Keep from 1 to {pool.amount} of those dice, not {number}")
        return replace(pool, keep=number, keeps_lowest=name == "kl")
    if not 1 <= number < pool.amount:
        raise Invalid(f"Dropping {number} of {pool.amount} must drop a die and leave one")
    return replace(pool, drop=number, keeps_lowest=name.endswith("h"))


def _faces(found: re.Match[str], number: int | None, usual: int, notes: list[str]) -> Faces:
    """Returns the faces that a modifier applies to. With no number, that is the `usual` one."""
    if number is None:
        return (range(usual, usual + 1),)
    comparison = found["comparison"] or "="
    if comparison == "=":
        return (range(number, number + 1),)
    is_upward = comparison.startswith(">")
    if comparison in "<>":
        if found["name"] in FOUNDRY_COUNTS:
            number += 1 if is_upward else -1
        notes.append(f"{comparison}{found['number']} is read as {number} or {'more' if is_upward else 'less'}")
    return (range(number, limits.TOTAL) if is_upward else range(-limits.TOTAL, number + 1),)


def _finite(pool: Pool) -> Pool:
    """Refuses a pool that would never stop being rolled."""
    die = pool.die
    if not pool.rerolls_once and all(holds(pool.rerolls, face) for face in die.faces):
        raise Invalid(f"That rerolls every face of a {die.name}, so it would never end")
    if pool.explosion != "once" and all(holds(pool.explodes, face) for face in die.faces):
        raise Invalid(f"A {die.name} would explode for ever on those faces")
    return pool
