"""The keys of the list above the prompt. They take over from the prompt's own while it is shown."""

from collections.abc import Callable
from typing import Protocol

from tracker.ui.keys.binding import Binding, KeyTable


class PickerControls(Protocol):
    def is_shown(self) -> bool: ...
    def move(self, by: int) -> None: ...
    def fill_in(self) -> None: ...
    def can_adjust(self, by: int) -> bool: ...
    def adjust(self, by: int) -> None: ...


def _while_shown(
    name: str, keys: tuple[str, ...], summary: str, action: Callable[[PickerControls], None]
) -> Binding[PickerControls]:
    return Binding(f"picker.{name}", keys, summary, action, applies=lambda picker: picker.is_shown(), gives_way=True)


def _adjust(name: str, key: str, by: int) -> Binding[PickerControls]:
    return Binding(
        f"picker.{name}",
        (key,),
        "Less or more Boost, in a game that has it",
        lambda picker: picker.adjust(by),
        applies=lambda picker: picker.can_adjust(by),
        gives_way=True,
    )


PICKER = KeyTable[PickerControls](
    "While a list is above the prompt",
    (
        _while_shown("up", ("up", "shift+tab"), "Choose a row for Enter to take", lambda picker: picker.move(-1)),
        _while_shown("down", ("down",), "Choose a row for Enter to take", lambda picker: picker.move(1)),
        _while_shown("fill-in", ("tab",), "Put the row in the line, and go on typing", lambda picker: picker.fill_in()),
        _adjust("less", "left", -1),
        _adjust("more", "right", 1),
    ),
    is_for_typing=True,
)
