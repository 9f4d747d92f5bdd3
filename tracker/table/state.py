"""All that a table holds, and the only code that saves a change to it."""

from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Unpack

from msgspec import Struct

from tracker.core.commands.highlight import Highlight
from tracker.core.commands.side_effects import SideEffect, UndoOrRedo
from tracker.core.commands.suggestions import Suggestion
from tracker.core.dice.rolls import Chance
from tracker.core.event import Event
from tracker.core.fight import Fight, Seat
from tracker.core.game import Game
from tracker.core.house_rules import DICE
from tracker.core.structs import replace
from tracker.store.bestiary import Bestiary
from tracker.store.errors import FileError, SaveChanged
from tracker.store.format import Entry, EntryDetails
from tracker.store.logins import LoginStore
from tracker.store.writer import Writer
from tracker.table import already_seen, history
from tracker.table.decide import Decision
from tracker.table.falls import with_falls
from tracker.table.games_with_bestiary import GamesWithBestiary
from tracker.table.hosting import Hosting, NoHosting
from tracker.table.live_highlights import LiveHighlights
from tracker.table.renaming import renamed_offer, renamed_results, renames
from tracker.table.reply import Reply
from tracker.table.requests import Requests
from tracker.table.seat_log import SeatLog

if TYPE_CHECKING:
    from tracker.visibility.recording import Record


class NotSaved(FileError):
    """A change could not be saved, so it was not made."""

    def __init__(self, cause: FileError, offer: Suggestion | None = None) -> None:
        """`offer` is the command that carries on in a new save, if the present one can no longer be used."""
        advice = f". To carry on in a new save: {offer.line}" if offer else ""
        super().__init__(f"Not saved, so nothing changed. {cause}{advice}")
        self.offer = offer


class TableState:
    def __init__(
        self,
        journal: Writer,
        seed: int | None = None,
        access: LoginStore | None = None,
        bestiary: Bestiary | None = None,
    ) -> None:
        self.journal = journal
        self.fight = journal.fight
        self.access = access or LoginStore()
        self.bestiary = bestiary or Bestiary()
        self.games = GamesWithBestiary(journal.games, self.bestiary)
        self.requests = Requests()
        self.live_highlights = LiveHighlights()
        """What the seats are showing on the map of the GM at this machine."""
        self.hosting: Hosting = NoHosting()
        self.folder = Path()
        """The folder of the script that is being run. Files that it names are looked for there first."""
        self.warning = ""
        """Why the latest change could not be saved. It stays until a change is."""
        self.notice = journal.torn_tail.notice if journal.torn_tail else ""
        """News about the save that stops nothing, for the GM at this machine. It stays until the next change."""
        self.passed_over: tuple[type[SideEffect], ...] = ()
        """A line that asks for one of these does nothing, and is not refused."""
        self.seed, self.random = seed, Random(seed)
        self._seat_logs: dict[str, SeatLog] = {}

    @property
    def game(self) -> Game:
        return self.games[self.fight.setup.game]

    @property
    def chance(self) -> Chance | None:
        """Where rolls come from, or None if every roll must be typed in."""
        return None if DICE.of(self.fight) == "table" else self.random.randrange

    @property
    def next_undo(self) -> int:
        """The number of the entry that `undo` would take back, or 0."""
        return self.journal.last.undo if self.journal.last else 0

    def load_bestiary(self) -> None:
        """Reads the bestiary again, and raises FileError if it cannot."""
        self.games.reload()

    def seat_log(self, seat: str) -> SeatLog:
        if seat not in self._seat_logs:
            self._seat_logs[seat] = SeatLog(self.journal, seat)
        return self._seat_logs[seat]

    def continue_in(self, path: Path) -> None:
        """Moves to a new save. The entries keep their numbers, so every log that is being shown stays right."""
        self.journal.continue_in(path)
        self.warning = self.notice = ""

    def commit(
        self,
        fight: Fight,
        line: str,
        events: Iterable[Event],
        seat: Seat | None,
        highlight: Highlight | None = None,
        /,
        **details: Unpack[EntryDetails],
    ) -> Entry:
        """Saves a change. If that fails it raises FileError, and nothing has changed.

        `highlight` has the path or route of any move in the change, since what was passed has been seen.
        """
        from tracker.visibility.recording import record

        events = with_falls(events, self.fight, fight, self.game)
        change = record(self.fight, fight, self.games, events, highlight or Highlight())
        return self.commit_record(change, line, seat, **details)

    def commit_record(
        self, change: "Record", line: str, seat: Seat | None, /, **details: Unpack[EntryDetails]
    ) -> Entry:
        """Saves a change for which it has already been worked out who knows what."""
        details["undo"], details["insiders"] = len(self.journal) + 1, change.insiders
        details["marks"], details["seat_marks"] = change.marks, change.seat_marks
        return self._append(change.fight, line, change.events, seat, details)

    def undo_or_redo(self, request: UndoOrRedo, seat: Seat | None) -> Entry:
        reversal = history.reversal(request, self.journal)
        details = EntryDetails(undo=reversal.undo, redo=reversal.redo)
        return self._append(reversal.fight, request.way, (reversal.event,), seat, details)

    def _append(
        self, fight: Fight, line: str, events: tuple[Event, ...], seat: Seat | None, details: EntryDetails
    ) -> Entry:
        details["seat"] = seat.name if seat else ""
        torn_tail = self.journal.torn_tail if self.journal.torn else None
        try:
            entry = self.journal.append(self.fight, fight, line, events, **details)
        except FileError as error:
            failure = NotSaved(error, self._offer_after(error))
            self.warning = str(failure)
            raise failure from None
        finally:
            self.notice = torn_tail.notice if torn_tail else ""
        self.requests.follow_renaming(self.fight, fight)
        self.fight, self.warning = fight, self.journal.sync_fault
        return entry

    def _offer_after(self, error: FileError) -> Suggestion | None:
        if isinstance(error, SaveChanged):
            return Suggestion("saveas", words=(str(self.journal.unused_path()),))
        return None


class Call(Struct, frozen=True):
    """A line that the rules have accepted, on its way to being carried out."""

    table: TableState
    seat: Seat | None
    line: str
    decision: Decision
    is_interactive: bool = False
    """A person typed the line at this machine's screen, and so can be asked to confirm it."""

    def commit(self) -> Reply:
        decision, step, before = self.decision, self.decision.step, self.table.fight
        if decision.records and step.commands:
            entry = self.table.commit_record(decision.records.as_one(step), self.line, self.seat)
        else:
            entry = self.table.commit(
                step.fight, self.line, step.events, self.seat, step.highlight, actor=decision.actor
            )
        self.table.requests.discard_offers_met_by(decision)
        names = renames(step.fight, self.table.fight)
        offers = tuple(renamed_offer(offer, names) for offer in step.offers)
        results = renamed_results(step.results, names)
        events = (*entry.events, *self._warnings(before))
        return replace(decision.reply(entry.n), events=events, results=results, offers=offers)

    def _warnings(self, before: Fight) -> Iterable[Event]:
        """Tells the GM which connected players have already seen what the line made secret."""
        table = self.table
        online = table.hosting.online if table.hosting.is_running else ()
        logs = {seat.name: table.seat_log(seat.name) for seat in table.fight.seats.values() if seat.name in online}
        return already_seen.warnings(before, table.fight, logs)
