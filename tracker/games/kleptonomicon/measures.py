"""The six named distances and the seven sizes, in units."""

from fractions import Fraction

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Reach
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.grid.cells import TOLERANCE
from tracker.core.grid.spaces import SPANS, span_of
from tracker.core.house_rules import choice_rule
from tracker.core.measuring.distance import Scale
from tracker.core.words import number, tidy
from tracker.games.common.combat.obstructions import SMALL_SIZES
from tracker.games.common.combat.ranges import ANY_DISTANCE, BAND_NAMES

DISTANCES = {"swinging": 1, "spearing": 2, "spitting": 4, "throwing": 8, "shooting": 16, "sniping": 100}
SIZES = {size: Fraction(2) ** (at - 2) for at, size in enumerate(SPANS)}
"""The length of an edge of each size, in units. Each is double the one before."""
FEET = 5

UNIT = choice_rule("unit", "the metres in a unit", "1.5m", "1m")
SCALE = Scale(
    "unit",
    metres=lambda fight: Fraction(UNIT.of(fight).removesuffix("m")),
    feet=FEET,
    names={name: Fraction(units) for name, units in DISTANCES.items()} | SIZES,
)


def band(units: float) -> str | None:
    """The smallest named distance that holds it."""
    return next((name for name, most in DISTANCES.items() if units <= most + TOLERANCE), None)


def size_of(who: Combatant) -> str:
    return who.size if who.size in SIZES else next(size for size, edge in SIZES.items() if edge >= span_of(who))


def blocks(mover: Combatant, other: Combatant) -> bool:
    """Creatures get by each other only if they are two or more sizes apart. Nobody gets through a big object."""
    if other.kind == "object":
        return other.size not in SMALL_SIZES
    ranks = list(SIZES)
    return abs(ranks.index(size_of(mover)) - ranks.index(size_of(other))) < 2


class Measured(Result, frozen=True):
    units: float | None
    feet: float | None
    metres: float | None
    band: str | None


@command(
    "Turn a distance or a size into units, feet and metres",
    "measure throwing",
    "measure 35ft",
    "measure huge",
    rights="anyone",
)
def measure(step: Step, distance: Reach) -> None:
    if distance.is_band_only:
        raise Invalid(f"{distance} is a range for zones, and has no length. Try throwing, huge or 35ft")
    if distance.is_any:
        step.report(Measured(units=None, feet=None, metres=None, band="any"))
        step.answer(ANY_DISTANCE, "it is always a True distance")
        return
    units, named = distance.cells, band(float(distance.cells))
    step.report(Measured(tidy(units), tidy(units * FEET), tidy(distance.metres), named))
    within = BAND_NAMES.marked(f"within {named} distance") if named else "beyond sniping distance"
    step.answer(f"{distance} is {SCALE.told(units)}, {number(units * FEET)} ft or {number(distance.metres)} m", within)
