"""What can be asked of a forecast. The work is done in `tracker.forecast`, which is not loaded until it is wanted."""

from msgspec import Struct

from tracker.core import limits
from tracker.core.commands.reading import read_number
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.results import Result
from tracker.core.words import excerpt

USUAL_RUNS = 1000
MOST_RUNS = 1_000_000
MOST_NUMBERS = 50
"""How many different numbers of copies one forecast may compare."""


class Variation(Struct, frozen=True):
    """Whose number is to be varied."""

    name: str
    numbers: range | None = None
    """If this is None, they are chosen around the present number."""


class ForecastWanted(Result, frozen=True):
    """The answer to `forecast` at the GM's screen, which runs it in the background. No program is ever given it."""

    runs: int
    seed: int
    variation: Variation | None


def read_variation(text: str) -> Variation:
    """Reads `Goblin=2..8`, `Goblin=5` or `Goblin`."""
    name, equals, written = (part.strip() for part in text.rpartition("="))
    if not equals:
        name = written
    if not name or (equals and not written):
        raise Invalid(f"{excerpt(text)} is not a name and a range, such as Goblin=2..8")
    return Variation(name, _read_range(written) if equals else None)


def _read_range(text: str) -> range:
    ends = [end.strip() for end in text.split("..")]
    if len(ends) > 2 or not all(end.isascii() and end.isdigit() for end in ends):
        raise Invalid(f"{excerpt(text)} is not a range of whole numbers, such as 2..8")
    least, most = (read_number(end, 0, limits.COMBATANTS) for end in (ends[0], ends[-1]))
    if least > most:
        raise Invalid(f"{excerpt(text)} runs backwards. Give {most}..{least}")
    limits.at_most(most - least + 1, MOST_NUMBERS, "numbers in a range")
    return range(least, most + 1)
