"""The scene pane: the zone graph, which pans and follows the selection, or a list when that suits better."""

from math import ceil

from textual import events

from tracker.core.fight import Fight, Id, Zone
from tracker.core.words import Line, quote
from tracker.ui.directions import Direction
from tracker.ui.draw.frame import Page
from tracker.ui.draw.story import story
from tracker.ui.draw.text import joined
from tracker.ui.draw.view import View
from tracker.ui.draw.zones import boxes, listing
from tracker.ui.draw.zones.graph import GUTTER, Graph, Rect, margin
from tracker.ui.panes.pane import FightPane
from tracker.ui.selection import SCENE

FORMS = ("boxes", "compact", "list")
BOX_WIDTHS = (14, 24)
"""The least and the most width of the text in a box."""
COMPACT_WIDTHS = (10, 16)
LARGE_GRID_ROWS = 14
ROW_OF_BOXES = 4
"""The least height of a row of boxes."""


def has_zone_map(fight: Fight) -> bool:
    return fight.setup.mode == "zones" and bool(fight.zones)


def height_wanted(fight: Fight, columns: int) -> int:
    """Returns the rows that the map would like in a pane of this width."""
    if fight.setup.mode == "grid" and fight.grid:
        height = fight.grid.height
        is_large = 4 * fight.grid.width + 8 <= columns and height <= LARGE_GRID_ROWS
        return 2 * height + 2 if is_large or fight.edges else height + 3
    return 7 * _extent(fight)[1] + 3 if has_zone_map(fight) else 0


def _extent(fight: Fight) -> tuple[int, int]:
    """Returns how many columns and rows of boxes the map has."""
    xs, ys = zip(*(zone.spot for zone in fight.zones.values()), strict=True)
    return max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


class ScenePane(FightPane):
    number = SCENE
    left = 0
    chosen_form: str | None = None
    _graph: Graph | None = None
    _listed: tuple[Id, ...] = ()
    _followed: object = None
    _drag: tuple[Id | None, int, int] | None = None
    """The zone under the mouse when its button went down, and where on the map that was."""

    def inputs(self, view: View) -> object:
        return view.fight, view.selected, view.zone, view.highlight

    def _text_width(self, *, compact: bool = False) -> int:
        """Returns the greatest width of text at which every column of boxes fits."""
        return (self.columns + GUTTER) // _extent(self.view.fight)[0] - GUTTER - 2 * margin(compact=compact)

    @property
    def form(self) -> str:
        """The form depends on the map and not on who is where, so that it does not change in the middle of a round."""
        if self.chosen_form:
            return self.chosen_form
        if self.columns < 48:
            return "list"
        fits = self._text_width() >= BOX_WIDTHS[0] and _extent(self.view.fight)[1] * ROW_OF_BOXES <= self.rows
        return "boxes" if fits else "compact"

    def next_form(self) -> None:
        if has_zone_map(self.view.fight):
            self.chosen_form = FORMS[(FORMS.index(self.form) + 1) % len(FORMS)]
            self.redraw()

    def page(self) -> Page:
        view, self._graph, self._listed = self.view, None, ()
        if not has_zone_map(view.fight):
            return self.scrolled(self.heading("Scene"), story(view, self.columns, self.keymap))
        who = view.selected
        note = ""
        if who:
            note = f"from {who.name}" if who.zone else f"{who.name} is not placed"
        title, target = self.heading("Zones", note), self._target()
        followed, self._followed = self._followed, (target, target.spot if target else None, self.form, self.area)
        target = None if followed == self._followed else target
        if self.form == "list":
            self._listed, rows = zip(*listing.by_distance(view, self.columns), strict=True)
            return self.scrolled(title, list(rows), keep=self._listed.index(target.id) if target else None)
        least, most = COMPACT_WIDTHS if self.form == "compact" else BOX_WIDTHS
        columns = min(max(self._text_width(compact=self.form == "compact"), least), most)
        graph = Graph(view, columns, compact=self.form == "compact")
        excess, across = graph.across.length - self.columns, _extent(view.fight)[0]
        if 0 < excess <= (columns - least) * across:
            # Links have made the map too wide, but slightly narrower boxes will fit it in.
            graph = Graph(view, columns - ceil(excess / across), compact=self.form == "compact")
        return self._window(title, graph, target)

    def _target(self) -> Zone | None:
        """Returns the zone to keep in view: the one that a preview lights, or else the selection's."""
        view = self.view
        lit = (view.fight.zones.get(key) for key in (*view.highlight.zones[:1], *view.highlight.route[-1:]))
        home = view.fight.zones.get(view.selected.zone or 0) if view.selected else None
        return next(filter(None, lit), view.zone or home)

    def _window(self, title: Line, graph: Graph, target: Zone | None) -> Page:
        self._graph = graph
        if target:
            rect = graph.rects[target.id]
            self.left = _following(self.left, self.columns, rect.x, rect.width)
            self.top = _following(self.top, self.rows, rect.y, rect.height)
        self.left = max(min(self.left, graph.across.length - self.columns), 0)
        shown = self.window(graph.down.length)
        below, right = graph.down.length - shown.stop, graph.across.length - self.columns - self.left
        title += self.more(self.left > 0, self.top > 0, below > 0, right > 0)
        rows = graph.window(Rect(self.left, self.top, self.columns, self.rows))
        return Page(title, rows, self._legend(rows), self.top, below)

    def _legend(self, rows: list[Line]) -> Line:
        """Explains the marks that are in view."""
        drawn = "".join(text for row in rows for text, role in row).replace("╎", boxes.GAP)
        marks = {boxes.SHUT: "shut", boxes.BLIND: "blind", boxes.GAP: "gap", boxes.UNSEEN: "unseen"}
        marks |= {boxes.SECRET: "secret", "!": "past enemies", boxes.DEFEATED: "defeated"}
        return joined(([(mark, "link"), (f" {word}", "muted")] for mark, word in marks.items() if mark in drawn), "  ")

    def beside(self, zone: Zone, direction: Direction) -> Id:
        """Returns the zone that an arrow key leads to."""
        if self._listed:
            order = [*dict.fromkeys(self._listed)]
            return order[min(max(order.index(zone.id) + direction.dx + direction.dy, 0), len(order) - 1)]
        dx, dy = direction.dx, direction.dy
        ways = []
        for other in self.view.fight.zones.values():
            x, y = other.spot[0] - zone.spot[0], other.spot[1] - zone.spot[1]
            if (along := x * dx + y * dy) > 0:
                ways.append((along + 2 * abs(x * dy + y * dx), other.id))
        return min(ways, default=(0, zone.id))[1]

    def pan(self, direction: Direction) -> None:
        self.left += 8 * direction.dx
        self.scroll_by(3 * direction.dy)

    def wheel(self, event: events.MouseEvent, rows: int) -> None:
        if event.shift or event.ctrl:
            self.left, rows = self.left + 4 * rows, 0
        super().wheel(event, rows)

    def thing_at(self, x: int, y: int) -> Id | None:
        if self._graph:
            return self._graph.zone_at(self.left + x, self.top + y)
        return self._listed[self.top + y] if self.top + y < len(self._listed) else None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._graph:
            x, y = event.x - 2, event.y - 1
            self._drag = (self.thing_at(x, y), self.left + x, self.top + y)
            self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._drag and self._drag[0] is None:
            self.left, self.top = self._drag[1] - event.x + 2, self._drag[2] - event.y + 1
            self.redraw()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        drag, self._drag = self._drag, None
        self.release_mouse()
        zone = self.view.fight.zones.get(drag[0] or 0) if drag else None
        x, y = self.left + event.x - 2, self.top + event.y - 1
        if drag and zone and self._graph and abs(x - drag[1]) + abs(y - drag[2]) > 2:
            across, down = self._graph.across.index_at(x) - zone.spot[0], self._graph.down.index_at(y) - zone.spot[1]
            if across or down:
                self.post_message(self.Commanded(f"nudge {quote(zone.name)} {across},{down}"))


def _following(offset: int, room: int, start: int, length: int) -> int:
    """Returns the same offset while the box is in view, and otherwise one that centres the box."""
    if offset <= start and start + length <= offset + room:
        return offset
    return start - max(room - length, 0) // 2
