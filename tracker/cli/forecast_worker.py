"""The entry point of a forecast's worker process."""

import gc
import sys

if __name__ == "__main__":
    # As in the tracker itself, the garbage collector is told to run less, and to skip what starting up creates.
    gc.set_threshold(100_000)
    from tracker.forecast.worker import work
    from tracker.games import GAMES

    gc.freeze()
    work(GAMES, sys.stdin.buffer, sys.stdout.buffer)
