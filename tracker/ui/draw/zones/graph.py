"""The zone map as boxes of text, with the links between them."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise, zip_longest

from tracker.core.state import Id
from tracker.core.words import Line, Span
from tracker.core.zones.exits import is_stand_in
from tracker.ui.draw.names import MarkedNames, NameRow, text_rows
from tracker.ui.draw.text import crop, fit, width, wrap
from tracker.ui.draw.view import View
from tracker.ui.draw.zones import boxes
from tracker.ui.draw.zones.exits import stub_label
from tracker.ui.draw.zones.geometry import PASSAGE, Geometry, Rect, geometry_of, plan_of

LIGHT_BORDER = ("─", "│", "┌┐", "└┘")
HEAVY_BORDER = ("━", "┃", "┏┓", "┗┛")

_Slice = tuple[Id, str, tuple[Span, ...]]
"""What one row of the map has of a zone: its id, the role of its box, and its text or its stub's label."""


class Graph:
    """The whole map, of which `window` draws a part.

    `widths` has the width of the text in each column of boxes.
    """

    def __init__(self, view: View, widths: Mapping[int, int], *, is_padded: bool, benefits: bool = True) -> None:
        self.view, plan = view, plan_of(view.fight)
        self.paths = plan.paths
        self.widths = {x: widths.get(x, PASSAGE) for x, _ in plan.spots.values()}
        self.texts = self._texts(benefits)
        lines: dict[int, int] = {}
        for key, (_, row) in plan.spots.items():
            lines[row] = max(lines.get(row, 1), len(self.texts[key]))
        self._geometry = geometry = geometry_of(plan, self.widths, lines, is_padded=is_padded)
        self.across, self.down, self.rects = geometry.across, geometry.down, geometry.rects

    def _texts(self, benefits: bool) -> dict[Id, list[NameRow]]:
        """Returns the rows of text in each zone's box. A link that has no path is named in both of its boxes."""
        view, fight = self.view, self.view.fight
        bearings, people, marks = boxes.bearings(view), boxes.people_by_zone(fight), MarkedNames.of(view)
        texts: dict[Id, list[NameRow]] = {}
        for key, zone in fight.zones.items():
            if is_stand_in(key):
                texts[key] = []
                continue
            columns = self.widths[zone.spot[0]]
            texts[key] = boxes.heading(view, zone, bearings.get(key), columns)
            texts[key] += boxes.occupants(view, zone, people[key], marks, columns, benefits=benefits)
        for link in fight.links.values():
            if link.id in self.paths:
                continue
            for zone in (fight.zones[key] for key in (link.start, link.end) if not is_stand_in(key)):
                named = [(text, boxes.link_role(view, link)) for text, _ in boxes.named_link(view, zone, link)]
                texts[zone.id] += text_rows(wrap(named, self.widths[zone.spot[0]], 2))
        return texts

    def zone_at(self, x: int, y: int) -> Id | None:
        return next((key for key, rect in self.rects.items() if rect.holds(x, y)), None)

    def thing_at(self, x: int, y: int) -> Id | None:
        """Returns the combatant whose name is at a position, or else the zone whose box is."""
        zone = self.zone_at(x, y)
        if zone is None:
            return None
        rect, rows = self.rects[zone], self.texts[zone]
        if 0 < y - rect.y <= len(rows):
            return rows[y - rect.y - 1].who_at(x - rect.x - self._geometry.margin) or zone
        return zone

    def window(self, shown: Rect) -> list[Line]:
        """Draws the part of the map that is within a rectangle of characters."""
        view, fight = self.view, self.view.fight
        slices: dict[int, list[_Slice]] = {y: [] for y in range(shown.y, shown.y + shown.height)}
        for key, rect in self.rects.items():
            if rect.meets(shown):
                role = boxes.box_role(view, fight.zones[key])
                if is_stand_in(key):
                    lines = [stub_label(fight.zones[key], role)]
                else:
                    lines = [[], *(row.line for row in self.texts[key])]
                for y, line in zip_longest(range(rect.y, rect.y + rect.height), lines):
                    if y in slices:
                        slices[y].append((key, role, tuple(line or ())))
        link_roles = tuple((key, boxes.link_role(view, fight.links[key])) for key in self.paths)
        rows = [_row(self._geometry, y, tuple(each), link_roles) for y, each in slices.items()]
        if shown.x == 0 and self.across.length <= shown.width:
            return rows
        return [crop(row, shown.x, shown.width) for row in rows]

    def marks(self, shown: Rect) -> set[str]:
        """Returns the symbols on the links, and the marks in the boxes, that are within a rectangle."""
        fight, people = self.view.fight, boxes.people_by_zone(self.view.fight)
        zones = {key for key, rect in self.rects.items() if rect.meets(shown)}
        marks = {
            symbol
            for y, strokes in self._geometry.strokes.items()
            for x, (symbol, _) in strokes.items()
            if symbol not in "─│" and shown.holds(x, y)
        }
        for key in zones:
            marks |= boxes.marks_in_box(self.view, fight.zones[key], people[key])
        for link in fight.links.values():
            if link.id not in self.paths and zones & {link.start, link.end}:
                marks.update(boxes.link_marks(link))
        return marks


@lru_cache(maxsize=512)
def _row(geometry: Geometry, y: int, slices: tuple[_Slice, ...], link_roles: tuple[tuple[Id, str], ...]) -> Line:
    """Draws one row of the map. It is cached because a turn changes only a few of them."""
    roles = dict(link_roles)
    pieces = {x: [(symbol, roles[link])] for x, (symbol, link) in geometry.strokes.get(y, {}).items()}
    for key, role, text in slices:
        rect = geometry.rects[key]
        if is_stand_in(key):
            pieces[rect.x] = [*text]
        else:
            _add_box_row(pieces, rect, y - rect.y, role, [*text], geometry.margin)
    return set_out(pieces)


def _add_box_row(row: dict[int, Line], rect: Rect, y: int, role: str, text: Line, margin: int) -> None:
    """Adds row `y` of a box. The ends of any links are in the row already, and the border goes round them."""
    right = rect.x + rect.width - 1
    flat, upright, top, bottom = HEAVY_BORDER if role in ("lit", "strong") else LIGHT_BORDER
    if y in (0, rect.height - 1):
        corners = top if y == 0 else bottom
        row[rect.x], row[right] = [(corners[0], role)], [(corners[1], role)]
        for start, end in pairwise([x for x in range(rect.x, right + 1) if x in row]):
            row[start] = [*row[start], (flat * (end - start - 1), role)]
    else:
        row[rect.x + margin] = fit(text, rect.width - 2 * margin)
        row.setdefault(rect.x, [(upright, role)])
        row.setdefault(right, [(upright, role)])


def set_out(pieces: dict[int, Line]) -> Line:
    """Joins pieces into one line, with spaces to bring each to the position that is its key."""
    line: Line = []
    at = 0
    for x in sorted(pieces):
        if x > at:
            line.append((" " * (x - at), ""))
        line += pieces[x]
        at = x + width(pieces[x])
    return line
