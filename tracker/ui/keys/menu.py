"""The keys of the start screen's menu, and of its search."""

from typing import Protocol

from tracker.ui.directions import Scroll
from tracker.ui.keys.binding import Binding, KeyTable


class MenuControls(Protocol):
    def move(self, scroll: Scroll) -> None: ...
    def open_chosen(self) -> None: ...
    def review_chosen(self) -> None: ...
    def begin_evening(self) -> None: ...
    def open_search(self) -> None: ...
    def close_search(self) -> None: ...
    def erase(self) -> None: ...
    def quit(self) -> None: ...
    def why_no_choice(self) -> str: ...
    def why_no_review(self) -> str: ...
    def why_no_evening(self) -> str: ...


def _move(name: str, keys: tuple[str, ...], summary: str, scroll: Scroll) -> Binding[MenuControls]:
    return Binding(f"menu.{name}", keys, summary, lambda menu: menu.move(scroll))


MENU = KeyTable[MenuControls](
    "On the start screen",
    (
        _move("up", ("up", "k"), "Choose a fight", Scroll.UP),
        _move("down", ("down", "j"), "Choose a fight", Scroll.DOWN),
        _move("page-up", ("pageup",), "Move by a page", Scroll.PAGE_UP),
        _move("page-down", ("pagedown",), "Move by a page", Scroll.PAGE_DOWN),
        _move("top", ("home",), "The first or the last", Scroll.TOP),
        _move("bottom", ("end",), "The first or the last", Scroll.BOTTOM),
        Binding("menu.open", ("enter",), "Open it", lambda menu: menu.open_chosen(), lambda menu: menu.why_no_choice()),
        Binding(
            "menu.review",
            ("r", "ctrl+r"),
            "Review it",
            lambda menu: menu.review_chosen(),
            why_not=lambda menu: menu.why_no_review(),
        ),
        Binding(
            "menu.evening",
            ("e", "ctrl+e"),
            "A new evening with this party",
            lambda menu: menu.begin_evening(),
            why_not=lambda menu: menu.why_no_evening(),
            gives_way=True,
        ),
        Binding("menu.search", ("/",), "Search as you type", lambda menu: menu.open_search()),
        Binding("menu.quit", ("q", "ctrl+c"), "Quit", lambda menu: menu.quit()),
    ),
)
MENU_SEARCH = KeyTable[MenuControls](
    "In the start screen's search",
    (
        Binding("menu-search.erase", ("backspace",), "Delete a character", lambda menu: menu.erase()),
        Binding("menu-search.cancel", ("escape",), "Show every fight again", lambda menu: menu.close_search()),
    ),
    is_for_typing=True,
)
