"""Combatants' names set out in rows, which remember where each name is so that it can be clicked."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.spelling import COPY
from tracker.core.state import Id
from tracker.core.words import Line
from tracker.ui.draw.text import width, wrap
from tracker.ui.draw.view import BADGES, View, badge, name_role, shown_name

DEFEATED = "✗"
SHORTEST_RANGE = 3
"""Fewer copies than this take no more room when each has its own number."""


class NameRow(Struct, frozen=True):
    line: Line
    names: tuple[tuple[range, Id], ...] = ()
    """The columns that each combatant's name covers."""

    def who_at(self, x: int) -> Id | None:
        return next((key for columns, key in self.names if x in columns), None)

    def extended(self, more: Line) -> "NameRow":
        return NameRow(self.line + more, self.names)


class MarkedNames(Struct, frozen=True):
    """Those whose names are marked: everyone whose turn it is, and whoever is selected."""

    acting: frozenset[Id]
    selected: Id | None

    @classmethod
    def of(cls, view: View) -> "MarkedNames":
        return cls(frozenset(who.id for who in view.fight.acting), view.selected.id if view.selected else None)

    def among(self, people: Iterable[Combatant]) -> "MarkedNames":
        keys = {who.id for who in people}
        return MarkedNames(self.acting & keys, self.selected if self.selected in keys else None)


class _Name(Struct, frozen=True):
    whole: Line
    brief: Line
    """Only the number, for a copy that follows another."""
    who: Id
    """The combatant that a click picks. For a range, that is the first."""
    is_first: bool
    """It does not follow another copy."""


def text_rows(lines: Iterable[Line]) -> list[NameRow]:
    """Makes rows of lines in which there is nothing to click."""
    return [NameRow(line) for line in lines]


def sides(people: Iterable[Combatant]) -> list[list[Combatant]]:
    """Groups people by kind or side, in the order of the badges."""
    groups: dict[str, list[Combatant]] = {side: [] for side in BADGES}
    for who in people:
        groups[who.kind or who.side].append(who)
    return [side for side in groups.values() if side]


def by_side(people: Sequence[Combatant], marks: MarkedNames, columns: int, indent: int = 0) -> list[NameRow]:
    """Lists each side after its badge, with `>` before those whose turn it is."""
    return _cached_by_side(tuple(people), marks.among(people), columns, indent) if people else []


@lru_cache(maxsize=256)
def _cached_by_side(people: tuple[Combatant, ...], marks: MarkedNames, columns: int, indent: int) -> list[NameRow]:
    """Does the work of `by_side`. It is cached because a turn changes only a box or two."""
    rows = []
    for side in sides(people):
        rows += listed(NameRow([(" " * indent, ""), badge(side[0])]), side, marks, columns, indent + 2)
    return rows


def listed(
    start: NameRow, people: Sequence[Combatant], marks: MarkedNames, columns: int, indent: int, *, commas: bool = False
) -> list[NameRow]:
    """Continues a row with names. Copies share theirs, as `Imp 1 2 3`, or as `Imp 1-3` if one row is too short.

    A copy that starts a row has its name again. With `commas`, names are parted by commas if any has a space.
    """
    names = _names(people, marks, as_ranges=False)
    if width(start.line) + sum(width(name.brief) + 1 for name in names) > columns:
        names = _names(people, marks, as_ranges=True)
    rows: list[NameRow] = []
    line, places, used = [*start.line], [*start.names], width(start.line)
    commas = commas and any(" " in who.name for who in people)
    for name, following in zip_longest(names, names[1:]):
        comma = [(",", "muted")] if commas and following and following.is_first else []
        text = name.brief + comma
        if used + 1 + width(text) > columns and indent + width(name.whole + comma) <= columns:
            text = name.whole + comma
        for piece in wrap(text, max(columns - indent, 2)):
            length = width(piece)
            if used + 1 + length > columns and used >= indent:
                rows.append(NameRow(line, tuple(places)))
                line, places, used = [(" " * indent, "")], [], indent
            elif line:
                line.append((" ", ""))
                used += 1
            line += piece
            places.append((range(used, used + length), name.who))
            used += length
    return [*rows, NameRow(line, tuple(places))]


def _names(people: Sequence[Combatant], marks: MarkedNames, *, as_ranges: bool) -> list[_Name]:
    series: dict[tuple[str, bool] | Id, list[tuple[int, Combatant]]] = {}
    for who in people:
        copy = COPY.fullmatch(who.name)
        if copy and not who.secret and copy[2].isdigit() and not copy[2].startswith("0"):
            series.setdefault((copy[1], who.unseen), []).append((int(copy[2]), who))
        else:
            series[who.id] = [(0, who)]
    names = []
    for copies in series.values():
        for at, run in enumerate(_runs(copies, marks, as_ranges=as_ranges)):
            (first, who), (last, _) = run[0], run[-1]
            end, members = f"-{last}" if last != first else "", [each for _, each in run]
            whole = _marked(shown_name(who) + end, members, marks)
            brief = _marked(f"{first}{end}", members, marks) if at else whole
            names.append(_Name(whole, brief, who.id, is_first=at == 0))
    return names


def _runs(
    copies: list[tuple[int, Combatant]], marks: MarkedNames, *, as_ranges: bool
) -> list[list[tuple[int, Combatant]]]:
    """Splits copies into those that share one number or range. A squad whose turn it is is always a range."""
    runs: list[list[tuple[int, Combatant]]] = []
    expected = None
    for number, who in sorted(copies, key=lambda copy: copy[0]):
        is_acting = who.id in marks.acting
        if (as_ranges or is_acting) and expected == (number, is_acting, who.defeated):
            runs[-1].append((number, who))
        else:
            runs.append([(number, who)])
        expected = (number + 1, is_acting, who.defeated)
    kept = []
    for run in runs:
        kept += [run] if len(run) >= SHORTEST_RANGE else [[copy] for copy in run]
    return kept


def _marked(text: str, people: Sequence[Combatant], marks: MarkedNames) -> Line:
    first = people[0]
    role = name_role(first)
    if first.defeated:
        text += DEFEATED
    if any(who.id == marks.selected for who in people):
        role += " selected"
    if first.id in marks.acting:
        return [(">", "heading"), (text, f"{role} active")]
    return [(text, role)]
