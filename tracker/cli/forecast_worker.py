"""The entry point of a forecast's worker process."""

import sys

from tracker.cli.collector import starting_up
from tracker.forecast.pipes import claim_output

if __name__ == "__main__":
    with starting_up():
        from tracker.forecast.worker import work
        from tracker.games import GAMES

    work(GAMES, sys.stdin.buffer, claim_output())
