"""The caps on what a connection may do."""

import time
from typing import NamedTuple


class Rate(NamedTuple):
    at_once: int
    per_second: float


LOGIN_SECONDS = 90
CODES_A_CONNECTION = 3
KEYS_A_CONNECTION = 20
WRONG_CODES_A_SEAT = Rate(10, 1 / 6)
"""Each address is counted apart, so that nobody can lock a player out from elsewhere."""
WRONG_CODES_AN_ADDRESS = Rate(60, 1.0)
PENDING_LOGINS = 40
"""The most connections that have yet to log in. One more pushes out the oldest."""
CONNECTIONS_A_SEAT = 4
KEEPALIVE_SECONDS = 15
"""A client that has been silent for this long is asked whether it is still there."""
MISSED_KEEPALIVES = 3
INPUT_BYTES = Rate(16_384, 2048.0)
RESIZE_BYTES = 16
"""A change of window size counts as this much input."""
COMMANDS = Rate(20, 5.0)
RECALLS = Rate(30, 15.0)
"""How often a seat's review may ask for a view or a page of its log."""
REST_FACTOR = 4
"""After a command, a seat waits this many times as long as the table took over it."""
LARGEST_WINDOW = (300, 100)
UNSENT_BYTES = 1 << 20


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left, self._counted_at = float(rate.at_once), time.monotonic()

    @property
    def left(self) -> float:
        now = time.monotonic()
        earned = (now - self._counted_at) * self._rate.per_second
        self._left, self._counted_at = min(self._left + earned, self._rate.at_once), now
        return self._left

    def take(self, amount: float) -> float:
        """Returns how many seconds it will take to earn back any overdraft."""
        self._left = self.left - amount
        return max(-self._left / self._rate.per_second, 0)
