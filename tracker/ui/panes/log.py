"""The log pane. It reads the save backwards, and only as far as it is scrolled."""

from collections.abc import Iterator
from itertools import islice

from tracker.clients.client import Client
from tracker.core.house_rules import MARK
from tracker.core.words import Line
from tracker.store.errors import FileError
from tracker.store.format import Entry
from tracker.ui.draw.frame import Page
from tracker.ui.draw.log import entry_rows, last_result, rows_by_event
from tracker.ui.draw.text import joined, wrap
from tracker.ui.draw.view import View
from tracker.ui.panes.pane import FightPane
from tracker.ui.selection import LOG
from tracker.ui.theme import Theme

BATCH = 50
LONGEST_JUMP = 5000
SHORT_LEGEND: Line = [(MARK, "link"), (" house rule", "muted")]


class LogPane(FightPane):
    number = LOG

    def __init__(self, theme: Theme, id: str, client: Client) -> None:
        super().__init__(theme, id)
        self._client, self._log = client, client.log
        self._entries: dict[int, Entry] = {}
        self._rows: dict[tuple[int, int, bool, bool], list[Line]] = {}
        self._back = 0
        """How many rows the view is above the end."""
        self._is_following = True
        """The log has not been scrolled since its latest entry."""
        self._known = len(client.log)

    def inputs(self, view: View) -> object:
        if self._client.log is not self._log:
            self._log, self._entries, self._rows = self._client.log, {}, {}
        return self._log, len(self._log)

    def _entry(self, n: int) -> Entry | None:
        """Returns None for an entry that is too old for a remote seat to have been sent."""
        if n not in self._entries:
            batch = 1 if n - 1 in self._entries else BATCH
            self._entries.update((entry.n, entry) for entry in islice(self._log.backwards(n), batch))
        return self._entries.get(n)

    def _newest_first(self) -> Iterator[tuple[int, Line]]:
        next_to_undo, latest, columns = None, len(self._log), self.columns
        try:
            for n in range(latest, 0, -1):
                if not (entry := self._entry(n)):
                    return
                # A change still counts if undo would come to it, and each entry says where undo goes from there.
                next_to_undo = entry.undo if next_to_undo in (None, n + 1) else next_to_undo
                is_undone = entry.undo == n and next_to_undo != n
                is_latest = n == latest
                key = (n, columns, is_undone, is_latest)
                if key not in self._rows:
                    marks = self.view.game.marks
                    self._rows[key] = entry_rows(entry, marks, columns, undone=is_undone, is_latest=is_latest)
                yield from ((n, row) for row in reversed(self._rows[key]))
        except FileError as error:
            yield from ((0, row) for row in reversed(wrap([(str(error), "error")], self.columns)))

    def _back_to_result(self) -> int:
        """Returns how far above the end the view must be to show the head of the latest entry's last result."""
        entry = self._entries.get(len(self._log))
        if not entry:
            return 0
        drawn = rows_by_event(entry, self.view.game.marks, self.columns, undone=False)
        return max(sum(map(len, drawn[last_result(entry.events) :])) - self.rows, 0)

    def page(self) -> Page:
        if self._known != len(self._log):
            self._known, self._is_following = len(self._log), True
        rows = self._newest_first()
        found = list(islice(rows, self.rows + 1))
        if self._is_following:
            self._back = self._back_to_result() if {n for n, _ in found} == {len(self._log)} else 0
        found += islice(rows, self._back)
        self._back = max(min(self._back, len(found) - self.rows), 0)
        shown, more = found[self._back : self._back + self.rows], found[self._back + self.rows :]
        footer = SHORT_LEGEND
        if self._back:
            below = " · ".join(filter(None, [f"{self._back} more below", self.keymap.label("panes.bottom")]))
            footer = joined([[(below, "warning")], SHORT_LEGEND], "  ")
        above = more[0][0] + 1 if more else 0
        return Page(self.heading("Log"), [row for _, row in reversed(shown)], footer, above, self._back)

    def scroll_by(self, rows: int) -> None:
        self._back, self._is_following = max(self._back - max(rows, -LONGEST_JUMP), 0), False
        self.redraw()
