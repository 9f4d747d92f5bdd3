"""What a worker process does. Messages are pickles, over its standard input and output.

It is sent the seed and the fights, and answers None when it is ready. It then answers each `Batch` with a `Report`,
or with a `ForecastFailed`.
"""

import os
import pickle
from functools import cache
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any, NoReturn

from tracker.core.game import Games
from tracker.forecast.batches import play_batch
from tracker.forecast.failures import ForecastFailed
from tracker.forecast.playout import Playouts


def send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def work(games: Games, source: IO[bytes], sink: IO[bytes]) -> NoReturn:
    inbox = SimpleQueue[Any]()
    Thread(target=_listen, args=(source, inbox), daemon=True).start()
    seed, fights = inbox.get()
    playouts = cache(lambda index: Playouts(fights[index], games))
    send(sink, None)
    while True:
        batch = inbox.get()
        try:
            send(sink, play_batch(playouts(batch.fight), seed, batch))
        except ForecastFailed as failure:
            send(sink, failure)


def _listen(source: IO[bytes], inbox: SimpleQueue[Any]) -> NoReturn:
    """The input closes however the tracker ends, and the worker then goes at once, even in the middle of a run."""
    try:
        while True:
            inbox.put(pickle.load(source))
    finally:
        os._exit(0)
