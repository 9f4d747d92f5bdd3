"""The whole zone map in little room: a label for each zone, with the sides that are in it, and the links."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.map import Zone
from tracker.core.state import Id
from tracker.core.words import Line
from tracker.core.zones.exits import is_stand_in
from tracker.ui.draw.names import MarkedNames, sides
from tracker.ui.draw.text import crop, fit, joined, spread, width, wrap_between
from tracker.ui.draw.view import UNSEEN, View, badge
from tracker.ui.draw.zones import boxes
from tracker.ui.draw.zones.boxes import UNDRAWN
from tracker.ui.draw.zones.exits import stub_label
from tracker.ui.draw.zones.geometry import Rect
from tracker.ui.draw.zones.graph import set_out
from tracker.ui.draw.zones.packing import MOST_FULL, packed
from tracker.ui.draw.zones.strokes import ARROWS, link_strokes
from tracker.ui.draw.zones.tracing import Trace, traced

TURN = ">"
NARROWEST, WIDEST = 3, 16
"""The widths of a label."""
ROOMY = 7
"""Labels are set further apart only if they can still be this wide."""


class _Crowd(Struct, frozen=True):
    """Those in one zone, in brief."""

    marks: Line
    """`>` if it is the turn of someone here, and the mark for any who are unseen."""
    counts: Line
    """The badge of each side that is standing, and its number."""
    counts_in_words: Line

    def line(self, columns: int) -> Line:
        """Counts the sides in words if those fit."""
        worded = self.marks + self.counts_in_words
        return worded if width(worded) <= columns else self.marks + self.counts


class Overview:
    """Labels are as large as the room allows. With two rows to a label, the sides have the second."""

    def __init__(self, view: View, columns: int, rows: int) -> None:
        self.view, fight = view, view.fight
        self.people = boxes.people_by_zone(fight)
        acting = MarkedNames.of(view).acting
        self._crowds = {key: _crowd(self.people[key], acting) for key in fight.zones}
        self.marks: set[str] = set()
        """The symbols that `rows` has drawn."""
        self.spots = packed(
            tuple((key, zone.spot) for key, zone in fight.zones.items()),
            tuple((link.start, link.end) for link in fight.links.values()),
            _most_columns(len(fight.zones), columns, (rows + 1) // 2),
            (rows + 1) // 2,
        )
        xs, ys = (max(axis) + 1 for axis in zip(*self.spots.values(), strict=True))
        gap = 3 if (columns + 3) // xs - 3 >= ROOMY else 1
        down = 2 if 3 * ys - 1 <= rows else 1
        widths = self._widths(xs, columns - gap * (xs - 1), is_one_row=down == 1)
        starts = [0, *accumulate(each + gap for each in widths)]
        self.rects = {key: Rect(starts[x], y * (down + 1), widths[x], down) for key, (x, y) in self.spots.items()}
        self.width, self.height = starts[-1] - gap, ys * (down + 1) - 1
        ends = tuple((key, self.rects[link.start], self.rects[link.end]) for key, link in view.fight.links.items())
        self.traces = traced(tuple(self.rects.values()), ends, self.width, self.height)

    def _widths(self, count: int, room: int, *, is_one_row: bool) -> list[int]:
        """Shares the room among the columns. Where people share a name's row, their column is widened first."""
        widths, extra = [NARROWEST] * count, [0] * count
        for key, (x, _) in self.spots.items():
            if is_one_row and (counts := self._crowds[key].counts):
                extra[x] = max(extra[x], width(counts) + len(TURN) + 1)
        for _ in range(min(room, WIDEST * count) - sum(widths)):
            growing = (x for x in range(count) if widths[x] < WIDEST)
            widths[min(growing, key=lambda x: widths[x] - extra[x])] += 1
        return widths

    def occupied(self, columns: int) -> list[Line]:
        """Names each occupied zone in full and counts its sides, if any of their labels is too small to."""
        parts, is_cut = list[Line](), False
        for key, zone in self.view.fight.zones.items():
            if counts := self._crowds[key].counts:
                rect, name = self.rects[key], boxes.title(self.view.fight, zone)
                beside = width(counts) + len(TURN + UNDRAWN) if rect.height == 1 else 0
                is_cut = is_cut or max(width(name) + beside, width(counts) + len(TURN + UNDRAWN)) > rect.width
                parts.append([("  " if parts else "", ""), *name, (" ", ""), *self._crowds[key].line(0)])
        return wrap_between(parts, columns) if is_cut else []

    def zone_at(self, x: int, y: int) -> Id | None:
        return next((key for key, rect in self.rects.items() if rect.holds(x, y)), None)

    def rows(self) -> list[Line]:
        fight = self.view.fight
        rows: list[dict[int, Line]] = [{} for _ in range(self.height)]
        links_at = Counter(cell for trace in self.traces.values() for cell in trace)
        for key, trace in self.traces.items():
            self._add_link(rows, key, trace, links_at)
        undrawn = {end for key, link in fight.links.items() if key not in self.traces for end in (link.start, link.end)}
        if undrawn:
            self.marks.add(UNDRAWN)
        for key, rect in self.rects.items():
            self.marks |= boxes.fog_marks(fight, fight.zones[key], self.people[key])
            if is_stand_in(key):
                self._add_stub(rows, fight.zones[key])
                continue
            label = self._label(fight.zones[key], has_more_links=key in undrawn)
            for y, line in enumerate(label, rect.y):
                rows[y][rect.x] = line
        return [set_out(row) for row in rows]

    def _add_link(self, rows: list[dict[int, Line]], key: Id, trace: Trace, links_at: Counter[tuple[int, int]]) -> None:
        """Draws a link between two labels. They have no border, so its marks go on the link itself."""
        link = self.view.fight.links[key]
        role = boxes.link_role(self.view, link)
        strokes = {cell: (symbol, role) for cell, symbol in link_strokes(link, list(trace), links_at).items()}
        del strokes[trace[0]], strokes[trace[-1]]
        plain = [cell for cell in trace[1:-1] if links_at[cell] == 1]
        if link.shut or link.blind:
            plain = [cell for cell in plain if strokes[cell][0] not in (boxes.SHUT, boxes.BLIND)]
        if link.one_way and trace[-2] in plain:
            plain.remove(trace[-2])
            strokes[trace[-2]] = (ARROWS[trace[-2][0] - trace[-1][0], trace[-2][1] - trace[-1][1]], role)
        if link.secret and plain:
            strokes[plain[0]] = (boxes.SECRET, role)
        for (x, y), stroke in strokes.items():
            rows[y][x] = [stroke]
            self.marks.add(stroke[0])

    def _add_stub(self, rows: list[dict[int, Line]], stub: Zone) -> None:
        """Draws a small label where its link ends."""
        rect, label = self.rects[stub.id], stub_label(stub, boxes.box_role(self.view, stub))
        if width(label) > rect.width:
            label = crop(label, 1, rect.width)
        trace = self.traces.get(-stub.id, ())
        x, y = next((cell for cell in trace if rect.holds(*cell)), (rect.x, rect.y))
        rows[y][max(min(x - width(label) // 2, rect.x + rect.width - width(label)), rect.x)] = label

    def _label(self, zone: Zone, *, has_more_links: bool) -> list[Line]:
        rect, role = self.rects[zone.id], boxes.box_role(self.view, zone)
        fight, crowd = self.view.fight, self._crowds[zone.id]
        more = [(UNDRAWN, "link")] if has_more_links else []
        room = rect.width - width(more)
        if rect.height == 1:
            present = crowd.line(room - width(boxes.title(fight, zone)) - 1)
            present = crop(present, 0, room - 1)
            lines = [spread(_name(fight, zone, room - width(present), role), present + more, rect.width)]
        else:
            lines = [
                fit(_name(fight, zone, rect.width, role), rect.width),
                spread(crop(crowd.line(room), 0, room), more, rect.width),
            ]
        if role in ("lit", "strong"):
            return [[(text, "banner" if role == "lit" else "marked") for text, _ in line] for line in lines]
        shade = "selected" if role == "here" else "bar"
        return [[(text, f"{shade} {own}") for text, own in line] for line in lines]


def _most_columns(zones: int, columns: int, rows: int) -> int:
    """Returns how many columns of labels to pack into. They are the narrowest only if the zones need that many."""
    wider = (columns + 1) // (NARROWEST + 2)
    return wider if zones <= wider * rows * MOST_FULL else (columns + 1) // (NARROWEST + 1)


def _name(fight: Fight, zone: Zone, columns: int, role: str) -> Line:
    """Cuts a name without an ellipsis or a secret's brackets, which would take the place of letters.

    A number at its end is kept, so that Room 13 becomes R13.
    """
    ((name, own),) = boxes.title(fight, zone)
    own = "here active" if role == "here" else own
    if width([(name, own)]) <= columns:
        return [(name, own)]
    mark = boxes.fog_mark(fight, zone)
    name = mark + zone.name
    stem = name.rstrip("0123456789")
    number = name[len(stem) :]
    if not number or len(number) > columns or width([(name, own)]) <= columns:
        return crop([(name, own)], 0, columns)
    room = columns - len(number)
    return [
        *crop([(stem, own)], 0, room if width([(stem.rstrip(), own)]) <= room else min(room, len(mark) + 1)),
        (number, own),
    ]


def _crowd(people: Sequence[Combatant], acting: frozenset[Id]) -> _Crowd:
    groups = sides(who for who in people if not who.defeated)
    marks = [(TURN, "heading")] if any(who.id in acting for who in people) else []
    if any(who.unseen for side in groups for who in side):
        marks.append((UNSEEN, "link"))
    counts = [
        (f"{badge(side[0])[0]}{len(side)}", "token-object" if side[0].kind else f"token-{side[0].side}")
        for side in groups
    ]
    return _Crowd(marks, counts, joined(([(_counted(side), badge(side[0])[1])] for side in groups), " "))


def _counted(side: Sequence[Combatant]) -> str:
    word = side[0].kind or side[0].side
    if len(side) == 1:
        return f"1 {word}"
    return f"{len(side)} allies" if word == "ally" else f"{len(side)} {word}s"
