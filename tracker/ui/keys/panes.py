"""The keys that only change what is looked at. A fight and a review both have them."""

from typing import Protocol

from tracker.ui.directions import Direction, Scroll
from tracker.ui.keys.binding import Binding, KeyTable
from tracker.ui.selection import INITIATIVE, LOG, SCENE, SHEET


class PaneControls(Protocol):
    def select(self, by: int) -> None: ...
    def arrow(self, direction: Direction) -> None: ...
    def scroll(self, scroll: Scroll) -> None: ...
    def focus(self, pane: int) -> None: ...
    def focus_next(self, by: int) -> None: ...
    def zoom(self) -> None: ...
    def next_style(self) -> None: ...
    def pan(self, direction: Direction) -> None: ...
    def back(self) -> None: ...
    def why_nobody(self) -> str: ...
    def why_no_map(self) -> str: ...


def _select(name: str, key: str, by: int) -> Binding[PaneControls]:
    summary = "Select the next or the previous combatant"
    return Binding(f"panes.{name}", (key,), summary, lambda panes: panes.select(by), lambda panes: panes.why_nobody())


def _arrow(way: Direction) -> Binding[PaneControls]:
    summary = "Select or scroll in the focused pane; unfold or fold a squad"
    return Binding(f"panes.{way.word}", (way.word,), summary, lambda panes: panes.arrow(way))


def _scroll(name: str, key: str, summary: str, scroll: Scroll) -> Binding[PaneControls]:
    return Binding(f"panes.{name}", (key,), summary, lambda panes: panes.scroll(scroll))


def _focus(name: str, pane: int) -> Binding[PaneControls]:
    return Binding(f"panes.{name}", (str(pane),), "Focus a pane", lambda panes: panes.focus(pane))


def _focus_next(name: str, key: str, by: int) -> Binding[PaneControls]:
    return Binding(f"panes.{name}", (key,), "Focus the next or the previous pane", lambda panes: panes.focus_next(by))


def _pan(way: Direction, letter: str) -> Binding[PaneControls]:
    """macOS keeps Ctrl+arrows for itself, and its Terminal does not send all of Alt+arrows."""
    return Binding(
        f"panes.pan-{way.word}",
        (f"ctrl+{way.word}", f"alt+{way.word}", f"ctrl+{letter}"),
        "Pan the map, as dragging its background does",
        lambda panes: panes.pan(way),
        why_not=lambda panes: panes.why_no_map(),
    )


PANES = KeyTable[PaneControls](
    "The panes",
    (
        _select("select-next", "j", 1),
        _select("select-previous", "k", -1),
        *map(_arrow, Direction),
        _scroll("page-up", "pageup", "Scroll the log, or the focused pane", Scroll.PAGE_UP),
        _scroll("page-down", "pagedown", "Scroll the log, or the focused pane", Scroll.PAGE_DOWN),
        _scroll("top", "home", "Go to its top or bottom", Scroll.TOP),
        _scroll("bottom", "end", "Go to its top or bottom", Scroll.BOTTOM),
        _focus("initiative", INITIATIVE),
        _focus("sheet", SHEET),
        _focus("scene", SCENE),
        _focus("log", LOG),
        _focus_next("next", "tab", 1),
        _focus_next("previous", "shift+tab", -1),
        Binding(
            "panes.zoom",
            ("z",),
            "Zoom the focused pane to fill the screen, and back",
            lambda panes: panes.zoom(),
            in_palette=True,
        ),
        Binding(
            "panes.form",
            ("v",),
            "Show zones as boxes, compact boxes, an overview or a list; the grid large or small",
            lambda panes: panes.next_style(),
            why_not=lambda panes: panes.why_no_map(),
            in_palette=True,
        ),
        *map(_pan, Direction, "wsad"),
        Binding("panes.back", ("escape",), "Back out, and select whoever has the turn", lambda panes: panes.back()),
    ),
)
