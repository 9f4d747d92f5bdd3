"""Tuning the garbage collector for a quick start."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def starting_up() -> Iterator[None]:
    """Starting up creates many objects and frees few, so the collector is told to run less and to skip them."""
    gc.set_threshold(100_000)
    yield
    gc.freeze()
