"""The widgets that everything on the screen is made of."""

from itertools import compress, zip_longest

from textual import events
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tracker.core.state import Id
from tracker.core.words import Line
from tracker.ui.directions import Scroll
from tracker.ui.draw.frame import Page, framed
from tracker.ui.draw.view import View
from tracker.ui.keys.keymap import Keymap
from tracker.ui.panes.direct import DirectScreen
from tracker.ui.panes.rows import rendition_of, strip_of
from tracker.ui.panes.strip import colour_system
from tracker.ui.theme import Theme

WHEEL = 2
"""The rows that one notch of the mouse wheel scrolls."""
ALL_THE_WAY = 10**9


class Lines(Widget):
    """Rows of text. Textual does not compare frames, so this does, and repaints only the rows that differ."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Lines { position: absolute; display: none; }"

    def __init__(self, theme: Theme, id: str) -> None:
        super().__init__(id=id)
        self.look = theme
        self.area = Region()
        self.lines: list[Line] = []
        self._direct: DirectScreen | None = None

    def place(self, area: Region | None) -> None:
        """Moves the widget to an area, or hides it if that is None."""
        area = area or Region()
        if area != self.area:
            self.area = area
            self.styles.offset, self.styles.width, self.styles.height = area.offset, area.width, area.height
        if self.display != bool(area):
            self.display = bool(area)

    def paint(self, lines: list[Line]) -> None:
        before, self.lines = self.lines, lines
        changed = {y: old for y, (old, new) in enumerate(zip_longest(before, lines, fillvalue=Line())) if old != new}
        if changed and self._direct:
            self._direct.repaint(self, self.area, changed, self._encode)
        elif changed:
            self.refresh()

    def on_mount(self) -> None:
        self._direct = self.query_ancestor(DirectScreen)

    def _line(self, y: int) -> Line:
        return self.lines[y] if y < len(self.lines) else []

    def _filters(self) -> list[LineFilter]:
        return [each for each in self.get_line_filters() if not isinstance(each, ANSIToTruecolor)]

    def _encode(self, area: Region, before: dict[int, Line]) -> str:
        rendition = rendition_of(self.look, tuple(self._filters()), colour_system(self.app.console))
        return "".join(
            rendition.update(tuple(old), tuple(self._line(y)), area.x, area.y + y, area.width)
            for y, old in before.items()
            if y < area.height
        )

    def render_lines(self, crop: Region) -> list[Strip]:
        """Skips Textual's slower rendering, which only adds a border and padding that these widgets do not have."""
        columns = self.size.width
        strips = [strip_of(self.look, tuple(self._line(y)), columns) for y in crop.line_range]
        for each in self._filters():
            strips = [strip.apply_filter(each, self.background_colors[1]) for strip in strips]
        return strips if crop.width == columns else [strip.crop(crop.x, crop.right) for strip in strips]


class Pane(Lines):
    """A framed page that scrolls."""

    is_focused = False
    top = 0
    """How many rows are scrolled out of sight."""

    @property
    def columns(self) -> int:
        return max(self.area.width - 4, 1)

    @property
    def rows(self) -> int:
        return max(self.area.height - 2, 1)

    def page(self) -> Page:
        raise NotImplementedError

    def redraw(self) -> None:
        if self.area:
            self.paint(framed(self.page(), self.area.width, self.area.height, focused=self.is_focused))

    def window(self, total: int, keep: int | None = None) -> range:
        """Returns which of `total` rows are in view, after scrolling to show row `keep` and its neighbours."""
        if keep is not None:
            margin = int(self.rows > 4)
            self.top = max(min(self.top, keep - margin), keep + margin + 1 - self.rows)
        self.top = max(min(self.top, total - self.rows), 0)
        return range(self.top, min(total, self.top + self.rows))

    def scrolled(self, title: Line, rows: list[Line], footer: Line | None = None, keep: int | None = None) -> Page:
        shown = self.window(len(rows), keep)
        return Page(title, rows[shown.start : shown.stop], footer or [], shown.start, len(rows) - shown.stop)

    def scroll_by(self, rows: int) -> None:
        self.top += rows
        self.redraw()

    def move(self, scroll: Scroll) -> None:
        page = max(self.rows - 1, 1)
        rows = {
            Scroll.UP: -1,
            Scroll.DOWN: 1,
            Scroll.PAGE_UP: -page,
            Scroll.PAGE_DOWN: page,
            Scroll.TOP: -ALL_THE_WAY,
            Scroll.BOTTOM: ALL_THE_WAY,
        }
        self.scroll_by(rows[scroll])

    def is_shown(self) -> bool:
        return bool(self.area)

    def on_mouse_scroll_down(self, event: events.MouseEvent) -> None:
        self.wheel(event, WHEEL)

    def on_mouse_scroll_up(self, event: events.MouseEvent) -> None:
        self.wheel(event, -WHEEL)

    def wheel(self, event: events.MouseEvent, rows: int) -> None:
        event.stop()
        self.scroll_by(rows)


class TextPane(Pane):
    """A pane of lines that it is handed: an answer, a question, the help."""

    def __init__(self, theme: Theme, id: str) -> None:
        super().__init__(theme, id)
        self.is_focused = True
        self.held = Page([], [])
        self._drawn_in: tuple[Region, bool] | None = None

    def hold(self, page: Page) -> None:
        """Shows a page, from its top if its rows are new."""
        drawn_in, self._drawn_in = self._drawn_in, (self.area, self.is_focused)
        if page == self.held and drawn_in == self._drawn_in:
            return
        if page.rows != self.held.rows:
            self.top = 0
        self.held = page
        self.redraw()

    def page(self) -> Page:
        if self.held.above or self.held.below or self.held.selected is not None:
            # A picker or a form does its own scrolling.
            return self.held
        return self.scrolled(self.held.title, self.held.rows, self.held.footer)


class FightPane(Pane):
    """One of the four numbered panes."""

    number: int
    view: View
    keymap: Keymap

    class Picked(Message):
        """The GM pointed at this pane, and perhaps at a combatant or zone in it."""

        def __init__(self, pane: "FightPane", thing: Id | None) -> None:
            super().__init__()
            self.pane, self.thing = pane, thing

    class Commanded(Message):
        """The GM did something with the mouse that stands for this line."""

        def __init__(self, line: str) -> None:
            super().__init__()
            self.line = line

    _drawn: object = None

    def inputs(self, view: View) -> object:
        """Returns all that the drawing depends on. The pane is redrawn only when that changes."""
        return view.fight, view.selected, view.before

    def show(self, view: View, keymap: Keymap, *, is_focused: bool) -> None:
        self.view, self.keymap, self.is_focused = view, keymap, is_focused
        drawn = (self.inputs(view), self.area, is_focused)
        if drawn != self._drawn:
            self._drawn = drawn
            self.redraw()

    def heading(self, name: str, note: str = "") -> Line:
        return [(f"{self.number} ", "key"), (name, "strong"), (f" · {note}" if note else "", "muted")]

    def more(self, left: bool, up: bool, down: bool, right: bool) -> Line:
        """Returns the end of a title, which shows the ways in which there is more to see."""
        arrows = "".join(compress("◀▲▼▶", (left, up, down, right)))
        return [(f" · more {arrows}", "warning")] if arrows else []

    def thing_at(self, x: int, y: int) -> Id | None:
        """Returns the combatant or zone that is drawn at a position on the page."""
        return None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        inside = 0 < event.y <= self.rows
        self.post_message(self.Picked(self, self.thing_at(event.x - 2, event.y - 1) if inside else None))
