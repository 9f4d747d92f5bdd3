"""What the GM says about a roster's columns with `columns=`."""

from collections.abc import Mapping

from msgspec import Struct

from tracker.core.words import quote

LEFT_OUT = "-"


class ColumnChoice(Struct, frozen=True):
    """At most one of the fields is filled. As text, it is the option as the GM would type it."""

    in_order: tuple[str, ...] = ()
    """The stat of each column, from `columns=name,init,-`."""
    headings: tuple[tuple[str, str], ...] = ()
    """Each stat with its column's heading or number, from `columns=hp:Health,size:-`."""

    def __str__(self) -> str:
        parts = self.in_order or [f"{stat}:{heading}" for stat, heading in self.headings]
        return f"columns={quote(','.join(parts))}"

    def with_headings(self, changes: Mapping[str, str]) -> "ColumnChoice":
        """Adds to the headings that the GM has already given."""
        return ColumnChoice(headings=(*self.headings, *changes.items()))

    def with_stat_at(self, index: int, stat: str) -> "ColumnChoice":
        stats = [*self.in_order, *(LEFT_OUT for _ in range(len(self.in_order), index + 1))]
        stats[index] = stat
        return ColumnChoice(in_order=tuple(stats))


def read_column_choice(option: str) -> ColumnChoice:
    if not option:
        return ColumnChoice()
    if ":" not in option:
        return ColumnChoice(in_order=tuple(word.strip() for word in option.split(",")))
    parts = (part.partition(":") for part in option.split(",") if part)
    return ColumnChoice(headings=tuple((stat.strip(), heading.strip()) for stat, _, heading in parts))
