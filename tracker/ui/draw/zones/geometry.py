"""Where the boxes and the routed links of the zone map fall among the characters."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import pairwise

from msgspec import Struct

from tracker.core.fight import Fight
from tracker.core.map import Link, Spot, Zone
from tracker.core.state import Id
from tracker.core.zones.exits import is_stand_in
from tracker.ui.draw.text import width
from tracker.ui.draw.zones.exits import stub_label
from tracker.ui.draw.zones.lattice import BOX, CELL, Path, Point, heading_of, routed
from tracker.ui.draw.zones.strokes import link_strokes

PASSAGE = 4
"""The width of a column that has links or stubs but no box."""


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


class Plan:
    """The zones and the links of a map, and the path on the lattice of each link that can be drawn."""

    def __init__(self, zones: Iterable[Zone], links: Iterable[Link]) -> None:
        self.zones, self.links = {zone.id: zone for zone in zones}, {link.id: link for link in links}
        self.spots = {key: zone.spot for key, zone in self.zones.items()}
        ends = tuple((link.id, self.spots[link.start], self.spots[link.end]) for link in self.links.values())
        self.paths = routed(frozenset(self.spots.values()), ends)


def plan_of(fight: Fight) -> Plan:
    """Returns the very same plan for as long as the map is unchanged."""
    return _plan_of(tuple(fight.zones.values()), tuple(fight.links.values()))


_plan_of = lru_cache(maxsize=16)(Plan)


def columns_across(plan: Plan, widths: Mapping[int, int], *, is_padded: bool) -> Axis:
    """Lays out the columns of boxes, given the width of the text in each. One that has no box is a narrow passage."""
    across = Axis(0, plan.spots.values(), plan.paths.values())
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


class Geometry:
    """Where the boxes and the links are, in characters.

    `widths` has the width of the text in each column of boxes, and `lines` the most lines of text in each row of them.
    """

    def __init__(self, plan: Plan, widths: Mapping[int, int], lines: Mapping[int, int], *, is_padded: bool) -> None:
        self.zones, self.links, self.paths = plan.zones, plan.links, plan.paths
        self.margin = margin(is_padded=is_padded)
        self.across = columns_across(plan, widths, is_padded=is_padded)
        self.down = Axis(1, plan.spots.values(), self.paths.values())
        heights = self._row_heights(lines)
        self._lay_out_rows(heights)
        self._boxes = {
            key: Rect(self.across.starts[x], self.down.starts[y], widths[x] + 2 * self.margin, heights[y])
            for key, (x, y) in plan.spots.items()
        }
        self.rects = {key: self._stub(key) if is_stand_in(key) else box for key, box in self._boxes.items()}

    def _stub(self, key: Id) -> Rect:
        """Places a stub's label just inside where its box would be, at the end of its link."""
        box, link = self._boxes[key], self.links[-key]
        length = width(stub_label(self.zones[key], ""))
        x, y = box.x, box.y
        if path := self.paths.get(link.id):
            cells = self._cells(link, path)
            x, y = cells[0] if link.start == key else cells[-1]
        left = max(min(x - length // 2, box.x + box.width - 1 - length), box.x + 1)
        return Rect(left, max(min(y, box.y + box.height - 2), box.y + 1), length, 1) if path else Rect(x, y, length, 1)

    def _row_heights(self, text_lines: Mapping[int, int]) -> dict[int, int]:
        """Makes each row of boxes tall enough for its longest text, and for the links that run level with it."""
        lines = Counter(text_lines)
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
                for_symbols[row] = max(for_symbols[row], _room_for_symbols(self.links[key]))
        down.add_gutter(down.first - 1, spaced=False, least=0)
        for row, height in heights.items():
            down.add_boxes(row, height, (1, 2))
            down.add_gutter(row, spaced=False, least=max(len(down.tracks(row)) + for_symbols[row], 1))

    def _cells(self, link: Link, path: Path) -> list[Point]:
        """Lists the characters that a link covers, from the border of one box to the border of the other."""
        corners = [(self.across.at[x], self.down.at[y]) for x, y in _corners(path)]
        corners[0] = _on_border(self._boxes[link.start], corners[0], heading_of(path[0], path[1]))
        corners[-1] = _on_border(self._boxes[link.end], corners[-1], heading_of(path[-1], path[-2]))
        cells = corners[:1]
        for corner in corners[1:]:
            dx, dy = heading_of(cells[-1], corner)
            while cells[-1] != corner:
                cells.append((cells[-1][0] + dx, cells[-1][1] + dy))
        return cells

    @cached_property
    def strokes(self) -> dict[int, dict[int, tuple[str, Id]]]:
        """The symbol and the link at every character that a link covers, by its row and then its column."""
        covered = {key: self._cells(self.links[key], path) for key, path in self.paths.items()}
        links_at = Counter(cell for cells in covered.values() for cell in cells)
        strokes: dict[int, dict[int, tuple[str, Id]]] = {}
        for key, cells in covered.items():
            for (x, y), symbol in link_strokes(self.links[key], cells, links_at).items():
                strokes.setdefault(y, {})[x] = symbol, key
        return strokes


def geometry_of(plan: Plan, widths: Mapping[int, int], lines: Mapping[int, int], *, is_padded: bool) -> Geometry:
    """It is cached because the map holds still from one turn to the next."""
    return _geometry_of(plan, tuple(widths.items()), tuple(lines.items()), is_padded)


@lru_cache(maxsize=32)
def _geometry_of(
    plan: Plan, widths: tuple[tuple[int, int], ...], lines: tuple[tuple[int, int], ...], is_padded: bool
) -> Geometry:
    return Geometry(plan, dict(widths), dict(lines), is_padded=is_padded)


def _on_border(rect: Rect, inside: Point, heading: Point) -> Point:
    """Returns where a line from a point inside a box meets the box's border."""
    (x, y), (dx, dy) = inside, heading
    if dx:
        return rect.x + rect.width - 1 if dx > 0 else rect.x, y
    return x, rect.y + rect.height - 1 if dy > 0 else rect.y


def _room_for_symbols(link: Link) -> int:
    """Returns how many characters a link needs, clear of crossings, to show its kind."""
    return sum((link.shut or link.blind, link.gap))
