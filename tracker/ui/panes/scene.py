"""The scene pane: the zone graph, which pans and follows the selection, its other styles, or the story."""

from itertools import islice
from typing import TYPE_CHECKING

from textual import events

from tracker.core.caching import remembering_equal
from tracker.core.map import Zone
from tracker.core.state import Id
from tracker.core.words import Line, quote
from tracker.core.zones.exits import is_stand_in
from tracker.ui.directions import Direction
from tracker.ui.draw.frame import Page
from tracker.ui.draw.names import DEFEATED, NameRow
from tracker.ui.draw.story import story_rows
from tracker.ui.draw.text import crop, joined
from tracker.ui.draw.view import REMEMBERED, UNSEEN, View, has_zone_map
from tracker.ui.draw.zones import boxes, fitting, listing
from tracker.ui.draw.zones.exits import STUB
from tracker.ui.draw.zones.fitting import Fit, MapStyle
from tracker.ui.draw.zones.geometry import Rect
from tracker.ui.draw.zones.graph import Graph
from tracker.ui.draw.zones.strokes import UPRIGHT_GAP
from tracker.ui.panes.pane import FightPane
from tracker.ui.selection import SCENE

if TYPE_CHECKING:
    from tracker.ui.draw.zones.overview import Overview

LEGEND = {
    boxes.SHUT: "shut",
    boxes.BLIND: "blind",
    boxes.GAP: "gap",
    STUB: "exit",
    UNSEEN: "unseen",
    REMEMBERED: "remembered",
    boxes.OUT_OF_SIGHT: "out of sight",
    boxes.SECRET: "secret",
    boxes.PAST_ENEMIES: "past enemies",
    DEFEATED: "defeated",
    boxes.UNDRAWN: "more links",
}


class ScenePane(FightPane):
    number = SCENE
    left = 0
    chosen_style: MapStyle | None = None
    _fit: Fit | None = None
    _fitted: object = None
    _graph: Graph | None = None
    _overview: "Overview | None" = None
    _listed: tuple[tuple[Id | None, NameRow], ...] = ()
    """The rows of the story, or of the list of zones with the zone that each is about."""
    _followed: object = None
    _drag: tuple[Id | None, int, int] | None = None
    """The zone under the mouse when its button went down, and where on the map that was."""

    def inputs(self, view: View) -> object:
        return view.fight, view.selected, view.zone, view.highlight

    @property
    def fit(self) -> Fit:
        """The style and the boxes' widths. They are kept as people move, so that the map holds still in play."""
        fitted = (fitting.cache_key(self.view.fight), self.columns, self.rows, self.chosen_style)
        if self._fit is None or fitted != self._fitted:
            self._fit, self._fitted = fitting.fitted(self.view, self.columns, self.rows, self.chosen_style), fitted
        return self._fit

    def next_style(self) -> None:
        if has_zone_map(self.view.fight):
            styles = list(MapStyle)
            self.chosen_style = styles[(styles.index(self.fit.style) + 1) % len(styles)]
            self.top = self.left = 0
            self.redraw()

    def page(self) -> Page:
        view, self._graph, self._overview, self._listed = self.view, None, None, ()
        if not has_zone_map(view.fight):
            self._listed = tuple((None, row) for row in story_rows(view, self.columns, self.rows, self.keymap))
            marks = {DEFEATED for who in view.fight.combatants.values() if who.defeated}
            return self.scrolled(self.heading("Scene"), [row.line for _, row in self._listed], _legend(marks))
        who, fit = view.selected, self.fit
        note = ""
        if who:
            note = f"from {who.name}" if who.zone else f"{who.name} is not placed"
        title, target = self.heading("Overview" if fit.style is MapStyle.OVERVIEW else "Zones", note), self._target()
        followed, self._followed = self._followed, (target, fit.style, self.area)
        new_target = None if followed == self._followed else target
        if fit.style is MapStyle.OVERVIEW:
            return self._overview_page(title, target, is_new=new_target is not None)
        if fit.style is MapStyle.LIST:
            self._listed = tuple(listing.by_distance(view, self.columns))
            keep = [zone for zone, _ in self._listed].index(new_target.id) if new_target else None
            people, zones = boxes.people_by_zone(view.fight), view.fight.zones.values()
            marks = {mark for zone in zones for mark in boxes.fog_marks(view.fight, zone, people[zone.id])}
            return self.scrolled(title, [row.line for _, row in self._listed], _legend(marks), keep=keep)
        return self._window(title, fit.graph(view, self.rows), new_target)

    def _overview_page(self, title: Line, target: Zone | None, *, is_new: bool) -> Page:
        """Draws the overview, and beneath it the list of zones, starting with the one that is kept in view."""
        from tracker.ui.draw.zones.overview import Overview

        overview = self._overview = Overview(self.view, self.columns, self.rows)
        if target and is_new:
            self._follow(overview.rects[target.id])
            self.top = min(self.top, max(overview.height - self.rows, 0))
        self.left = max(min(self.left, overview.width - self.columns), 0)
        rows = [crop(row, self.left, self.columns) for row in overview.rows()]
        legend = _legend(overview.marks)
        # Only a page beyond what is in view is worked out, since the list of a big fight is long.
        details = listing.by_distance(self.view, self.columns, target.id if target else None)
        rule = NameRow([("─" * self.columns, "frame")])
        occupied = ((None, NameRow(line)) for line in overview.occupied(self.columns))
        self._listed = (
            (None, rule),
            *occupied,
            *islice(details, max(self.top + self.rows - overview.height, 0) + self.rows),
        )
        is_below = self.top + self.rows < overview.height
        is_above = self.top > 0 and overview.height > self.rows
        title += self.more(self.left > 0, is_above, is_below, self.left + self.columns < overview.width)
        return self.scrolled(title, rows + [row.line for _, row in self._listed], legend)

    def _target(self) -> Zone | None:
        """Returns the zone to keep in view: the one that a preview lights, or else the selection's."""
        view = self.view
        lit = (view.fight.zones.get(key) for key in (*view.highlight.zones[:1], *view.highlight.route[-1:]))
        home = view.fight.zones.get(view.selected.zone or 0) if view.selected else None
        return next(filter(None, lit), view.zone or home)

    def _follow(self, rect: Rect) -> None:
        self.left = _following(self.left, self.columns, rect.x, rect.width)
        self.top = _following(self.top, self.rows, rect.y, rect.height)

    def _window(self, title: Line, graph: Graph, target: Zone | None) -> Page:
        self._graph = graph
        if target:
            self._follow(graph.rects[target.id])
        self.left = max(min(self.left, graph.across.length - self.columns), 0)
        shown = self.window(graph.down.length)
        below, right = graph.down.length - shown.stop, graph.across.length - self.columns - self.left
        title += self.more(self.left > 0, self.top > 0, below > 0, right > 0)
        window = Rect(self.left, self.top, self.columns, self.rows)
        return Page(title, *_rows_and_legend(graph, window), self.top, below)

    def beside(self, zone: Zone, direction: Direction) -> Id:
        """Returns the zone that an arrow key leads to."""
        if self._listed and not self._overview:
            order = [*dict.fromkeys(key for key, _ in self._listed if key)]
            return order[min(max(order.index(zone.id) + direction.dx + direction.dy, 0), len(order) - 1)]
        dx, dy = direction.dx, direction.dy
        saved = {key: each.spot for key, each in self.view.fight.zones.items()}
        spots, ways = self._overview.spots if self._overview else saved, []
        here = spots.get(zone.id, zone.spot)
        for other, spot in spots.items():
            x, y = spot[0] - here[0], spot[1] - here[1]
            if (along := x * dx + y * dy) > 0:
                ways.append((along + 2 * abs(x * dy + y * dx), other))
        return min(ways, default=(0, zone.id))[1]

    def pan(self, direction: Direction) -> None:
        self.left += 8 * direction.dx
        self.scroll_by(3 * direction.dy)

    def wheel(self, event: events.MouseEvent, rows: int) -> None:
        if event.shift or event.ctrl:
            self.left, rows = self.left + 4 * rows, 0
        super().wheel(event, rows)

    def thing_at(self, x: int, y: int) -> Id | None:
        y += self.top
        if self._graph:
            return self._graph.thing_at(self.left + x, y)
        if self._overview:
            if y < self._overview.height:
                return self._overview.zone_at(self.left + x, y)
            y -= self._overview.height
        if y >= len(self._listed):
            return None
        zone, row = self._listed[y]
        return row.who_at(x) or zone

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._graph:
            x, y = event.x - 2, event.y - 1
            self._drag = (self._graph.zone_at(self.left + x, self.top + y), self.left + x, self.top + y)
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
        if drag and zone and not is_stand_in(zone.id) and self._graph and abs(x - drag[1]) + abs(y - drag[2]) > 2:
            across, down = self._graph.across.index_at(x) - zone.spot[0], self._graph.down.index_at(y) - zone.spot[1]
            if across or down:
                self.post_message(self.Commanded(f"nudge {quote(zone.name)} {across},{down}"))


@remembering_equal
def _rows_and_legend(graph: Graph, window: Rect) -> tuple[list[Line], Line]:
    return graph.window(window), _legend(graph.marks(window))


def _legend(drawn: set[str]) -> Line:
    """Explains the marks that were drawn."""
    if UPRIGHT_GAP in drawn:
        drawn = drawn | {boxes.GAP}
    return joined(([(mark, "link"), (f" {word}", "muted")] for mark, word in LEGEND.items() if mark in drawn), "  ")


def _following(offset: int, room: int, start: int, length: int) -> int:
    """Returns the same offset while the box is in view, and otherwise one that centres the box."""
    if offset <= start and start + length <= offset + room:
        return offset
    return start - max(room - length, 0) // 2
