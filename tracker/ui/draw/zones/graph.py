"""Boxes and routed links, set out as characters."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import pairwise

from msgspec import Struct

from tracker.core.caching import remembering_latest
from tracker.core.fight import Fight
from tracker.core.map import Link, Spot, Zone
from tracker.core.state import Id
from tracker.core.words import Line, Span
from tracker.core.zones.exits import is_stand_in
from tracker.ui.draw.names import MarkedNames, NameRow, text_rows
from tracker.ui.draw.text import crop, fit, width, wrap
from tracker.ui.draw.view import View
from tracker.ui.draw.zones import boxes
from tracker.ui.draw.zones.exits import stub_label
from tracker.ui.draw.zones.lattice import BOX, CELL, Path, Point, routed

UPRIGHT_GAP = "╎"
PASSAGE = 4
"""The width of a column that has links or stubs but no box."""
LIGHT_BORDER = ("─", "│", "┌┐", "└┘")
HEAVY_BORDER = ("━", "┃", "┏┓", "┗┛")
CORNERS = {(1, 1): "╭", (-1, 1): "╮", (1, -1): "╰", (-1, -1): "╯"}
"""The key is the directions of the corner's two arms, across and down."""
DOORS = {(1, 0): "├", (-1, 0): "┤", (0, 1): "┬", (0, -1): "┴"}
ARROWS = {(1, 0): "◀", (-1, 0): "▶", (0, 1): "▲", (0, -1): "▼"}
"""In DOORS and ARROWS, the key is the direction in which the link leaves the box."""


class Rect(Struct, frozen=True):
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def meets(self, other: "Rect") -> bool:
        is_level = self.y < other.y + other.height and other.y < self.y + self.height
        return is_level and self.x < other.x + other.width and other.x < self.x + self.width


class Axis:
    """Maps the lattice's columns (`dimension` 0) or its rows (`dimension` 1) to positions among the characters."""

    def __init__(self, dimension: int, spots: Iterable[Spot], paths: Iterable[Path]) -> None:
        self.box, self.cell = BOX[dimension], CELL[dimension]
        self.used = {point[dimension] for path in paths for point in _corners(path)}
        boxed = [spot[dimension] for spot in spots]
        self.first = min([*boxed, *((at + self.cell - self.box) // self.cell for at in self.used)])
        self.last = max([*boxed, *(at // self.cell for at in self.used)])
        self.at: dict[int, int] = {}
        """The character at which each door and track of the lattice falls."""
        self.starts: dict[int, int] = {}
        """The character at which each column or row of boxes starts."""
        self.length = 0

    def tracks(self, index: int) -> list[int]:
        """Lists the tracks that are in use in the gutter after a column or row of boxes."""
        return [at for at in range(index * self.cell + self.box, (index + 1) * self.cell) if at in self.used]

    def add_boxes(self, index: int, size: int, doors: Iterable[int]) -> None:
        """Appends a column or row of boxes. `doors` are the offsets in a box at which links may meet it."""
        self.starts[index] = self.length
        self.at.update((index * self.cell + door, self.length + offset) for door, offset in enumerate(doors))
        self.length += size

    def add_gutter(self, index: int, *, spaced: bool, least: int) -> None:
        """Appends the gutter after some boxes. `spaced` keeps a character clear on either side of each track."""
        start, tracks = self.length, self.tracks(index)
        space = 1 if spaced else 0
        for track in tracks:
            self.at[track] = self.length + space
            self.length += 1 + space
        if tracks:
            self.length += space
        if self.first <= index < self.last:
            self.length = max(self.length, start + least)

    def index_at(self, position: int) -> int:
        """Returns the column or row of boxes at a character. Anywhere off the map counts as the next one out."""
        if position >= self.length:
            return self.last + 1
        return max((index for index, start in self.starts.items() if start <= position), default=self.first - 1)


def margin(*, is_padded: bool) -> int:
    """Returns how many characters there are from a box's outside to its text."""
    return 2 if is_padded else 1


def gutter(*, is_padded: bool) -> int:
    """Returns the fewest characters between two columns of boxes."""
    return 3 if is_padded else 2


@remembering_latest
def paths_of(fight: Fight) -> Mapping[Id, Path]:
    spots = {zone.id: zone.spot for zone in fight.zones.values()}
    ends = tuple((link.id, spots[link.start], spots[link.end]) for link in fight.links.values())
    return routed(frozenset(spots.values()), ends)


def columns_across(fight: Fight, widths: Mapping[int, int], *, is_padded: bool) -> Axis:
    """Lays out the columns of boxes, given the width of the text in each. One that has no box is a narrow passage."""
    across = Axis(0, (zone.spot for zone in fight.zones.values()), paths_of(fight).values())
    across.add_gutter(across.first - 1, spaced=True, least=0)
    for column in range(across.first, across.last + 1):
        size = widths.get(column, PASSAGE) + 2 * margin(is_padded=is_padded)
        across.add_boxes(column, size, (size // 4, size // 2, size * 3 // 4))
        across.add_gutter(column, spaced=True, least=gutter(is_padded=is_padded))
    return across


def _corners(path: Path) -> list[Point]:
    """Returns a path's two ends, and between them the points at which it turns."""
    steps = zip(path, path[1:], path[2:], strict=False)
    turns = (point for before, point, after in steps if before[0] != after[0] and before[1] != after[1])
    return [path[0], *turns, path[-1]]


def _heading(start: Point, end: Point) -> Point:
    """Returns the direction from one point to another, as -1, 0 or 1 on each axis."""
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


class Graph:
    """The whole map, of which `window` draws a part.

    `widths` has the width of the text in each column of boxes.
    """

    def __init__(self, view: View, widths: Mapping[int, int], *, is_padded: bool, benefits: bool = True) -> None:
        self.view, self.margin, self.paths = view, margin(is_padded=is_padded), paths_of(view.fight)
        spots = {zone.id: zone.spot for zone in view.fight.zones.values()}
        self.widths = {x: widths.get(x, PASSAGE) for x, _ in spots.values()}
        self.texts = self._texts(benefits)
        self.across = columns_across(view.fight, self.widths, is_padded=is_padded)
        self.down = Axis(1, spots.values(), self.paths.values())
        heights = self._row_heights(spots)
        self._lay_out_rows(heights)
        self._boxes = {
            key: Rect(self.across.starts[x], self.down.starts[y], self.widths[x] + 2 * self.margin, heights[y])
            for key, (x, y) in spots.items()
        }
        self.rects = {key: self._stub(key) if is_stand_in(key) else box for key, box in self._boxes.items()}

    def _stub(self, key: Id) -> Rect:
        """Places a stub's label just inside where its box would be, at the end of its link."""
        box, link = self._boxes[key], self.view.fight.links[-key]
        length = width(stub_label(self.view.fight.zones[key], ""))
        x, y = box.x, box.y
        if path := self.paths.get(link.id):
            cells = self._cells(link, path)
            x, y = cells[0] if link.start == key else cells[-1]
        left = max(min(x - length // 2, box.x + box.width - 1 - length), box.x + 1)
        return Rect(left, max(min(y, box.y + box.height - 2), box.y + 1), length, 1) if path else Rect(x, y, length, 1)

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

    def _row_heights(self, spots: Mapping[Id, Spot]) -> dict[int, int]:
        """Makes each row of boxes tall enough for its longest text, and for the links that run level with it."""
        lines = Counter[int]()
        for key, (_, row) in spots.items():
            lines[row] = max(lines[row], len(self.texts[key]), 1)
        for path in self.paths.values():
            for before, point in pairwise(path):
                if before[1] == point[1] and point[1] % CELL[1] < BOX[1]:
                    row, door = divmod(point[1], CELL[1])
                    lines[row] = max(lines[row], door + 1)
        return {row: lines[row] + 2 for row in range(self.down.first, self.down.last + 1)}

    def _lay_out_rows(self, heights: Mapping[int, int]) -> None:
        """Leaves room in each gutter for its tracks, and for the symbols on the links that start up or down it."""
        down, for_symbols = self.down, Counter[int]()
        for key, path in self.paths.items():
            if path[0][0] == path[1][0]:
                row = path[1][1] // CELL[1]
                for_symbols[row] = max(for_symbols[row], _room_for_symbols(self.view.fight.links[key]))
        down.add_gutter(down.first - 1, spaced=False, least=0)
        for row, height in heights.items():
            down.add_boxes(row, height, (1, 2))
            down.add_gutter(row, spaced=False, least=max(len(down.tracks(row)) + for_symbols[row], 1))

    def zone_at(self, x: int, y: int) -> Id | None:
        return next((key for key, rect in self.rects.items() if rect.holds(x, y)), None)

    def thing_at(self, x: int, y: int) -> Id | None:
        """Returns the combatant whose name is at a position, or else the zone whose box is."""
        zone = self.zone_at(x, y)
        if zone is None:
            return None
        rect, rows = self.rects[zone], self.texts[zone]
        if 0 < y - rect.y <= len(rows):
            return rows[y - rect.y - 1].who_at(x - rect.x - self.margin) or zone
        return zone

    def _cells(self, link: Link, path: Path) -> list[Point]:
        """Lists the characters that a link covers, from the border of one box to the border of the other."""
        corners = [(self.across.at[x], self.down.at[y]) for x, y in _corners(path)]
        corners[0] = _on_border(self._boxes[link.start], corners[0], _heading(path[0], path[1]))
        corners[-1] = _on_border(self._boxes[link.end], corners[-1], _heading(path[-1], path[-2]))
        cells = corners[:1]
        for corner in corners[1:]:
            dx, dy = _heading(cells[-1], corner)
            while cells[-1] != corner:
                cells.append((cells[-1][0] + dx, cells[-1][1] + dy))
        return cells

    @cached_property
    def _strokes(self) -> dict[Point, Span]:
        """Returns the symbol and role of every character that a link covers."""
        links = self.view.fight.links
        covered = {key: self._cells(links[key], path) for key, path in self.paths.items()}
        links_at = Counter(cell for cells in covered.values() for cell in cells)
        strokes: dict[Point, Span] = {}
        for key, cells in covered.items():
            strokes |= link_strokes(links[key], cells, links_at, boxes.link_role(self.view, links[key]))
        return strokes

    def window(self, shown: Rect) -> list[Line]:
        """Draws the part of the map that is within a rectangle of characters."""
        rows: list[dict[int, Line]] = [{} for _ in range(shown.height)]
        for (x, y), stroke in self._strokes.items():
            if 0 <= y - shown.y < shown.height:
                rows[y - shown.y][x] = [stroke]
        for key, rect in self.rects.items():
            if is_stand_in(key):
                if rect.meets(shown):
                    stub = self.view.fight.zones[key]
                    rows[rect.y - shown.y][rect.x] = stub_label(stub, boxes.box_role(self.view, stub))
            elif rect.x < shown.x + shown.width and shown.x < rect.x + rect.width:
                zone = self.view.fight.zones[key]
                role = boxes.box_role(self.view, zone)
                for y in range(max(rect.y, shown.y), min(rect.y + rect.height, shown.y + shown.height)):
                    self._add_box_row(rows[y - shown.y], zone, role, rect, y - rect.y)
        if shown.x == 0 and self.across.length <= shown.width:
            return [set_out(row) for row in rows]
        return [crop(set_out(row), shown.x, shown.width) for row in rows]

    def marks(self, shown: Rect) -> set[str]:
        """Returns the symbols on the links, and the marks in the boxes, that are within a rectangle."""
        fight, people = self.view.fight, boxes.people_by_zone(self.view.fight)
        zones = {key for key, rect in self.rects.items() if rect.meets(shown)}
        marks = {symbol for cell, (symbol, _) in self._strokes.items() if symbol not in "─│" and shown.holds(*cell)}
        for key in zones:
            marks |= boxes.marks_in_box(self.view, fight.zones[key], people[key])
        for link in fight.links.values():
            if link.id not in self.paths and zones & {link.start, link.end}:
                marks.update(boxes.link_marks(link))
        return marks

    def _add_box_row(self, row: dict[int, Line], zone: Zone, role: str, rect: Rect, y: int) -> None:
        """Adds row `y` of a box. The ends of any links are in the row already, and the border goes round them."""
        right = rect.x + rect.width - 1
        flat, upright, top, bottom = HEAVY_BORDER if role in ("lit", "strong") else LIGHT_BORDER
        if y in (0, rect.height - 1):
            corners = top if y == 0 else bottom
            row[rect.x], row[right] = [(corners[0], role)], [(corners[1], role)]
            for start, end in pairwise([x for x in range(rect.x, right + 1) if x in row]):
                row[start] = [*row[start], (flat * (end - start - 1), role)]
        else:
            texts = self.texts[zone.id]
            row[rect.x + self.margin] = fit(texts[y - 1].line if y <= len(texts) else [], self.widths[zone.spot[0]])
            row.setdefault(rect.x, [(upright, role)])
            row.setdefault(right, [(upright, role)])


def _on_border(rect: Rect, inside: Point, heading: Point) -> Point:
    """Returns where a line from a point inside a box meets the box's border."""
    (x, y), (dx, dy) = inside, heading
    if dx:
        return rect.x + rect.width - 1 if dx > 0 else rect.x, y
    return x, rect.y + rect.height - 1 if dy > 0 else rect.y


def link_strokes(link: Link, cells: list[Point], links_at: Mapping[Point, int], role: str) -> dict[Point, Span]:
    """Draws one link along its cells. `links_at` says how many links cover each cell."""
    flat, upright = (boxes.GAP, UPRIGHT_GAP) if link.gap else ("─", "│")
    strokes: dict[Point, Span] = {}
    uncrossed = []
    for before, cell, after in zip(cells, cells[1:], cells[2:], strict=False):
        is_upright = before[0] == after[0]
        if not is_upright and before[1] != after[1]:
            arms = (before[0] + after[0] - 2 * cell[0], before[1] + after[1] - 2 * cell[1])
            strokes[cell] = (CORNERS[arms], role)
        elif links_at[cell] == 1:
            strokes[cell] = (upright if is_upright else flat, role)
            uncrossed.append(cell)
        elif is_upright:
            # Where two cross, the upright one passes over, so that neither looks joined to the other.
            strokes[cell] = (upright, role)
    if uncrossed and (link.shut or link.blind):
        strokes[uncrossed[len(uncrossed) // 2]] = (boxes.SHUT if link.shut else boxes.BLIND, role)
    far_ends = ARROWS if link.one_way else DOORS
    strokes[cells[0]] = (boxes.SECRET if link.secret else DOORS[_heading(cells[0], cells[1])], role)
    strokes[cells[-1]] = (far_ends[_heading(cells[-1], cells[-2])], role)
    # A stub has no border for the link to join.
    if is_stand_in(link.start):
        strokes[cells[0]] = (upright if cells[0][0] == cells[1][0] else flat, role)
    if is_stand_in(link.end) and not link.one_way:
        strokes[cells[-1]] = (upright if cells[-1][0] == cells[-2][0] else flat, role)
    return strokes


def _room_for_symbols(link: Link) -> int:
    """Returns how many characters a link needs, clear of crossings, to show its kind."""
    return sum((link.shut or link.blind, link.gap))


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
