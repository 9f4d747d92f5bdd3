"""Each seat's copy of the fight in this process, which that seat's connections share."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tracker.clients.client import Client, Pending
from tracker.clients.picklist import Picklist, picklist
from tracker.core.caching import remembering_equal
from tracker.core.commands.highlight import Highlight
from tracker.core.commands.refusal import Refusal
from tracker.core.fight import Fight, Seat, Setup
from tracker.core.game import Games
from tracker.hosting import protocol
from tracker.language.wanted import wanted
from tracker.ssh import limits
from tracker.ssh.aim_sender import AimSender
from tracker.ssh.command_queue import CommandQueue
from tracker.ssh.previews import Previewer
from tracker.store import snapshots
from tracker.store.format import Entry
from tracker.table.decide import decide
from tracker.table.live_highlights import LiveHighlights
from tracker.table.reply import Reply
from tracker.table.requests import Request
from tracker.table.rights import speaker
from tracker.visibility.view import seen_by

ENTRIES_KEPT = 2000
FIRST_VIEW_SECONDS = 20
Listener = Callable[[Sequence[Entry], str], None]
"""Called whenever there is something new to show, with any new log entries and any notice from the GM."""

_applied = remembering_equal(snapshots.applied)
"""Seats that had equal views and were sent the same changes get one fight, which is decoded once."""


class RecentLog:
    """The latest entries of a seat's log."""

    def __init__(self) -> None:
        self.entries = deque[Entry](maxlen=ENTRIES_KEPT)

    def __len__(self) -> int:
        return self.entries[-1].n if self.entries else 0

    def backwards(self, n: int | None = None) -> Iterator[Entry]:
        return (entry for entry in reversed(self.entries) if n is None or entry.n <= n)


class Previewers(NamedTuple):
    """A seat's two threads: for a line, and for a picker, which is asked with the line on each side of the cursor."""

    line: Previewer[str, Reply]
    picker: Previewer[tuple[str, str], Picklist | None]


class Queues(NamedTuple):
    """A seat's commands, and its review's questions, which wait apart so that neither holds up the other."""

    commands: CommandQueue[protocol.Submit, protocol.Answer]
    recalls: CommandQueue[protocol.Recall, protocol.Recalled]


class RemoteClient(Client):
    name: str
    is_remote = True

    def __init__(self, name: str, games: Games, queues: Queues, previewers: Previewers, aims: AimSender) -> None:
        self.name, self.games = name, games
        self.listeners: list[Listener] = []
        self._queues, self._previewers = queues, previewers
        self.alerts_received = 0
        self._aims, self.live_highlights = aims, LiveHighlights()
        self._highlight = Highlight()
        """What the last preview marked on the map. A pending reply keeps it, so that the map does not flicker."""
        self._has_view = asyncio.Event()
        self._fight = Fight(Setup(next(iter(games)), "story"))
        self._log, self._status = RecentLog(), protocol.Status()

    @property
    def fight(self) -> Fight:
        return self._fight

    @property
    def log(self) -> RecentLog:
        return self._log

    @property
    def warning(self) -> str:
        return self._status.warning

    @property
    def online(self) -> Sequence[str]:
        return self._status.online

    @property
    def requests(self) -> Sequence[Request]:
        return self._status.requests

    async def wait_for_view(self) -> None:
        """Waits for the table's first update. Raises TimeoutError if none comes."""
        await asyncio.wait_for(self._has_view.wait(), FIRST_VIEW_SECONDS)

    def update(self, update: protocol.Update) -> None:
        if update.is_whole:
            self._fight, self._log = Fight(self._fight.setup), RecentLog()
        elif not self._has_view.is_set():
            # This update was meant for an earlier connection of the seat, and a whole one is on its way.
            return
        self._fight = _applied(self._fight, update.parts.encode(), self.games)
        self._status, self._highlight = update.status, Highlight()
        self._log.entries.extend(update.entries)
        self._has_view.set()
        self.call_listeners(() if update.is_whole else update.entries)

    def call_listeners(self, entries: Sequence[Entry] = (), notice: str = "") -> None:
        for listener in list(self.listeners):
            listener(entries, notice)

    def set_alert(self, alert: protocol.Alert | None) -> None:
        self.alert = alert
        if alert:
            self.alerts_received += 1
        self.call_listeners()

    async def recall(self, recall: protocol.Recall) -> protocol.Recalled:
        answer: asyncio.Future[protocol.Recalled] = asyncio.get_running_loop().create_future()

        def answered(recalled: protocol.Recalled) -> None:
            if not answer.cancelled():
                answer.set_result(recalled)

        self._queues.recalls.add(recall, answered)
        return await answer

    def preview(self, line: str) -> Reply:
        reply = self._previewers.line.preview(line, self._fight)
        if isinstance(reply, Pending):
            return Reply(highlight=self._highlight, is_pending=True)
        self._highlight = reply.highlight
        return reply

    def picklist(self, before: str, after: str) -> Picklist | Pending | None:
        if wanted(before, self._fight, self.games, self.player) is None:
            return None
        return self._previewers.picker.preview((before, after), self._fight)

    def share_aim(self, highlight: Highlight) -> None:
        if self.player:
            self._aims.aim(highlight)

    def submit(self, line: str, answered: Callable[[Reply], None]) -> None:
        message = protocol.Submit(self.name, line, self._fight.turns.serial)
        self._queues.commands.add(message, lambda answer: answered(answer.reply(is_gm=self.player is None)))


class RemoteClients:
    """Keeps a client for each seat that is online, and passes the table's messages to it."""

    def __init__(self, games: Games, send: Callable[[protocol.FromServer], None]) -> None:
        self._games, self._send = games, send
        self._clients: dict[str, RemoteClient] = {}
        self._sessions = Counter[str]()
        # These outlive a seat's client, so that joining again earns it no more commands and no more threads.
        self._queues: dict[str, Queues] = {}
        self._previewers: dict[str, Previewers] = {}
        self._aims: dict[str, AimSender] = {}

    def join(self, seat: str) -> RemoteClient:
        self._sessions[seat] += 1
        if seat not in self._queues:
            self._queues[seat] = Queues(
                CommandQueue(self._send, limits.COMMANDS), CommandQueue(self._send, limits.RECALLS)
            )
            self._aims[seat] = AimSender(seat, self._send)
            ready = partial(self._preview_ready, seat)
            self._previewers[seat] = Previewers(
                Previewer(partial(self._preview, seat), ready), Previewer(partial(self._picklist, seat), ready)
            )
        if seat not in self._clients:
            self._clients[seat] = RemoteClient(
                seat, self._games, self._queues[seat], self._previewers[seat], self._aims[seat]
            )
            self._send(protocol.Online(tuple(self._clients)))
        return self._clients[seat]

    def leave(self, seat: str) -> None:
        self._sessions[seat] -= 1
        if not self._sessions[seat]:
            self._clients.pop(seat).share_aim(Highlight())
            self._send(protocol.Online(tuple(self._clients)))

    def receive(
        self,
        message: protocol.Answer
        | protocol.Recalled
        | protocol.Alert
        | protocol.Update
        | protocol.Notice
        | protocol.ShowHighlight,
    ) -> None:
        client = self._clients.get(message.seat)
        match message:
            case protocol.Answer():
                self._queues[message.seat].commands.receive(message)
            case protocol.Recalled():
                self._queues[message.seat].recalls.receive(message)
            case protocol.Alert() if client:
                client.set_alert(message)
            case protocol.Update() if client:
                client.update(message)
            case protocol.Notice() if client:
                client.call_listeners(notice=message.text)
            case protocol.ShowHighlight() if client:
                client.live_highlights.show(message.source, message.highlight)
                client.call_listeners()

    def _preview(self, sender: str, line: str, fight: Fight) -> Reply:
        try:
            seat, line = speaker(fight, line.strip(), sender)
        except Refusal as refusal:
            return Reply(refusal=refusal)
        if seat and seat.name != sender:
            # A GM is speaking for another seat, whose view is narrower.
            fight = seen_by(fight, self._games[fight.setup.game], seat)
        return decide(line, fight, self._games, None, seat, is_preview=True).preview()

    def _picklist(self, sender: str, line: tuple[str, str], fight: Fight) -> Picklist | None:
        return picklist(*line, fight, self._games, fight.seat(sender) or Seat(0, sender))

    def _preview_ready(self, seat: str) -> None:
        if client := self._clients.get(seat):
            client.call_listeners()
