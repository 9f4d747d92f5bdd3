"""The list above the prompt: which of its rows Enter would take, and taking one."""

from collections.abc import Container, Sequence

from tracker.clients.client import Client, Pending
from tracker.clients.picklist import PickerRow, Picklist
from tracker.core.commands.command import Param
from tracker.core.commands.refusal import Invalid
from tracker.core.fight import Fight
from tracker.core.spelling import fold
from tracker.core.state import Id
from tracker.core.words import quote
from tracker.language.cursor import word_at_cursor
from tracker.language.wanted import wanted
from tracker.ui.editor import Editor


class Picker:
    def __init__(self, client: Client, editor: Editor) -> None:
        self._client, self._editor = client, editor
        self.is_pending = False
        """Whether a remote seat has yet to work out the rows. Meanwhile the last ones stay up."""
        self._listed_for: tuple[str, str, Fight] | None = None
        self._picklist: Picklist | None = None
        self._moved_to: tuple[str, str] | None = None
        """The line for which the arrow keys chose a row, and that row's label."""
        self._amount = 0
        """What the arrow keys last set an option such as Boost to."""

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
        is_needed = isinstance(picklist.refusal, Invalid) and picklist.wanted.source.top_row != "never"
        return 0 if is_needed or self._prefers_top_row(picklist) else None

    def _prefers_top_row(self, picklist: Picklist) -> bool:
        """A few letters after a hotkey are meant to narrow the list. A whole name, or a capital, is meant as it is."""
        found = picklist.wanted
        is_narrowing = found.head == self._editor.filled_in and found.typed == found.typed.lower()
        return (
            found.source.top_row == "preferred" and is_narrowing and not (found.is_exact and picklist.refusal is None)
        )

    @property
    def row(self) -> PickerRow | None:
        index = self.index
        return self._picklist.rows[index] if self._picklist and index is not None and not self.is_pending else None

    def is_shown(self) -> bool:
        return self.picklist is not None

    def move(self, by: int) -> None:
        if picklist := self.picklist:
            index = self.index
            row = picklist.rows[(min(by, 0) if index is None else index + by) % len(picklist.rows)]
            self._moved_to = (self._editor.before, row.candidate.label)

    def fill_in(self, row: PickerRow | None = None) -> None:
        """Puts a row in the line: the one that is given, or else the chosen one, or else the first."""
        if picklist := self.picklist:
            row = row or self.row or picklist.rows[0]
            self._editor.open(f"{row.text} ", "" if row.instead else self._editor.after)
            self._moved_to = None

    def line_with(self, row: PickerRow) -> str:
        return row.text if row.instead else row.text + self._editor.after

    def is_abbreviation(self) -> bool:
        """Whether what has been typed stands for the one row that is left, although the rules would take it as new."""
        picklist, row = self.picklist, self.row
        if not (picklist and row and picklist.wanted.source.takes_new_names and len(picklist.rows) == 1):
            return False
        typed = fold(picklist.wanted.typed)
        return bool(typed) and self._prefers_top_row(picklist) and typed not in fold(row.candidate.label).split()

    def take(self) -> bool:
        """Fills in the chosen row, if there is one. Returns whether the line is now ready to run."""
        row, client = self.row, self._client
        if row is None:
            return True
        self.fill_in(row)
        wants_more = wanted(self._editor.before, client.fight, client.games, client.player) is not None
        return bool(row.instead) or not (row.is_unfinished or wants_more)

    def row_of(self, people: Container[Id]) -> PickerRow | None:
        """Returns the best row that names any of them."""
        picklist = self.picklist
        return next((row for row in picklist.rows if row.candidate.who in people), None) if picklist else None

    def fill_in_name(self, name: str, people: Sequence[Id]) -> None:
        """Puts in what was clicked, in place of a word that was only begun. `people` are those that it stands for."""
        editor, client = self._editor, self._client
        row = self.row_of(people)
        is_target = self._picklist is not None and self._picklist.wanted.command.is_action
        # A squad is attacked one member at a time, and is otherwise meant as a whole.
        if row and (len(people) == 1 or is_target):
            self.fill_in(row)
            return
        word = word_at_cursor(editor.before, client.fight, client.games, client.player)
        is_replacing = word is not None and (not word.typed or self.is_shown())
        head = editor.before[: word.start] if word and is_replacing else f"{editor.before.rstrip()} ".lstrip()
        editor.open(f"{head}{quote(name)} ", editor.after)

    @property
    def adjusted(self) -> tuple[Param, int] | None:
        """The option that the arrow keys can set now, such as Boost, and its value."""
        picklist, after = self.picklist, self._editor.after
        param = picklist.wanted.adjustable if picklist else None
        if param is None or after not in ("", _worded(param, self._amount)):
            return None
        return param, self._amount if after else 0

    def can_adjust(self, by: int) -> bool:
        return self.adjusted is not None and self.adjusted[1] + by >= 0

    def adjust(self, by: int) -> None:
        if adjusted := self.adjusted:
            param, amount = adjusted
            self._amount = amount + by
            self._editor.after = _worded(param, self._amount)


def _worded(param: Param, amount: int) -> str:
    return f" {param.kind.prefix}{amount}" if amount else ""
