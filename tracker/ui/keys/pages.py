"""The keys that scroll and close a page of text: a long answer, or the help."""

from typing import Protocol

from tracker.ui.directions import Scroll
from tracker.ui.keys.binding import Binding, KeyTable


class NoticeControls(Protocol):
    def is_shown(self) -> bool: ...
    def move(self, scroll: Scroll) -> None: ...


class HelpControls(Protocol):
    def move(self, scroll: Scroll) -> None: ...
    def close_help(self) -> None: ...


def _scroll_notice(name: str, key: str, summary: str, scroll: Scroll) -> Binding[NoticeControls]:
    return Binding(
        f"notice.{name}",
        (key,),
        summary,
        lambda notice: notice.move(scroll),
        applies=lambda notice: notice.is_shown(),
        keeps_message=True,
    )


def _scroll_help(name: str, keys: tuple[str, ...], summary: str, scroll: Scroll) -> Binding[HelpControls]:
    return Binding(f"help-page.{name}", keys, summary, lambda page: page.move(scroll))


NOTICE = KeyTable[NoticeControls](
    "While an answer is shown",
    (
        _scroll_notice("up", "up", "Scroll a long answer", Scroll.UP),
        _scroll_notice("down", "down", "Scroll a long answer", Scroll.DOWN),
        _scroll_notice("page-up", "pageup", "Scroll it by a page", Scroll.PAGE_UP),
        _scroll_notice("page-down", "pagedown", "Scroll it by a page", Scroll.PAGE_DOWN),
        _scroll_notice("top", "home", "Go to its top or bottom", Scroll.TOP),
        _scroll_notice("bottom", "end", "Go to its top or bottom", Scroll.BOTTOM),
        # Any key clears the answer. This one does nothing more.
        Binding("notice.close", ("escape",), "Put it away", lambda notice: None),
    ),
)
HELP = KeyTable[HelpControls](
    "In the help",
    (
        _scroll_help("up", ("up", "k"), "Scroll", Scroll.UP),
        _scroll_help("down", ("down", "j"), "Scroll", Scroll.DOWN),
        _scroll_help("page-up", ("pageup",), "Scroll up a page", Scroll.PAGE_UP),
        _scroll_help("page-down", ("pagedown", " "), "Scroll down a page", Scroll.PAGE_DOWN),
        _scroll_help("top", ("home",), "Go to the top or the bottom", Scroll.TOP),
        _scroll_help("bottom", ("end",), "Go to the top or the bottom", Scroll.BOTTOM),
        Binding("help-page.close", ("escape", "?", "q", "enter", "f1"), "Go back", lambda page: page.close_help()),
    ),
)
