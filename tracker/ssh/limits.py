"""The caps on what a connection may do."""

import time

LOGIN_SECONDS = 90
CODES_A_CONNECTION = 3
KEYS_A_CONNECTION = 20
WRONG_CODES = (10, 1 / 6)
"""For one seat from one address: so many at once, and so many more each second. Likewise below."""
WRONG_CODES_AN_ADDRESS = (60, 1.0)
STRANGERS = 40
"""Connections that have not logged in. One more pushes out the oldest."""
CONNECTIONS_A_SEAT = 4
INPUT_BYTES = (16_384, 2048.0)
COMMANDS = (20, 5.0)
LARGEST_WINDOW = (300, 100)
UNSENT_BYTES = 1 << 20


class Allowance:
    """A token bucket."""

    def __init__(self, burst: int, rate: float) -> None:
        self.burst, self.rate = burst, rate
        self._left, self._when = float(burst), time.monotonic()

    @property
    def left(self) -> float:
        now = time.monotonic()
        self._left, self._when = min(self._left + (now - self._when) * self.rate, self.burst), now
        return self._left

    def take(self, amount: float) -> float:
        """Returns how many seconds it is now overdrawn by."""
        self._left = self.left - amount
        return max(-self._left / self.rate, 0)
