"""A fight in progress. Every line from every client comes to `Table.run`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.core.commands.refusal import Forbidden, Impossible, Refusal, Unsaved
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Seat
from tracker.language.tokens import cleaned
from tracker.store import bugs
from tracker.store.bestiary import Bestiary
from tracker.store.errors import FileError
from tracker.store.logins import LoginStore
from tracker.store.writer import Writer
from tracker.table import lapsing
from tracker.table.decide import decide
from tracker.table.reply import Reply
from tracker.table.rights import offer_to_ask, speaker
from tracker.table.state import Call, NotSaved, TableState

if TYPE_CHECKING:
    from tracker.table.players import Player


class Table(TableState):
    def __init__(
        self,
        journal: Writer,
        seed: int | None = None,
        access: LoginStore | None = None,
        bestiary: Bestiary | None = None,
        bug_log: Path | None = None,
    ) -> None:
        """A bug in a rule is written to `bug_log` and the fight carries on. If there is no log, it is raised."""
        super().__init__(journal, seed, access, bestiary)
        self._bug_log = bug_log

    def run(
        self, line: str, sender: str | None = None, *, seen_turn: int | None = None, interactive: bool = False
    ) -> Reply:
        """Decides the line, saves any change, and only then answers.

        `sender` is the name of a seat, or None for the GM at this machine. `seen_turn` is the serial of the turn that
        a remote sender was looking at. If the line is `interactive`, a person typed it and can be asked to confirm it.
        """
        turn = self.fight.turns.serial
        reply = self._guarded(
            line, sender, lambda seat, text: self._run_and_follow_up(seat, text, sender, seen_turn, interactive)
        )
        if self.hosting.is_running:
            self.hosting.command_ran(sender, passed_turn=self.fight.turns.serial > turn)
        return reply

    def preview(self, line: str, sender: str | None = None, *, interactive: bool = False) -> Reply:
        """Gives what `run` would say, up to the first roll. Nothing changes."""
        return self._guarded(line, sender, lambda seat, text: self._preview(seat, text, interactive))

    def _run_and_follow_up(
        self, seat: Seat | None, line: str, sender: str | None, seen_turn: int | None, interactive: bool
    ) -> Reply:
        """Runs the line, and then brings the waiting requests up to date."""
        before = self.fight
        try:
            reply = self._run(seat, line, sender, seen_turn, interactive)
        except Refusal as refusal:
            reply = Reply(refusal=refusal)
        if isinstance(reply.refusal, Forbidden):
            reply.refusal.offer = offer_to_ask(line, self.game, seat)
        if self.requests.waiting and self.fight is not before:
            from tracker.table import asking

            lapsing.after_change(self, before, is_by_gm=seat is None or seat.gm)
            asking.refresh_previews(self)
        return lapsing.with_news(self, reply, seat, sender)

    def _run(self, seat: Seat | None, line: str, sender: str | None, seen_turn: int | None, interactive: bool) -> Reply:
        # What works out who knows of a change is loaded with the first, so that the first frame does not wait for it.
        from tracker.table.command_records import CommandRecords

        player = self._player(seat)
        if player:
            decision = player.judge(line)
        else:
            decision = decide(line, self.fight, self.games, self.chance, seat, records=CommandRecords())
        # A player who is late is also out of turn, and this tells them why.
        is_passing = decision.command is not None and decision.command.ends_turn
        if is_passing and self.hosting.is_running and self.hosting.is_late(sender, seen_turn):
            raise Impossible("Someone else has just passed the turn")
        if isinstance(decision.side_effect, self.passed_over):
            return Reply()
        call = Call(self, seat, line, decision, interactive)
        if decision.side_effect:
            from tracker.table import side_effects

            return side_effects.run(call, decision.side_effect)
        if player:
            reply = player.carry_out(line, decision)
            if reply.ok:
                lapsing.after_own_command(self, player.seat, decision)
            return reply
        return decision.reply() if decision.refusal or decision.step.is_query else call.commit()

    def _preview(self, seat: Seat | None, line: str, interactive: bool) -> Reply:
        if player := self._player(seat):
            return player.judge(line).preview()
        decision = decide(line, self.fight, self.games, None, seat, is_preview=True)
        if decision.side_effect:
            from tracker.table import side_effects

            return side_effects.preview(Call(self, seat, line, decision, interactive), decision.side_effect)
        return decision.preview()

    def _player(self, seat: Seat | None) -> "Player | None":
        """The code for players is loaded when one first speaks, so that the GM's first frame does not wait for it."""
        if seat is None or seat.gm:
            return None
        from tracker.table.players import Player

        return Player(self, seat)

    def _guarded(self, line: str, sender: str | None, answer: Callable[[Seat | None, str], Reply]) -> Reply:
        """Works out who is speaking, and turns whatever goes wrong into a refusal."""
        seat, entries = None, len(self.journal)
        try:
            seat, line = speaker(self.fight, cleaned(line), sender)
            return answer(seat, line)
        except Refusal as refusal:
            return Reply(refusal=refusal)
        except FileError as error:
            return Reply(refusal=_refusal_for(error, seat))
        except Exception as error:
            if not self._bug_log:
                raise
            details = bugs.record(self._bug_log, line, error)
            outcome = "Nothing changed" if len(self.journal) == entries else "The change was saved"
            text = f"That met a bug in the tracker. {outcome}"
            return Reply(refusal=Impossible(text if sender else f"{text}. {details}"))


def _refusal_for(error: FileError, seat: Seat | None) -> Refusal:
    offer = error.offer if isinstance(error, NotSaved) else None
    if seat is None:
        return Unsaved(str(error), offer=offer) if offer else Impossible(str(error))
    # The error and the offer name a path on this machine, which no seat should learn.
    if offer and seat.gm:
        text = f"Not saved: another program has moved or changed the save. To carry on in a new one: {offer.verb}"
        return Impossible(text, offer=Suggestion(offer.verb))
    return Impossible("Something is wrong with the GM's save. Try again once they have seen to it")
