"""Opening what the command line names."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tracker import paths
from tracker.cli.output import warn
from tracker.games import GAMES

if TYPE_CHECKING:
    from tracker.review.replay import Replay
    from tracker.table.lobby import Lobby


def lobby_at_home(seed: int | None = None) -> Lobby:
    from tracker.table.lobby import Lobby

    return Lobby(GAMES, paths.home(), paths.shipped("saves"), seed)


@contextmanager
def opened_replay(args: argparse.Namespace) -> Iterator[Replay]:
    """Opens the save for looking back. If it is damaged, that is reported and the part before the damage is used."""
    from tracker.review.whole import open_whole

    replay = open_whole(args.save, GAMES, args.seat, args.fight)
    with replay.save:
        if replay.fault:
            warn(replay.fault)
        yield replay
