"""Paces the commands and recalls that a seat sends to the table, which runs them on the GM's own event loop."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from tracker.hosting import protocol
from tracker.ssh import limits

Q = TypeVar("Q", protocol.Submit, protocol.Recall)
A = TypeVar("A", protocol.Answer, protocol.Recalled)


class CommandQueue(Generic[Q, A]):
    """Sends one seat's commands one at a time, however many connections it has."""

    def __init__(self, send: Callable[[Q], None], rate: limits.Rate) -> None:
        self._send: Callable[[Q], None] = send
        self._allowance = limits.Allowance(rate)
        self._unanswered: deque[tuple[Q, Callable[[A], None]]] = deque()
        """The first of these has been sent, or is about to be."""
        self._rest_until = 0.0

    def add(self, message: Q, answered: Callable[[A], None]) -> None:
        self._unanswered.append((message, answered))
        if len(self._unanswered) == 1:
            self._send_first()

    def receive(self, answer: A) -> None:
        _, answered = self._unanswered.popleft()
        self._rest_until = asyncio.get_running_loop().time() + limits.REST_FACTOR * answer.seconds
        if self._unanswered:
            self._send_first()
        answered(answer)

    def _send_first(self) -> None:
        loop, (message, _) = asyncio.get_running_loop(), self._unanswered[0]
        loop.call_later(max(self._allowance.take(1), self._rest_until - loop.time()), self._send, message)
