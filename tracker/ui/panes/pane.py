"""The widgets that everything on the screen is made of."""

from functools import lru_cache
from itertools import groupby

from rich.segment import Segment
from textual import events
from textual.filter import ANSIToTruecolor
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tracker.core.fight import Id
from tracker.core.words import Line, Span, printable
from tracker.ui.ascii import ASCII
from tracker.ui.draw.frame import Page, framed
from tracker.ui.draw.text import width
from tracker.ui.draw.view import View
from tracker.ui.panes.strip import LeanStrip
from tracker.ui.theme import Theme, style_of

WHEEL = 2


class Lines(Widget):
    """Rows of text. Textual does not compare frames, so this does, and repaints only the rows that differ."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Lines { position: absolute; display: none; }"

    def __init__(self, theme: Theme, id: str) -> None:
        super().__init__(id=id)
        self.look = theme
        self.area = Region()
        self.lines: list[Line] = []

    def place(self, area: Region | None) -> None:
        """Nowhere hides it."""
        area = area or Region()
        if area != self.area:
            self.area = area
            self.styles.offset, self.styles.width, self.styles.height = area.offset, area.width, area.height
        if self.display != bool(area):
            self.display = bool(area)

    def paint(self, lines: list[Line]) -> None:
        before, self.lines = self.lines, lines
        changed = [y for y in range(max(len(before), len(lines))) if before[y : y + 1] != lines[y : y + 1]]
        if changed:
            self.refresh(*(Region(0, y, self.area.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        """These have no border or padding for Textual to add, so its slower way is left out."""
        strips = [
            _strip(self.look, tuple(self.lines[y]) if y < len(self.lines) else (), self.size.width)
            for y in crop.line_range
        ]
        for each in self.get_line_filters():
            if not isinstance(each, ANSIToTruecolor):
                strips = [strip.apply_filter(each, self.background_colors[1]) for strip in strips]
        return strips if crop.width == self.size.width else [strip.crop(crop.x, crop.right) for strip in strips]


@lru_cache(maxsize=1024)
def _strip(theme: Theme, line: tuple[Span, ...], columns: int) -> Strip:
    """Cached, since a row that scrolls or comes back is the same row."""
    runs = groupby(line, lambda span: style_of(theme, span[1]))
    segments = [Segment(printable("".join([text for text, _ in run])), style) for style, run in runs]
    if theme.ascii:
        segments = [Segment(each.text.translate(ASCII), each.style) for each in segments]
    return LeanStrip(Strip(segments, width(line)).adjust_cell_length(columns, style_of(theme, "")), columns)


class Pane(Lines):
    """A framed page that scrolls."""

    has_keys = False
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
            self.paint(framed(self.page(), self.area.width, self.area.height, focused=self.has_keys))

    def window(self, total: int, keep: int | None = None) -> range:
        """The rows in view, of so many in all. Row `keep` is brought into it, with its neighbours."""
        if keep is not None:
            margin = int(self.rows > 4)
            self.top = max(min(self.top, keep - margin), keep + margin + 1 - self.rows)
        self.top = max(min(self.top, total - self.rows), 0)
        return range(self.top, min(total, self.top + self.rows))

    def scrolled(self, title: Line, rows: list[Line], footer: Line | None = None, keep: int | None = None) -> Page:
        shown = self.window(len(rows), keep)
        return Page(title, rows[shown.start : shown.stop], footer or [], shown.start, len(rows) - shown.stop)

    def slide(self, rows: int) -> None:
        self.top += rows
        self.redraw()

    def press(self, key: str) -> bool:
        """Returns whether the key meant anything here."""
        page = max(self.rows - 1, 1)
        rows = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -(10**9), "end": 10**9}.get(key)
        if rows:
            self.slide(rows)
        return rows is not None

    def on_mouse_scroll_down(self, event: events.MouseEvent) -> None:
        self.wheel(event, WHEEL)

    def on_mouse_scroll_up(self, event: events.MouseEvent) -> None:
        self.wheel(event, -WHEEL)

    def wheel(self, event: events.MouseEvent, rows: int) -> None:
        event.stop()
        self.slide(rows)


class TextPane(Pane):
    """A pane of lines that it is handed: an answer, a question, the help."""

    def __init__(self, theme: Theme, id: str) -> None:
        super().__init__(theme, id)
        self.has_keys = True
        self._page = Page([], [])

    def hold(self, page: Page) -> None:
        if page != self._page:
            self._page, self.top = page, 0
        self.redraw()

    def page(self) -> Page:
        return self.scrolled(self._page.title, self._page.rows, self._page.footer)


class FightPane(Pane):
    """One of the four."""

    number: int
    view: View

    class Picked(Message):
        """The GM pointed at this pane, and perhaps at a combatant or zone in it."""

        def __init__(self, pane: "FightPane", thing: Id | None) -> None:
            super().__init__()
            self.pane, self.thing = pane, thing

    class Commanded(Message):
        def __init__(self, line: str) -> None:
            super().__init__()
            self.line = line

    _drawn: object = None

    def inputs(self, view: View) -> object:
        """All that the drawing depends on. While it stays the same, so does the drawing."""
        return view.fight, view.selected, view.before

    def show(self, view: View, *, has_keys: bool) -> None:
        self.view, self.has_keys = view, has_keys
        drawn = (self.inputs(view), self.area, has_keys)
        if drawn != self._drawn:
            self._drawn = drawn
            self.redraw()

    def heading(self, name: str, note: str = "") -> Line:
        return [(f"{self.number} ", "key"), (name, "strong"), (f" · {note}" if note else "", "muted")]

    def more(self, left: bool, up: bool, down: bool, right: bool) -> Line:
        """For a title: which ways there is more to see."""
        arrows = "◀" * left + "▲" * up + "▼" * down + "▶" * right
        return [(f" · more {arrows}", "warning")] if arrows else []

    def thing_at(self, x: int, y: int) -> Id | None:
        """At a cell of the page."""
        return None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        inside = 0 < event.y <= self.rows
        self.post_message(self.Picked(self, self.thing_at(event.x - 2, event.y - 1) if inside else None))
