"""Works out a seat's previews in a thread, so that a slow line never holds up the event loop that all seats share.

This is safe because a fight is frozen and the rules are pure. The few caches that they keep hold only values that
never change, so the worst that a race can do is to compute one twice.
"""

import asyncio
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Generic, TypeVar

from tracker.clients.client import Pending
from tracker.core.fight import Fight
from tracker.ssh import limits

WAIT_SECONDS = 0.005
"""Most previews are ready within this time, and so are drawn together with the key that asked for them."""
PREVIEWS_KEPT = limits.CONNECTIONS_A_SEAT
"""A seat's connections may each be showing a different line."""


Question = TypeVar("Question", bound=Hashable)
Result = TypeVar("Result")


class Previewer(Generic[Question, Result]):
    """Works on one question at a time and queues none. When `on_ready` is called, a screen asks its latest again."""

    def __init__(self, compute: Callable[[Question, Fight], Result], on_ready: Callable[[], None]) -> None:
        self._compute, self._on_ready = compute, on_ready
        self._fight: Fight | None = None
        self._previews: dict[Question, Future[Result]] = {}
        """The latest previews in that fight, oldest first."""
        self._newest: Future[Result] | None = None
        self._is_awaited = False

    def preview(self, question: Question, fight: Fight) -> Result | Pending:
        if fight is not self._fight:
            self._fight, self._previews = fight, {}
        is_idle = self._newest is None or self._newest.done()
        if is_idle and question not in self._previews:
            if len(self._previews) == PREVIEWS_KEPT:
                del self._previews[next(iter(self._previews))]
            self._previews[question] = self._newest = self._start(question, fight)
            wait([self._newest], WAIT_SECONDS)
        future = self._previews.get(question)
        if future and future.done():
            return future.result()
        self._is_awaited = True
        return Pending()

    def _start(self, question: Question, fight: Fight) -> Future[Result]:
        loop, future = asyncio.get_running_loop(), Future[Result]()

        def work() -> None:
            try:
                future.set_result(self._compute(question, fight))
            except Exception as error:
                future.set_exception(error)
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self._finished)

        # An executor's threads would keep the process from exiting until a slow preview was done.
        threading.Thread(target=work, daemon=True).start()
        return future

    def _finished(self) -> None:
        if self._is_awaited:
            self._is_awaited = False
            self._on_ready()
