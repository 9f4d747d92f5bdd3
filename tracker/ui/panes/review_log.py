"""The log pane of a review: the entries that pass the filters, round the one that is being shown."""

from bisect import bisect_right
from collections.abc import Container, Sequence

from tracker.core.words import Line
from tracker.store.format import Entry
from tracker.ui.draw.frame import Page
from tracker.ui.draw.log import entry_rows
from tracker.ui.draw.text import tinted, wrap
from tracker.ui.draw.view import View
from tracker.ui.panes.log import SHORT_LEGEND
from tracker.ui.panes.pane import FightPane
from tracker.ui.selection import LOG


class ReviewLogPane(FightPane):
    number = LOG
    entries: Sequence[Entry] = ()
    undone: Container[int] = ()
    at = 0
    note = ""
    is_partial = False
    """The log is still being read."""
    _numbers: Sequence[int] = ()
    _centred: object = None

    def inputs(self, view: View) -> object:
        return id(self.entries), self.at, self.note, self.is_partial

    def _rows(self, index: int) -> list[tuple[int, Line]]:
        entry = self.entries[index]
        rows = entry_rows(entry, self.view.game.marks, self.columns - 1, undone=entry.n in self.undone)
        if entry.n == self.at:
            rows = [[(text, f"selected {role}") for text, role in row] for row in rows]
        elif entry.n > self.at:
            rows = [tinted(row, "muted") for row in rows]
        mark = ("▌" if entry.n == self.at else " ", "heading")
        return [(entry.n, [mark, *row]) for row in rows]

    def page(self) -> Page:
        """Here `top` counts entries, not rows."""
        if self._centred != (inputs := self.inputs(self.view)):
            self._centred, used = inputs, 0
            self.top = bisect_right(self.entries, self.at, key=lambda entry: entry.n)
            while self.top and (not used or used + len(self._rows(self.top - 1)) <= self.rows * 3 // 4):
                self.top -= 1
                used += len(self._rows(self.top))
        self.top = end = max(min(self.top, len(self.entries) - 1), 0)
        shown: list[tuple[int, Line]] = []
        while end < len(self.entries) and len(shown) < self.rows:
            shown, end = shown + self._rows(end), end + 1
        self._numbers = [n for n, _ in shown]
        rows = [row for _, row in shown]
        if not rows:
            why = "The matches will be here once the log has been read." if self.is_partial else "Nothing matches."
            hint = f"{why} {self.keymap.name('review.show-all')} shows everything."
            rows = wrap([(hint, "muted")], self.columns)
        return Page(self.heading("Log", self.note), rows, SHORT_LEGEND, self.top, len(self.entries) - end)

    def thing_at(self, x: int, y: int) -> int | None:
        """Returns the number of the entry on that row."""
        return self._numbers[y] if y < len(self._numbers) else None
