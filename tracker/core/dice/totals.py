"""Rolling a notation, or taking its total from real dice."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from tracker.core.commands.refusal import Invalid
from tracker.core.dice.expression import (
    Expression,
    Leaf,
    added,
    by_label,
    parts_of,
    pools_of,
    substituted,
    value_of,
    with_first_pool,
    written,
)
from tracker.core.dice.notation import Notation
from tracker.core.dice.pools import Pool
from tracker.core.dice.rolls import Die, Rolled
from tracker.core.words import clauses

MOST_ADDENDS_SHOWN = 20


class Total(Struct, frozen=True):
    value: int
    by_type: dict[str, int]
    """What each label's part came to."""
    natural: int | None
    """The face of the first pool, if that keeps just one die."""
    faces: tuple[int, ...] = ()
    marks: tuple[str, ...] = ()
    entered: bool = False
    working: str = ""


def single_die(expression: Expression) -> Pool | None:
    """Returns the first pool if its result is one die's face, as that of `1d20` or `2d20kh1` is."""
    pool = next(iter(pools_of(expression)), None)
    return pool if pool and pool.kept_of(pool.amount) == 1 and not (pool.explodes or pool.successes) else None


def rolled_total(notation: Notation, roll: Callable[[Die, int], Rolled]) -> Total:
    """The notation's scores must have been filled in."""
    throws: list[Rolled] = []
    kept: list[list[int]] = []

    def throw(die: Die, amount: int) -> Sequence[int]:
        throws.append(roll(die, amount))
        return throws[-1].faces

    def land(leaf: Leaf) -> Expression:
        if not isinstance(leaf, Pool):
            return leaf
        kept.append(leaf.roll(throw))
        worths = [leaf.worth(face) for face in kept[-1]]
        return sum(worths) if leaf.successes else added(*worths)

    landed = substituted(notation.expression, land)
    addends = sum(isinstance(part, int) for part in parts_of(landed))
    return Total(
        value=value_of(landed),
        by_type={label: value_of(part) for label, part in by_label(landed).items()},
        natural=kept[0][0] if single_die(notation.expression) else None,
        faces=tuple(face for each in throws for face in each.faces),
        marks=tuple(mark for each in throws for mark in each.marks),
        entered=any(each.entered for each in throws),
        working=clauses(written(landed) if 1 < addends <= MOST_ADDENDS_SHOWN else "", *notation.notes),
    )


def entered_total(notation: Notation, value: int) -> Total:
    """Takes the result of real dice, with every bonus already added. Refuses one that they cannot give."""
    from tracker.core.dice.odds import distribution

    expression = notation.expression
    chances, is_open_ended = distribution(expression), any(pool.explodes for pool in pools_of(expression))
    if chances and not (min(chances) <= value and (is_open_ended or value <= max(chances))):
        reach = f"{min(chances)} or more" if is_open_ended else f"{min(chances)} to {max(chances)}"
        raise Invalid(f"{notation.text} comes to {reach}, never {value}")
    parts = by_label(expression).items()
    labels = [label for label, part in parts if pools_of(part) or value_of(part)]
    if len(labels) > 1:
        raise Invalid(f"{notation.text} has several types, which one total cannot tell apart. Give faces=")
    return Total(value, {labels[0]: value}, _natural(expression, value), entered=True)


def _natural(expression: Expression, value: int) -> int | None:
    """Works back from a total to the face, when only one die counts."""
    pool = single_die(expression)
    if pool is None or len(pools_of(expression)) > 1 or len(pool.die.faces) > 100:
        return None
    return next((face for face in pool.die.faces if value_of(with_face(expression, face)) == value), None)


def with_face(expression: Expression, face: int) -> Expression:
    return with_first_pool(expression, lambda _: face)
