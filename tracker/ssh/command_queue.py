"""Paces the commands that a seat sends to the table, which runs them on the GM's own event loop."""

import asyncio
from collections import deque
from collections.abc import Callable

from tracker.hosting import protocol
from tracker.ssh import limits


class CommandQueue:
    """Sends one seat's commands one at a time, however many connections it has."""

    def __init__(self, send: Callable[[protocol.Ask], None]) -> None:
        self._send = send
        self._allowance = limits.Allowance(limits.COMMANDS)
        self._unanswered = deque[tuple[protocol.Ask, Callable[[protocol.Answer], None]]]()
        """The first of these has been sent, or is about to be."""
        self._rest_until = 0.0

    def add(self, ask: protocol.Ask, answered: Callable[[protocol.Answer], None]) -> None:
        self._unanswered.append((ask, answered))
        if len(self._unanswered) == 1:
            self._send_first()

    def receive(self, answer: protocol.Answer) -> None:
        _, answered = self._unanswered.popleft()
        self._rest_until = asyncio.get_running_loop().time() + limits.REST_FACTOR * answer.seconds
        if self._unanswered:
            self._send_first()
        answered(answer)

    def _send_first(self) -> None:
        loop, (ask, _) = asyncio.get_running_loop(), self._unanswered[0]
        loop.call_later(max(self._allowance.take(1), self._rest_until - loop.time()), self._send, ask)
