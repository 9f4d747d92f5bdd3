"""The line being typed.

It is not Textual's Input because that takes keys through a queue of its own: a letter typed just after a
hotkey, or just after Enter, could reach the wrong widget.
"""

import re
from collections.abc import Callable

from tracker.core import limits
from tracker.language.complete import Completion


class Editor:
    def __init__(self, complete: Callable[[str], Completion], history: list[str]) -> None:
        self._complete = complete
        self._history = history
        self.open("")
        self.is_open = False

    def open(self, text: str, after: str = "", *, mark_number: bool = False) -> None:
        """With `mark_number`, a digit that is typed next replaces the number at its end."""
        self.is_open = True
        self._set(text, after)
        self.marked = len(text) - len(text.rstrip("0123456789")) if mark_number else 0
        self._recalled, self._draft = len(self._history), text

    def _set(self, before: str, after: str) -> None:
        # One past the limit is kept, so that the line is refused rather than cut.
        self.before, self.after = before[: limits.LINE + 1], after
        self.marked = 0
        self.chosen: int | None = None
        self._completion: Completion | None = None

    @property
    def text(self) -> str:
        return self.before + self.after

    @property
    def completion(self) -> Completion:
        if self._completion is None:
            self._completion = self._complete(self.before)
        return self._completion

    @property
    def ghost(self) -> str:
        """The rest of the first candidate, once a word has been begun."""
        typed, first = self.before[self.completion.start :], "".join(self.completion.candidates[:1])
        fits = typed and not self.after and self.chosen is None and first.lower().startswith(typed.lower())
        return first[len(typed) :] if fits else ""

    @property
    def is_at_file(self) -> bool:
        """The line names a whole file, not a folder or the start of a name."""
        typed = self.before[self.completion.start :]
        return typed in self.completion.candidates and not typed.endswith("/")

    def remember(self) -> None:
        if self._history[-1:] != [self.text.strip()]:
            self._history.append(self.text.strip())

    def insert(self, text: str) -> None:
        kept = self.before[: -self.marked] if self.marked and text.isdigit() else self.before
        self._set(kept + text, self.after)

    def press(self, key: str) -> None:
        before, after = self.before, self.after
        word = len(re.sub(r"\S*\s*$", "", before[-200:])) + len(before[:-200])
        next_word = len(after) - len(re.sub(r"^\s*\S*", "", after))
        match key:
            case "tab" | "shift+tab":
                self._cycle(1 if key == "tab" else -1)
            case "up" | "down":
                self._recall(-1 if key == "up" else 1)
            case "left":
                self._set(before[:-1], before[-1:] + after)
            case "right":
                self._set(before + (after[:1] or self.ghost), after[1:])
            case "ctrl+left":
                self._set(before[:word], before[word:] + after)
            case "ctrl+right":
                self._set(before + after[:next_word], after[next_word:])
            case "home" | "ctrl+a":
                self._set("", self.text)
            case "end" | "ctrl+e":
                self._set(self.text, "")
            case "backspace":
                self._set(before[: -(self.marked or 1)], after)
            case "delete" | "ctrl+d":
                self._set(before, after[1:])
            case "ctrl+w":
                self._set(before[:word], after)
            case "ctrl+u":
                self._set("", after)
            case "ctrl+k":
                self._set(before, "")

    def _cycle(self, by: int) -> None:
        completion = self.completion
        words, start = completion.candidates, self.before[: completion.start]
        if len(words) == 1:
            self._set(start + words[0] + " " * (not words[0].endswith(("=", "/"))), self.after)
        elif words:
            chosen = (min(by, 0) if self.chosen is None else self.chosen + by) % len(words)
            self._set(start + words[chosen], self.after)
            self.chosen, self._completion = chosen, completion

    def _recall(self, by: int) -> None:
        if self._recalled == len(self._history):
            self._draft = self.text
        self._recalled = min(max(self._recalled + by, 0), len(self._history))
        self._set([*self._history, self._draft][self._recalled], "")
