"""The keys of a form. Those of the prompt edit the present field."""

from typing import Protocol

from tracker.ui.keys.binding import Binding, KeyTable


class FormControls(Protocol):
    def move(self, by: int) -> None: ...
    def can_cycle(self) -> bool: ...
    def cycle(self, by: int) -> None: ...


def _move(name: str, keys: tuple[str, ...], by: int) -> Binding[FormControls]:
    return Binding(f"form.{name}", keys, "The next or the previous field", lambda form: form.move(by), gives_way=True)


def _cycle(name: str, key: str, by: int) -> Binding[FormControls]:
    return Binding(
        f"form.{name}",
        (key,),
        "Go through the field's choices",
        lambda form: form.cycle(by),
        applies=lambda form: form.can_cycle(),
        gives_way=True,
    )


FORM = KeyTable[FormControls](
    "In a form",
    (
        _move("next", ("tab", "down"), 1),
        _move("previous", ("shift+tab", "up"), -1),
        _cycle("previous-choice", "left", -1),
        _cycle("next-choice", "right", 1),
    ),
    is_for_typing=True,
)
