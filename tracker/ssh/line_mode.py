"""Line mode, for a screen reader or a bot: it reads commands, and prints their answers and the live log."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice

import asyncssh

from tracker.core import limits
from tracker.core.commands.refusal import Forbidden
from tracker.ssh.bell import Bell
from tracker.ssh.clients import RemoteClient
from tracker.store.format import Entry
from tracker.table.reply import Reply
from tracker.table.requests import Request
from tracker.transcript import told

RECAP_ENTRIES = 5
"""How much of the log is printed on joining."""


class LineMode:
    def __init__(
        self,
        client: RemoteClient,
        write: Callable[[str], None],
        channel: asyncssh.SSHServerChannel[bytes],
        *,
        rings: bool,
    ) -> None:
        self._client, self._write, self._channel = client, write, channel
        self._lines = deque[str]()
        self._unfinished_line = ""
        self._has_input = asyncio.Event()
        self._is_finished = False
        self._requests: Sequence[Request] = ()
        self._advice = ""
        self._rings = rings
        self._bell: Bell | None = None

    def feed(self, text: str) -> None:
        *lines, unfinished = (self._unfinished_line + text).split("\n")
        # One character past the limit is kept, so that a long line is refused rather than cut.
        self._unfinished_line = unfinished[: limits.LINE + 1]
        self._lines.extend(line[: limits.LINE + 1] for line in lines)
        # Nothing more is read until these lines have been run, which slows a client that sends too fast.
        self._channel.pause_reading()
        self._has_input.set()

    def finish(self) -> None:
        self._lines.append(self._unfinished_line)
        self._is_finished = True
        self._has_input.set()

    def _print_news(self, entries: Sequence[Entry], notice: str) -> None:
        lines = [f"{entry.n}. {told(event)}" for entry in entries for event in entry.events]
        lines.append(notice)
        # The preview of an asked command follows the fight, and is printed again when it changes.
        new_requests = [each for each in self._client.requests if each not in self._requests]
        lines += [f"{each.seat}: {each.line} ({each.reason}). allow or decline?" for each in new_requests]
        advice = self._current_advice()
        if advice != self._advice:
            lines.append(advice)
        self._requests, self._advice = self._client.requests, advice
        self._write("".join(f"{line}\n" for line in lines if line))
        if self._bell and (ring := self._bell.ring(entries)):
            # Standard error reaches the player's terminal too, and a bot's lines stay as they are.
            with suppress(OSError):
                self._channel.write_stderr(ring.encode())

    def _current_advice(self) -> str:
        """Returns what the fight is waiting for this seat to type, if anything."""
        fight, game, player = self._client.fight, self._client.game, self._client.player
        own = (who for who in fight.roster() if not player or who.id in player.plays)
        for who in own:
            if choice := game.choice(fight, who):
                answers = " or ".join(answer.suggestion.line for answer in choice.answers)
                return f"{choice.question} Type {answers}"
        hint = game.hint(fight, player)
        return hint.worded(f"type {hint.verb}") if hint else ""

    async def _run_line(self, line: str) -> None:
        answer: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()

        def answered(reply: Reply) -> None:
            if not answer.cancelled():
                answer.set_result(reply)

        self._client.submit(line, answered)
        reply = await answer
        if reply.refusal:
            offer = reply.refusal.offer if isinstance(reply.refusal, Forbidden) else None
            advice = f". To ask the GM, type: {offer.line}" if offer else ""
            self._write(f"Refused ({reply.refusal.kind}): {reply.text}{advice}\n")
        # Any other events are in the log, and have been printed from there.
        self._write("".join(f"{told(event)}\n" for event in reply.events if event.topic == "answer"))

    async def run(self) -> None:
        client = self._client
        await client.wait_for_view()
        self._write(f"Seated as {client.name}. Type show for the fight, help for the commands, or quit.\n")
        self._print_news(list(islice(client.log.backwards(), RECAP_ENTRIES))[::-1], "")
        self._bell = Bell(client, is_on=self._rings)
        client.listeners.append(self._print_news)
        try:
            while self._lines or not self._is_finished:
                if not self._lines:
                    self._has_input.clear()
                    await asyncio.sleep(0.01)
                    self._channel.resume_reading()
                    await self._has_input.wait()
                elif (line := self._lines.popleft().strip()).lower() in ("quit", "exit"):
                    return
                elif line and not line.startswith("#"):
                    await self._run_line(line)
        finally:
            client.listeners.remove(self._print_news)
