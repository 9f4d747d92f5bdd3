"""A fight in progress."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from tracker.core.commands.refusal import Forbidden, Impossible, Invalid, Refusal
from tracker.core.commands.side_effects import Admit, Import, Keep, Reverse, Revoke, SetHosting, Settle, WriteScript
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import Chance, Dice
from tracker.core.event import Event
from tracker.core.fight import Fight, Seat
from tracker.core.game import Game
from tracker.core.house_rules import DICE
from tracker.core.names import find, find_several
from tracker.core.zones.exploring import explore
from tracker.language.tokens import cleaned, tokens
from tracker.store import bugs
from tracker.store.access import Access, Credentials, read_keys, with_code
from tracker.store.bestiary import Bestiary
from tracker.store.format import Entry, FileError
from tracker.store.writer import Writer
from tracker.table import file_commands, history
from tracker.table.decide import Decision, decide
from tracker.table.players import Player, Request
from tracker.table.reply import Reply
from tracker.table.seat_log import SeatLog
from tracker.visibility.events import insiders, stamped


def _cannot_host(side_effect: SetHosting) -> list[str]:
    raise Impossible("Hosting needs the screen, or tracker serve")


def _is_met(offer: Request, decision: Decision) -> bool:
    """The GM has done in their own words what it suggests."""
    verb, *words = (token.text for token in tokens(offer.line))
    who = decision.step.words.get("who")
    if not (who and decision.command and decision.command.verb == verb):
        return False
    return any(each.name in words[0].split(",") for each in find_several(who, decision.step.before).members)


class Table:
    def __init__(
        self,
        journal: Writer,
        seed: int | None = None,
        access: Access | None = None,
        bestiary: Bestiary | None = None,
        bug_log: Path | None = None,
    ) -> None:
        self.journal = journal
        self._bug_log = bug_log
        """Without one, a bug raises."""
        self.games = dict(journal.games)
        self.bestiary = bestiary or Bestiary()
        with suppress(FileError):  # A damaged bestiary is reported when it is next changed, and stops no fight.
            self.stock()
        self.folder = Path()
        """That of the script being run, where the files that it names are looked for first."""
        self.access = access or Access()
        self.fight = journal.fight_at(len(journal))
        self.warning = ""
        """Why the latest change could not be saved. It stays until one is."""
        self.requests: list[Request] = []
        self.host: Callable[[SetHosting], list[str]] = _cannot_host
        self.tell: Callable[[str, str], None] = lambda seat, text: None
        self.is_hosted: Callable[[], bool] = lambda: False
        """These three are taken over by whatever does the hosting."""
        self._random = Random(seed)
        self._feeds: dict[str, SeatLog] = {}

    @property
    def game(self) -> Game:
        return self.games[self.fight.setup.game]

    @property
    def chance(self) -> Chance | None:
        return self._random.randrange if DICE.of(self.fight) == "app" else None

    @property
    def next_undo(self) -> int:
        return self.journal.last.undo if self.journal.last else 0

    def stock(self) -> None:
        for name, beasts in self.bestiary.read().items():
            if name in self.games:
                self.games[name] = replace(self.games[name], bestiary=beasts)

    def seat_log(self, seat: str) -> SeatLog:
        if seat not in self._feeds:
            self._feeds[seat] = SeatLog(self.journal, seat)
        return self._feeds[seat]

    def run(self, line: str, seat: str | None = None) -> Reply:
        """With no `seat`, the line comes from the GM at this machine."""
        return self._answer(line, seat, keep=True)

    def preview(self, line: str, seat: str | None = None) -> Reply:
        """What `run` would say, up to the first roll. Nothing changes."""
        return self._answer(line, seat, keep=False)

    def _answer(self, line: str, name: str | None, *, keep: bool) -> Reply:
        seat, entries = None, len(self.journal)
        try:
            seat, line = self._speaker(cleaned(line), name)
            if seat and not seat.gm:
                player = Player(self, seat)
                return player.run(line) if keep else decide(line, player.view, self.games, None, seat).preview()
            decision = decide(line, self.fight, self.games, self.chance if keep else None, seat)
            if isinstance(decision.step.side_effect, Import) and not decision.refusal:
                return file_commands.bring_in(self, decision.step.side_effect, line, keep=keep)
            if keep and not decision.refusal:
                return self._carry_out(line, decision, seat)
            if isinstance(side_effect := decision.step.side_effect, Reverse):
                return Reply((history.reversal(side_effect.way, self.journal).event,))
            return decision.reply() if keep else decision.preview()
        except Refusal as refusal:
            return Reply(refusal=refusal)
        except FileError as error:
            # The cause names a path on this machine, which is no business of a seat's.
            return Reply(refusal=Impossible("The GM's save cannot be read or written" if seat else str(error)))
        except Exception as error:
            if not self._bug_log:
                raise
            details = bugs.record(self._bug_log, line, error)
            outcome = "Nothing changed" if len(self.journal) == entries else "The change was saved"
            return Reply(refusal=Impossible(f"That met a bug in the tracker. {outcome}" + f". {details}" * (not name)))

    def _speaker(self, line: str, name: str | None) -> tuple[Seat | None, str]:
        """Whose line it is, given who sent it and any `@SEAT` before it."""
        seat = self.fight.seat(name) if name else None
        if name and not seat:
            raise Forbidden(f"{name} has no seat at this fight")
        if not line.startswith("@"):
            return seat, line
        if seat and not seat.gm:
            raise Forbidden("Only the GM can speak for a seat")
        name, _, line = line[1:].partition(" ")
        return find(name, self.fight.seats.values(), "seat", "Make one with seat"), line.strip()

    def _carry_out(self, line: str, decision: Decision, seat: Seat | None) -> Reply:
        step = decision.step
        match step.side_effect:
            case Reverse(way):
                entry = self.reverse(way, seat)
                return Reply(entry.events, entry=entry.n)
            case SetHosting() as side_effect:
                if not self.is_hosted():
                    step.require_host("start hosting")
                return Reply(tuple(Event("answer", text) for text in self.host(side_effect)))
            case WriteScript() as side_effect:
                return file_commands.write_script(self, side_effect, forced=step.forced)
            case Keep() as side_effect:
                return file_commands.change_bestiary(self, side_effect)
            case Settle(is_allowed):
                return self._settle(is_allowed)
            case Admit() as side_effect:
                return self._admit(line, decision, seat, side_effect)
            case Revoke(name):
                self.access.store({each: kept for each, kept in self.access.passes().items() if each != name})
        if step.is_query:
            return decision.reply()
        entry = self.keep(step.fight, line, tuple(step.events), seat, actor=decision.actor)
        self.requests = [each for each in self.requests if not (each.is_offer and _is_met(each, decision))]
        return replace(decision.reply(entry.n), events=entry.events)

    def _admit(self, line: str, decision: Decision, seat: Seat | None, side_effect: Admit) -> Reply:
        passes, code, step = self.access.passes(), None, decision.step
        granted = passes.get(side_effect.seat, Credentials())
        try:
            keys = read_keys(Path(side_effect.key_file).expanduser()) if side_effect.key_file else ()
        except (FileError, RuntimeError) as error:
            raise Invalid(str(error)) from None
        granted = Credentials(tuple(dict.fromkeys(granted.keys + keys)), granted.salt, granted.code_hash)
        if side_effect.renew or granted == Credentials():
            granted, code = with_code(granted)
        self.access.store(passes | {side_effect.seat: granted})
        try:
            entry = self.keep(step.fight, line, tuple(step.events), seat)
        except FileError:
            self.access.store(passes)
            raise
        how = (
            "Their key is registered"
            if keys
            else f"They log in as before. For a new code: seat {side_effect.seat} code"
        )
        told = Event("answer", f"Invite code, to give as the password: {code}  (shown only now)" if code else how)
        return Reply((*entry.events, told), {"seat": side_effect.seat, "code": code}, entry=entry.n)

    def _settle(self, is_allowed: bool) -> Reply:
        if not self.requests:
            raise Impossible("No request is waiting")
        request, told = self.requests.pop(0), len(self.journal)
        seat = self.fight.seat(request.seat)
        if request.is_offer:
            text = f"Ready to edit: {request.line}" if is_allowed else f"Passed over: {request.line}"
            return Reply((Event("answer", text),), offers=(request.line,) * is_allowed)
        if not (is_allowed and seat):
            self.tell(request.seat, f"The GM declines: {request.line}")
            return Reply((Event("answer", f"Declined {request.seat}: {request.line}"),))
        reply = Player(self, seat).grant(request)
        self.tell(request.seat, f"The GM allows: {request.line}" + ("" if reply.ok else f". But: {reply.text}"))
        last = self.journal.last
        return Reply(last.events, reply.data, entry=last.n) if last and last.n > told else reply

    def reverse(self, way: str, seat: Seat | None) -> Entry:
        reversal = history.reversal(way, self.journal)
        return self._save(reversal.fight, way, (reversal.event,), seat, undo=reversal.undo, redo=reversal.redo)

    def keep(self, fight: Fight, line: str, events: tuple[Event, ...], seat: Seat | None, **fields: Any) -> Entry:
        """Save a change. Raises FileError if it could not be, and then nothing has changed."""
        # This follows from any change, a player's included, and needs the secrets that theirs is judged without.
        explore(after := Step(fight, self.games, Dice(None)))
        fight, events = after.fight, stamped((*events, *after.events), self.fight, after.fight)
        known = insiders(events, self.fight, fight)
        return self._save(fight, line, events, seat, undo=len(self.journal) + 1, insiders=known, **fields)

    def _save(self, fight: Fight, line: str, events: tuple[Event, ...], seat: Seat | None, **fields: Any) -> Entry:
        try:
            entry = self.journal.append(
                self.fight, fight, line=line, events=events, seat=seat.name if seat else "", **fields
            )
        except FileError as error:
            self.warning = f"Not saved, so nothing changed. {error}"
            raise FileError(self.warning) from None
        self.fight, self.warning = fight, self.journal.sync_fault
        return entry
