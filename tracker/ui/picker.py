"""The list above the prompt: which of its rows Enter would take, and taking one."""

import re

from tracker.clients.client import Client, Pending
from tracker.clients.picklist import Picklist, Row
from tracker.core.commands.refusal import Invalid
from tracker.core.fight import Fight, Id
from tracker.core.words import quote
from tracker.language.cursor import word_at_cursor
from tracker.language.wanted import wanted
from tracker.ui.editor import Editor

BOOST = re.compile(r"(?: \+([0-9]+))?")
"""Matches what follows the cursor while the arrow keys are in charge of it."""


class Picker:
    def __init__(self, client: Client, editor: Editor) -> None:
        self._client, self._editor = client, editor
        self.is_pending = False
        """Whether a remote seat has yet to work out the rows. Meanwhile the last ones stay up."""
        self._listed_for: tuple[str, str, Fight] | None = None
        self._picklist: Picklist | None = None
        self._moved_to: tuple[str, str] | None = None
        """The line for which the arrow keys chose a row, and that row's label."""

    @property
    def picklist(self) -> Picklist | None:
        editor = self._editor
        if not editor.is_at_end_of_word or editor.is_browsing:
            self.is_pending, self._listed_for, self._picklist = False, None, None
            return None
        asked = (editor.before, editor.after, self._client.fight)
        if asked != self._listed_for or self.is_pending:
            found = self._client.picklist(editor.before, editor.after)
            self._listed_for, self.is_pending = asked, isinstance(found, Pending)
            if not isinstance(found, Pending):
                self._picklist = found
        return self._picklist

    @property
    def index(self) -> int | None:
        """The row that Enter would take. If this is None, Enter runs the line as it was typed."""
        picklist = self.picklist
        if picklist is None:
            return None
        if self._moved_to and self._moved_to[0] == self._editor.before:
            labels = [row.candidate.label for row in picklist.rows]
            if self._moved_to[1] in labels:
                return labels.index(self._moved_to[1])
        return 0 if isinstance(picklist.refusal, Invalid) or self._prefers_top_row(picklist) else None

    def _prefers_top_row(self, picklist: Picklist) -> bool:
        """A few letters after a hotkey are meant to narrow the list. A whole name, or a capital, is meant as it is."""
        found = picklist.wanted
        is_narrowing = found.head == self._editor.filled_in and found.typed == found.typed.lower()
        return found.listing.is_preferred and is_narrowing and not (found.is_exact and picklist.refusal is None)

    @property
    def row(self) -> Row | None:
        index = self.index
        return self._picklist.rows[index] if self._picklist and index is not None and not self.is_pending else None

    def is_shown(self) -> bool:
        return self.picklist is not None

    def move(self, by: int) -> None:
        if picklist := self.picklist:
            index = self.index
            row = picklist.rows[(min(by, 0) if index is None else index + by) % len(picklist.rows)]
            self._moved_to = (self._editor.before, row.candidate.label)

    def fill_in(self, row: Row | None = None) -> None:
        """Puts a row in the line: the one that is given, or else the chosen one, or else the first."""
        if picklist := self.picklist:
            self._editor.open(f"{(row or self.row or picklist.rows[0]).text} ", self._editor.after)
            self._moved_to = None

    def take(self) -> bool:
        """Fills in the chosen row, if there is one. Returns whether the line is now ready to run."""
        row, client = self.row, self._client
        if row is None:
            return True
        self.fill_in(row)
        return not (row.is_unfinished or wanted(self._editor.before, client.fight, client.games, client.player))

    def row_of(self, who: Id) -> Row | None:
        picklist = self.picklist
        return next((row for row in picklist.rows if row.candidate.who == who), None) if picklist else None

    def fill_in_name(self, name: str, thing: Id) -> None:
        """Puts in what was clicked, in place of a word that was only begun."""
        editor, client = self._editor, self._client
        if row := self.row_of(thing):
            self.fill_in(row)
            return
        word = word_at_cursor(editor.before, client.fight, client.games, client.player)
        is_replacing = word is not None and (not word.typed or self.is_shown())
        head = editor.before[: word.start] if word and is_replacing else f"{editor.before.rstrip()} ".lstrip()
        editor.open(f"{head}{quote(name)} ", editor.after)

    @property
    def boost(self) -> int | None:
        """The N of `+N`, if the verb has such an option and the arrow keys can set it now."""
        picklist, found = self.picklist, BOOST.fullmatch(self._editor.after)
        if picklist is None or found is None or picklist.wanted.typed or "+" in self._editor.before:
            return None
        has_option = any(param.kind.prefix == "+" for param in picklist.wanted.command.options.values())
        return int(found[1] or 0) if has_option and picklist.wanted.command.rights == "own" else None

    def can_boost(self, by: int) -> bool:
        return self.boost is not None and self.boost + by >= 0

    def add_boost(self, by: int) -> None:
        boost = (self.boost or 0) + by
        self._editor.after = f" +{boost}" if boost else ""
