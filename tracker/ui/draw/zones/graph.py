"""Boxes and routed links, set out as characters."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise

from msgspec import Struct

from tracker.core.fight import Combatant, Id, Link, Spot, Zone
from tracker.core.words import Line
from tracker.ui.draw.text import crop, fit, width, wrap
from tracker.ui.draw.view import View
from tracker.ui.draw.zones import boxes
from tracker.ui.draw.zones.lattice import BOX, CELL, Path, Point, routed

GUTTER = 3
CORNERS = {(1, 1): "╭", (-1, 1): "╮", (1, -1): "╰", (-1, -1): "╯"}
"""By the directions of their two arms, across and down."""
DOORS = {(1, 0): "├", (-1, 0): "┤", (0, 1): "┬", (0, -1): "┴"}
ARROWS = {(1, 0): "◀", (-1, 0): "▶", (0, 1): "▲", (0, -1): "▼"}
"""Both by the direction in which the link lies from the box."""


class Rect(Struct, frozen=True):
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height


class Axis:
    """Where the lattice's columns, or its rows, fall among the characters."""

    def __init__(self, which: int, spots: Iterable[Spot], paths: Iterable[Path]) -> None:
        self.box, self.cell = BOX[which], CELL[which]
        self.used = {point[which] for path in paths for point in _corners(path)}
        boxed = [spot[which] for spot in spots]
        self.first = min([*boxed, *((at + self.cell - self.box) // self.cell for at in self.used)])
        self.last = max([*boxed, *(at // self.cell for at in self.used)])
        self.at: dict[int, int] = {}
        self.starts: dict[int, int] = {}
        self.length = 0

    def tracks(self, index: int) -> list[int]:
        """Those in use in the gutter after a column or row of boxes."""
        return [at for at in range(index * self.cell + self.box, (index + 1) * self.cell) if at in self.used]

    def add_boxes(self, index: int, size: int, doors: Iterable[int]) -> None:
        self.starts[index] = self.length
        self.at.update((index * self.cell + door, self.length + offset) for door, offset in enumerate(doors))
        self.length += size

    def add_gutter(self, index: int, *, spaced: bool, least: int) -> None:
        """`spaced` keeps a character clear on either side of each track."""
        start, tracks = self.length, self.tracks(index)
        for track in tracks:
            self.at[track] = self.length + spaced
            self.length += 1 + spaced
        self.length += spaced and bool(tracks)
        if self.first <= index < self.last:
            self.length = max(self.length, start + least)

    def index_at(self, position: int) -> int:
        """The column or row of boxes at a character. Just off the map is the next one out."""
        if position >= self.length:
            return self.last + 1
        return max((index for index, start in self.starts.items() if start <= position), default=self.first - 1)


def margin(*, compact: bool) -> int:
    """From a box's outside to its text."""
    return 1 if compact else 2


def _corners(path: Path) -> list[Point]:
    turns = zip(path, path[1:], path[2:], strict=False)
    return [
        path[0],
        *(point for before, point, after in turns if before[0] != after[0] and before[1] != after[1]),
        path[-1],
    ]


def _heading(start: Point, end: Point) -> Point:
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


class Graph:
    """The whole map, of which `window` draws a part. `columns` is the width of a box's text."""

    def __init__(self, view: View, columns: int, *, compact: bool) -> None:
        self.view, self.columns, fight = view, columns, view.fight
        self.margin = margin(compact=compact)
        spots = {zone.id: zone.spot for zone in fight.zones.values()}
        ends = tuple((link.id, spots[link.start], spots[link.end]) for link in fight.links.values())
        self.paths = routed(frozenset(spots.values()), ends)
        self.texts = self._texts(compact)
        self.across, self.down = (Axis(which, spots.values(), self.paths.values()) for which in (0, 1))
        self._measure(spots)
        self.rects = {
            key: Rect(self.across.starts[x], self.down.starts[y], columns + 2 * self.margin, self._heights[y])
            for key, (x, y) in spots.items()
        }

    def _texts(self, compact: bool) -> dict[Id, list[Line]]:
        view, fight = self.view, self.view.fight
        bearings = view.game.map_rules.bearings(fight, view.game, view.selected) if view.selected else {}
        people: dict[Id | None, list[Combatant]] = defaultdict(list)
        for who in fight.roster():
            people[who.zone].append(who)
        texts = {
            key: boxes.contents(view, zone, people[key], bearings.get(key), self.columns, compact=compact)
            for key, zone in fight.zones.items()
        }
        for link in fight.links.values():
            for key in () if link.id in self.paths else (link.start, link.end):
                named = boxes.named_link(view, fight.zones[key], link)
                texts[key] += wrap([(text, self._link_role(link)) for text, _ in named], self.columns, 2)
        return texts

    def _measure(self, spots: Mapping[Id, Spot]) -> None:
        across, down, size = self.across, self.down, self.columns + 2 * self.margin
        across.add_gutter(across.first - 1, spaced=True, least=0)
        for column in range(across.first, across.last + 1):
            across.add_boxes(column, size, (size // 4, size // 2, size * 3 // 4))
            across.add_gutter(column, spaced=True, least=GUTTER)
        lines = Counter[int]()
        for key, (_, row) in spots.items():
            lines[row] = max(lines[row], len(self.texts[key]))
        for path in self.paths.values():
            for before, point in pairwise(path):
                if before[1] == point[1] and point[1] % CELL[1] < BOX[1]:
                    row, door = divmod(point[1], CELL[1])
                    lines[row] = max(lines[row], door + 1)
        self._heights = {row: lines[row] + 2 for row in range(down.first, down.last + 1)}
        spare = Counter[int]()
        for key, path in self.paths.items():
            if path[0][0] == path[1][0]:
                row = path[1][1] // CELL[1]
                spare[row] = max(spare[row], _marks(self.view.fight.links[key]))
        down.add_gutter(down.first - 1, spaced=False, least=0)
        for row, height in self._heights.items():
            down.add_boxes(row, height, (1, 2))
            down.add_gutter(row, spaced=False, least=max(len(down.tracks(row)) + spare[row], 1))

    def zone_at(self, x: int, y: int) -> Id | None:
        return next((key for key, rect in self.rects.items() if rect.holds(x, y)), None)

    def _link_role(self, link: Link) -> str:
        lit = any({link.start, link.end} == {*leg} for leg in pairwise(self.view.highlight.route))
        pointed = self.view.zone and self.view.zone.id in (link.start, link.end)
        return "lit" if lit else "strong" if pointed else "secret" if link.secret else "link"

    def _box_role(self, zone: Zone) -> str:
        view = self.view
        if zone.id in view.highlight.route or zone.id in view.highlight.zones:
            return "lit"
        return "strong" if zone == view.zone else "here" if view.selected and view.selected.zone == zone.id else "box"

    def _cells(self, link: Link, path: Path) -> list[Point]:
        """The characters that a link covers, from the edge of one box to the edge of the other."""
        corners = [(self.across.at[x], self.down.at[y]) for x, y in _corners(path)]
        for key, end, inward in ((link.start, 0, 1), (link.end, -1, -2)):
            rect, (dx, dy), (x, y) = self.rects[key], _heading(path[end], path[inward]), corners[end]
            edge_x, edge_y = rect.x + (rect.width - 1) * (dx > 0), rect.y + (rect.height - 1) * (dy > 0)
            corners[end] = (edge_x, y) if dx else (x, edge_y)
        cells = corners[:1]
        for corner in corners[1:]:
            dx, dy = _heading(cells[-1], corner)
            while cells[-1] != corner:
                cells.append((cells[-1][0] + dx, cells[-1][1] + dy))
        return cells

    def _strokes(self) -> dict[Point, tuple[str, str]]:
        links = self.view.fight.links
        covered = {key: self._cells(links[key], path) for key, path in self.paths.items()}
        crossings = Counter(cell for cells in covered.values() for cell in cells)
        strokes = {}
        for key, cells in covered.items():
            link, role, clear = links[key], self._link_role(links[key]), []
            flat, upright = (boxes.GAP, "╎") if link.gap else ("─", "│")
            for before, cell, after in zip(cells, cells[1:], cells[2:], strict=False):
                if before[0] != after[0] and before[1] != after[1]:
                    strokes[cell] = (
                        CORNERS[before[0] + after[0] - 2 * cell[0], before[1] + after[1] - 2 * cell[1]],
                        role,
                    )
                elif crossings[cell] == 1 or before[0] == after[0]:
                    # Where two cross, the upright one passes over, so that neither looks joined to the other.
                    strokes[cell] = (upright if before[0] == after[0] else flat, role)
                    clear += [cell] * (crossings[cell] == 1)
            if link.shut or link.blind:
                strokes[clear[len(clear) // 2]] = (boxes.SHUT if link.shut else boxes.BLIND, role)
            strokes[cells[0]] = (boxes.SECRET if link.secret else DOORS[_heading(cells[0], cells[1])], role)
            strokes[cells[-1]] = ((ARROWS if link.one_way else DOORS)[_heading(cells[-1], cells[-2])], role)
        return strokes

    def window(self, shown: Rect) -> list[Line]:
        rows: list[dict[int, Line]] = [{} for _ in range(shown.height)]
        for (x, y), stroke in self._strokes().items():
            if 0 <= y - shown.y < shown.height:
                rows[y - shown.y][x] = [stroke]
        for key, rect in self.rects.items():
            if rect.x < shown.x + shown.width and shown.x < rect.x + rect.width:
                for y in range(max(rect.y, shown.y), min(rect.y + rect.height, shown.y + shown.height)):
                    self._add_box_row(rows[y - shown.y], self.view.fight.zones[key], rect, y - rect.y)
        return [crop(_set_out(row), shown.x, shown.width) for row in rows]

    def _add_box_row(self, row: dict[int, Line], zone: Zone, rect: Rect, y: int) -> None:
        """Round the ends of any links, which are there already."""
        role, right = self._box_role(zone), rect.x + rect.width - 1
        flat, upright, *corners = list("━┃┏┓┗┛" if role in ("lit", "strong") else "─│┌┐└┘")
        if y in (0, rect.height - 1):
            row[rect.x], row[right] = [(corners[2 if y else 0], role)], [(corners[3 if y else 1], role)]
            for start, end in pairwise([x for x in range(rect.x, right + 1) if x in row]):
                row[start] = [*row[start], (flat * (end - start - 1), role)]
        else:
            text = self.texts[zone.id][y - 1 : y]
            row[rect.x + self.margin] = fit(text[0] if text else [], self.columns)
            row.setdefault(rect.x, [(upright, role)])
            row.setdefault(right, [(upright, role)])


def _marks(link: Link) -> int:
    """How many characters it needs, clear of crossings, to show its kind."""
    return (link.shut or link.blind) + link.gap


def _set_out(pieces: dict[int, Line]) -> Line:
    """Pieces by their position, as one line."""
    line: Line = []
    at = 0
    for x in sorted(pieces):
        line += [(" " * (x - at), ""), *pieces[x]] if x > at else pieces[x]
        at = x + width(pieces[x])
    return line
