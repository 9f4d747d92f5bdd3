"""Caches for things that are derived from the frozen state."""

from collections import deque
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec, TypeVar

Part = TypeVar("Part")
Derived = TypeVar("Derived")
Arguments = ParamSpec("Arguments")

CALLS_KEPT = 8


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


def remembering_equal(derive: Callable[Arguments, Derived]) -> Callable[Arguments, Derived]:
    """Keeps the last few answers of a pure function, and gives one again for equal arguments.

    It lets the seats in the server's process share work. Neither the arguments nor the answer may be changed later.
    """
    calls = deque[tuple[object, Derived]](maxlen=CALLS_KEPT)

    @wraps(derive)
    def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Derived:
        call = (args, kwargs)
        # It is copied, since another thread may add to it at any moment.
        for earlier, answer in tuple(calls):
            if earlier == call:
                return answer
        answer = derive(*args, **kwargs)
        calls.appendleft((call, answer))
        return answer

    return cached
