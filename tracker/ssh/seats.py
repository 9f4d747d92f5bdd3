"""Each seat's copy of the fight in this process, shared by its connections."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from tracker.core.errands import Reverse
from tracker.core.event import Event
from tracker.core.fight import Fight, Setup
from tracker.core.game import Games
from tracker.ssh.guards import COMMANDS, Allowance
from tracker.store import snapshots
from tracker.store.format import Entry
from tracker.table import wire
from tracker.table.chairs import Chair
from tracker.table.decide import decide
from tracker.table.players import Request
from tracker.table.reply import Reply

KEPT = 2000
REST = 4
"""After a slow command, a seat waits this many times as long before its next."""
Listener = Callable[[Sequence[Entry], str], None]
"""Called with any new entries of the log, and any word from the GM."""


class Excerpt:
    """The latest part of a seat's log."""

    def __init__(self) -> None:
        self.entries = deque[Entry](maxlen=KEPT)

    def __len__(self) -> int:
        return self.entries[-1].n if self.entries else 0

    def backwards(self, n: int | None = None) -> Iterator[Entry]:
        return (entry for entry in reversed(self.entries) if n is None or entry.n <= n)


class RemoteChair(Chair):
    name: str
    is_remote = True

    def __init__(self, seats: "Seats", name: str) -> None:
        self.seats, self.games, self.name = seats, seats.games, name
        self.ready = asyncio.Event()
        self.listeners: list[Listener] = []
        self._fight, self._log = Fight(Setup(next(iter(self.games)), "story")), Excerpt()
        self._update = wire.Update(name, "", False, [], (), (), "")

    @property
    def fight(self) -> Fight:
        return self._fight

    @property
    def log(self) -> Excerpt:
        return self._log

    @property
    def warning(self) -> str:
        return self._update.warning

    @property
    def online(self) -> Sequence[str]:
        return self._update.online

    @property
    def requests(self) -> Sequence[Request]:
        return self._update.requests

    def update(self, update: wire.Update) -> None:
        if update.whole:
            self._fight, self._log = Fight(self._fight.setup), Excerpt()
        self._fight, self._update = snapshots.applied(self._fight, update.parts.encode(), self.games), update
        self._log.entries.extend(update.entries)
        self.ready.set()
        self.announce([] if update.whole else update.entries, "")

    def announce(self, entries: Sequence[Entry], notice: str) -> None:
        for listener in list(self.listeners):
            listener(entries, notice)

    def preview(self, line: str) -> Reply:
        if line.lstrip().startswith("@") and not self.player:
            return Reply((Event("answer", "Runs the command with that seat's rights and view"),))
        decision = decide(line, self._fight, self.games, None, self._fight.seat(self.name))
        if isinstance(decision.step.errand, Reverse) and decision.command:
            return Reply((Event("answer", decision.command.summary),))
        return decision.preview()

    def submit(self, line: str, answered: Callable[[Reply], None]) -> None:
        self.seats.ask(self, line, answered)


class Seats:
    def __init__(self, games: Games, send: Callable[[wire.Message], None]) -> None:
        self.games, self._send = games, send
        self._chairs: dict[str, RemoteChair] = {}
        self._users: dict[str, int] = {}
        self._allowances: dict[str, Allowance] = {}
        self._asked: dict[int, tuple[RemoteChair, Callable[[Reply], None], float]] = {}
        self._numbers = count(1)

    def join(self, name: str) -> RemoteChair:
        self._users[name] = self._users.get(name, 0) + 1
        if name not in self._chairs:
            self._chairs[name] = RemoteChair(self, name)
            self._send(wire.Online(tuple(self._chairs)))
        return self._chairs[name]

    def leave(self, name: str) -> None:
        self._users[name] -= 1
        if not self._users[name]:
            del self._chairs[name]
            self._send(wire.Online(tuple(self._chairs)))

    def ask(self, chair: RemoteChair, line: str, answered: Callable[[Reply], None]) -> None:
        """A seat that sends too fast is made to wait, however many connections it has."""
        ask = wire.Ask(next(self._numbers), chair.name, line, chair.fight.turns.serial)

        def send() -> None:
            self._asked[ask.id] = (chair, answered, time.monotonic())
            self._send(ask)

        wait = self._allowances.setdefault(chair.name, Allowance(*COMMANDS)).take(1)
        asyncio.get_running_loop().call_later(wait, send)

    def hear(self, message: wire.Message) -> None:
        if isinstance(message, wire.Answer):
            chair, answered, when = self._asked.pop(message.ask)
            allowance = self._allowances[chair.name]
            allowance.take(REST * (time.monotonic() - when) * allowance.rate)
            answered(message.reply(is_gm=chair.player is None))
        elif isinstance(message, wire.Update) and message.seat in self._chairs:
            # One that is not whole, for a chair that is not ready, was meant for a connection that has gone.
            if message.whole or self._chairs[message.seat].ready.is_set():
                self._chairs[message.seat].update(message)
        elif isinstance(message, wire.Notice) and message.seat in self._chairs:
            self._chairs[message.seat].announce([], message.text)
