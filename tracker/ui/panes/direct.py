"""Sends what has changed straight to the terminal. It uses private parts of Textual.

Textual's own way takes a message to each widget and back, a timer, and then a rendering of every row of every widget.
For most keys that is more work than the key itself.
"""

import asyncio
from collections.abc import Callable, Iterable
from time import monotonic
from typing import NamedTuple

from rich.console import Console
from textual._compositor import CompositorUpdate
from textual.geometry import Region
from textual.screen import UPDATE_PERIOD, Screen
from textual.widget import Widget

from tracker.core.words import Line

Encoder = Callable[[Region, dict[int, Line]], str]
"""Given a widget's area and what some of its rows held, returns the text and the codes that bring those up to date."""


class _Change(NamedTuple):
    area: Region
    """Where the widget should be. Textual may not have moved it there yet."""
    rows: dict[int, Line]
    """What the terminal shows in each row. An empty line has the whole row sent."""
    encode: Encoder

    @property
    def regions(self) -> list[Region]:
        """The rows, relative to the widget."""
        return [Region(0, y, self.area.width, 1) for y in self.rows]

    def is_under(self, region: Region) -> bool:
        return region.overlaps(self.area) and any(self.area.y + y in region.line_range for y in self.rows)


class _Update(CompositorUpdate):
    def __init__(self, changes: Iterable[_Change]) -> None:
        self._changes = changes

    def render_segments(self, console: Console) -> str:
        return "".join(change.encode(change.area, change.rows) for change in self._changes)


class DirectScreen(Screen[None], inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__()
        self._changes: dict[Widget, _Change] = {}
        self._last_sent = 0.0

    def repaint(self, widget: Widget, area: Region, shown_before: dict[int, Line], encode: Encoder) -> None:
        """Paints the rows of a widget that held `shown_before`, with any others that change meanwhile."""
        if not self._changes:
            asyncio.get_running_loop().call_soon(self._paint_changes)
        earlier = self._changes[widget].rows if widget in self._changes else {}
        # Textual may have painted a row between two changes, so what the terminal shows there is not known.
        unknown = {y: Line() for y in shown_before if y in earlier}
        self._changes[widget] = _Change(area, earlier | shown_before | unknown, encode)

    def _paint_changes(self) -> None:
        changes, self._changes = self._changes, {}
        # Textual gathers changes that come faster than its frame rate, so those are left to it.
        has_frame_passed = monotonic() - self._last_sent >= UPDATE_PERIOD
        if has_frame_passed and self.is_active and not self.app._batch_count and self._are_in_plain_view(changes):
            self.app._display(self, _Update(changes.values()))  # type: ignore[arg-type]
            self._last_sent = monotonic()
        else:
            for widget, change in changes.items():
                widget.refresh(*change.regions)

    def _are_in_plain_view(self, changes: dict[Widget, _Change]) -> bool:
        """Whether each widget is in its place and wholly on the screen, with nothing over the rows that changed."""
        visible = self._compositor.visible_widgets
        in_front: list[Region] = []
        for widget, (region, clip) in visible.items():
            change = changes.get(widget)
            if change and (change.area != region.intersection(clip) or any(map(change.is_under, in_front))):
                return False
            in_front.append(region)
        return changes.keys() <= visible.keys()
