"""What a worker process does.

It is sent the seed and the fights, and answers None when it is ready. It then answers each `Batch` with a `Report`,
or with a `ForecastFailed`.
"""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any, NoReturn

from tracker.core.game import Games
from tracker.forecast.batches import play_batch
from tracker.forecast.failures import ForecastFailed
from tracker.forecast.pipes import send
from tracker.forecast.playout import Playouts


def work(games: Games, source: IO[bytes], sink: IO[bytes]) -> NoReturn:
    inbox = SimpleQueue[Any]()
    Thread(target=_exit_after, args=(lambda: _listen(source, inbox),), daemon=True).start()
    _exit_after(lambda: _play(games, inbox, sink))


def _listen(source: IO[bytes], inbox: SimpleQueue[Any]) -> None:
    """The input closes however the tracker ends, and the worker then goes at once, even in the middle of a run."""
    with suppress(EOFError):
        while True:
            inbox.put(pickle.load(source))


def _play(games: Games, inbox: SimpleQueue[Any], sink: IO[bytes]) -> NoReturn:
    seed, fights = inbox.get()
    playouts = cache(lambda index: Playouts(fights[index], games))
    send(sink, None)
    while True:
        batch = inbox.get()
        try:
            send(sink, play_batch(playouts(batch.version_index), seed, batch))
        except ForecastFailed as failure:
            send(sink, failure)


def _exit_after(task: Callable[[], None]) -> NoReturn:
    """Skips Python's own shutdown, which aborts if another thread is reading standard input."""
    status = 1
    try:
        task()
        status = 0
    except BaseException as error:
        print(repr(error), file=sys.stderr, flush=True)
    finally:
        os._exit(status)
