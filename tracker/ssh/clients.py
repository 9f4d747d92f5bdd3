"""Each seat's copy of the fight in this process, shared by its connections."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from tracker.clients.client import Client
from tracker.core.event import Event
from tracker.core.fight import Fight, Setup
from tracker.core.game import Games
from tracker.hosting import protocol
from tracker.ssh.limits import COMMANDS, Allowance
from tracker.store import snapshots
from tracker.store.format import Entry
from tracker.table.decide import decide
from tracker.table.reply import Reply
from tracker.table.requests import Request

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


class RemoteClient(Client):
    name: str
    is_remote = True

    def __init__(self, seats: "RemoteClients", name: str) -> None:
        self.seats, self.games, self.name = seats, seats.games, name
        self.ready = asyncio.Event()
        self.listeners: list[Listener] = []
        self._fight, self._log = Fight(Setup(next(iter(self.games)), "story")), Excerpt()
        self._update = protocol.Update(name, "", False, [], (), (), "")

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

    def update(self, update: protocol.Update) -> None:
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
        return decide(line, self._fight, self.games, None, self._fight.seat(self.name)).preview()

    def submit(self, line: str, answered: Callable[[Reply], None]) -> None:
        self.seats.ask(self, line, answered)


class RemoteClients:
    def __init__(self, games: Games, send: Callable[[protocol.Message], None]) -> None:
        self.games, self._send = games, send
        self._clients: dict[str, RemoteClient] = {}
        self._users: dict[str, int] = {}
        self._allowances: dict[str, Allowance] = {}
        self._asked: dict[int, tuple[RemoteClient, Callable[[Reply], None], float]] = {}
        self._numbers = count(1)

    def join(self, name: str) -> RemoteClient:
        self._users[name] = self._users.get(name, 0) + 1
        if name not in self._clients:
            self._clients[name] = RemoteClient(self, name)
            self._send(protocol.Online(tuple(self._clients)))
        return self._clients[name]

    def leave(self, name: str) -> None:
        self._users[name] -= 1
        if not self._users[name]:
            del self._clients[name]
            self._send(protocol.Online(tuple(self._clients)))

    def ask(self, client: RemoteClient, line: str, answered: Callable[[Reply], None]) -> None:
        """A seat that sends too fast is made to wait, however many connections it has."""
        ask = protocol.Ask(next(self._numbers), client.name, line, client.fight.turns.serial)

        def send() -> None:
            self._asked[ask.id] = (client, answered, time.monotonic())
            self._send(ask)

        wait = self._allowances.setdefault(client.name, Allowance(*COMMANDS)).take(1)
        asyncio.get_running_loop().call_later(wait, send)

    def hear(self, message: protocol.Message) -> None:
        if isinstance(message, protocol.Answer):
            client, answered, when = self._asked.pop(message.ask)
            allowance = self._allowances[client.name]
            allowance.take(REST * (time.monotonic() - when) * allowance.rate)
            answered(message.reply(is_gm=client.player is None))
        elif isinstance(message, protocol.Update) and message.seat in self._clients:
            # One that is not whole, for a client that is not ready, was meant for a connection that has gone.
            if message.whole or self._clients[message.seat].ready.is_set():
                self._clients[message.seat].update(message)
        elif isinstance(message, protocol.Notice) and message.seat in self._clients:
            self._clients[message.seat].announce([], message.text)
