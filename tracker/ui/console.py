"""The conversation between a screen and the table: what is being typed, offered, asked and answered."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

from tracker.clients.client import Client
from tracker.clients.way_round import way_round
from tracker.core.commands.command import Command
from tracker.core.commands.forecasts import ForecastWanted
from tracker.core.commands.refusal import Forbidden, Incomplete, Invalid, LongList, Refusal, Ruling, Unsaved
from tracker.core.commands.results import Kept
from tracker.core.commands.suggestions import Choice
from tracker.core.dice.rolls import Unrolled
from tracker.core.fight import Fight
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell
from tracker.core.words import Line
from tracker.language.aiming import aimed_at
from tracker.language.compose import asking_for_faces
from tracker.store.errors import FileError
from tracker.table.reply import Reply
from tracker.ui.after_fight import NextSteps, next_steps
from tracker.ui.draw import prompt
from tracker.ui.draw.text import paragraphs
from tracker.ui.editor import Editor
from tracker.ui.form import Form
from tracker.ui.initiative_walk import START, InitiativeWalk, prompt_for
from tracker.ui.keys.keymap import Keymap
from tracker.ui.picker import Picker
from tracker.ui.preview import Preview

HISTORY = 100


class QueuedLine(NamedTuple):
    """A line that waits for its turn in the prompt."""

    text: str
    is_offer: bool
    """The rules offered it, so it may end in a number to edit. Otherwise it was pasted, or could not be saved."""
    ending: str = ""
    """The part of it that comes after the cursor."""


def _history(client: Client) -> list[str]:
    """Returns the latest lines in the log, apart from those that a single key runs."""
    try:
        lines = [entry.line for entry in islice(client.log.backwards(), HISTORY)]
    except FileError:
        return []
    instant = {command.verb for command in client.game.verbs if command.instant}
    return [line for line in reversed(lines) if line and line not in instant]


class Console:
    def __init__(self, client: Client, keymap: Keymap) -> None:
        self.client, self._keymap = client, keymap
        self.editor = Editor(client.complete, _history(client))
        self.picker = Picker(client, self.editor)
        self.walk = InitiativeWalk(client)
        self.form: Form | None = None
        """While a form is open, it writes the line in the prompt."""
        self.preview = Preview(client, keymap, self.editor, self.picker, lambda: self.form is not None)
        self.message: list[Line] = []
        """An answer or a refusal. It is shown until the next key."""
        self.is_waiting = False
        """Whether the table has yet to answer, which for a remote seat takes a moment."""
        self.on_answer: Callable[[], None] = lambda: None
        self.on_forecast: Callable[[ForecastWanted], None] = lambda wanted: None
        self._is_choice_postponed = False
        self._is_choice_wanted = False
        """Whether the GM has asked to answer a choice that an online player is being asked."""
        self._ending_put_off: int | None = None
        """The serial of the ending whose next steps the GM has left for later."""
        self._queue: list[QueuedLine] = []
        self._choice_of: Fight | None = None
        self._open_choice: Choice | None = None
        if client.warning:
            # The top row may have room for only the start of it.
            self.warn(client.warning)
        self.follow_initiative()

    def warn(self, text: str) -> None:
        self.message = [[(text, "warning")]]

    @property
    def open_choice(self) -> Choice | None:
        """The first choice that this seat may answer, whether or not it is on the screen."""
        fight, game, player = self.client.fight, self.client.game, self.client.player
        if fight is not self._choice_of:
            people = (who for who in fight.roster() if not player or who.id in player.plays)
            self._choice_of = fight
            self._open_choice = next(filter(None, (game.choice(fight, who) for who in people)), None)
        return self._open_choice

    @property
    def choice(self) -> Choice | None:
        """The choice that is on the screen. A GM is not asked what an online player is, unless they call for it."""
        if self._is_choice_postponed or self.editor.is_open:
            return None
        choice, client = self.open_choice, self.client
        if choice is None or client.player or self._is_choice_wanted:
            return choice
        owners = (seat.name for seat in client.fight.seats.values() if choice.who.id in seat.plays)
        return None if any(name in (client.online or ()) for name in owners) else choice

    @property
    def question(self) -> Choice | NextSteps | None:
        """The numbered list that is on the screen: a choice that waits, or else what may follow an ended fight."""
        if self.editor.is_open or self.open_choice or self._ending_put_off == self.client.fight.turns.serial:
            return self.choice
        return next_steps(self.client)

    def show_next_steps(self) -> None:
        self._ending_put_off = None

    def has_answer(self, index: int) -> bool:
        return self.question is not None and 0 <= index < len(self.question.answers)

    def answer(self, index: int) -> None:
        question = self.question
        if isinstance(question, NextSteps):
            self.editor.open(question.answers[index].line, question.answers[index].ending)
        elif question:
            self.run(question.answers[index].suggestion.line)

    def open_form(self, form: Form) -> None:
        self.form = form
        self.follow_form()

    def follow_form(self) -> None:
        if self.form:
            self.editor.open(self.form.line)

    def aim(self, cell: Cell) -> None:
        fight, games = self.client.fight, self.client.games
        self.editor.open(aimed_at(self.editor.text, board_of(fight).bounds.nearest(cell), fight, games))

    def _close_prompt(self) -> None:
        self.editor.is_open, self.form = False, None
        self.preview.forget()

    @property
    def offers_waiting(self) -> int:
        return sum(each.is_offer for each in self._queue)

    def feedback(self, columns: int, most_rows: int | None = None) -> list[Line]:
        """Returns the message, or else the preview of what is being typed, cut down to `most_rows` if that is given."""
        if self.message or not self.editor.is_open:
            return paragraphs(self.message, columns)
        return self.preview.rows(columns, most_rows)

    def run(self, line: str) -> None:
        self._send(self.walk.line_to_send(line))

    def _send(self, line: str) -> None:
        self.is_waiting = True
        self.client.submit(line, partial(self._answered, line))

    def _answered(self, line: str, reply: Reply) -> None:
        self.is_waiting = False
        is_in_log = reply.entry is not None and reply.events[-1].topic not in ("undo", "answer")
        self.message = [] if is_in_log or (reply.ok and reply.offers) else prompt.told(reply, self.client.game.marks)
        if wanted := reply.results.get(ForecastWanted):
            self.on_forecast(wanted)
        if reply.results.get(Kept):
            self.message.append([(self._keymap.name("fight.bestiary"), "key"), (" browses the bestiary", "")])
        if reply.ok:
            if reply.entry is not None:
                self._is_choice_postponed = False
            if self._is_choice_wanted and self.open_choice is None:
                self._is_choice_wanted = False
            self.walk.note_success(reply)
            self._close_prompt()
            self._queue[:0] = [QueuedLine(offer.start, is_offer=True, ending=offer.ending) for offer in reply.offers]
            self._offer_next()
        elif reply.refusal:
            self._refused(line, reply.refusal)
        self.on_answer()

    def _refused(self, line: str, refusal: Refusal) -> None:
        """A refusal that one more word would overcome leaves that word ready in the prompt."""
        if self.form and isinstance(refusal, Invalid) and not isinstance(refusal, Unrolled):
            self.form.go_to_fault(refusal)
            return
        self.form = None
        if isinstance(refusal, Ruling) and self.client.player:
            self._close_prompt()
        elif isinstance(refusal, LongList):
            self.editor.open_one_of(f"{line.rstrip()} ", [refusal.remedy, "force"])
            self.message = [prompt.bestiary_offer(refusal, self._keymap)]
        elif isinstance(refusal, Ruling):
            self._overrule(line, refusal)
        elif isinstance(refusal, Unrolled):
            self.editor.open(asking_for_faces(line))
        elif isinstance(refusal, Forbidden) and refusal.offer:
            self.editor.open(refusal.offer.line)
            self.message = [prompt.offer_to_ask(refusal, self._keymap)]
        elif refusal.offer:
            if isinstance(refusal, Unsaved):
                self._queue.insert(0, QueuedLine(line, is_offer=False))
            self.editor.open(refusal.offer.line, mark_number=True)
        elif isinstance(refusal, Incomplete) and self.client.game.command(line.strip()):
            # A verb alone has been entered, and a space brings up what it wants.
            self.editor.open(f"{line.strip()} ")

    def begin(self, command: Command, line: str, ending: str) -> None:
        """Runs an instant verb, brings back its choice, or fills the prompt with the cursor before `ending`."""
        choice = self.open_choice
        if command.instant:
            self.run(command.verb)
        elif choice and choice.verb == command.verb:
            self._is_choice_postponed, self._is_choice_wanted = False, True
        else:
            self.editor.open(line, ending)

    def _overrule(self, line: str, ruling: Ruling) -> None:
        if not self.editor.is_open and self.open_choice:
            # A hotkey is easily pressed twice, and that must not take a player's choice away.
            self._is_choice_postponed = False
            self.warn(ruling.reason)
            return
        line = line.rstrip()
        way = way_round(line, ruling, self.client.preview)
        if way is None:
            self.editor.open(f"{line} force")
        elif way.remedy:
            self.editor.open_one_of(f"{line} ", [way.remedy, "force"])
        else:
            self.editor.open_one_of("", [way.line, f"{line} force"])
        self.message = [prompt.objection(ruling, self._keymap, has_way_round=way is not None)]

    def _offer_next(self) -> None:
        if self._queue and not self.choice:
            line = self._queue.pop(0)
            self.editor.open(line.text, line.ending, mark_number=line.is_offer)
        self.follow_initiative()

    def follow_initiative(self) -> None:
        """Asks for the next missing score, or starts the fight once all are in. What is being typed is left alone."""
        walk = self.walk
        if self.is_waiting:
            return
        walk.forget_if_over()
        due = walk.still_to_ask
        if walk.asking and all(who.id != walk.asking.id for who in due):
            if self.editor.text == prompt_for(walk.asking):
                self._close_prompt()
            walk.asking = None
        if self.editor.is_open or self.choice:
            return
        if due:
            walk.asking = due[0]
            self.editor.open(prompt_for(due[0]))
        elif walk.finish():
            self._send(START.line)

    def submit(self) -> None:
        """Takes the picker's chosen row, and runs the line unless that leaves more to pick or to type."""
        if not self.editor.text.strip():
            self.dismiss()
        elif self.form or self.picker.take():
            self.editor.remember()
            self.run(self.editor.line)

    def dismiss(self) -> None:
        """Closes the prompt, turning down the offer that is in it and any pasted lines."""
        self.walk.skip_current()
        self._close_prompt()
        self._queue = [each for each in self._queue if each.is_offer]
        self._offer_next()

    def postpone(self) -> None:
        if isinstance(self.question, NextSteps):
            self._ending_put_off = self.client.fight.turns.serial
        self._is_choice_postponed = True
        self._offer_next()

    def paste(self, text: str) -> None:
        """Several lines are offered one at a time, each with its preview."""
        lines = [line for line in text.splitlines() if line.strip() and not line.lstrip().startswith("#")]
        if not self.editor.is_open:
            self.editor.open("")
        editor = self.form.editor if self.form else self.editor
        editor.insert(lines[0] if lines else text.strip())
        self._queue += [QueuedLine(line, is_offer=False) for line in lines[1:]]
