"""Line mode, for a screen reader or a bot: commands in; answers and the live log out."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from itertools import islice

import asyncssh

from tracker.core import limits
from tracker.ssh.clients import RemoteClient
from tracker.store.format import Entry
from tracker.table.reply import Reply
from tracker.table.requests import Request
from tracker.transcript import told

RECAP = 5


class LineMode:
    def __init__(
        self, client: RemoteClient, write: Callable[[str], None], channel: asyncssh.SSHServerChannel[bytes]
    ) -> None:
        self._client, self._write, self._channel = client, write, channel
        self._lines = deque[str]()
        self._partial = ""
        self._more = asyncio.Event()
        self._is_finished = False
        self._requests: Sequence[Request] = ()
        self._advice = ""

    def feed(self, text: str) -> None:
        *lines, partial = (self._partial + text).split("\n")
        # One past the limit is kept, so that the line is refused rather than cut.
        self._partial = partial[: limits.LINE + 1]
        self._lines.extend(line[: limits.LINE + 1] for line in lines)
        self._channel.pause_reading()
        self._more.set()

    def finish(self) -> None:
        self._lines.append(self._partial)
        self._is_finished = True
        self._more.set()

    def _hear(self, entries: Sequence[Entry], notice: str) -> None:
        lines = [f"{entry.n}. {told(event)}" for entry in entries for event in entry.events] + [notice]
        asked = [each for each in self._client.requests if each not in self._requests]
        lines += [f"{each.seat}: {each.line} ({each.reason}). allow or decline?" for each in asked]
        client, advice = self._client, self._advice
        self._requests, self._advice = client.requests, self._waiting_on_them()
        lines += [self._advice] * (self._advice != advice)
        self._write("".join(f"{line}\n" for line in lines if line))

    def _waiting_on_them(self) -> str:
        fight, game, player = self._client.fight, self._client.game, self._client.player
        own = (who for who in fight.roster() if not player or who.id in player.plays)
        if choice := next(filter(None, (game.choice(fight, who) for who in own)), None):
            return f"{choice.question} Type {' or '.join(answer.suggestion.line for answer in choice.answers)}"
        hint = game.hint(fight, player)
        return hint.worded(f"type {hint.verb}") if hint else ""

    async def _ask(self, line: str) -> None:
        answer: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._client.submit(line, lambda reply: None if answer.done() else answer.set_result(reply))
        reply = await answer
        if reply.refusal:
            self._write(f"Refused ({reply.refusal.kind}): {reply.text}\n")
        # A change has been printed already, as the log.
        self._write("".join(f"{told(event)}\n" for event in reply.events if event.topic == "answer"))

    async def run(self) -> None:
        client = self._client
        await asyncio.wait_for(client.ready.wait(), 20)
        self._write(f"Seated as {client.name}. Type show for the fight, help for the commands, or quit.\n")
        self._hear(list(islice(client.log.backwards(), RECAP))[::-1], "")
        client.listeners.append(self._hear)
        try:
            while self._lines or not self._is_finished:
                if not self._lines:
                    self._more.clear()
                    await asyncio.sleep(0.01)
                    self._channel.resume_reading()
                    await self._more.wait()
                elif (line := self._lines.popleft().strip()).lower() in ("quit", "exit"):
                    return
                elif line and not line.startswith("#"):
                    await self._ask(line)
        finally:
            client.listeners.remove(self._hear)
