"""The keys that work on every screen. They are taken before the screen's own."""

from typing import Protocol

from tracker.ui.keys.binding import Binding, KeyTable


class AppControls(Protocol):
    def next_theme(self) -> None: ...
    def open_palette(self) -> None: ...
    def why_no_palette(self) -> str: ...
    def ask_to_quit(self) -> None: ...


APP = KeyTable[AppControls](
    "Anywhere",
    (
        Binding("app.theme", ("ctrl+t",), "The next colour theme", lambda app: app.next_theme(), in_palette=True),
        Binding(
            "app.palette",
            ("ctrl+p",),
            "Search every command",
            lambda app: app.open_palette(),
            why_not=lambda app: app.why_no_palette(),
        ),
        Binding("app.quit", ("ctrl+q",), "Quit from any screen", lambda app: app.ask_to_quit()),
    ),
    is_for_typing=True,
)
