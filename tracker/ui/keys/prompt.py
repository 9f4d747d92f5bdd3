"""The keys of the prompt."""

from collections.abc import Callable
from typing import Protocol

from tracker.ui.directions import Direction, Scroll
from tracker.ui.editor import Editor
from tracker.ui.keys.binding import Binding, KeyTable


class PromptControls(Protocol):
    @property
    def editor(self) -> Editor: ...

    def submit(self) -> None: ...
    def cancel(self) -> None: ...
    def complete(self) -> None: ...
    def aim(self, direction: Direction) -> None: ...
    def scroll_log(self, scroll: Scroll) -> None: ...
    def why_no_grid(self) -> str: ...


def _edit(name: str, keys: str, summary: str, edit: Callable[[Editor], None]) -> Binding[PromptControls]:
    return Binding(f"prompt.{name}", tuple(keys.split()), summary, lambda prompt: edit(prompt.editor))


def _aim(way: Direction) -> Binding[PromptControls]:
    return Binding(
        f"prompt.aim-{way.word}",
        (f"shift+{way.word}",),
        "On the grid, move the cell that the line names",
        lambda prompt: prompt.aim(way),
        why_not=lambda prompt: prompt.why_no_grid(),
    )


def _scroll(name: str, key: str, scroll: Scroll) -> Binding[PromptControls]:
    return Binding(f"prompt.{name}", (key,), "Scroll the log", lambda prompt: prompt.scroll_log(scroll))


COMPLETING = "The next or the previous completion; or edit an automatic turn"
PROMPT = KeyTable[PromptControls](
    "In the prompt",
    (
        Binding("prompt.submit", ("enter",), "Run the line", lambda prompt: prompt.submit()),
        Binding("prompt.cancel", ("escape", "ctrl+c"), "Close the prompt", lambda prompt: prompt.cancel()),
        Binding("prompt.complete", ("tab",), COMPLETING, lambda prompt: prompt.complete()),
        _edit("complete-back", "shift+tab", COMPLETING, lambda editor: editor.cycle(-1)),
        _edit("earlier", "up", "Recall an earlier or a later line", lambda editor: editor.recall(-1)),
        _edit("later", "down", "Recall an earlier or a later line", lambda editor: editor.recall(1)),
        *map(_aim, Direction),
        _edit("left", "left", "Move by a character, or accept the suggested word", Editor.left),
        _edit("right", "right", "Move by a character, or accept the suggested word", Editor.right),
        # macOS keeps Ctrl+arrows for itself.
        _edit("word-left", "ctrl+left alt+left alt+b", "Move by a word", Editor.word_left),
        _edit("word-right", "ctrl+right alt+right alt+f", "Move by a word", Editor.word_right),
        _edit("start", "home ctrl+a", "Move to the start or the end", Editor.to_start),
        _edit("end", "end ctrl+e", "Move to the start or the end", Editor.to_end),
        _edit("erase", "backspace shift+backspace", "Delete the character before the cursor", Editor.erase),
        _edit("delete", "delete ctrl+d", "Delete the character at the cursor", Editor.delete),
        _edit("erase-word", "ctrl+w alt+backspace", "Delete the word before the cursor", Editor.erase_word),
        _edit("erase-to-start", "ctrl+u", "Delete to the start or the end", Editor.erase_to_start),
        _edit("erase-to-end", "ctrl+k", "Delete to the start or the end", Editor.erase_to_end),
        _scroll("page-up", "pageup", Scroll.PAGE_UP),
        _scroll("page-down", "pagedown", Scroll.PAGE_DOWN),
    ),
    is_for_typing=True,
)
