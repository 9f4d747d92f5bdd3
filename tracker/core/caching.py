"""Caches for things that are derived from a part of the frozen state."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar

Part = TypeVar("Part")
Derived = TypeVar("Derived")


class Memo(dict[Hashable, Derived]):
    """Keeps answers by a key of the caller's own. When it is full it starts again, so it cannot grow without end."""

    MOST = 50_000

    def keep(self, key: Hashable, answer: Derived) -> Derived:
        if len(self) >= self.MOST:
            self.clear()
        self[key] = answer
        return answer


def remembering_latest(derive: Callable[[Part], Derived]) -> Callable[[Part], Derived]:
    """Keeps the latest answer, for as long as the function is given the very same object.

    `functools.cache` would need to hash the object, and the state's dicts cannot be hashed.
    """
    latest: tuple[Part, Derived] | None = None

    @wraps(derive)
    def cached(part: Part) -> Derived:
        nonlocal latest
        # It is read only once, since another thread may replace it at any moment.
        known = latest
        if known is None or known[0] is not part:
            known = latest = (part, derive(part))
        return known[1]

    return cached
