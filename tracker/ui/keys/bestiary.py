"""The keys of the bestiary's browser. Characters go to its search."""

from collections.abc import Callable
from typing import Literal, Protocol

from tracker.ui.directions import Scroll
from tracker.ui.keys.binding import Binding, KeyTable
from tracker.ui.keys.overlay import OverlayKeys

EntryVerb = Literal["add", "set", "action", "forget"]


class BestiaryControls(Protocol):
    def move(self, scroll: Scroll) -> None: ...
    def switch_pane(self) -> None: ...
    def open_form(self, verb: EntryVerb) -> None: ...
    def remove_entry(self) -> None: ...
    def take_back(self) -> None: ...
    def erase(self) -> None: ...
    def clear_search(self) -> None: ...
    def close_browser(self) -> None: ...
    def why_no_entry(self) -> str: ...


_overlay = OverlayKeys[BestiaryControls]("bestiary")
_key, _move = _overlay.key, _overlay.move


def _on_entry(
    name: str, key: str, summary: str, action: Callable[[BestiaryControls], None]
) -> Binding[BestiaryControls]:
    return _key(name, key, summary, action, lambda browser: browser.why_no_entry())


BESTIARY = KeyTable[BestiaryControls](
    "In the bestiary",
    (
        _move("up", "up", "Choose a creature, or scroll its stat block", Scroll.UP),
        _move("down", "down", "Choose a creature, or scroll its stat block", Scroll.DOWN),
        _move("page-up", "pageup", "Move by a page", Scroll.PAGE_UP),
        _move("page-down", "pagedown", "Move by a page", Scroll.PAGE_DOWN),
        _move("top", "home", "The first or the last", Scroll.TOP),
        _move("bottom", "end", "The first or the last", Scroll.BOTTOM),
        _key("pane", "tab shift+tab", "Go between the list and the stat block", lambda browser: browser.switch_pane()),
        _on_entry("add", "enter", "Add some to the fight", lambda browser: browser.open_form("add")),
        _on_entry("edit", "ctrl+e", "Change its stats", lambda browser: browser.open_form("set")),
        _on_entry("action", "ctrl+a", "Give it an action, or change one", lambda browser: browser.open_form("action")),
        _on_entry("forget", "ctrl+f", "Take an action from it", lambda browser: browser.open_form("forget")),
        _on_entry("remove", "ctrl+d", "Remove it from the bestiary", lambda browser: browser.remove_entry()),
        _key("take-back", "ctrl+z", "Take back the latest add, edit or removal", lambda browser: browser.take_back()),
        _key("erase", "backspace shift+backspace", "Delete a character", lambda browser: browser.erase()),
        _key("clear", "ctrl+u ctrl+w", "Clear the search", lambda browser: browser.clear_search()),
        _key("close", "escape ctrl+c", "Back to the fight", lambda browser: browser.close_browser()),
    ),
    is_for_typing=True,
)
