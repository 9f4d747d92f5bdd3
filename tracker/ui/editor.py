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
        """Puts the cursor between `text` and `after`. With `mark_number`, a digit replaces the number before it."""
        self.is_open = True
        self._set(text, after)
        self.marked = len(text) - len(text.rstrip("0123456789")) if mark_number else 0
        self.filled_in = text
        """What the screen put before the cursor, as against what has been typed since."""
        self._recalled, self._draft = len(self._history), text

    def _set(self, before: str, after: str) -> None:
        # One past the limit is kept, so that the line is refused rather than cut.
        self.before, self.after = before[: limits.LINE + 1], after
        self.marked = 0
        self.chosen: int | None = None
        self._completion: Completion | None = None
        self._is_recalled = False

    def open_one_of(self, head: str, endings: list[str]) -> None:
        """Opens with the first of the endings. The key that completes then goes through the others."""
        self.open(head + endings[0])
        if len(endings) > 1:
            self.chosen, self._completion = 0, Completion(len(head), endings)

    @property
    def text(self) -> str:
        return self.before + self.after

    @property
    def line(self) -> str:
        """The text to run. The space that was left at the cursor for one more word is taken out."""
        return (self.before.rstrip() + self.after if self.after.startswith(" ") else self.text).strip()

    @property
    def is_at_end_of_word(self) -> bool:
        return self.is_open and not self.after[:1].strip()

    @property
    def is_browsing(self) -> bool:
        """Whether the keys are going through the history or the completions, or a number is marked for editing."""
        return self._is_recalled or self.chosen is not None or self.marked > 0

    @property
    def completion(self) -> Completion:
        if self._completion is None:
            self._completion = self._complete(self.before)
        return self._completion

    @property
    def suggestion(self) -> str:
        """The rest of the first completion, which is shown faintly once a word has been begun."""
        typed, first = self.before[self.completion.start :], "".join(self.completion.candidates[:1])
        fits = typed and not self.after and self.chosen is None and first.lower().startswith(typed.lower())
        return first[len(typed) :] if fits else ""

    @property
    def is_at_file(self) -> bool:
        """Whether the line names a whole file, and not a folder or the start of a name."""
        typed = self.before[self.completion.start :]
        return typed in self.completion.candidates and not typed.endswith("/")

    def remember(self) -> None:
        if self._history[-1:] != [self.line]:
            self._history.append(self.line)

    def insert(self, text: str) -> None:
        kept = self.before[: -self.marked] if self.marked and text.isdigit() else self.before
        self._set(kept + text, self.after)

    def _move_to(self, position: int) -> None:
        self._set(self.text[:position], self.text[position:])

    def _word_start(self) -> int:
        """Returns where the word before the cursor begins."""
        text = self.before.rstrip()
        return len(text) - len(text.rsplit(maxsplit=1)[-1]) if text else 0

    def left(self) -> None:
        self._move_to(max(len(self.before) - 1, 0))

    def right(self) -> None:
        self._set(self.before + (self.after[:1] or self.suggestion), self.after[1:])

    def word_left(self) -> None:
        self._move_to(self._word_start())

    def word_right(self) -> None:
        rest = re.sub(r"^\s*\S*", "", self.after)
        self._move_to(len(self.text) - len(rest))

    def to_start(self) -> None:
        self._move_to(0)

    def to_end(self) -> None:
        self._move_to(len(self.text))

    def erase(self) -> None:
        self._set(self.before[: -(self.marked or 1)], self.after)

    def delete(self) -> None:
        self._set(self.before, self.after[1:])

    def erase_word(self) -> None:
        self._set(self.before[: self._word_start()], self.after)

    def erase_to_start(self) -> None:
        self._set("", self.after)

    def erase_to_end(self) -> None:
        self._set(self.before, "")

    def cycle(self, by: int) -> None:
        """Takes the only completion, or goes on to the next or the previous of several."""
        completion = self.completion
        words, start = completion.candidates, self.before[: completion.start]
        if len(words) == 1:
            space = "" if words[0].endswith(("=", "/")) else " "
            self._set(start + words[0] + space, self.after)
        elif words:
            chosen = (min(by, 0) if self.chosen is None else self.chosen + by) % len(words)
            self._set(start + words[chosen], self.after)
            self.chosen, self._completion = chosen, completion

    def recall(self, by: int) -> None:
        """Moves through the history. Past its end is the line that was being typed."""
        if self._recalled == len(self._history):
            self._draft = self.text
        self._recalled = min(max(self._recalled + by, 0), len(self._history))
        self._set([*self._history, self._draft][self._recalled], "")
        self._is_recalled = self._recalled < len(self._history)
