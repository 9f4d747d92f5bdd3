"""The keys of a forecast."""

from typing import Protocol

from tracker.ui.directions import Scroll
from tracker.ui.keys.binding import KeyTable
from tracker.ui.keys.overlay import OverlayKeys


class ForecastControls(Protocol):
    def move(self, scroll: Scroll) -> None: ...
    def list_foes(self) -> None: ...
    def take_chosen(self) -> None: ...
    def widen(self) -> None: ...
    def run_more(self) -> None: ...
    def start_afresh(self) -> None: ...
    def go_back(self) -> None: ...


_overlay = OverlayKeys[ForecastControls]("forecast-page")
_key, _move = _overlay.key, _overlay.move

FORECAST = KeyTable[ForecastControls](
    "In a forecast",
    (
        _move("up", "up k", "Scroll, or choose a foe or a number of them", Scroll.UP),
        _move("down", "down j", "Scroll, or choose a foe or a number of them", Scroll.DOWN),
        _move("page-up", "pageup", "Scroll by a page", Scroll.PAGE_UP),
        _move("page-down", "pagedown", "Scroll by a page", Scroll.PAGE_DOWN),
        _key("vary", "v", "List the foes, to chart the chance against their number", lambda page: page.list_foes()),
        _key("take", "enter", "Vary the chosen foe", lambda page: page.take_chosen()),
        _key("widen", "+ =", "Widen the range of numbers", lambda page: page.widen()),
        _key("more", "m", "Make more runs, for a tighter interval", lambda page: page.run_more()),
        _key("afresh", "r", "Start again, from the fight as it is now", lambda page: page.start_afresh()),
        _key("close", "escape q ctrl+c", "Cancel it, or go back", lambda page: page.go_back()),
    ),
)
