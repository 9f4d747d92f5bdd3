"""The bestiary's list, which a search narrows."""

import unicodedata
from collections.abc import Mapping

from textual.message import Message

from tracker.core.bestiary import BestiaryEntry
from tracker.core.spelling import fold
from tracker.ui.draw.bestiary import list_row
from tracker.ui.draw.frame import Page
from tracker.ui.panes.pane import Pane
from tracker.ui.theme import Theme


def _without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))


class BestiaryList(Pane):
    def __init__(self, theme: Theme, entries: Mapping[str, BestiaryEntry]) -> None:
        super().__init__(theme, "bestiary")
        self.entries, self.at = entries, 0
        self._found: list[str] = []
        self.search("")

    @property
    def chosen(self) -> BestiaryEntry | None:
        return self.entries.get(self._found[self.at]) if self._found else None

    def search(self, text: str) -> None:
        """Lists the names that hold every word. Those that start with the text come first, and then by a later word."""
        words = _without_accents(fold(text)).split()
        found, start = sorted((_without_accents(key), key) for key in self.entries), " ".join(words)
        for word in words:
            found = [(name, key) for name, key in found if word in name]
        first = [key for name, key in found if name.startswith(start)]
        others = [(name, key) for name, key in found if not name.startswith(start)]
        others.sort(key=lambda each: f" {start}" not in each[0])
        self._found, self.at = first + [key for _, key in others], 0

    def follow_change(self, text: str) -> None:
        """Searches again. The choice goes to a name that has come back, and otherwise stays where it was."""
        before, at = set(self._found), self.at
        self.search(text)
        self.choose(next((row for row, key in enumerate(self._found) if key not in before), at))

    def choose(self, at: int) -> None:
        self.at = max(min(at, len(self._found) - 1), 0)

    def page(self) -> Page:
        total, found = len(self.entries), len(self._found)
        title = [("Bestiary", "strong"), (f" · {total:,}" if found == total else f" · {found:,} of {total:,}", "muted")]
        if not found:
            return Page(title, [[("No name matches.", "muted")]])
        shown = self.window(found, keep=self.at)
        rows = [list_row(self.entries[self._found[at]], self.columns) for at in shown]
        return Page(title, rows, [], shown.start, found - shown.stop, self.at - shown.start)

    def scroll_by(self, rows: int) -> None:
        """Moves the choice, which the view follows."""
        self.choose(self.at + rows)
        self.post_message(self.Moved())

    class Moved(Message):
        """Another entry has been chosen, so the stat block must follow."""
