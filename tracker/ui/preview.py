"""What the line in the prompt would do, as it is shown beneath the prompt and on the map."""

from collections.abc import Callable

from tracker.clients.client import Client
from tracker.core.combatant import Combatant
from tracker.core.commands.command import Command
from tracker.core.commands.highlight import Highlight
from tracker.core.commands.refusal import Incomplete, Refusal, Ruling
from tracker.core.fight import Fight
from tracker.core.names import find_one
from tracker.core.tactics import Played
from tracker.core.words import Line
from tracker.language.tokens import tokens
from tracker.table.reply import Reply
from tracker.ui.draw import prompt
from tracker.ui.editor import Editor
from tracker.ui.keys.keymap import Keymap
from tracker.ui.picker import Picker


class Preview:
    def __init__(
        self, client: Client, keymap: Keymap, editor: Editor, picker: Picker, is_form_open: Callable[[], bool]
    ) -> None:
        self._client, self._keymap, self._editor, self._picker = client, keymap, editor, picker
        self._is_form_open = is_form_open
        self.is_pending = False
        """Whether a remote seat has yet to work the preview out."""
        self._asked: tuple[str, Fight] | None = None
        self._last_reply = Reply()
        self._last_command: Command | None = None

    def forget(self) -> None:
        self._asked, self._last_reply = None, Reply()

    @property
    def highlight(self) -> Highlight:
        return self._reply().highlight if self._editor.is_open else Highlight()

    @property
    def proposal(self) -> Reply | None:
        """The preview of an automatic turn, if that is what is in the prompt."""
        reply = self._reply() if self._editor.is_open else Reply()
        return reply if reply.results.get(Played) else None

    @property
    def proposed_lines(self) -> list[str]:
        played = self.proposal.results.get(Played) if self.proposal else None
        return played.lines if played else []

    @property
    def mover(self) -> Combatant | None:
        """The combatant whose move is being typed."""
        command, words = self._command, tokens(self._editor.text)
        if not (self._editor.is_open and command and command.shows_reach and words[1:]):
            return None
        try:
            return find_one(words[1].text, self._client.fight)
        except Refusal:
            return None

    def rows(self, columns: int, most_rows: int | None = None) -> list[Line]:
        """Returns the preview in words, cut down to `most_rows` if that is given."""
        reply, editor, marks = self._reply(), self._editor, self._client.game.marks
        if reply.refusal and editor.completion.files and not self._is_refusal_worth_showing():
            return prompt.files(editor.completion, editor.chosen, self._keymap, columns)
        if isinstance(reply.refusal, Ruling) and self._client.player:
            advice = f"{self._keymap.name('prompt.submit')} asks the GM"
            reply = Reply(refusal=Ruling(reply.refusal.reason, advice))
        rows = prompt.preview(reply, self._command, marks, columns)
        if most_rows and len(rows) > most_rows and reply.ok:
            return prompt.headlines(reply, marks, columns, most_rows)
        return rows

    @property
    def _line(self) -> str:
        """The line that Enter would run: what has been typed, with the picker's chosen row."""
        row = None if self._is_form_open() else self._picker.row
        return self._picker.line_with(row) if row else self._editor.text

    @property
    def _command(self) -> Command | None:
        words = tokens(self._editor.text)
        return self._client.game.command(words[0].text) if words else None

    def _reply(self) -> Reply:
        """Returns what the table would answer.

        While that is pending, the last preview of the same verb stays up so that the screen does not flicker. An
        objection does not stay, since the line may no longer deserve it.
        """
        line = self._line
        asked = (line.strip(), self._client.fight)
        if asked != self._asked or self.is_pending:
            reply, command = self._pickers_reply() or self._client.preview(line), self._command
            self._asked, self.is_pending = asked, reply.is_pending
            if not reply.is_pending:
                self._last_reply, self._last_command = reply, command
            elif command is not self._last_command or not isinstance(self._last_reply.refusal, Incomplete | None):
                self._last_reply = Reply()
        return self._last_reply

    def _pickers_reply(self) -> Reply | None:
        """The picker has already previewed the line as it was typed. A seat's preview also judges its rights."""
        if self._is_form_open() or self._client.is_remote or self._client.name is not None or self._picker.row:
            return None
        picklist = self._picker.picklist
        return picklist.as_typed if picklist else None

    def _is_refusal_worth_showing(self) -> bool:
        """It is once a whole file is named, except while going through saves, which only the list tells apart."""
        editor, completion = self._editor, self._editor.completion
        if editor.chosen is not None and completion.note(completion.files[completion.candidates[editor.chosen]].path):
            return False
        return editor.is_at_file
