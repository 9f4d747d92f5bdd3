"""The options that describe an area, in any mode."""

from fractions import Fraction
from typing import Annotated

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import (
    Aim,
    Amount,
    Length,
    Many,
    Reach,
    Zones,
    length_names,
    one_of,
    read_length,
    whole,
)
from tracker.core.commands.command import Options
from tracker.core.commands.kinds import Context, Kind
from tracker.core.house_rules import FixedRule
from tracker.core.map import ShapeName
from tracker.core.measuring.distance import Distance

RAYS = ("cone", "line")
SCALES = {"small": 5, "medium": 10, "large": 20}
"""The diameter in metres that each word stands for, in a game that gives it no other meaning."""


def _read_size(text: str, context: Context) -> Distance:
    word = text.lower()
    if word in SCALES and word not in context.game.measures.scale.names:
        typical = read_length(f"{SCALES[word]}m", context)
        return Distance(word, typical.metres, typical.cells, size_word=word)
    return read_length(text, context)


Shape = Annotated[ShapeName, one_of("burst", *RAYS, "cube", "sphere", "cylinder")]


class Area(Options, frozen=True):
    shape: Shape = "burst"
    at: Aim | None = None
    toward: Aim | None = None
    size: Annotated[Distance | None, Kind("DISTANCE", _read_size, lambda at: length_names(at) or SCALES)] = None
    radius: Length | None = None
    height: Length | None = None
    up: Amount | None = None
    rises: bool = False
    hangs: bool = False
    shift: Annotated[int, whole(-256, 256)] = 0
    range: Reach | None = None
    true: bool = False
    origin: bool = False
    only: Many | None = None
    except_: Many | None = None
    spill: Zones = ()

    @property
    def diameter(self) -> Fraction | None:
        """The diameter in metres, if a size or a radius was given."""
        if self.size:
            return self.size.metres
        return 2 * self.radius.metres if self.radius else None

    @property
    def spared(self) -> tuple[Combatant, ...]:
        return self.except_.members if self.except_ else ()


SCALE_THRESHOLDS = FixedRule("an area is small under 7.5 m across, medium under 15 m, and otherwise large")


def scale_of(diameter: Fraction) -> str:
    if diameter < Fraction("7.5"):
        return "small"
    return "medium" if diameter < 15 else "large"


AREA_KEYS = frozenset({"shape", "size", "radius"})
"""Any of these options makes a stored action an area."""


def area_words(target: str | None, options: dict[str, str]) -> dict[str, str] | None:
    """Turns the target of a stored action into the option that aims its area. Returns None if it has no area."""
    if AREA_KEYS.isdisjoint(options):
        return None
    is_ray = any(shape.startswith(options.get("shape", "burst").lower()) for shape in RAYS)
    key = "toward" if is_ray else "at"
    return {} if target is None else {key: target}
