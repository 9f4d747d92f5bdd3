"""A roll as a tree of numbers, scores and pools of dice, and the ways in which the rules reshape one."""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal

from msgspec import Struct

from tracker.core import limits
from tracker.core.commands.refusal import Invalid
from tracker.core.dice.pools import Pool
from tracker.core.structs import replace
from tracker.core.words import did_you_mean

UNTYPED = ""
"""The label of whatever has none."""


class Score(Struct, frozen=True):
    """One of the roller's scores, written `@dex`."""

    name: str


class Sum(Struct, frozen=True):
    terms: "tuple[tuple[int, Expression], ...]"
    """Each term with its sign, which is 1 or -1."""


class Product(Struct, frozen=True):
    factors: "tuple[tuple[Literal['*', '/'], Expression], ...]"
    """Each factor with the operator before it. The first one's is `*`."""


class Labelled(Struct, frozen=True):
    inner: "Expression"
    label: str


Leaf = int | Score | Pool
Expression = Leaf | Sum | Product | Labelled


def added(*terms: Expression) -> Sum:
    return Sum(tuple((1, term) for term in terms))


def _children(expression: Expression) -> list[Expression]:
    match expression:
        case Sum(parts) | Product(parts):
            return [child for _, child in parts]
        case Labelled(inner):
            return [inner]
    return []


def parts_of(expression: Expression) -> Iterator[Expression]:
    """Yields the expression and everything in it, from left to right."""
    yield expression
    for child in _children(expression):
        yield from parts_of(child)


def pools_of(expression: Expression) -> list[Pool]:
    return [part for part in parts_of(expression) if isinstance(part, Pool)]


def is_constant(expression: Expression) -> bool:
    return not any(isinstance(part, Pool | Score) for part in parts_of(expression))


def substituted(expression: Expression, change: Callable[[Leaf], Expression]) -> Expression:
    """Replaces each number, score and pool, from left to right."""
    match expression:
        case Sum(terms):
            return Sum(tuple((sign, substituted(term, change)) for sign, term in terms))
        case Product(factors):
            return Product(tuple((operator, substituted(factor, change)) for operator, factor in factors))
        case Labelled(inner, label):
            return Labelled(substituted(inner, change), label)
    return change(expression)


def with_scores(expression: Expression, scores: Mapping[str, int], whose: str | None) -> Expression:
    """Replaces each score with its value. `scores` is keyed in lower case, and `whose` names their owner."""

    def look_up(leaf: Leaf) -> Expression:
        if not isinstance(leaf, Score):
            return leaf
        if whose is None:
            raise Invalid(f"@{leaf.name} is a roller's score, and this roll has no roller. Give a number")
        if leaf.name not in scores:
            advice = did_you_mean(leaf.name, scores, f"Give it with: set WHO scores={leaf.name}:2")
            raise Invalid(f"{whose} has no score {leaf.name}{advice}")
        return scores[leaf.name]

    return substituted(expression, look_up)


def doubled(expression: Expression) -> Expression:
    """Rolls every pool twice, and leaves the flat parts as they are."""
    return substituted(expression, lambda leaf: added(leaf, leaf) if isinstance(leaf, Pool) else leaf)


def with_first_pool(expression: Expression, change: Callable[[Pool], Expression]) -> Expression:
    is_found = False

    def change_first(leaf: Leaf) -> Expression:
        nonlocal is_found
        if is_found or not isinstance(leaf, Pool):
            return leaf
        is_found = True
        return change(leaf)

    return substituted(expression, change_first)


def labels_of(expression: Expression) -> list[str]:
    return [*dict.fromkeys(part.label for part in parts_of(expression) if isinstance(part, Labelled))]


def by_label(expression: Expression) -> dict[str, Expression]:
    """Splits a roll into the part that each label covers. The rest is `UNTYPED`."""
    return {label: _only(expression, label, UNTYPED) for label in [*labels_of(expression), UNTYPED]}


def _only(expression: Expression, wanted: str, label: str) -> Expression:
    """Makes 0 of every part that is not under the wanted label. `label` is the one that covers this expression."""
    match expression:
        case Labelled(inner, own):
            return _only(inner, wanted, own)
        case Sum(terms):
            return Sum(tuple((sign, _only(term, wanted, label)) for sign, term in terms))
        case Product(factors):
            # One factor carries the labels, and the others only scale it.
            carrier = next((at for at, (sign, each) in enumerate(factors) if sign == "*" and labels_of(each)), 0)
            scaled = ("*", _only(factors[carrier][1], wanted, label))
            return Product((*factors[:carrier], scaled, *factors[carrier + 1 :]))  # type: ignore[arg-type]
    return expression if label == wanted else 0


def require_divisor(number: int) -> None:
    if not number:
        raise Invalid("That divides by zero")


def divides_by_dice(expression: Expression) -> bool:
    products = (part for part in parts_of(expression) if isinstance(part, Product))
    return any(operator == "/" and pools_of(factor) for each in products for operator, factor in each.factors)


def operate(left: int, operator: str, right: int) -> int:
    """Multiplies, or divides and rounds down."""
    if operator == "/":
        require_divisor(right)
    result = left * right if operator == "*" else left // right
    if abs(result) > limits.TOTAL:
        raise Invalid(f"The limit for a total is {limits.TOTAL:,}")
    return result


def value_of(expression: Expression) -> int:
    """Works out an expression whose pools and scores have all been replaced by numbers."""
    match expression:
        case Sum(terms):
            return sum(sign * value_of(term) for sign, term in terms)
        case Product(factors):
            result = 1
            for operator, factor in factors:
                result = operate(result, operator, value_of(factor))
            return result
        case Labelled(inner):
            return value_of(inner)
    assert isinstance(expression, int)
    return expression


def written(expression: Expression) -> str:
    """Writes out the arithmetic of an expression that has only numbers left."""
    match expression:
        case Sum(terms):
            shown = (f"{'+' if sign > 0 else '-'} {_as_term(term, sign)}" for sign, term in terms)
            text = " ".join(shown).replace("+ -", "- ")
            return text[2:] if text.startswith("+") else f"-{text[2:]}"
        case Product(factors):
            return " ".join(f"{sign.replace('*', '×')} {_bracketed(each)}" for sign, each in factors)[2:]
        case Labelled(inner, label):
            return f"{_bracketed(inner)} {label}"
    return str(expression)


def _as_term(term: Expression, sign: int) -> str:
    return written(term) if sign > 0 or isinstance(term, Product) else _bracketed(term)


def _bracketed(expression: Expression) -> str:
    text = written(expression)
    return text if text.isdigit() or isinstance(expression, Labelled) else f"({text})"


def leaning(expression: Expression, *, to_high: bool) -> Expression:
    """Gives the first pool one more die, and drops the worst. For a d20, that is advantage or disadvantage."""

    def lean(pool: Pool) -> Pool:
        if pool.keep is not None or pool.drop:
            raise Invalid("Those dice already keep or drop some, so leave out adv and dis")
        return replace(pool, amount=pool.amount + 1, keep=pool.amount, keeps_lowest=not to_high)

    if not pools_of(expression):
        raise Invalid("adv and dis need dice to roll")
    return with_first_pool(expression, lean)
