"""Works out a seat's previews in a thread, so that a slow line never holds up the event loop that all seats share.

This is safe because a fight is frozen and the rules are pure. The few caches that they keep hold only values that
never change, so the worst that a race can do is to compute one twice.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress

from tracker.core.commands.highlight import Highlight
from tracker.core.fight import Fight
from tracker.ssh import limits
from tracker.table.reply import Reply

WAIT_SECONDS = 0.005
"""Most previews are ready within this time, and so are drawn together with the key that asked for them."""
PREVIEWS_KEPT = limits.CONNECTIONS_A_SEAT
"""A seat's connections may each be showing a different line."""


class Previewer:
    """Works on one line at a time and queues none. When `on_ready` is called, a screen asks for its latest line."""

    def __init__(self, compute: Callable[[str, Fight], Reply], on_ready: Callable[[], None]) -> None:
        self._compute, self._on_ready = compute, on_ready
        self._fight: Fight | None = None
        self._previews: dict[str, Future[Reply]] = {}
        """The latest previews in that fight, by line, oldest first."""
        self._newest: Future[Reply] | None = None
        self._highlight = Highlight()
        """What the last preview marked on the map. A pending reply keeps it, so that the map does not flicker."""
        self._is_awaited = False

    def preview(self, line: str, fight: Fight) -> Reply:
        """Returns the line's preview, or a pending reply if it is not ready."""
        if fight is not self._fight:
            self._fight, self._previews, self._highlight = fight, {}, Highlight()
        is_idle = self._newest is None or self._newest.done()
        if is_idle and line not in self._previews:
            if len(self._previews) == PREVIEWS_KEPT:
                del self._previews[next(iter(self._previews))]
            self._previews[line] = self._newest = self._start(line, fight)
            wait([self._newest], WAIT_SECONDS)
        future = self._previews.get(line)
        if future and future.done():
            reply = future.result()
            self._highlight = reply.highlight
            return reply
        self._is_awaited = True
        return Reply(highlight=self._highlight, is_pending=True)

    def _start(self, line: str, fight: Fight) -> Future[Reply]:
        loop, future = asyncio.get_running_loop(), Future[Reply]()

        def work() -> None:
            try:
                future.set_result(self._compute(line, fight))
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
