"""The conversation between a screen and the table: what is being typed, offered, asked and answered."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from tracker.clients.client import Client
from tracker.core.commands.command import Command
from tracker.core.commands.highlight import Highlight
from tracker.core.commands.refusal import Refusal, Ruling
from tracker.core.commands.suggestions import Choice
from tracker.core.dice.rolls import Unrolled
from tracker.core.fight import Combatant
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell
from tracker.core.names import find_one
from tracker.core.words import Line
from tracker.language.compose import aimed_at
from tracker.language.tokens import tokens
from tracker.store.errors import FileError
from tracker.table.reply import Reply
from tracker.ui.draw import prompt
from tracker.ui.draw.text import paragraphs
from tracker.ui.editor import Editor

HISTORY = 100


def _history(client: Client) -> list[str]:
    try:
        lines = [entry.line for entry in islice(client.log.backwards(), HISTORY)]
    except FileError:
        return []
    return [line for line in reversed(lines) if line not in ("", "next", "undo", "redo")]


class Console:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.editor = Editor(client.complete, _history(client))
        self.message: list[Line] = []
        """An answer or a refusal. It stands until the next key."""
        self.postponed = False
        self._insists = False
        self.is_waiting = False
        """For the table to answer, which for a remote seat takes a moment."""
        self.answered: Callable[[], None] = lambda: None
        self._waiting: list[tuple[str, bool]] = []
        """Lines to put in the prompt one after another, and whether each ends in a number to edit."""
        self._previewed: tuple[object, Reply] = (None, Reply())
        self._asked: tuple[object, Choice | None] = (None, None)

    @property
    def open_choice(self) -> Choice | None:
        """The first that is theirs to answer, whether or not it is on the screen."""
        fight, game, player = self.client.fight, self.client.game, self.client.player
        if fight is not self._asked[0]:
            people = (who for who in fight.roster() if not player or who.id in player.plays)
            self._asked = fight, next(filter(None, (game.choice(fight, who) for who in people)), None)
        return self._asked[1]

    @property
    def choice(self) -> Choice | None:
        """A GM is not asked what a player who is online is being asked, unless they call for it."""
        choice, client = None if self.postponed or self.editor.is_open else self.open_choice, self.client
        if choice is None or client.player or self._insists:
            return choice
        owners = (seat.name for seat in client.fight.seats.values() if choice.who.id in seat.plays)
        return None if any(name in (client.online or ()) for name in owners) else choice

    @property
    def highlight(self) -> Highlight:
        return self._preview().highlight if self.editor.is_open else Highlight()

    @property
    def mover(self) -> Combatant | None:
        """Whose move is being typed."""
        command, words = self._command(), tokens(self.editor.text)
        if not (self.editor.is_open and command and command.verb == "move" and words[1:]):
            return None
        try:
            return find_one(words[1].text, self.client.fight)
        except Refusal:
            return None

    def aim(self, cell: Cell) -> None:
        self.editor.open(aimed_at(self.editor.text, board_of(self.client.fight).bounds.nearest(cell)))

    def _preview(self) -> Reply:
        asked = (self.editor.text.strip(), self.client.fight)
        if asked != self._previewed[0] or self._previewed[1].is_pending:
            self._previewed = (asked, self.client.preview(self.editor.text))
        return self._previewed[1]

    def _command(self) -> Command | None:
        words = tokens(self.editor.text)
        return self.client.game.command(words[0].text) if words else None

    def feedback(self, columns: int) -> list[Line]:
        """What goes under the prompt, or above it if it is long."""
        if self.message or not self.editor.is_open:
            return paragraphs(self.message, columns)
        reply, completion = self._preview(), self.editor.completion
        if reply.refusal and completion.are_files and not self.editor.is_at_file:
            return prompt.files(completion.candidates, self.editor.chosen, columns)
        if isinstance(reply.refusal, Ruling) and self.client.player:
            reply = Reply(refusal=Ruling(reply.refusal.reason, "Enter asks the GM"))
        return prompt.preview(reply, self._command(), self.client.game.marks, columns)

    def run(self, line: str) -> None:
        self.is_waiting = True
        self.client.submit(line, partial(self._answered, line))

    def _answered(self, line: str, reply: Reply) -> None:
        """A refusal that one more word would overcome leaves that word ready in the prompt."""
        self.is_waiting = False
        is_news = reply.entry is None or reply.events[-1].topic in ("undo", "answer")
        self.message = prompt.told(reply, self.client.game.marks) if is_news else []
        if reply.ok:
            self.postponed = self.postponed and reply.entry is None
            self.editor.is_open, self._insists = False, self._insists and self.open_choice is not None
            self.message = [] if reply.offers else self.message
            self._waiting[:0] = [(offer.line, True) for offer in reply.offers]
            self._offer_next()
        elif isinstance(reply.refusal, Ruling) and self.client.player:
            self.editor.is_open = False
        elif isinstance(reply.refusal, Ruling):
            self._overrule(line, reply.refusal)
        elif isinstance(reply.refusal, Unrolled):
            self.editor.open(f"{line.rstrip()}," if "faces=" in line.lower() else f"{line.rstrip()} faces=")
        elif reply.refusal and reply.refusal.offer:
            self.editor.open(reply.refusal.offer.line, mark_number=True)
        self.answered()

    def begin(self, command: Command, line: str, ending: str) -> None:
        """What a verb's key does, and choosing it in the palette."""
        choice = self.open_choice
        if not command.is_for(self.client.player):
            self.message = [[(f"{command.verb} is not this seat's to use", "warning")]]
        elif command.instant:
            self.run(command.verb)
        elif choice and choice.verb == command.verb:
            self.postponed, self._insists = False, True
        else:
            self.editor.open(line, ending)

    def _overrule(self, line: str, ruling: Ruling) -> None:
        if not self.editor.is_open and self.open_choice:
            # A hotkey is too easily pressed twice to take a player's choice away with.
            self.postponed, self.message = False, [[(ruling.reason, "warning")]]
            return
        self.editor.open(f"{line.rstrip()} force")
        self.message = [[(f"{ruling.reason}. ", "warning"), ("Enter", "key"), (" again allows it; Esc does not", "")]]

    def _offer_next(self) -> None:
        if self._waiting and not self.choice:
            line, ends_in_number = self._waiting.pop(0)
            self.editor.open(line, mark_number=ends_in_number)

    def submit(self) -> None:
        if self.editor.text.strip():
            self.editor.remember()
            self.run(self.editor.text)
        else:
            self.dismiss()

    def dismiss(self) -> None:
        """Close the prompt, turning down the offer that is in it and any pasted lines."""
        self.editor.is_open = False
        self._waiting = [each for each in self._waiting if each[1]]
        self._offer_next()

    def postpone(self) -> None:
        self.postponed = True
        self._offer_next()

    def paste(self, text: str) -> None:
        """Several lines are offered one at a time, each with its preview."""
        lines = [line for line in text.splitlines() if line.strip() and not line.lstrip().startswith("#")] or [
            text.strip()
        ]
        if not self.editor.is_open:
            self.editor.open("")
        self.editor.insert(lines[0])
        self._waiting += [(line, False) for line in lines[1:]]
