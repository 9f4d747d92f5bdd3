"""Tells the table of the area that a player is aiming, a few times a second at most."""

import asyncio
from collections.abc import Callable
from contextvars import Context

from tracker.core.commands.highlight import Highlight
from tracker.hosting import protocol

SECONDS_BETWEEN = 0.25
MOST_CELLS = 2500
"""A larger area is shown only once it is entered, since the GM's process would filter it for every seat."""


class AimSender:
    def __init__(self, seat: str, send: Callable[[protocol.FromServer], None]) -> None:
        self._seat, self._send = seat, send
        self._wanted = self._sent = Highlight()
        self._is_resting = False

    def aim(self, lit: Highlight) -> None:
        """Only the ground is passed on. Whom it catches is for each seat to see on its own map."""
        self._wanted = Highlight(zones=lit.zones, cells=lit.cells) if len(lit.cells) <= MOST_CELLS else Highlight()
        if not self._is_resting:
            self._send_latest()

    def _send_latest(self) -> None:
        self._is_resting = self._wanted != self._sent
        if self._is_resting:
            self._sent = self._wanted
            self._send(protocol.Aiming(self._seat, self._sent))
            asyncio.get_running_loop().call_later(SECONDS_BETWEEN, self._send_latest, context=Context())
